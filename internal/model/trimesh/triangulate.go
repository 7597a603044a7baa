package trimesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/cdt"
	"github.com/scorp/scorp/internal/geom/exact"
	"github.com/scorp/scorp/mesh"
)

// Of triangulates a whole mesh. Point i is vertex i. No diagonal is an edge of another face too, so the triangles of a
// closed mesh are closed. usual reports that they are just those that Mesh.Triangulate gives.
func Of(m *mesh.Mesh) (t *Mesh, usual bool) {
	count := m.Counts().Triangles
	t = &Mesh{make([]vec, m.VertLimit()), make([]Triangle, 0, count), make([]mesh.Face, 0, count)}
	for v := range m.Verts() {
		t.Points[v] = m.Position(v)
	}
	cutter := cutter{m: m}
	usual = true
	for f := range m.Faces() {
		triangles, improved := cutter.triangulate(f)
		usual = usual && !improved
		for _, corners := range triangles {
			t.Add(corners, f)
		}
	}
	if count > m.Counts().Faces && t.splitDoubledDiagonals(m) {
		usual = false
	}
	return t, usual
}

// OfFaces triangulates some faces as Of would, at a cost that follows their number. The points are numbered afresh, and
// a diagonal may be doubled.
func OfFaces(m *mesh.Mesh, faces []mesh.Face) *Mesh {
	t := new(Mesh)
	cutter := cutter{m: m}
	numbers := make(map[int32]int32, len(faces))
	for _, f := range faces {
		triangles, _ := cutter.triangulate(f)
		for _, corners := range triangles {
			for k, v := range corners {
				number, known := numbers[v]
				if !known {
					number = t.AddPoint(m.Position(mesh.Vert(v)))
					numbers[v] = number
				}
				corners[k] = number
			}
			t.Add(corners, f)
		}
	}
	return t
}

// cutter triangulates the faces of a mesh.
type cutter struct {
	m         *mesh.Mesh
	polygon   mesh.Polygon
	triangles []Triangle
}

// triangulate gives a face's triangles by their vertices, until it is next called. A flat face in which the usual ones
// include a needle gets Delaunay triangles, since rounding can turn a needle any way.
func (c *cutter) triangulate(f mesh.Face) (triangles []Triangle, improved bool) {
	first := c.m.FirstCorner(f)
	vertAt := func(corner int32) int32 { return int32(c.m.VertOf(first + mesh.Corner(corner))) }
	c.triangles = c.triangles[:0]
	if c.m.FaceSize(f) == 3 {
		c.triangles = append(c.triangles, Triangle{vertAt(0), vertAt(1), vertAt(2)})
		return c.triangles, false
	}
	c.m.Triangulate(f, &c.polygon)
	local := c.polygon.Triangles
	if slices.ContainsFunc(local, c.isNeedle) && isFlat(c.polygon.Points) {
		local, improved = delaunay(c.polygon)
	}
	for _, corners := range local {
		c.triangles = append(c.triangles, Triangle{vertAt(corners[0]), vertAt(corners[1]), vertAt(corners[2])})
	}
	return c.triangles, improved
}

func (c *cutter) isNeedle(corners Triangle) bool {
	const leastAspect = 1e-3
	points := c.polygon.Points
	ab := points[corners[1]].Sub(points[corners[0]])
	ac := points[corners[2]].Sub(points[corners[0]])
	lengthSquared := max(ab.LenSqr(), ac.LenSqr())
	return ab.Cross(ac).LenSqr() < leastAspect*leastAspect*lengthSquared*lengthSquared
}

// isFlat allows for corners that were rounded to single precision.
func isFlat(points []vec) bool {
	const rounding = 1e-6
	normal := geom.Unit(geom.VectorArea(points))
	var warp, reach float64
	for _, p := range points {
		warp = max(warp, math.Abs(p.Sub(points[0]).Dot(normal)))
		reach = max(reach, p.Sub(points[0]).Len(), p.Len())
	}
	return warp <= rounding*reach
}

// delaunay flips the diagonals of a flat polygon, and reports whether there were any to flip.
func delaunay(polygon mesh.Polygon) (triangles []Triangle, improved bool) {
	normal := geom.VectorArea(polygon.Points)
	axis := DominantAxis(normal)
	places := make([]mgl64.Vec2, len(polygon.Points))
	for i := range places {
		places[i] = exact.Project(&polygon.Points[i], axis)
		if normal[axis] < 0 {
			places[i][0] = -places[i][0]
		}
	}
	orient := func(a, b, c int32) int { return exact.Orient2D(places[a], places[b], places[c]) }
	triangulation := cdt.New(places, orient, polygon.Triangles)
	before := triangulation.Triangles()
	triangulation.Improve()
	after := triangulation.Triangles()
	if len(after) != len(polygon.Triangles) || slices.Equal(before, after) { // the polygon may cross itself
		return polygon.Triangles, false
	}
	return after, true
}

// DominantAxis is the one along which a vector is longest.
func DominantAxis(v vec) int {
	x, y, z := math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])
	switch {
	case x >= y && x >= z:
		return 0
	case y >= z:
		return 1
	}
	return 2
}

// splitDoubledDiagonals puts a point in the middle of each diagonal that is an edge of the mesh, or a diagonal that has
// been drawn before. It reports whether there was one.
func (t *Mesh) splitDoubledDiagonals(m *mesh.Mesh) bool {
	in := t.Incidence()
	var crowded []Edge // with more than two triangles
	var ends []int32
	for v := range int32(len(t.Points)) {
		ends = ends[:0]
		for _, i := range in.At(v) {
			for _, end := range t.Triangles[i] {
				if end > v {
					ends = append(ends, end)
				}
			}
		}
		slices.Sort(ends)
		for k := 2; k < len(ends); k++ {
			if ends[k] == ends[k-2] {
				crowded = append(crowded, Edge{v, ends[k]})
			}
		}
	}
	points := len(t.Points)
	triangles := int32(len(t.Triangles))
	for _, e := range slices.Compact(crowded) {
		candidates := slices.Clone(in.At(e[0]))
		for i := triangles; int(i) < len(t.Triangles); i++ { // the halves that earlier splits made
			candidates = append(candidates, i)
		}
		t.splitDiagonalsAlong(e, candidates, m.HasEdge(mesh.EdgeOf(mesh.Vert(e[0]), mesh.Vert(e[1]))))
	}
	return len(t.Points) > points
}

// splitDiagonalsAlong looks among some triangles for two of one face that share an edge. Unless the edge is taken, the
// first such pair keeps it.
func (t *Mesh) splitDiagonalsAlong(e Edge, candidates []int32, taken bool) {
	for _, i := range candidates {
		if !t.runsAlong(i, e) {
			continue
		}
		isPartner := func(j int32) bool { return t.Faces[j] == t.Faces[i] && t.runsAlong(j, e.Reversed()) }
		at := slices.IndexFunc(candidates, isPartner)
		if at < 0 {
			continue
		}
		if taken {
			t.splitEdge(e, i, candidates[at])
		}
		taken = true
	}
}

func (t *Mesh) runsAlong(i int32, e Edge) bool {
	corners := t.Triangles[i]
	return Side(corners, 0) == e || Side(corners, 1) == e || Side(corners, 2) == e
}

// splitEdge halves some triangles that have an edge, at a new point in its middle.
func (t *Mesh) splitEdge(e Edge, triangles ...int32) {
	middle := t.AddPoint(t.Points[e[0]].Add(t.Points[e[1]]).Mul(0.5))
	for _, i := range triangles {
		half := t.Triangles[i]
		half[slices.Index(half[:], e[0])] = middle
		t.Triangles[i][slices.Index(t.Triangles[i][:], e[1])] = middle
		t.Add(half, t.Faces[i])
	}
}
