package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
)

// Typed is a size from the keys. The zero value is none.
type Typed struct {
	Value   float64
	Formula string
	IsGiven bool
}

// Or is its value, or else another.
func (t Typed) Or(usual float64) float64 {
	if t.IsGiven {
		return t.Value
	}
	return usual
}

// Arg keeps its formula.
func (t Typed) Arg(name string) interact.Argument {
	if t.Formula != "" {
		return interact.Arg(name, t.Formula)
	}
	return interact.Arg(name, t.Value)
}

// Fields is up to three sizes that are typed beside the pointer, with Tab between them.
type Fields struct {
	texts  [3]string
	active int
}

// IsEmpty reports that nothing has been typed.
func (f *Fields) IsEmpty() bool { return f.texts == [3]string{} }

// Take reports whether an event was for the fields, of which there are some number.
func (f *Fields) Take(event interact.Event, count int) bool {
	text := &f.texts[f.active]
	switch {
	case count == 0:
		return false
	case event.Kind == interact.Text:
		*text += event.Text
	case event.Kind == interact.Tab:
		f.active = (f.active + 1) % count
	case event.Kind == interact.Backspace && *text != "":
		runes := []rune(*text)
		*text = string(runes[:len(runes)-1])
	default:
		return false
	}
	return true
}

// Read gives the first two.
func (f *Fields) Read(v interact.View) ([2]Typed, error) {
	sizes, err := f.ReadAll(v)
	return [2]Typed(sizes[:2]), err
}

// ReadAll gives what is typed. One that cannot be worked out is none, and gives an error too.
func (f *Fields) ReadAll(v interact.View) (sizes [3]Typed, err error) {
	for i, text := range f.texts {
		if text != "" {
			value, formula, fault := v.Length(strings.TrimSuffix(text, "°"))
			sizes[i] = Typed{value, formula, fault == nil}
			err = cmp.Or(err, fault)
		}
	}
	return sizes, err
}

// Caption shows each name with what is typed, or else with its present value.
func (f *Fields) Caption(names []string, values ...float64) string {
	var parts []string
	for i, name := range names {
		text := cmp.Or(f.texts[i], surfaces.Figure(values[i]))
		if i == f.active {
			text = "[" + text + "]"
		}
		parts = append(parts, name+" "+text)
	}
	return strings.Join(parts, "   ")
}

// StraightEdges lists the ends, in the world, of the straight borders of some surfaces. Each comes once.
func StraightEdges(m *surfaces.Map, of []*surfaces.Surface) (edges [][2]mgl64.Vec3) {
	seen := map[[2]mgl64.Vec3]bool{}
	for _, s := range of {
		for _, b := range m.Borders(s) {
			from, to := m.At(b.Verts[0]), m.At(b.Verts[len(b.Verts)-1])
			isStraight := from != to && !seen[[2]mgl64.Vec3{to, from}]
			for _, v := range b.Verts {
				isStraight = isStraight && geom.ClosestOnSegment(m.At(v), from, to).Sub(m.At(v)).Len() <= m.Slack
			}
			if isStraight {
				seen[[2]mgl64.Vec3{from, to}] = true
				edges = append(edges, [2]mgl64.Vec3{m.ToWorld(from), m.ToWorld(to)})
			}
		}
	}
	return edges
}

// NearestTwo gives the places in a list of the edge that is nearest to a point, and of the nearest across that one.
func NearestTwo(edges [][2]mgl64.Vec3, to mgl64.Vec3) (nearest []int) {
	way := func(i int) mgl64.Vec3 { return geom.Unit(edges[i][1].Sub(edges[i][0])) }
	distance := func(i int) float64 { return geom.ClosestOnSegment(to, edges[i][0], edges[i][1]).Sub(to).Len() }
	for range 2 {
		best := -1
		for i := range edges {
			isAlong := slices.ContainsFunc(nearest, func(j int) bool { return way(i).Cross(way(j)).Len() < 0.3 })
			if !isAlong && (best < 0 || distance(i) < distance(best)) {
				best = i
			}
		}
		if best >= 0 {
			nearest = append(nearest, best)
		}
	}
	return nearest
}

// FootOn is the nearest point of the line of an edge.
func FootOn(edge [2]mgl64.Vec3, p mgl64.Vec3) mgl64.Vec3 {
	way := geom.Unit(edge[1].Sub(edge[0]))
	return edge[0].Add(way.Mul(p.Sub(edge[0]).Dot(way)))
}

// AtDistances moves a point, in a plane, until it is as far from one or two lines of that as is given.
func AtDistances(p, normal mgl64.Vec3, edges [][2]mgl64.Vec3, distances [2]Typed) mgl64.Vec3 {
	for i, edge := range edges {
		if !distances[i].IsGiven {
			continue
		}
		away := geom.Unit(normal.Cross(edge[1].Sub(edge[0])))
		if p.Sub(edge[0]).Dot(away) < 0 {
			away = away.Mul(-1)
		}
		along := away
		if other := edges[len(edges)-1-i]; len(edges) == 2 && other[1].Sub(other[0]).Dot(away) != 0 {
			along = other[1].Sub(other[0]) // which keeps the distance from that one
		}
		p = p.Add(along.Mul((distances[i].Value - p.Sub(edge[0]).Dot(away)) / along.Dot(away)))
	}
	return p
}
