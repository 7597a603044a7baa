// Package subdivide cuts faces into smaller ones.
package subdivide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// spot is a corner of a piece.
type spot struct {
	vert mesh.Vert
	data mesh.CornerData
}

// splitter cuts one face at a time. The callbacks decide where the pieces go.
type splitter struct {
	m       *mesh.Mesh
	scheme  Scheme
	midOf   func(mesh.Corner) mesh.Vert // the vertex in the middle of the edge that leaves a corner
	addVert func(mgl64.Vec3, mesh.Weights) mesh.Vert
	addFace func(source mesh.Face, spots []spot)

	carries       bool // whether corners have data
	polygon       mesh.Polygon
	corners, mids []spot
	piece         [4]spot
}

func carriesCornerData(m *mesh.Mesh) bool { return m.HasUVs() || m.HasNormals() || m.HasColours() }

func at(m *mesh.Mesh, v mesh.Vert) geom.XYZ { return geom.Of(new(m.Position(v))) }

func midpoint(m *mesh.Mesh, e mesh.Edge) (mgl64.Vec3, mesh.Weights) {
	var weights mesh.Weights
	if m.HasWeights() {
		weights = mix.Weights(m.Weights(e.A), m.Weights(e.B), 0.5)
	}
	return at(m, e.A).Add(at(m, e.B)).Mul(0.5).Vec(), weights
}

func (s *splitter) split(f mesh.Face) {
	first := s.m.FirstCorner(f)
	size := s.m.FaceSize(f)
	s.corners = slices.Grow(s.corners[:0], size)[:size]
	s.mids = slices.Grow(s.mids[:0], size)[:size]
	for i := range size {
		c := first + mesh.Corner(i)
		corner := &s.corners[i]
		mid := &s.mids[i]
		corner.vert = s.m.VertOf(c)
		mid.vert = s.midOf(c)
		if s.carries {
			corner.data = s.m.CornerData(c)
			mid.data = mix.Corners(corner.data, s.m.CornerData(s.m.Next(c)), 0.5)
		}
		if s.scheme != Plain {
			corner.data.Normal = mesh.Normal{}
			mid.data.Normal = mesh.Normal{}
		}
	}
	if c, m := s.corners, s.mids; len(c) == 3 && s.scheme != CatmullClark {
		s.emit(f, c[0], m[0], m[2])
		s.emit(f, c[1], m[1], m[0])
		s.emit(f, c[2], m[2], m[1])
		s.emit(f, m[0], m[1], m[2])
		return
	}
	s.polygon.Points = s.m.AppendPoints(s.polygon.Points[:0], f)
	if s.scheme == CatmullClark {
		s.fan(f, s.corners, s.mids, geom.Mean(s.polygon.Points))
	} else if hub, ok := hubOf(s.polygon.Points); ok {
		s.fan(f, s.corners, s.mids, hub)
	} else {
		s.splitByTriangles(f)
	}
}

func (s *splitter) emit(f mesh.Face, spots ...spot) { s.addFace(f, s.piece[:copy(s.piece[:], spots)]) }

// fan makes a quad at each corner, reaching to a new vertex at hub.
func (s *splitter) fan(f mesh.Face, corners, mids []spot, hub mgl64.Vec3) {
	s.piece[2], s.piece[1] = s.among(corners, hub), mids[len(mids)-1]
	for i := range corners {
		s.piece[3] = s.piece[1]
		s.piece[0] = corners[i]
		s.piece[1] = mids[i]
		s.addFace(f, s.piece[:])
	}
}

// among adds a vertex at p that carries the mean of what the spots do.
func (s *splitter) among(spots []spot, p mgl64.Vec3) spot {
	data := spots[0].data
	weights := s.m.Weights(spots[0].vert)
	if s.carries || s.m.HasWeights() {
		for i, next := range spots[1:] {
			share := 1 / float32(i+2)
			data = mix.Corners(data, next.data, share)
			weights = mix.Weights(weights, s.m.Weights(next.vert), share)
		}
	}
	return spot{s.addVert(p, weights), data}
}

// splitByTriangles serves a face too concave to have a hub: each of its triangles becomes three quads.
func (s *splitter) splitByTriangles(f mesh.Face) {
	s.m.Triangulate(f, &s.polygon)
	points := s.polygon.Points
	n := int32(len(s.corners))
	diagonals := map[[2]int32]spot{}
	mid := func(a, b int32) spot {
		if b == (a+1)%n {
			return s.mids[a]
		}
		key := [2]int32{min(a, b), max(a, b)}
		if _, ok := diagonals[key]; !ok {
			diagonals[key] = s.among([]spot{s.corners[a], s.corners[b]}, points[a].Add(points[b]).Mul(0.5))
		}
		return diagonals[key]
	}
	for _, t := range s.polygon.Triangles {
		a, b, c := t[0], t[1], t[2]
		s.fan(f, []spot{s.corners[a], s.corners[b], s.corners[c]}, []spot{mid(a, b), mid(b, c), mid(c, a)},
			geom.Mean([]mgl64.Vec3{points[a], points[b], points[c]}))
	}
}

// hubOf finds a point of a face from which its whole outline can be seen.
func hubOf(points []mgl64.Vec3) (hub mgl64.Vec3, ok bool) {
	area := geom.VectorArea(points)
	mean := geom.Mean(points)
	size := area.Len()
	if size == 0 {
		return mean, true
	}
	normal := area.Mul(1 / size)
	if len(points) == 4 && math.Abs(points[0].Sub(mean).Dot(normal)) > 1e-5*math.Sqrt(size) {
		// A warped quad is two triangles, and keeps that shape only if the hub lies on the crease.
		if geom.SplitsAtZero((*[4]mgl64.Vec3)(points)) {
			return points[0].Add(points[2]).Mul(0.5), true
		}
		return points[1].Add(points[3]).Mul(0.5), true
	}
	wedge := func(from mgl64.Vec3, i int) float64 {
		return points[i].Sub(from).Cross(points[(i+1)%len(points)].Sub(from)).Dot(normal) / 2
	}
	seesAll := func(from mgl64.Vec3) bool {
		for i, p := range points {
			if wedge(from, i) <= 1e-9*size && p != points[(i+1)%len(points)] {
				return false
			}
		}
		return true
	}
	if seesAll(mean) {
		return mean, true
	}
	centroid := mean
	for i, p := range points {
		centroid = centroid.Add(p.Sub(mean).Add(points[(i+1)%len(points)].Sub(mean)).Mul(wedge(mean, i) / (3 * size)))
	}
	return centroid, seesAll(centroid)
}
