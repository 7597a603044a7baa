package subdivide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Scheme says where subdividing puts the vertices.
type Scheme int

const (
	Plain        Scheme = iota // keeps the shape
	CatmullClark               // Catmull and Clark, 1978
	Loop                       // Loop, 1987, with its original weights; for triangles only
)

// smoother has the rules of a scheme, with the creases of DeRose, Kass and Truong (1998). An open edge is a full crease,
// and so is one with more than two faces.
type smoother struct {
	m      *mesh.Mesh
	scheme Scheme
	// moves reports whether a face is being smoothed. The outline of those that are stays where it is.
	moves   func(mesh.Face) bool
	centres []geom.XYZ // by face; nil if they have not been worked out beforehand
}

// sharpness is the number of levels for which a crease stays sharp, as in Blender. A full one does for ever.
func sharpness(data mesh.EdgeData) float64 { return 10 * float64(data.Crease) * float64(data.Crease) }

// halved is what each half of an edge carries.
func (s *smoother) halved(data mesh.EdgeData) mesh.EdgeData {
	if s.scheme != Plain && data.Crease < 1 {
		data.Crease = float32(math.Sqrt(max(0, sharpness(data)-1) / 10))
	}
	return data
}

func (s *smoother) centre(f mesh.Face) geom.XYZ {
	if s.centres != nil {
		return s.centres[f]
	}
	var room [8]mgl64.Vec3
	return geom.Of(new(geom.Mean(s.m.AppendPoints(room[:0], f))))
}

func (s *smoother) findCentres() {
	centres := make([]geom.XYZ, s.m.FaceLimit())
	parallel.Ranges(len(centres), grain, func(lo, hi int) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			if s.m.HasFace(f) {
				centres[f] = s.centre(f)
			}
		}
	})
	s.centres = centres
}

func (s *smoother) sharpnessOf(e mesh.Edge) float64 {
	if !s.m.HasMarkedEdges() {
		return 0
	}
	return sharpness(s.m.EdgeData(e))
}

// edgePoint takes the corners from which faces run along e.
func (s *smoother) edgePoint(e mesh.Edge, uses []mesh.Corner) (mgl64.Vec3, mesh.Weights) {
	plain, weights := midpoint(s.m, e)
	if s.scheme == Plain || len(uses) != 2 {
		return plain, weights
	}
	middle := geom.Of(&plain)
	pull := geom.XYZ{}
	for _, c := range uses {
		if f := s.m.FaceOf(c); !s.moves(f) {
			return plain, weights
		} else if s.scheme == Loop {
			pull = pull.Add(at(s.m, s.m.VertOf(s.m.Prev(c))).Sub(middle).Mul(1.0 / 8))
		} else {
			pull = pull.Add(s.centre(f).Sub(middle).Mul(1.0 / 4))
		}
	}
	return middle.Add(pull.Mul(max(0, 1-s.sharpnessOf(e)))).Vec(), weights
}

// vertexPoint reuses room for the far ends of the edges at v.
func (s *smoother) vertexPoint(v mesh.Vert, room *[]mesh.Vert) mgl64.Vec3 {
	m, ends := s.m, (*room)[:0]
	p := at(m, v)
	if s.scheme == Plain {
		return p.Vec()
	}
	var toFaces, toEnds, toCreases geom.XYZ
	for c := range m.CornersAt(v) {
		if !s.moves(m.FaceOf(c)) {
			return p.Vec()
		} else if ends = append(ends, m.VertOf(m.Next(c)), m.VertOf(m.Prev(c))); s.scheme == CatmullClark {
			toFaces = toFaces.Add(s.centre(m.FaceOf(c)).Sub(p))
		}
	}
	slices.Sort(ends)
	*room = ends
	var n, creases, sharp float64
	for i, uses := 0, 0; i < len(ends); i += uses {
		for uses = 1; i+uses < len(ends) && ends[i+uses] == ends[i]; uses++ {
		}
		reach := at(m, ends[i]).Sub(p)
		level := s.sharpnessOf(mesh.EdgeOf(v, ends[i]))
		n = n + 1
		toEnds = toEnds.Add(reach)
		if uses != 2 {
			level = math.Inf(1)
		}
		if level > 0 {
			creases = creases + 1
			sharp = sharp + min(level, 1)
			toCreases = toCreases.Add(reach)
		}
	}
	if len(ends) <= 2 { // the corner of a sheet
		return p.Vec()
	}
	move := toEnds.Add(toFaces).Mul(1 / (n * n))
	if s.scheme == Loop {
		root := 3.0/8 + math.Cos(2*math.Pi/n)/4
		move = toEnds.Mul((5.0/8 - root*root) / n)
	}
	if creases > 2 {
		toCreases = geom.XYZ{}
	}
	if creases >= 2 {
		move = move.Mul(1 - sharp/creases).Add(toCreases.Mul(sharp / creases / 8))
	}
	return p.Add(move).Vec()
}
