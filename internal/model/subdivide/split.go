package subdivide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// splitter cuts one face at a time. The callbacks decide where the pieces go.
type splitter struct {
	m             *mesh.Mesh
	scheme        Scheme
	hasCornerData bool

	midpointOf func(mesh.Corner) mesh.Vert // the vertex that splits the edge which leaves a corner
	addVert    func(mgl64.Vec3, mesh.Weights) mesh.Vert
	addFace    func(source mesh.Face, corners []edit.Corner) // must not keep or change corners

	// These are reused from face to face. midpoints[i] lies between corners[i] and the next.
	polygon            mesh.Polygon
	corners, midpoints []edit.Corner
	piece              [4]edit.Corner
}

func (s *splitter) split(f mesh.Face) {
	s.loadCorners(f)
	if len(s.corners) == 3 && s.scheme != CatmullClark {
		s.addTriangle(f, s.corners[0], s.midpoints[0], s.midpoints[2])
		s.addTriangle(f, s.corners[1], s.midpoints[1], s.midpoints[0])
		s.addTriangle(f, s.corners[2], s.midpoints[2], s.midpoints[1])
		s.addTriangle(f, s.midpoints[0], s.midpoints[1], s.midpoints[2])
		return
	}
	s.polygon.Points = s.m.AppendPoints(s.polygon.Points[:0], f)
	if s.scheme == CatmullClark {
		s.addQuads(f, s.corners, s.midpoints, geom.Mean(s.polygon.Points))
		return
	}
	if centre, ok := kernelPoint(s.polygon.Points); ok {
		s.addQuads(f, s.corners, s.midpoints, centre)
		return
	}
	s.splitByTriangles(f)
}

func (s *splitter) loadCorners(f mesh.Face) {
	first := s.m.FirstCorner(f)
	size := s.m.FaceSize(f)
	s.corners = slices.Grow(s.corners[:0], size)[:size]
	s.midpoints = slices.Grow(s.midpoints[:0], size)[:size]
	for i := range size {
		c := first + mesh.Corner(i)
		corner, midpoint := &s.corners[i], &s.midpoints[i]
		corner.Vert = s.m.VertOf(c)
		midpoint.Vert = s.midpointOf(c)
		if s.hasCornerData {
			corner.Data = s.m.CornerData(c)
		}
		if s.scheme != Plain { // the surface moves, so given normals no longer fit it
			corner.Data.Normal = mesh.Normal{}
		}
	}
	if s.hasCornerData {
		for i := range size {
			s.midpoints[i].Data = s.corners[i].Data
			mix.MoveCorner(&s.midpoints[i].Data, &s.corners[(i+1)%size].Data, 0.5)
		}
	}
}

func (s *splitter) addTriangle(f mesh.Face, a, b, c edit.Corner) {
	s.piece[0] = a
	s.piece[1] = b
	s.piece[2] = c
	s.addFace(f, s.piece[:3])
}

// addQuads makes a quad at each corner, reaching to a new vertex at centre.
func (s *splitter) addQuads(f mesh.Face, corners, midpoints []edit.Corner, centre mgl64.Vec3) {
	s.piece[2] = s.addMeanVert(corners, centre)
	previous := len(corners) - 1
	for i := range corners {
		s.piece[0] = corners[i]
		s.piece[1] = midpoints[i]
		s.piece[3] = midpoints[previous]
		s.addFace(f, s.piece[:])
		previous = i
	}
}

// addMeanVert adds a vertex at p, and returns a corner there that carries the mean of what some others do.
func (s *splitter) addMeanVert(corners []edit.Corner, p mgl64.Vec3) edit.Corner {
	data := corners[0].Data
	weights := s.m.Weights(corners[0].Vert)
	for i := 1; i < len(corners); i++ {
		t := 1 / float32(i+1) // a running mean
		if s.hasCornerData {
			mix.MoveCorner(&data, &corners[i].Data, t)
		}
		if s.m.HasWeights() {
			weights = mix.Weights(weights, s.m.Weights(corners[i].Vert), t)
		}
	}
	return edit.Corner{Vert: s.addVert(p, weights), Data: data}
}

// splitByTriangles serves a face too concave to have one centre: each of its triangles becomes three quads.
func (s *splitter) splitByTriangles(f mesh.Face) {
	s.m.Triangulate(f, &s.polygon)
	points := s.polygon.Points
	size := int32(len(s.corners))
	onDiagonals := map[[2]int32]edit.Corner{}
	midpoint := func(a, b int32) edit.Corner {
		if b == (a+1)%size {
			return s.midpoints[a]
		}
		diagonal := [2]int32{min(a, b), max(a, b)}
		if _, ok := onDiagonals[diagonal]; !ok {
			ends := []edit.Corner{s.corners[a], s.corners[b]}
			onDiagonals[diagonal] = s.addMeanVert(ends, points[a].Add(points[b]).Mul(0.5))
		}
		return onDiagonals[diagonal]
	}
	for _, t := range s.polygon.Triangles {
		a, b, c := t[0], t[1], t[2]
		corners := []edit.Corner{s.corners[a], s.corners[b], s.corners[c]}
		midpoints := []edit.Corner{midpoint(a, b), midpoint(b, c), midpoint(c, a)}
		centre := geom.Mean([]mgl64.Vec3{points[a], points[b], points[c]})
		s.addQuads(f, corners, midpoints, centre)
	}
}

// kernelPoint looks for a point of a face from which its whole outline can be seen: the mean of its corners, or else
// its centroid.
func kernelPoint(points []mgl64.Vec3) (point mgl64.Vec3, ok bool) {
	const (
		flatness  = 1e-5 // as a fraction of the face's size
		leastArea = 1e-9 // of the triangle between the point and a side, as a fraction of the face's
	)
	vectorArea := geom.VectorArea(points)
	area := vectorArea.Len()
	mean := geom.Mean(points)
	if area == 0 {
		return mean, true
	}
	normal := vectorArea.Mul(1 / area)
	if len(points) == 4 && math.Abs(points[0].Sub(mean).Dot(normal)) > flatness*math.Sqrt(area) {
		// A warped quad is two triangles, and keeps that shape only if the point lies on their diagonal.
		if geom.SplitsAtZero((*[4]mgl64.Vec3)(points)) {
			return points[0].Add(points[2]).Mul(0.5), true
		}
		return points[1].Add(points[3]).Mul(0.5), true
	}
	signedArea := func(apex, a, b mgl64.Vec3) float64 { return a.Sub(apex).Cross(b.Sub(apex)).Dot(normal) / 2 }
	seesEverySide := func(from mgl64.Vec3) bool {
		for i, a := range points {
			b := points[(i+1)%len(points)]
			if signedArea(from, a, b) <= leastArea*area && a != b {
				return false
			}
		}
		return true
	}
	if seesEverySide(mean) {
		return mean, true
	}
	centroid := mean
	for i, a := range points {
		b := points[(i+1)%len(points)]
		weight := signedArea(mean, a, b) / (3 * area)
		centroid = centroid.Add(a.Sub(mean).Add(b.Sub(mean)).Mul(weight))
	}
	return centroid, seesEverySide(centroid)
}
