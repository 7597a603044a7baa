package scene

import (
	"errors"
	"slices"
)

// Body is how an object takes part in play.
type Body struct {
	Static bool
	Shape  Shape
	// Mass is in kilograms, Friction is Coulomb's coefficient, and Bounce is the share of its speed that it keeps.
	Mass, Friction, Bounce float64
}

// Shape is what a body collides as.
type Shape string

// The shapes.
const (
	AutoShape     Shape = "auto" // the simplest of the others that fits
	BoxShape      Shape = "box"
	SphereShape   Shape = "sphere"
	CylinderShape Shape = "cylinder"
	HullShape     Shape = "hull"
	MeshShape     Shape = "mesh"
)

var knownShapes = []Shape{AutoShape, BoxShape, SphereShape, CylinderShape, HullShape, MeshShape}

func (b *Body) check() error {
	inRange := b.Mass > 0 && b.Friction >= 0 && b.Bounce >= 0 && b.Bounce <= 1
	if !slices.Contains(knownShapes, b.Shape) || !finite(b.Mass, b.Friction) || !inRange {
		return errors.New("its body needs a known shape, a mass above 0, a friction of 0 or more " +
			"and a bounce from 0 to 1")
	}
	return nil
}
