package cut

import (
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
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
	view := planar.FrameOf(points[0], toViewer)
	margin := e.Tolerance()
	same := func(a, b planar.Point) bool { return a.Sub(b).Len() <= margin }
	path := slices.CompactFunc(view.FlattenAll(points), same)
	if last := len(path) - 1; last > 2 && same(path[0], path[last]) {
		path = path[:last]
		closed = true
	}
	if len(path) < 2 || closed && len(path) < 3 {
		return nil, errors.New("seen from this direction, the points make no line or shape")
	}
	if planar.SelfIntersects(path, closed, margin) {
		return nil, errors.New("the path crosses itself")
	}
	if closed {
		path = append(path, path[0])
	}
	return &Stencil{view: view, path: path, closed: closed, margin: margin}, nil
}

// Under lists the faces that may lie under the path.
func (s *Stencil) Under(e *edit.Editor) (faces []mesh.Face) {
	pathBox := mesh.EmptyBox()
	for _, p := range s.path {
		pathBox.Add(p.Vec3(0))
	}
	// Every box that overlaps the path's in the view costs nothing, so the search visits all of them.
	cost := func(box mesh.Box) float64 {
		projected := mesh.EmptyBox()
		for i := range 8 {
			projected.Add(s.view.Flatten(e.FromLocal(box.Corner(i))).Vec3(0))
		}
		for axis := range 2 {
			if projected.Min[axis] > pathBox.Max[axis]+s.margin || projected.Max[axis] < pathBox.Min[axis]-s.margin {
				return math.Inf(1)
			}
		}
		return 0
	}
	e.Old.Search(cost, func(f mesh.Face) float64 {
		faces = append(faces, f)
		return 0
	})
	return sorted.Set(faces)
}

// pointAt returns the point of the path at a parameter. Segment i runs from i to i+1.
func (s *Stencil) pointAt(parameter float64) planar.Point {
	i := min(int(parameter), len(s.path)-2)
	from, to := s.path[i], s.path[i+1]
	return from.Add(to.Sub(from).Mul(parameter - float64(i)))
}

// projectOnto returns the point of a plane that is seen at p.
func (s *Stencil) projectOnto(plane *planar.Frame, p planar.Point) vec {
	start := s.view.Lift(p)
	distance := plane.Origin.Sub(start).Dot(plane.Normal) / s.view.Normal.Dot(plane.Normal)
	return start.Add(s.view.Normal.Mul(distance))
}
