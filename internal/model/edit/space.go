package edit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// largeFace is the number of corners from which it pays to remember things about a face.
const largeFace = 48

// Space is where lengths and angles are those of the world. It leaves out an object's position, so that one far away
// loses no digits, and its mirroring, so that faces keep their winding.
type Space struct {
	fromLocal  mgl64.Mat3
	toLocal    mgl64.Mat3
	areaMap    mgl64.Mat3 // fromLocal, for vector areas
	origin     vec        // in the world
	handedness float64    // -1 if the object is mirrored, and else 1
}

// SpaceOf takes an object's transform.
func SpaceOf(world mgl64.Mat4) Space {
	handedness := math.Copysign(1, geom.Det(&world))
	unmirrored := world.Mat3().Mul(handedness).Mat4()
	return Space{
		fromLocal:  unmirrored.Mat3(),
		toLocal:    geom.Inverse(&unmirrored).Mat3(),
		areaMap:    geom.AreaMap(&unmirrored),
		origin:     world.Col(3).Vec3(),
		handedness: handedness,
	}
}

// FromWorld takes a point of the world into the space.
func (s *Space) FromWorld(p vec) vec { return s.Direction(p.Sub(s.origin)) }

// ToWorld is the inverse of FromWorld.
func (s *Space) ToWorld(p vec) vec { return s.Direction(p).Add(s.origin) }

// Direction takes a direction of the world into the space, and back.
func (s *Space) Direction(d vec) vec { return d.Mul(s.handedness) }

// ToLocal takes a point or a direction of the space to the mesh's own.
func (s *Space) ToLocal(p vec) vec { return s.toLocal.Mul3x1(p) }

// FromLocal takes a point or a direction of the mesh's own space into this one.
func (s *Space) FromLocal(p vec) vec { return s.fromLocal.Mul3x1(p) }

// AreaFromLocal is FromLocal for a vector area.
func (s *Space) AreaFromLocal(area vec) vec { return s.areaMap.Mul3x1(area) }

// Linear is the transform from the mesh's own space into this one.
func (s *Space) Linear() mgl64.Mat4 { return s.fromLocal.Mat4() }

// At is where v now is.
func (e *Editor) At(v mesh.Vert) vec { return e.fromLocal.Mul3x1(e.Position(v)) }

// Vector is the vector from a to b.
func (e *Editor) Vector(a, b mesh.Vert) vec {
	return e.fromLocal.Mul3x1(e.Position(b).Sub(e.Position(a)))
}

// EdgeVector is the vector along the old half-edge that leaves c, as its ends now are.
func (e *Editor) EdgeVector(c mesh.Corner) vec {
	return e.Vector(e.Old.VertOf(c), e.Old.VertOf(e.Old.Next(c)))
}

// Points returns where some vertices now are.
func (e *Editor) Points(verts []mesh.Vert) []vec {
	points := make([]vec, len(verts))
	for i, v := range verts {
		points[i] = e.At(v)
	}
	return points
}

// FacePoints returns where the vertices of an old face now are.
func (e *Editor) FacePoints(f mesh.Face) []vec { return e.Points(e.Old.AppendVerts(nil, f)) }

// Area is the vector area that f had before the edit.
func (e *Editor) Area(f mesh.Face) vec {
	if e.Old.FaceSize(f) < largeFace {
		return e.areaMap.Mul3x1(e.Old.VectorArea(f))
	}
	area, known := e.areas.Load(f)
	if !known {
		area = e.Old.VectorArea(f)
		e.areas.Store(f, area)
	}
	return e.areaMap.Mul3x1(area.(vec))
}

// FaceNormal is the unit normal that f had before the edit.
func (e *Editor) FaceNormal(f mesh.Face) vec { return geom.Unit(e.Area(f)) }

// Plane is that of f before the edit.
func (e *Editor) Plane(f mesh.Face) planar.Frame {
	first := e.Old.VertOf(e.Old.FirstCorner(f))
	return planar.FrameOf(e.At(first), e.FaceNormal(f))
}

// NormalAngle is the angle between the normals of two old faces, in radians.
func (e *Editor) NormalAngle(f, g mesh.Face) float64 {
	a, b := e.FaceNormal(f), e.FaceNormal(g)
	return math.Atan2(a.Cross(b).Len(), a.Dot(b))
}

// CoplanarAngle is the angle between normals under which two faces count as coplanar. It allows for a file's rounding.
const CoplanarAngle = 1e-3

// Tolerance is the distance within which two points of the mesh count as one.
func (e *Editor) Tolerance() float64 {
	const (
		ofSize     = 1e-9
		ofDistance = 4e-15 // coordinates far from the origin have lost digits
	)
	box := e.Old.Box().Transformed(e.Linear())
	return ofSize*box.Size().Len() + ofDistance*(box.Centre().Len()+e.origin.Len())
}
