package edit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Space is where lengths and angles are those of the world. It leaves out an object's position, so that one far away
// loses no digits, and its mirroring, so that faces keep their winding.
type Space struct {
	linear, inverse, areas mgl64.Mat3
	origin                 vec
	sign                   float64
}

// SpaceOf takes an object's transform.
func SpaceOf(world mgl64.Mat4) Space {
	sign := math.Copysign(1, geom.Det(&world))
	upright := world.Mat3().Mul(sign).Mat4()
	return Space{upright.Mat3(), geom.Inverse(&upright).Mat3(), geom.AreaMap(&upright), world.Col(3).Vec3(), sign}
}

// FromWorld takes a point of the world into the space.
func (s *Space) FromWorld(p vec) vec { return s.Direction(p.Sub(s.origin)) }

// Direction takes a direction of the world into the space, and back.
func (s *Space) Direction(d vec) vec { return d.Mul(s.sign) }

// Local takes a point or a direction of the space to the mesh's own.
func (s *Space) Local(p vec) vec { return s.inverse.Mul3x1(p) }

// Linear takes the mesh's own space into this one.
func (s *Space) Linear() mgl64.Mat4 { return s.linear.Mat4() }

// Placed is the inverse of Local.
func (s *Space) Placed(p vec) vec { return s.linear.Mul3x1(p) }

// At is where v now is.
func (e *Editor) At(v mesh.Vert) vec { return e.linear.Mul3x1(e.Position(v)) }

// Reach is the way from a to b.
func (e *Editor) Reach(a, b mesh.Vert) vec { return e.linear.Mul3x1(e.Position(b).Sub(e.Position(a))) }

// Points is At for each vertex.
func (e *Editor) Points(verts []mesh.Vert) []vec {
	points := make([]vec, len(verts))
	for i, v := range verts {
		points[i] = e.At(v)
	}
	return points
}

// Area is the vector area that f had before the edit.
func (e *Editor) Area(f mesh.Face) vec { return e.areas.Mul3x1(e.Old.VectorArea(f)) }

// Facing is the unit normal that f had before the edit.
func (e *Editor) Facing(f mesh.Face) vec { return geom.Unit(e.Area(f)) }

// Plane is that of f before the edit.
func (e *Editor) Plane(f mesh.Face) planar.Frame {
	return planar.FrameOf(e.At(e.Old.VertOf(e.Old.FirstCorner(f))), e.Facing(f))
}

// Bend is the angle between the normals of two faces, in radians.
func (e *Editor) Bend(f, g mesh.Face) float64 {
	a, b := e.Facing(f), e.Facing(g)
	return math.Atan2(a.Cross(b).Len(), a.Dot(b))
}

// Flat is the bend under which two faces count as one plane. It allows for a file's rounding.
const Flat = 1e-3

// Margin is the distance within which two points of the mesh count as one.
func (e *Editor) Margin() float64 {
	box := e.Old.Box().Transformed(e.Linear())
	return 1e-9*box.Size().Len() + 4e-15*(box.Centre().Len()+e.origin.Len())
}
