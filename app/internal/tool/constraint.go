package tool

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
)

// Constraint holds a drag to one axis, or to the plane across it. The zero value is free.
type Constraint struct {
	Axis  int // 1 to 3
	Plane bool
}

// constraintKeys gives what each letter asks for in a drag.
var constraintKeys = map[string]Constraint{
	"x": {Axis: 1}, "X": {Axis: 1, Plane: true},
	"y": {Axis: 2}, "Y": {Axis: 2, Plane: true},
	"z": {Axis: 3}, "Z": {Axis: 3, Plane: true},
}

var axisLetters = [3]string{"X", "Y", "Z"}

func (c Constraint) isLine() bool { return c.Axis != 0 && !c.Plane }

// allows reports whether a vector's kth component may change. k counts from 0.
func (c Constraint) allows(k int) bool {
	switch {
	case c.Axis == 0:
		return true
	case c.Plane:
		return k != c.Axis-1
	}
	return k == c.Axis-1
}

// firstAllowed is the component that a typed value goes to.
func (c Constraint) firstAllowed() int {
	k := 0
	for !c.allows(k) {
		k++
	}
	return k
}

// constrain clears the components that may not change.
func (c Constraint) constrain(v mgl64.Vec3) mgl64.Vec3 {
	for k := range v {
		if !c.allows(k) {
			v[k] = 0
		}
	}
	return v
}

func (c Constraint) colour() color.NRGBA {
	if c.Axis == 0 {
		return white
	}
	return view.AxisColour[c.Axis-1]
}

// String is a phrase to follow the name of an operation.
func (c Constraint) String() string {
	switch {
	case c.Axis == 0:
		return ""
	case c.Plane:
		return " across " + axisLetters[c.Axis-1]
	}
	return " along " + axisLetters[c.Axis-1]
}
