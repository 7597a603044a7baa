package cut

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Stencil is a path, seen along a direction.
type Stencil struct {
	view   planar.Frame
	path   []planar.Point // a closed one ends with its first point
	closed bool
	margin float64
}

// NewStencil takes points and a unit direction toward the viewer, in the space of an editor.
func NewStencil(e *edit.Editor, points []vec, toViewer vec, closed bool) (*Stencil, error) {
	if len(points) < 2 {
		return nil, errors.New("a cut needs at least two points")
	}
	s := &Stencil{view: planar.FrameOf(points[0], toViewer), margin: e.Margin()}
	same := func(a, b planar.Point) bool { return a.Sub(b).Len() <= s.margin }
	s.path = slices.CompactFunc(s.view.FlattenAll(points), same)
	if last := len(s.path) - 1; last > 2 && same(s.path[0], s.path[last]) {
		s.path, closed = s.path[:last], true
	}
	s.closed = closed
	if len(s.path) < 2 || closed && len(s.path) < 3 {
		return nil, errors.New("seen from this direction, the points make no line or shape")
	} else if planar.Tangled(s.path, closed, s.margin) {
		return nil, errors.New("the path crosses itself")
	} else if closed {
		s.path = append(s.path, s.path[0])
	}
	return s, nil
}

// Under lists the faces that may lie under the path.
func (s *Stencil) Under(e *edit.Editor) (faces []mesh.Face) {
	reach := mesh.EmptyBox()
	for _, p := range s.path {
		reach.Add(p.Vec3(0))
	}
	e.Old.Search(func(box mesh.Box) float64 {
		seen := mesh.EmptyBox()
		for i := range 8 {
			seen.Add(s.view.Flatten(e.Placed(box.Corner(i))).Vec3(0))
		}
		for k := range 2 {
			if seen.Min[k] > reach.Max[k]+s.margin || seen.Max[k] < reach.Min[k]-s.margin {
				return math.Inf(1)
			}
		}
		return 0
	}, func(f mesh.Face) float64 {
		faces = append(faces, f)
		return 0
	})
	return sorted.Set(faces)
}

// stop is where the path meets something.
type stop struct {
	along float64 // segment i of the path runs from i to i+1
	vert  mesh.Vert
}

func (s *Stencil) at(along float64) planar.Point {
	i := min(int(along), len(s.path)-2)
	return s.path[i].Add(s.path[i+1].Sub(s.path[i]).Mul(along - float64(i)))
}

type imprint struct {
	*Stencil
	e      *edit.Editor
	stops  map[mesh.Edge][]stop
	splits map[mesh.Vert]func() // puts a vertex into its edge, once a cut ends there
}

// Imprint cuts faces along the path, and returns the new edges, and the faces that a closed path encloses. A cut that
// ends inside a face is left out.
func (s *Stencil) Imprint(e *edit.Editor, faces []mesh.Face) (made []mesh.Edge, enclosed []mesh.Face) {
	im := imprint{s, e, map[mesh.Edge][]stop{}, map[mesh.Vert]func(){}}
	cuts := make([][]pair, len(faces))
	for i, f := range faces {
		cuts[i] = im.cutsIn(f)
		for _, c := range cuts[i] {
			for _, v := range c {
				if split := im.splits[v]; split != nil {
					split()
				}
			}
		}
	}
	e.SetRole("piece")
	for i, f := range faces {
		pieces := []mesh.Face{f}
		if len(cuts[i]) > 0 {
			pieces = e.Replace(f, e.Dress(f, divide(e, f, cuts[i])))
			made = append(made, edgesOf(cuts[i])...)
		}
		for _, piece := range pieces {
			if s.closed && im.encloses(piece) {
				enclosed = append(enclosed, piece)
			}
		}
	}
	return made, sorted.Set(enclosed)
}

func (im *imprint) encloses(f mesh.Face) bool {
	var p mesh.Polygon
	im.e.Triangulate(f, &p)
	corners := func(t [3]int32) []vec { return []vec{p.Points[t[0]], p.Points[t[1]], p.Points[t[2]]} }
	largest := slices.MaxFunc(p.Triangles, func(a, b [3]int32) int {
		return cmp.Compare(geom.VectorArea(corners(a)).Len(), geom.VectorArea(corners(b)).Len())
	})
	return planar.Depth(im.view.Flatten(im.e.Placed(geom.Mean(corners(largest)))), im.path[1:]) > 0
}

// meetings finds where the path meets an edge or its ends. Both faces along it get the same answer.
func (im *imprint) meetings(edge mesh.Edge) []stop {
	found, done := im.stops[edge]
	if done {
		return found
	}
	a, b := im.view.Flatten(im.e.At(edge.A)), im.view.Flatten(im.e.At(edge.B))
	splitAt := map[float64]mesh.Vert{}
	split := func(along, t float64) {
		if length := b.Sub(a).Len(); t*length <= im.margin || (1-t)*length <= im.margin {
			return
		}
		if _, ok := splitAt[t]; !ok {
			v := im.e.Between(edge.A, edge.B, t)
			splitAt[t] = v
			im.splits[v] = func() { im.e.Split(edge, t, v) }
		}
		found = append(found, stop{along, splitAt[t]})
	}
	for i, p := range im.path[:len(im.path)-1] {
		q, touches := im.path[i+1], false
		for k, end := range []planar.Point{a, b} {
			if s, distance := planar.Along(end, p, q); distance <= im.margin {
				found = append(found, stop{float64(i) + s, pair{edge.A, edge.B}[k]})
				touches = true
			}
		}
		for k, end := range []planar.Point{p, q} {
			if t, distance := planar.Along(end, a, b); distance <= im.margin {
				touches = true
				split(float64(i+k), t)
			}
		}
		if s, t, cross := planar.Crossing(p, q, a, b); cross && !touches {
			split(float64(i)+s, t)
		}
	}
	im.stops[edge] = found
	return found
}

func (im *imprint) cutsIn(f mesh.Face) (cuts []pair) {
	m := im.e.Old
	plane := im.e.Plane(f)
	outline := im.view.FlattenAll(im.e.Points(m.AppendVerts(nil, f)))
	var stops []stop
	for c := range m.Corners(f) {
		stops = append(stops, im.meetings(m.EdgeAt(c))...)
	}
	inner := map[planar.Point]mesh.Vert{}
	for i, p := range im.path {
		if _, made := inner[p]; !made && planar.Depth(p, outline) > im.margin {
			seen := im.view.Lift(p)
			at := seen.Add(im.view.Normal.Mul(plane.Origin.Sub(seen).Dot(plane.Normal) / im.view.Normal.Dot(plane.Normal)))
			inner[p] = im.e.Bind(f, im.e.AddVert(im.e.Local(at)))
		}
		if v, ok := inner[p]; ok {
			stops = append(stops, stop{float64(i), v})
		}
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.along, b.along) })
	for i := 1; i < len(stops); i++ {
		from, to := stops[i-1], stops[i]
		if from.vert != to.vert && planar.Depth(im.at((from.along+to.along)/2), outline) > im.margin/2 && !m.HasEdge(mesh.EdgeOf(from.vert, to.vert)) {
			cuts = append(cuts, pair{from.vert, to.vert})
		}
	}
	// An open path's ends may hang inside the face.
	hangs := func(v mesh.Vert) bool { return !im.closed && slices.Contains(slices.Collect(maps.Values(inner)), v) }
	for len(cuts) > 0 && hangs(cuts[0][0]) {
		cuts = cuts[1:]
	}
	for len(cuts) > 0 && hangs(cuts[len(cuts)-1][1]) {
		cuts = cuts[:len(cuts)-1]
	}
	return cuts
}
