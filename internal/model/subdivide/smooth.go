package subdivide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// Scheme says where subdividing puts the vertices.
type Scheme int

const (
	Plain        Scheme = iota // keeps the shape
	CatmullClark               // Catmull and Clark, 1978
	Loop                       // Loop, 1987, with its original weights; for triangles only
)

// rules places the points of a scheme, with the creases of DeRose, Kass and Truong (1998). An open edge is a full
// crease, and so is one with more than two faces.
type rules struct {
	m      *mesh.Mesh
	scheme Scheme
	// isSelected reports whether a face is being subdivided. The outline of those that are stays where it is.
	isSelected func(mesh.Face) bool
	facePoints []geom.XYZ // by face; nil if they have not been worked out beforehand
}

const sharpnessPerSquaredCrease = 10

// sharpness is the number of levels for which a crease stays sharp, as in Blender. A full one does for ever.
func sharpness(data mesh.EdgeData) float64 {
	return sharpnessPerSquaredCrease * float64(data.Crease) * float64(data.Crease)
}

// splitEdgeData is what each half of a split edge carries: its crease, one level less sharp.
func (r *rules) splitEdgeData(data mesh.EdgeData) mesh.EdgeData {
	if r.scheme != Plain && data.Crease < 1 {
		left := max(0, sharpness(data)-1)
		data.Crease = float32(math.Sqrt(left / sharpnessPerSquaredCrease))
	}
	return data
}

func (r *rules) sharpnessOf(e mesh.Edge) float64 {
	if !r.m.HasMarkedEdges() {
		return 0
	}
	return sharpness(r.m.EdgeData(e))
}

func position(m *mesh.Mesh, v mesh.Vert) geom.XYZ {
	p := m.Position(v)
	return geom.Of(&p)
}

func (r *rules) facePoint(f mesh.Face) geom.XYZ {
	if r.facePoints != nil {
		return r.facePoints[f]
	}
	var buffer [8]mgl64.Vec3
	mean := geom.Mean(r.m.AppendPoints(buffer[:0], f))
	return geom.Of(&mean)
}

func (r *rules) cacheFacePoints() {
	points := make([]geom.XYZ, r.m.FaceLimit())
	parallel.Ranges(len(points), grain, func(lo, hi int) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			if r.m.HasFace(f) {
				points[f] = r.facePoint(f)
			}
		}
	})
	r.facePoints = points
}

// edgePoint takes the corners from which faces run along e.
func (r *rules) edgePoint(e mesh.Edge, uses []mesh.Corner) (mgl64.Vec3, mesh.Weights) {
	m := r.m
	var weights mesh.Weights
	if m.HasWeights() {
		weights = mix.Weights(m.Weights(e.A), m.Weights(e.B), 0.5)
	}
	middle := position(m, e.A).Add(position(m, e.B)).Mul(0.5)
	if r.scheme == Plain || len(uses) != 2 {
		return middle.Vec(), weights
	}
	var offset geom.XYZ
	for _, c := range uses {
		f := m.FaceOf(c)
		if !r.isSelected(f) {
			return middle.Vec(), weights
		}
		if r.scheme == Loop {
			opposite := position(m, m.VertOf(m.Prev(c)))
			offset = offset.Add(opposite.Sub(middle).Mul(1.0 / 8))
		} else {
			offset = offset.Add(r.facePoint(f).Sub(middle).Mul(1.0 / 4))
		}
	}
	smoothness := max(0, 1-r.sharpnessOf(e))
	return middle.Add(offset.Mul(smoothness)).Vec(), weights
}

// vertexPoint returns where v goes. It reuses scratch, to spare allocations.
func (r *rules) vertexPoint(v mesh.Vert, scratch *[]mesh.Vert) mgl64.Vec3 {
	m := r.m
	p := position(m, v)
	if r.scheme == Plain {
		return p.Vec()
	}
	neighbours := (*scratch)[:0] // each as many times as faces run along the edge to it
	var toFacePoints geom.XYZ
	for c := range m.CornersAt(v) {
		f := m.FaceOf(c)
		if !r.isSelected(f) {
			return p.Vec()
		}
		neighbours = append(neighbours, m.VertOf(m.Next(c)), m.VertOf(m.Prev(c)))
		if r.scheme == CatmullClark {
			toFacePoints = toFacePoints.Add(r.facePoint(f).Sub(p))
		}
	}
	*scratch = neighbours
	if len(neighbours) <= 2 { // the corner of a sheet
		return p.Vec()
	}
	ring := r.sumRing(v, p, neighbours)

	// The smooth rule.
	n := float64(ring.valence)
	var offset geom.XYZ
	if r.scheme == Loop {
		root := 3.0/8 + math.Cos(2*math.Pi/n)/4
		offset = ring.toNeighbours.Mul((5.0/8 - root*root) / n)
	} else {
		offset = ring.toNeighbours.Add(toFacePoints).Mul(1 / (n * n))
	}
	if ring.creases < 2 {
		return p.Add(offset).Vec()
	}

	// That is blended with the crease rule where two creases meet, and where more do with the corner rule: to stay.
	sharp := ring.sharpness / float64(ring.creases)
	offset = offset.Mul(1 - sharp)
	if ring.creases == 2 {
		offset = offset.Add(ring.alongCreases.Mul(sharp / 8))
	}
	return p.Add(offset).Vec()
}

// oneRing holds sums over the edges at a vertex.
type oneRing struct {
	valence, creases           int
	toNeighbours, alongCreases geom.XYZ
	sharpness                  float64 // of the creases, each counted as at most one
}

// sumRing takes the neighbours of v, which is at p, once for each face along their edges. It sorts them.
func (r *rules) sumRing(v mesh.Vert, p geom.XYZ, neighbours []mesh.Vert) (ring oneRing) {
	slices.Sort(neighbours)
	for len(neighbours) > 0 {
		neighbour := neighbours[0]
		faces := 1
		for faces < len(neighbours) && neighbours[faces] == neighbour {
			faces++
		}
		neighbours = neighbours[faces:]

		along := position(r.m, neighbour).Sub(p)
		ring.valence++
		ring.toNeighbours = ring.toNeighbours.Add(along)
		sharp := 1.0
		if faces == 2 {
			sharp = min(r.sharpnessOf(mesh.EdgeOf(v, neighbour)), 1)
		}
		if sharp > 0 {
			ring.creases++
			ring.sharpness += sharp
			ring.alongCreases = ring.alongCreases.Add(along)
		}
	}
	return ring
}
