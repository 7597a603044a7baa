// Package tool is direct editing with the pointer: dragging an operation, the gizmo, box selection and the tape
// measure. It draws nothing itself, and changes nothing: it yields calls and sketches.
package tool

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
)

// Env is what a tool reads: the view, the pointer and the settings.
type Env struct {
	*viewport.Viewport
	Through    *view.View
	Base       viewport.Snapshot // the scene before the tool's preview
	At         mgl64.Vec2        // the pointer, in pixels of the view
	Axes       Axes
	Snap       Snapping
	Surfaces   Recogniser
	Parameters document.Parameters
}

func (e *Env) numbers() quantity.Reader {
	return quantity.Reader{Unit: e.Scene().Unit(), Parameters: e.Parameters}
}

// points turns a length on the display into pixels.
func (e *Env) points(n float64) float64 { return n * e.Style.Scale }

func (e *Env) project(p mgl64.Vec3) mgl64.Vec2 {
	at, _ := e.Through.Project(p)
	return at
}

// offset turns a displacement on the display into pixels.
func (e *Env) offset(right, down float64) mgl64.Vec2 {
	return mgl64.Vec2{e.points(right), e.points(down)}
}

// besidePointer is where a tool's label goes.
func (e *Env) besidePointer() mgl64.Vec2 { return e.At.Add(e.offset(18, 14)) }

// tolerance is a distance too small to see at a point of the world.
func (e *Env) tolerance(at mgl64.Vec3) float64 { return e.Through.PixelSize(at) / 100 }

const backspace = "\b"

func withoutLastRune(text string) string {
	runes := []rune(text)
	return string(runes[:max(0, len(runes)-1)])
}

// Tool has the pointer and the keyboard until it is done or cancelled.
type Tool interface {
	// Follow is called whenever the pointer, the view or a setting changes.
	Follow(*Env)
	// Press takes a press or a release of the left button, and reports whether the tool is done.
	Press(e *Env, down bool) (done bool)
	// Type takes typed text, in which \b is a backspace.
	Type(text string)
	// Result is what the tool would commit now.
	Result() Result
	Sketch(*Env, *Sketch)
	// Status says what the mouse and keys do now.
	Status() string
}

// Result is a command and its arguments. The zero value does nothing.
type Result struct {
	Command    *command.Command
	Args       command.Args
	Preview    bool  // show its outcome as it changes
	Unfinished bool  // more is to come, so a preview that fails is no cause for a warning
	Err        error // why there is nothing to commit yet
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

// of gives the three directions as columns.
func (a Axes) of(focus *viewport.Focus) mgl64.Mat3 {
	switch a {
	case LocalAxes:
		return focus.Local
	case NormalAxes:
		return focus.Along
	}
	return mgl64.Ident3()
}
