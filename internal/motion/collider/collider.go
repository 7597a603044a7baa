// Package collider fits to a mesh the shape that it collides as.
package collider

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

type vec = mgl64.Vec3

// Collider is a shape about its centre of mass, along its principal axes, in the lengths of the world.
type Collider struct {
	Shape scene.Shape // never auto
	// Frame takes it to its object's rigid frame.
	Frame mgl64.Mat4
	Half  vec // of the sides of its box; a cylinder's axis is y
	// Pieces is the points of each convex part of a hull or a mesh.
	Pieces [][]vec
	// Surface says that the pieces are just the triangles of the mesh.
	Surface bool
	Inertia vec // for a mass of 1
	outline []vec
}

// Rigid splits the transform of an object into a rigid frame, and the stretch that comes before that.
func Rigid(world mgl64.Mat4) (frame, stretch mgl64.Mat4) {
	frame = geom.Axes(world).Mat4()
	stretch = frame.Transpose().Mul4(world.Mat3().Mat4())
	frame.SetCol(3, world.Col(3))
	return frame, stretch
}

// A mesh that moves is decimated to mostTriangles, and cut into cells. With fewCells it is quick.
const mostTriangles, fewCells, mostCells = 2000, 128, 4000

// Fit makes the collider of a body whose mesh, which has faces, is stretched.
func Fit(m *mesh.Mesh, stretch mgl64.Mat4, body *scene.Body) *Collider {
	s := solidOf(m, stretch)
	convex := body.Shape == scene.AutoShape && s.isConvex()
	for _, p := range primitives {
		if body.Shape == p.shape {
			return p.enclose(s)
		}
		if convex {
			if c := p.enclose(s); p.fits(s, c) {
				return c
			}
		}
	}

	c := &Collider{Shape: scene.MeshShape}
	switch {
	case convex || body.Shape == scene.HullShape:
		c.Shape = scene.HullShape
		c.Pieces = [][]vec{s.extremes()}
		if hull := hullOf(c.Pieces[0]); hull.triangles != nil {
			s = hull.solid()
			c.Pieces[0] = s.points
		}
	case body.Static && m.Counts().Triangles <= mostTriangles:
		c.Pieces = s.cells(fewCells)
	case !body.Static:
		s = s.simplified()
		c.Pieces = s.cells(mostCells)
	}
	if c.Pieces == nil {
		c.Pieces = s.triangles()
		c.Surface = true
	}
	c.centreOn(s)
	return c
}

// centreOn takes the pieces to the principal axes of a solid.
func (c *Collider) centreOn(s *solid) {
	c.Frame, c.Inertia = s.principal()
	inward := geom.Inverse(&c.Frame)
	box := mesh.EmptyBox()
	for _, piece := range c.Pieces {
		for i, p := range piece {
			piece[i] = geom.Point(&inward, p)
			box.Add(piece[i])
		}
	}
	c.Half = box.Size().Mul(0.5)
}

// Cache keeps the colliders of objects until their meshes, stretches or bodies change.
type Cache struct{ now, before map[key]*Collider }

type key struct {
	mesh    *mesh.Mesh
	stretch [16]float32
	shape   scene.Shape
	static  bool
}

// Of returns the collider of an object that has faces, and where that stands in the world.
func (c *Cache) Of(s *scene.Scene, h scene.Handle, body *scene.Body) (*Collider, mgl64.Mat4) {
	frame, stretch := Rigid(s.World(h))
	k := key{mesh: s.Object(h).Mesh, shape: body.Shape, static: body.Static}
	size := stretch.Mat3().Diag().Len()
	for i, x := range stretch {
		if math.Abs(x) > 1e-9*size { // turning an object leaves only rounding here
			k.stretch[i] = float32(x)
		}
	}
	if c.now == nil {
		c.now = map[key]*Collider{}
	}
	found := cmp.Or(c.now[k], c.before[k])
	if found == nil {
		found = Fit(k.mesh, stretch, body)
	}
	c.now[k] = found
	return found, frame.Mul4(found.Frame)
}

// Sweep forgets the colliders that have not been asked for since the last time.
func (c *Cache) Sweep() { c.now, c.before = nil, c.now }
