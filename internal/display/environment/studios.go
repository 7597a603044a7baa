package environment

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Studios are those that are built in, the default first. In them the camera stands on z.
var Studios = []*Environment{
	studio("studio", vec{0.42, 0.43, 0.46}, vec{0.3, 0.3, 0.31}, vec{0.13, 0.125, 0.12},
		softbox{vec{0.45, 0.7, 0.55}, 0.42, 0.3, vec{5.2, 5.1, 4.9}},
		softbox{vec{-0.85, 0.2, 0.45}, 0.16, 0.55, vec{2.6, 2.7, 2.9}},
		softbox{vec{0.55, 0.3, -0.8}, 0.14, 0.5, vec{4, 4, 4}}),
	studio("soft", vec{1.15, 1.15, 1.15}, vec{0.85, 0.85, 0.85}, vec{0.45, 0.45, 0.45},
		softbox{vec{-0.3, 0.8, 0.5}, 0.6, 0.6, vec{0.9, 0.9, 0.9}}),
	studio("outdoors", vec{0.25, 0.45, 0.95}, vec{0.85, 0.9, 1}, vec{0.17, 0.16, 0.11},
		softbox{vec{0.35, 0.84, 0.41}, 0.07, 0.07, vec{90, 82, 68}}),
	studio("night", vec{0.02, 0.03, 0.07}, vec{0.05, 0.05, 0.08}, vec{0.015, 0.012, 0.01},
		softbox{vec{0.8, 0.25, 0.5}, 0.18, 0.25, vec{9, 5, 2}},
		softbox{vec{-0.7, 0.4, -0.6}, 0.1, 0.5, vec{1.5, 3, 7}}),
}

// softbox is a glowing rectangle at a distance of one, with half of its width and of its height.
type softbox struct {
	toward        vec
	width, height float64
	light         vec
}

func smoothStep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func (b softbox) lightFrom(toward vec) vec {
	ahead := geom.Unit(b.toward)
	right := geom.Unit(ahead.Cross(vec{0, 1, 0}))
	depth := toward.Dot(ahead)
	if depth <= 0 {
		return vec{}
	}
	within := func(axis vec, half float64) float64 {
		return smoothStep(1.12, 0.88, math.Abs(toward.Dot(axis))/depth/half)
	}
	return b.light.Mul(within(right, b.width) * within(right.Cross(ahead), b.height))
}

func studio(name string, zenith, horizon, ground vec, boxes ...softbox) *Environment {
	e := New(name, func(toward vec) vec {
		sky := geom.Lerp(horizon, zenith, smoothStep(0, 0.7, toward[1]))
		light := geom.Lerp(ground, sky, smoothStep(-0.1, 0.04, toward[1]))
		for _, b := range boxes {
			light = light.Add(b.lightFrom(toward))
		}
		return light
	})
	e.IsStudio = true
	return e
}
