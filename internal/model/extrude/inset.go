package extrude

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Inset draws each region of faces in from its outline by an even width, and fills the gap with a border. The faces
// keep their handles. A region with no outline is taken face by face. It returns the least width that any region had
// room for.
func Inset(e *edit.Editor, faces []mesh.Face, width float64, each bool) (fitted float64) {
	l := newLayout(e.Old, faces, all(each))
	outlined := make([]bool, len(faces))
	l.eachSlot(func(i, slot int32, _ mesh.Corner) {
		outlined[l.regions.Find(i)] = outlined[l.regions.Find(i)] || l.rim[slot]
	})
	whole := l
	l = newLayout(e.Old, faces, func(i int32) bool { return each || !outlined[whole.regions.Find(i)] })
	in := inset{l, e, make([]mgl64.Vec3, len(l.fans)), make([]mgl64.Vec3, len(l.fans)), slices.Clone(l.fans)}
	in.aim()
	members := make([][]int32, len(faces))
	for i := range int32(len(faces)) {
		members[l.regions.Find(i)] = append(members[l.regions.Find(i)], i)
	}
	fitted = width
	for _, region := range members {
		if region != nil {
			room := edit.Fit(width, in.shortest(region), func(w float64) bool { return in.place(region, w) })
			in.place(region, room)
			fitted = min(fitted, room)
		}
	}
	in.build()
	return fitted
}

type inset struct {
	*layout
	e             *edit.Editor
	ways, offsets []mgl64.Vec3 // per fan: its move for a width of one, and as placed
	joins         []int32      // per fan: the one whose new vertex it uses
}

func (in *inset) inward(c mesh.Corner) mgl64.Vec3 {
	return geom.Unit(in.e.Facing(in.m.FaceOf(c)).Cross(in.edge(c)))
}

func (in *inset) edge(c mesh.Corner) mgl64.Vec3 {
	return in.e.Reach(in.m.VertOf(c), in.m.VertOf(in.m.Next(c)))
}

func (in *inset) aim() {
	arriving := map[int32]mesh.Corner{}
	in.eachSlot(func(i, slot int32, c mesh.Corner) {
		if in.rim[slot] {
			arriving[in.fans.Find(in.slot(i, in.m.Next(c)))] = c
		}
	})
	in.eachSlot(func(_, slot int32, c mesh.Corner) {
		fan := in.fans.Find(slot)
		before, ok := arriving[fan]
		if !ok || !in.rim[slot] {
			return
		}
		a, b := in.inward(before), in.inward(c)
		if a.Dot(b) < -0.9 && in.e.Bend(in.m.FaceOf(before), in.m.FaceOf(c)) > 0.3 {
			return // the two sides pull against each other, so the border narrows to this vertex
		}
		in.ways[fan] = geom.Mitre(a, b)
		// Across a ridge, going along it keeps both faces in their planes.
		if f, g := in.m.FaceOf(before), in.m.FaceOf(c); f != g && in.e.Across(in.m.Next(before)) == g && in.e.Bend(f, g) > 0.3 {
			if ridge := geom.Unit(in.edge(in.m.Next(before))); min(ridge.Dot(a), ridge.Dot(b)) > 0.2 {
				in.ways[fan] = ridge.Mul((1/ridge.Dot(a) + 1/ridge.Dot(b)) / 2)
			}
		}
	})
}

func (in *inset) shortest(region []int32) float64 {
	least := math.Inf(1)
	for _, i := range region {
		for c := range in.m.Corners(in.faces[i]) {
			least = min(least, in.edge(c).Len())
		}
	}
	return least
}

// place sets the offsets of a region for a width, and reports whether every face is then sound.
func (in *inset) place(region []int32, width float64) bool {
	for _, i := range region {
		for slot := in.starts[i]; slot < in.starts[i+1]; slot++ {
			fan := in.fans.Find(slot)
			in.offsets[fan] = in.ways[fan].Mul(width)
			in.joins[fan] = fan
		}
	}
	if len(region) == 1 {
		in.closeCorners(region[0], width)
	}
	return !slices.ContainsFunc(region, func(i int32) bool { return !in.sound(i) })
}

// moved is where the corner c of face i goes, from that face's first vertex.
func (in *inset) moved(i int32, c mesh.Corner) mgl64.Vec3 {
	return in.e.Reach(in.m.VertOf(in.m.FirstCorner(in.faces[i])), in.m.VertOf(c)).Add(in.offsets[in.fans.Find(in.slot(i, c))])
}

func (in *inset) sound(i int32) bool {
	var points []mgl64.Vec3
	join := func(c mesh.Corner) int32 { return in.joins[in.fans.Find(in.slot(i, c))] }
	for c := range in.m.Corners(in.faces[i]) {
		if next := in.m.Next(c); join(c) != join(next) {
			points = append(points, in.moved(i, c))
			if in.rim[in.slot(i, c)] && !edit.Holds(in.edge(c), in.moved(i, next).Sub(in.moved(i, c))) {
				return false
			}
		}
	}
	return len(points) >= 3 && edit.Sound(points, in.e.Facing(in.faces[i]))
}

// closeCorners lets the edges of a lone face that the width uses up shrink to nothing, as those of a rounded corner do.
// These are the edge events of a straight skeleton (Aichholzer and Aurenhammer, 1995).
func (in *inset) closeCorners(i int32, width float64) {
	alive := slices.Collect(in.m.Corners(in.faces[i]))
	normal := in.e.Facing(in.faces[i])
	if slices.Contains(in.rim[in.starts[i]:in.starts[i+1]], false) {
		return
	}
	for len(alive) > 3 {
		worst, least := -1, 1e-5
		for k, c := range alive {
			was := in.edge(c)
			if left := in.moved(i, in.m.Next(c)).Sub(in.moved(i, c)).Dot(was) / was.Dot(was); left < least-1e-9 {
				worst, least = k, left
			}
		}
		if worst < 0 {
			return
		}
		before := alive[(worst+len(alive)-1)%len(alive)]
		after := alive[(worst+1)%len(alive)]
		along := geom.Unit(in.edge(before))
		inward := in.inward(after)
		if along.Cross(geom.Unit(in.edge(after))).Dot(normal) < 1e-6 {
			return
		}
		// The neighbours' new lines meet. All is measured from the end of the one before.
		first := in.m.Next(before)
		start := in.inward(before).Mul(width)
		gap := in.e.Reach(in.m.VertOf(first), in.m.VertOf(after)).Sub(start).Dot(inward) + width
		meeting := start.Add(along.Mul(gap / along.Dot(inward)))
		for c := first; ; c = in.m.Next(c) {
			in.offsets[in.slot(i, c)], in.joins[in.slot(i, c)] = meeting.Sub(in.e.Reach(in.m.VertOf(first), in.m.VertOf(c))), in.slot(i, first)
			if c == after {
				break
			}
		}
		alive = slices.Delete(alive, worst, worst+1)
	}
}

func (in *inset) build() {
	made := map[int32]mesh.Vert{}
	inner := func(i int32, c mesh.Corner) edit.Spot {
		fan := in.fans.Find(in.slot(i, c))
		if in.ways[fan] == (mgl64.Vec3{}) {
			return in.e.Spot(c)
		}
		if _, ok := made[in.joins[fan]]; !ok {
			made[in.joins[fan]] = in.e.Bind(in.faces[i], in.e.Offshoot(in.m.VertOf(c), in.offsets[fan]))
		}
		return in.e.On(in.faces[i], made[in.joins[fan]])
	}
	in.e.SetRole("border")
	for i, f := range in.faces {
		var spots []edit.Spot
		for c := range in.m.Corners(f) {
			next := in.m.Next(c)
			from, to := inner(int32(i), c), inner(int32(i), next)
			spots = append(spots, from)
			if !in.rim[in.slot(int32(i), c)] {
				in.e.Carry(in.m.EdgeAt(c), from.Vert, to.Vert)
			} else if border := edit.Tidy([]edit.Spot{in.e.Spot(c), in.e.Spot(next), to, from}); len(border) >= 3 {
				in.e.Add(f, border)
			}
		}
		spots = edit.Tidy(spots)
		if !slices.Equal(edit.Verts(spots), in.m.AppendVerts(nil, f)) {
			in.e.Put(f, spots)
		}
	}
}
