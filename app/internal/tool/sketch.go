package tool

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Sketch is flat drawing over the view, in its pixels.
type Sketch struct{ Shapes []Shape }

// Shape is a line through points, a convex polygon, or a label.
type Shape struct {
	Points  []mgl64.Vec2
	Colour  color.NRGBA
	Width   float64 // in points; zero fills it
	Closed  bool
	Text    string // at the first point
	Centred bool   // on that
}

var (
	white        = color.NRGBA{240, 242, 246, 255}
	shade        = color.NRGBA{A: 200}
	handleColour = color.NRGBA{90, 200, 255, 255}
)

// Faded is a colour with another opacity.
func Faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

func (s *Sketch) line(c color.NRGBA, width float64, points ...mgl64.Vec2) {
	s.Shapes = append(s.Shapes, Shape{Points: points, Colour: c, Width: width})
}

// outlinedLine stands out on any model.
func (s *Sketch) outlinedLine(c color.NRGBA, width float64, points ...mgl64.Vec2) {
	s.line(shade, width+2, points...)
	s.line(c, width, points...)
}

// Polygon adds a closed outline, or with no width a filled one.
func (s *Sketch) Polygon(c color.NRGBA, width float64, points ...mgl64.Vec2) {
	s.Shapes = append(s.Shapes, Shape{Points: points, Colour: c, Width: width, Closed: true})
}

func (s *Sketch) label(at mgl64.Vec2, text string) {
	s.Shapes = append(s.Shapes, Shape{Points: []mgl64.Vec2{at}, Colour: white, Text: text})
}

// LabelPointer puts text beside the pointer.
func (s *Sketch) LabelPointer(e *Env, text string) { s.label(e.besidePointer(), text) }

// Regular returns the corners of a regular polygon, clockwise on the screen. Turn is in whole turns.
func Regular(centre mgl64.Vec2, radius float64, sides int, turn float64) []mgl64.Vec2 {
	points := make([]mgl64.Vec2, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(sides)))
		points[i] = centre.Add(mgl64.Vec2{cos, sin}.Mul(radius))
	}
	return points
}

// dots marks the points of the world that are in front of the eye, and returns where those are in the view.
func (s *Sketch) dots(e *Env, c color.NRGBA, radius float64, points []mgl64.Vec3) (projected []mgl64.Vec2) {
	for _, p := range points {
		if at, inFront := e.Through.Project(p); inFront {
			projected = append(projected, at)
			s.Polygon(c, 0, Regular(at, e.points(radius), 12, 0)...)
		}
	}
	return projected
}
