package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// LightKind is how a light spreads.
type LightKind int

const (
	Directional LightKind = iota
	Point
	Spot
)

// Anchor is the space that a light is fixed in.
type Anchor int

const (
	World Anchor = iota
	// Eye has x to the right, y up and z toward the viewer. Its unit of length is the distance to what the camera
	// orbits, so that a lamp suits a model of any size.
	Eye
	// Heading turns with the camera about the vertical, but does not tilt. Its origin and unit are as for Eye.
	Heading
)

// Light is one lamp.
type Light struct {
	Kind      LightKind
	Anchor    Anchor
	Colour    mgl64.Vec3 // linear
	Position  mgl64.Vec3
	Direction mgl64.Vec3 // the way that it shines
	// Attenuation divides the colour by a + b·d + c·d² at a distance d.
	Attenuation mgl64.Vec3
	// A spot lights Cutoff degrees round its direction, by the cosine of the angle to the power Exponent.
	Cutoff, Exponent float64
}

// MaxLights is the most lights that a lighting can have.
const MaxLights = 8

// Lighting is a set of lights. The first is the key light, which casts the shadows if it is directional.
type Lighting struct {
	Ambient float64
	Lights  [MaxLights]Light
	Count   int
}

// InEyeSpace returns l as the shader needs it.
func (l Light) InEyeSpace(v *View) Light {
	if l.Anchor == World {
		l.Position = v.ToEye(l.Position)
		l.Direction = v.Rotation.Mul3x1(l.Direction)
		return l
	}
	if l.Anchor == Heading {
		tilt := mgl64.Rotate3DX(v.Camera.Pitch)
		l.Position, l.Direction = tilt.Mul3x1(l.Position), tilt.Mul3x1(l.Direction)
	}
	unit := v.Camera.Distance
	l.Position = l.Position.Mul(unit)
	l.Attenuation = mgl64.Vec3{l.Attenuation[0], l.Attenuation[1] / unit, l.Attenuation[2] / math.Pow(unit, 2)}
	return l
}
