// Package ops is how an operation is declared. From that one declaration come its script function, key binding, menu
// entry, help text and undo step. A plugin's operation wins over a built-in of its name.
//
// An operation's parameters are the fields of a struct, each with a help tag:
//
//	type liftParams struct {
//		Height float64 `default:"0.5" min:"0" unit:"length" help:"how far to lift"`
//	}
//
// A field is a float64, int, bool, string, mgl64.Vec3 or mesh.Box, a pointer to one (optional, None by default), or one
// of []float64, []int, []string, []mgl64.Vec3, [][]int and [][]float64. Its other tags are:
//
//	default  a Starlark literal, or the text itself for a string; without one, the zero value
//	min max  bounds on a number, or on each of three
//	choices  the strings allowed, separated by commas
//	unit     length, angle, factor, direction (a vector that may not be zero), colour (in sRGB), image, file or
//	         new file
//	extension  that a file must have, with its dot, if it is not a model; commas separate several
//	symbol   what goes before its value in the history, such as R
//	menu     a Starlark expression that menus use in place of the default
//	from     how the window gets it: click (a point, a list of points, or the distance from the point before); plane
//	         (the normal of the face or floor that the clicks are held to); sight (the way that the camera looks);
//	         axes (those of the gizmo); face (the normal of a face or a principal plane that is pointed at); line
//	         (along an edge, a hole or a principal axis); spot (a point of that face or line); stroke (the dabs of a
//	         brush, which may come a few at a time, or the point at which it is pressed)
//	means    what it stands for, so that the conformance test can make one up: offset (a displacement), pivot, path,
//	         frames, signed (as often negative), levels (each multiplies the faces), or the name of an object, a
//	         material or a check; lineage marks one that names faces by the steps that made them; diameter and
//	         outward are dragged from the selected cylinder's axis, and along the selected surface's normal;
//	         section is a point of a plane across the selection, which a drag places clear of holes; near is a
//	         point that picks an element, which an amendment carries along; through is a switch that a drag sets
//	         when it passes through the solid; script is a file that may be one, as well as a model; snap is a
//	         list of points in which a drag notes what it snapped to, so that the first argument follows that;
//	         picks is points of corners, edges or axes, which an amendment follows one by one; template is lines
//	         of text with formulas in braces; coordinate is a place along an axis; option suits only some
//	         selections, so the conformance test leaves it alone, and so does combine, which says whether a
//	         solid joins or cuts; frame is set by an amendment, to where the spot is in the new object, and to that
//	         one's x axis; radius is that of a brush
//	arg      any of: required; positive; spread (one number stands for three); rest (a first field that takes *args);
//	         pointed (given by the pointer, and left out of forms)
package ops

import (
	"cmp"
	"reflect"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// Need is the kinds of selection that an operation acts on. Combine them with |.
type Need uint8

// The needs. An operation that takes faces but not objects also runs in object mode: see [Context.Faces].
const (
	Objects  = Need(command.Objects)
	Faces    = Need(command.Faces)
	Edges    = Need(command.Edges)
	Vertices = Need(command.Vertices)
	Anything = Objects | Faces | Edges | Vertices
)

// Promise is what an operation guarantees of each object that was a closed solid. One that breaks it is rolled back.
type Promise uint8

// The promises. Combine them with |.
const (
	Closed = Promise(command.Closed) // the solid stays closed
	Volume = Promise(command.Volume) // its volume stays the same
)

// Trait is a fact about an operation that the window, the history and the conformance test act on.
type Trait uint32

// The traits. Combine them with |.
const (
	Selects   = Trait(command.Selects)   // it changes only the selection, so repeat passes over it
	Soft      = Trait(command.Soft)      // it draws nearby vertices along under soft selection
	WorldAxes = Trait(command.WorldAxes) // it takes a direction from the world, and not from an argument
	WritesUVs = Trait(command.WritesUVs) // it replaces UVs, and does not carry them
	Remembers = Trait(command.Remembers) // in the window, it starts from the arguments that it last had
)

// Result is what an operation returns to a script.
type Result int

// The results.
const (
	Nothing      Result = iota
	SelectedName        // the name of the first object that it leaves selected
	SelectedNames
)

// Op declares an edit: a change to the scene or the selection, and one step of the history.
type Op[P any] struct {
	Name     string
	Doc      string // one sentence
	Group    string // its menu; "Tools" if empty
	Verb     string // starts its report, as "extruded" does; Name if empty
	Needs    Need
	Keeps    Promise
	Returns  Result
	Repeats  bool // runs again and again while its key is held down
	Unlisted bool // kept out of menus, since only a script or the pointer can give its arguments
	// Run edits the scene. If it returns an error or panics, nothing that it did remains.
	Run    func(*Context, P) error
	Traits Trait

	Icon       string   // its name, from the list in the manual
	Aliases    []string // other words that the search finds it by
	Fits       Fits
	Workspaces Workspace // Model if none is named
	Pinned     bool      // it is on the tool strip of its workspaces
	Key        string    // such as "ctrl+shift+k"; the user's config has the last word

	// Tool, if set, makes what its menu entry and its key start, and what opens again from its step's panel. It is
	// given the scene before the step, and the arguments to start from.
	Tool func(*QueryContext, P) interact.Tool
}

// Register adds an operation. Call it from init; it panics on a mistake in the declaration.
func Register[P any](op Op[P]) {
	if op.Run == nil {
		panic("ops: " + op.Name + " has no Run")
	}
	command.Builtin.MustAdd(&command.Command{
		Name:     op.Name,
		Doc:      op.Doc,
		Group:    cmp.Or(op.Group, "Tools"),
		Verb:     op.Verb,
		Kind:     command.Edit,
		Params:   command.ParamsOf[P](),
		Needs:    command.Need(op.Needs),
		Keeps:    command.Promise(op.Keeps),
		Traits:   command.Trait(op.Traits),
		Repeats:  op.Repeats,
		Unlisted: op.Unlisted,
		Origin:   override.Origin(),

		Icon:       op.Icon,
		Aliases:    op.Aliases,
		Fits:       op.Fits.internal(),
		Workspaces: command.Workspace(op.Workspaces),
		Pinned:     op.Pinned,
		Key:        op.Key,
		Tool:       toolOf(op.Tool),
		Returns:    resultTypes[op.Returns],

		Run: func(call *command.Call) (starlark.Value, error) {
			if err := op.Run(&Context{call.Draft, reporter{call}}, command.Decode[P](call.Args)); err != nil {
				return nil, err
			}
			return op.Returns.of(call.Draft), nil
		},
	})
}

func toolOf[P any](maker func(*QueryContext, P) interact.Tool) func(*command.Call) interact.Tool {
	if maker == nil {
		return nil
	}
	return func(call *command.Call) interact.Tool {
		return maker(&QueryContext{call.Before, reporter{call}}, command.Decode[P](call.Args))
	}
}

var resultTypes = map[Result]reflect.Type{
	Nothing:       reflect.TypeFor[struct{}](),
	SelectedName:  reflect.TypeFor[string](),
	SelectedNames: reflect.TypeFor[[]string](),
}

func (r Result) of(d *scene.Draft) starlark.Value {
	if r == Nothing {
		return starlark.None
	}
	var names []starlark.Value
	for _, p := range d.Selection().Parts() {
		names = append(names, starlark.String(d.Object(p.Object).Name))
	}
	if r == SelectedNames {
		return starlark.NewList(names)
	}
	if len(names) == 0 {
		return starlark.None
	}
	return names[0]
}

// Query declares a command that only reads the scene. It returns an R to the script: a value of a parameter's type, a
// struct of such values, or struct{} for nothing.
type Query[P, R any] struct {
	Name  string
	Doc   string // one sentence
	Group string // its menu; if empty it is in none
	Needs Need
	Run   func(*QueryContext, P) (R, error)
	// Tool, if set, makes what its menu entry starts: a tool that only looks and measures.
	Tool func(*QueryContext, P) interact.Tool
}

// RegisterQuery adds a query. Call it from init; it panics on a mistake in the declaration.
func RegisterQuery[P, R any](q Query[P, R]) {
	if q.Run == nil {
		panic("ops: " + q.Name + " has no Run")
	}
	command.Builtin.MustAdd(&command.Command{
		Name:     q.Name,
		Doc:      q.Doc,
		Group:    q.Group,
		Kind:     command.Query,
		Params:   command.ParamsOf[P](),
		Needs:    command.Need(q.Needs),
		Unlisted: q.Group == "",
		Returns:  reflect.TypeFor[R](),
		Tool:     toolOf(q.Tool),
		Origin:   override.Origin(),
		Run: func(call *command.Call) (starlark.Value, error) {
			result, err := q.Run(&QueryContext{call.Before, reporter{call}}, command.Decode[P](call.Args))
			return command.ToValue(reflect.ValueOf(result)), err
		},
	})
}
