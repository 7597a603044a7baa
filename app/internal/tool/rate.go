package tool

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
)

// Counts reports a parameter that goes in whole steps.
func Counts(p *command.Param, value float64) bool {
	isWholeNumber := p.Plain() == reflect.TypeFor[command.Number]() && value == math.Trunc(value)
	return p.Plain().Kind() == reflect.Int || isWholeNumber
}

// Rate is how much a parameter changes for each point that the pointer travels. length is that of a point in
// the world.
func Rate(p *command.Param, value, length float64) float64 {
	switch {
	case Counts(p, value):
		return 1.0 / 30
	case p.Unit == command.Length:
		return length
	case p.Unit == command.Angle:
		return 0.5
	}
	return 0.01 * max(0.5, math.Abs(value))
}

// Clamp keeps a dragged value in a parameter's range. step is the least that counts as more than zero.
func Clamp(p *command.Param, value, step float64) float64 {
	if p.Positive {
		value = max(value, step)
	}
	return mgl64.Clamp(value, p.Min, p.Max)
}
