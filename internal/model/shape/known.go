package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// The functions of this file give the true shape of a primitive, or a free one if it is too coarse to stand for that.

var upright = analytic.Shape{Axis: mgl64.Vec3{0, 1, 0}}

func sagOfRing(radius float64, sides int) float64 { return known.Sag(radius, 2*math.Pi/float64(sides)) }

// KnownCone is for a Cone, or with equal radii a Prism.
func KnownCone(sides int, radius, topRadius, height float64) known.Shape {
	if sides < known.FewestSides {
		return known.Shape{}
	}
	widest := max(radius, topRadius)
	side := upright.Lathed(mgl64.Vec3{radius, -height / 2, 0}, mgl64.Vec3{topRadius, height / 2, 0}, 0)
	return known.Shape{Shape: side, Sag: sagOfRing(widest, sides), Reach: math.Hypot(widest, height/2)}
}

// KnownSphere is for one that has some steps round its equator, and some round its poles.
func KnownSphere(radius float64, sides, steps int) known.Shape {
	if min(sides, steps) < known.FewestSides {
		return known.Shape{}
	}
	sag := sagOfRing(radius, sides) + sagOfRing(radius, steps)
	return known.Shape{Shape: upright.Rolled(mgl64.Vec3{}, radius, 0), Sag: sag, Reach: radius}
}

// KnownTorus is for a Torus.
func KnownTorus(radius, tube float64, rings, sides int) known.Shape {
	if min(rings, sides) < known.FewestSides {
		return known.Shape{}
	}
	sag := sagOfRing(radius+tube, rings) + sagOfRing(tube, sides)
	return known.Shape{Shape: upright.Rolled(mgl64.Vec3{radius, 0, 0}, tube, 0), Sag: sag, Reach: radius + tube}
}

// Knowing returns a primitive that knows its shape.
func Knowing(m *mesh.Mesh, s known.Shape) *mesh.Mesh {
	own := edit.SpaceOf(mgl64.Ident4())
	return own.Knowing(m, s)
}
