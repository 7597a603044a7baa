// Package interact is how a plugin makes an interactive tool: one that follows the pointer, draws in the view, and ends
// in one step of the history. The tape, the knife and the drawing tools are built on it.
//
// A tool changes nothing itself. It gathers the arguments of its operation, so the step replays, and can be amended,
// without it. Scripts have all that is here under the same names.
package interact

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Tool has the pointer and the keys until it finishes or the user puts it away.
type Tool interface {
	// Handle takes an event, and then draws and previews all that should be seen: what it drew before is gone. An error
	// is shown to the user, and the tool stays in hand. It runs between frames, so it must be quick.
	Handle(View, Event) error
}

// Event is something that the user has done.
type Event struct {
	Kind Kind
	// Text is what was typed.
	Text string
	// Handle names the one that is being dragged, or else the one under the pointer, or is empty.
	Handle string
	Shift  bool
}

// Kind is a kind of event. There may come to be more.
type Kind string

// The kinds.
const (
	Move      Kind = "move" // of the pointer or the camera; a tool starts with one, and gets one after each other event
	Press     Kind = "press"
	Release   Kind = "release"
	Text      Kind = "text"
	Backspace Kind = "backspace"
	Delete    Kind = "delete"
	Tab       Kind = "tab"
	Enter     Kind = "enter"
	Escape    Kind = "escape" // or a right click; the tool is then put away, unless it calls Stay
	Undo      Kind = "undo"   // likewise
	Choose    Kind = "choose" // a button, whose name is the Handle
	Leave     Kind = "leave"  // for another command; it is the last chance to finish
)

// View is the window, as a tool sees it. Points are in the world. Only scorp implements it, and it may gain methods.
type View interface {
	// Ray goes through the pointer. Its direction has length one.
	Ray() pick.Ray
	// Hover is the face under the pointer.
	Hover() (Spot, bool)
	// Snap is the vertex, midpoint, edge, centre, axis or tangent point near the pointer, or else the face under it.
	Snap() (Spot, bool)
	// OnPlane is where the pointer is in a plane: at a feature that lies in it, or else rounded to the grid if that is
	// on, or to what the pointer can tell apart.
	OnPlane(point, normal mgl64.Vec3) (Spot, bool)
	// Sight is the direction from the eye to a point.
	Sight(point mgl64.Vec3) mgl64.Vec3
	// Reach is how far from a point the pointer may be, and still count as on it.
	Reach(point mgl64.Vec3) float64
	// Length works out one that is typed, with units and parameters. formula is empty unless it uses a parameter.
	Length(text string) (value float64, formula string, err error)

	Line(style Style, points ...mgl64.Vec3)
	Dot(style Style, point mgl64.Vec3)
	Label(point mgl64.Vec3, text string)
	// Handle draws a knob, whose name events then carry.
	Handle(name string, point mgl64.Vec3)
	// Tag is a label that is a handle too.
	Tag(name string, style Style, point mgl64.Vec3, text string)
	// Button adds one to the tool's bar. It shows its name if the icon is empty. An empty name leaves a gap, or if
	// it is on starts a new row.
	Button(name, icon, help string, on bool)
	// Look turns the camera square to a plane, for as long as the tool is in hand.
	Look(point, normal mgl64.Vec3)
	// Include moves the camera back, if it must, to have some points in sight.
	Include(points ...mgl64.Vec3)
	// Mark shows what a spot has snapped to.
	Mark(Spot)
	// Caption goes beside the pointer.
	Caption(text string)
	// Hint says in the status line what the mouse and the keys do. Tabs divide its parts.
	Hint(text string)
	// Report prints a line.
	Report(line string)

	// Preview shows what the operation would do with some arguments. The others are those that it started with.
	Preview(...Argument)
	// Finish runs the operation likewise, as one step, and puts the tool away.
	Finish(...Argument)
	// Close puts the tool away with nothing changed.
	Close()
	// Stay keeps the tool in hand after Escape or Undo. The third Escape in a row puts it away all the same.
	Stay()

	Inside(inside.Key)
}

// Spot is a place that the pointer is on.
type Spot struct {
	Point mgl64.Vec3
	// Normal is that of the face, or of the plane.
	Normal  mgl64.Vec3
	Feature Feature
	Object  scene.Handle // None unless it is on one
	Face    mesh.Face
	Edge    mesh.Edge // that an edge or a midpoint is on, or that starts or ends at a vertex
}

// Feature is what a spot has snapped to. There may come to be more.
type Feature string

// The features.
const (
	Nothing  Feature = ""
	Grid     Feature = "grid"
	Vertex   Feature = "vertex"
	Midpoint Feature = "midpoint"
	Edge     Feature = "edge"
	Face     Feature = "face"
	Centre   Feature = "centre" // of a sphere, or of an end of a round surface, which has the spot's face
	Axis     Feature = "axis"   // of a round surface, likewise
	Tangent  Feature = "tangent"
)

// Style is how something is drawn, in the colours of the theme. There may come to be more.
type Style string

// The styles.
const (
	Plain   Style = "plain"
	Accent  Style = "accent" // chosen, or measured
	Faint   Style = "faint"  // a grid
	Thin    Style = "thin"   // a guide
	Warning Style = "warning"
	Free    Style = "free" // it can be dragged
)

// Argument is a value for one parameter of an operation.
type Argument struct {
	name  string
	value reflect.Value
}

// Arg gives a parameter a value of any type that a parameter may have. Text stands for a formula where a number is
// wanted, and a parameter that takes *names takes a []string.
func Arg[T any](name string, value T) Argument { return Argument{name, reflect.ValueOf(value)} }

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (a Argument) Inside(inside.Key) (name string, value reflect.Value) { return a.name, a.value }
