// Package hull wraps points in a convex solid.
//
// The triangles are the exact hull of the points that are kept, since exact predicates decide every step. A tolerance
// only chooses which points are worth keeping, and which triangles lie in one plane.
package hull

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/mesh"
)

var errFlat = errors.New("the points lie in one plane, so they wrap no volume")

// Of returns the least convex solid round some points, with one face to each plane. A vertex has the index of its
// point.
func Of(points []mgl64.Vec3) (*mesh.Mesh, error) {
	d, err := Faces(points, func(float64) error { return nil })
	if err != nil {
		return nil, err
	}
	return mesh.Build(d)
}

// Faces is Of before the mesh is built. The positions are the points themselves, used or not.
func Faces(points []mgl64.Vec3, progress func(float64) error) (mesh.Data, error) {
	if len(points) < 4 {
		return mesh.Data{}, errFlat
	}
	candidates := make([]int32, len(points))
	for i := range candidates {
		candidates[i] = int32(i)
	}
	s := &surface{points: points}
	box := s.boxOf(s.extremes(candidates))
	s.margin = boolean.Margin(box, box)
	for candidates != nil {
		if err := s.wrap(candidates, progress); err != nil {
			return mesh.Data{}, err
		}
		candidates = s.removeFlatVerts()
	}
	return s.polygons(), nil
}

// surface is a closed convex surface of triangles.
type surface struct {
	points    []mgl64.Vec3
	margin    float64    // the gap under which things count as flush
	inside    mgl64.Vec3 // strictly behind every triangle
	triangles []triangle
}

const none = -1

// halfEdge is four times the index of a triangle, plus the corner that it leaves.
type halfEdge int32

func halfEdgeOf(triangle int32, corner int) halfEdge { return halfEdge(triangle<<2) + halfEdge(corner) }

func (h halfEdge) triangle() int32 { return int32(h >> 2) }

func (h halfEdge) next() halfEdge {
	if h&3 == 2 {
		return h - 2
	}
	return h + 1
}

func (h halfEdge) prev() halfEdge { return h.next().next() }

type triangle struct {
	verts   [3]int32
	twins   [3]halfEdge
	outside int32 // the index of a list of points in front of it, or none
	deleted bool
}

func (s *surface) tail(h halfEdge) int32    { return s.triangles[h>>2].verts[h&3] }
func (s *surface) head(h halfEdge) int32    { return s.tail(h.next()) }
func (s *surface) twin(h halfEdge) halfEdge { return s.triangles[h>>2].twins[h&3] }
func (s *surface) at(v int32) geom.XYZ      { return geom.Of(&s.points[v]) }

func (s *surface) join(g, h halfEdge) {
	s.triangles[g>>2].twins[g&3] = h
	s.triangles[h>>2].twins[h&3] = g
}

// normal is twice the vector area of a triangle.
func (s *surface) normal(t int32) geom.XYZ {
	verts := &s.triangles[t].verts
	a := s.at(verts[0])
	return s.at(verts[1]).Sub(a).Cross(s.at(verts[2]).Sub(a))
}

// extremes returns the lowest and the highest of some points along each axis.
func (s *surface) extremes(verts []int32) (found [3][2]int32) {
	low := s.points[verts[0]]
	high := low
	for axis := range found {
		found[axis] = [2]int32{verts[0], verts[0]}
	}
	for _, v := range verts {
		for axis, x := range &s.points[v] {
			if x < low[axis] {
				low[axis] = x
				found[axis][0] = v
			} else if x > high[axis] {
				high[axis] = x
				found[axis][1] = v
			}
		}
	}
	return found
}

func (s *surface) boxOf(extremes [3][2]int32) mesh.Box {
	box := mesh.EmptyBox()
	for _, ends := range extremes {
		box.Add(s.points[ends[0]])
		box.Add(s.points[ends[1]])
	}
	return box
}
