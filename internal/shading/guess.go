package shading

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// This file shades the faces of which nobody has said how.

// Grouping has a key for each face of a mesh, by its handle. Those of one surface have the same, which is negative if
// that is flat, and which stays the same for as long as the surface does. Zero is unknown.
type Grouping struct {
	Mesh *mesh.Mesh
	Keys []int32
}

// Key takes any face. A nil grouping knows none.
func (g *Grouping) Key(f mesh.Face) int32 {
	if g == nil || int(f) >= len(g.Keys) {
		return 0
	}
	return g.Keys[f]
}

// MostFacesGrouped bounds a mesh whose surfaces are found only to shade it.
const MostFacesGrouped = 500_000

// Faces are shaded as one if the cosine of the angle between them is at least this.
var (
	leastCosUngrouped = math.Cos(mgl64.DegToRad(29)) // so that twelve sides are twelve faces until more is known
	leastCosInSurface = math.Cos(mgl64.DegToRad(65))
)

// InOneSurface goes by the angle between two faces, unless the surfaces of both are known.
func (s *Shader) InOneSurface(f, g mesh.Face) bool {
	if a, b := s.Grouping.Key(f), s.Grouping.Key(g); a != 0 && b != 0 {
		return a == b
	}
	return s.faceNormal(f).Dot(s.faceNormal(g)) >= leastCosUngrouped
}

func (s *Shader) shadedAsOne(f, g mesh.Face) bool {
	cosine := s.faceNormal(f).Dot(s.faceNormal(g))
	if s.ByAngle {
		return cosine >= s.LeastCos
	}
	return cosine >= leastCosInSurface && s.InOneSurface(f, g)
}

// guess is the mean of the faces at a corner that are shaded as one, each weighted by its angle there. It is zero for
// flat, as where too many faces meet to look at them all from each.
func (s *Shader) guess(c mesh.Corner) (sum vec) {
	const mostFaces = 128
	m := s.Mesh
	f := m.FaceOf(c)
	if isCurved := s.ByAngle || s.BySurface && s.Grouping.Key(f) >= 0; !isCurved {
		return sum
	}
	byArea := !s.ByAngle && s.Grouping.Key(f) == 0 // or the facets of a fillet would bend the wall beside them
	faces := 0
	for other := range m.CornersAt(m.VertOf(c)) {
		faces++
		if faces > mostFaces {
			return vec{}
		}
		g := m.FaceOf(other)
		if !s.shadedAsOne(f, g) {
			continue
		}
		a, b, weight := s.sides(other)
		if byArea {
			weight *= a.Len() * b.Len()
		}
		sum = sum.Add(s.faceNormal(g).Mul(weight))
	}
	return geom.Unit(sum)
}

// IsGuessed reports a mesh that has faces of which nobody has said how to shade them, and no given normals.
func IsGuessed(m *mesh.Mesh) bool {
	if m.HasNormals() {
		return false
	}
	for f := range m.Faces() {
		if data := m.FaceData(f); !data.Smooth && !data.Flat {
			return true
		}
	}
	return false
}
