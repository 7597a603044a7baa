package edit

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// triangulatedFace keeps the triangles of the face that was last sampled.
type triangulatedFace struct {
	face    mesh.Face
	polygon mesh.Polygon

	// A large face has a tree of its triangles, as they lie in its plane.
	tree  *boxtree.Tree
	plane planar.Frame
}

func (s *triangulatedFace) load(m *mesh.Mesh, f mesh.Face) {
	s.face = f
	s.tree = nil
	m.Triangulate(f, &s.polygon)
	if len(s.polygon.Points) < largeFace {
		return
	}
	s.plane = planar.FrameOf(s.polygon.Points[0], m.Normal(f))
	boxes := make([]mesh.Box, len(s.polygon.Triangles))
	for i, t := range s.polygon.Triangles {
		boxes[i] = mesh.EmptyBox()
		for _, corner := range t {
			boxes[i].Add(s.plane.Flatten(s.polygon.Points[corner]).Vec3(0))
		}
	}
	s.tree = boxtree.New(boxes)
}

// trianglesNear lists, in order, some triangles among which are all that hold a point, or else some close to it.
func (s *triangulatedFace) trianglesNear(point vec) []geom.Triangle {
	if s.tree == nil {
		return s.polygon.Triangles
	}
	flat := s.plane.Flatten(point).Vec3(0)
	var near []int32
	for reach := 1e-9 * flat.Len(); near == nil; reach *= 4 {
		s.tree.Near(boxtree.Grown(mesh.Box{Min: flat, Max: flat}, reach), func(i int32) { near = append(near, i) })
		if near == nil && (reach == 0 || !geom.Finite(flat)) {
			return s.polygon.Triangles
		}
	}
	slices.Sort(near)
	triangles := make([]geom.Triangle, len(near))
	for k, i := range near {
		triangles[k] = s.polygon.Triangles[i]
	}
	return triangles
}

// locate finds the triangle of an old face that a point is in, or least outside, and its barycentric coordinates there.
// The point is in the mesh's own space.
func (e *Editor) locate(f mesh.Face, point vec) (triangle [3]mesh.Corner, barycentric vec) {
	polygon := &e.sampled.polygon
	if e.sampled.face != f {
		e.sampled.load(e.Old, f)
	}
	in, barycentric := mix.Locate(polygon.Points, e.sampled.trianglesNear(point), point)
	for k := range triangle {
		triangle[k] = e.Old.FirstCorner(f) + mesh.Corner(in[k])
	}
	return triangle, barycentric
}

// InterpolateCorner returns a corner at v with the attributes that an old face has there. Beyond the face, UVs are
// extrapolated and the rest is clamped.
func (e *Editor) InterpolateCorner(f mesh.Face, v mesh.Vert) Corner {
	if !HasCornerData(e.Old) {
		return Corner{Vert: v}
	}
	triangle, barycentric := e.locate(f, e.Position(v))
	a, b, c := e.Old.CornerData(triangle[0]), e.Old.CornerData(triangle[1]), e.Old.CornerData(triangle[2])
	return Corner{v, mix.CornersAt(a, b, c, barycentric)}
}

// InterpolateWeights gives v the weights that an old face has there, and returns v.
func (e *Editor) InterpolateWeights(f mesh.Face, v mesh.Vert) mesh.Vert {
	if !e.Old.HasWeights() {
		return v
	}
	triangle, barycentric := e.locate(f, e.Position(v))
	weightsAt := func(c mesh.Corner) mesh.Weights { return e.Old.Weights(e.Old.VertOf(c)) }
	a, b, c := weightsAt(triangle[0]), weightsAt(triangle[1]), weightsAt(triangle[2])
	e.SetWeights(v, mix.WeightsAt(a, b, c, barycentric))
	return v
}

// SplitFace puts pieces of an old face in its place, and returns them. The first keeps its handle. They have the face's
// own corners where it has some, and else interpolated ones.
func (e *Editor) SplitFace(f mesh.Face, pieces [][]mesh.Vert) []mesh.Face {
	onOutline := map[mesh.Vert]Corner{}
	for _, corner := range e.Outline(f) {
		onOutline[corner.Vert] = corner
	}
	corners := make([][]Corner, len(pieces))
	for i, piece := range pieces {
		for _, v := range piece {
			corner, ok := onOutline[v]
			if !ok {
				corner = e.InterpolateCorner(f, v)
			}
			corners[i] = append(corners[i], corner)
		}
	}
	return e.Replace(f, corners)
}
