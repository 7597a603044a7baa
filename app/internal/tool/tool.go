// Package tool is direct editing with the pointer: dragging an operation, the gizmo, box selection and the tape measure.
// It draws nothing itself, and changes nothing: it yields calls and sketches.
package tool

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// Env is what a tool goes by.
type Env struct {
	*viewport.Viewport
	Through *view.View
	Base    viewport.Shot // the scene before the tool's preview
	At      mgl64.Vec2    // the pointer, in pixels of the view
	Axes    Axes
	Snap    Snapping
}

// points turns a length on the display into pixels.
func (e *Env) points(n float64) float64 { return n * e.Style.Scale }

func (e *Env) project(p mgl64.Vec3) mgl64.Vec2 {
	at, _ := e.Through.Project(p)
	return at
}

// Tool has the pointer and the keyboard until it is done or cancelled.
type Tool interface {
	// Follow is called whenever the pointer, the view or a setting changes.
	Follow(*Env)
	// Button takes a press or a release of the left button, and reports whether the tool is done.
	Button(e *Env, down bool) (done bool)
	// Type takes typed text, in which \b is a backspace.
	Type(text string)
	// Result is what the tool would commit now.
	Result() Result
	Sketch(*Env, *Sketch)
	// Hint says what the mouse and keys do now.
	Hint() string
}

// Result is a command and its arguments. The zero value does nothing.
type Result struct {
	Command    *command.Command
	Args       command.Args
	Preview    bool   // show its outcome as it changes
	Unfinished bool   // more is to come, so a preview that fails is no cause for a warning
	Err        error  // why there is nothing to commit yet
	Report     string // a line to print, from a tool that only measures
}

// Axes says which way a gizmo or a constraint points.
type Axes int

const (
	WorldAxes Axes = iota
	LocalAxes
	NormalAxes
)

// AxesNames is in the order of the constants.
var AxesNames = []string{"world", "local", "normal"}

func (a Axes) of(f *viewport.Focus) mgl64.Mat3 {
	return [...]mgl64.Mat3{mgl64.Ident3(), f.Local, f.Along}[a]
}

// Sketch is flat drawing over the view, in its pixels.
type Sketch struct{ Shapes []Shape }

// Shape is a line through points, a convex polygon, or a label.
type Shape struct {
	Points []mgl64.Vec2
	Colour color.NRGBA
	Width  float64 // in points; zero fills it
	Closed bool
	Text   string // at the first point
}

var white = color.NRGBA{240, 242, 246, 255}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

func (s *Sketch) line(c color.NRGBA, width float64, points ...mgl64.Vec2) {
	s.Shapes = append(s.Shapes, Shape{Points: points, Colour: c, Width: width})
}

// Polygon adds a closed outline, or with no width a filled one.
func (s *Sketch) Polygon(c color.NRGBA, width float64, points ...mgl64.Vec2) {
	s.Shapes = append(s.Shapes, Shape{Points: points, Colour: c, Width: width, Closed: true})
}

func (s *Sketch) label(at mgl64.Vec2, text string) {
	s.Shapes = append(s.Shapes, Shape{Points: []mgl64.Vec2{at}, Colour: white, Text: text})
}

// Regular returns the corners of a regular polygon, clockwise on the screen. Turn is in whole turns.
func Regular(centre mgl64.Vec2, radius float64, sides int, turn float64) []mgl64.Vec2 {
	points := make([]mgl64.Vec2, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(sides)))
		points[i] = centre.Add(mgl64.Vec2{cos, sin}.Mul(radius))
	}
	return points
}
