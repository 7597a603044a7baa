package script

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// stepsPerEvent is a fraction of a second, since a tool runs between frames.
const stepsPerEvent = 20_000_000

func setTool(c *command.Command, value starlark.Value) error {
	function, isFunction := value.(*starlark.Function)
	if !isFunction || function.NumParams() != 3 {
		return errors.New("tool must be a function that takes a view, an event and a dict for its state")
	}
	c.Tool = func(call *command.Call) interact.Tool {
		state := starlark.NewDict(len(call.Args))
		for i, p := range c.Params {
			own, _ := p.Accept(call.Args[i]) // a copy, which is not frozen
			state.SetKey(starlark.String(p.Name), own)
		}
		return &scriptedTool{caller: call.Caller, function: function, state: state}
	}
	return nil
}

// scriptedTool keeps a dict for its function, which starts as the arguments of the operation.
type scriptedTool struct {
	caller   command.Caller
	function *starlark.Function
	state    *starlark.Dict
}

// Handle runs on a copy of the session, so that whatever commands it calls change nothing.
func (t *scriptedTool) Handle(v interact.View, event interact.Event) error {
	session := *t.caller.Session
	session.ScriptSteps = stepsPerEvent
	session.Output = command.Output{Print: v.Report}
	caller := t.caller
	caller.Session = &session
	view := viewClass.of(toolView{v, session.Scene()})
	defer view.Freeze()
	return onThread(caller, func(thread *starlark.Thread) error {
		_, err := starlark.Call(thread, t.function, starlark.Tuple{view, command.Value(event), t.state}, nil)
		return err
	})
}

type toolView struct {
	interact.View
	scene *scene.Scene
}

type (
	rayRecord  struct{ Origin, Direction vector }
	spotRecord struct {
		Point, Normal vector
		Feature       string
		Object        *string
		Face          *int
		Edge          *[2]int
	}
	pointParams struct {
		Point mgl64.Vec3 `arg:"required" help:"where"`
	}
	planeParams struct {
		Point  mgl64.Vec3 `arg:"required" help:"a point of the plane"`
		Normal mgl64.Vec3 `arg:"required" unit:"direction" help:"the way that it faces"`
	}
	textParams struct {
		Text string `arg:"required" help:"what to say"`
	}
	lineParams struct {
		Points []mgl64.Vec3 `arg:"required" help:"that it passes"`
		Style  string       `default:"plain" choices:"plain,accent,faint,thin,warning,free" help:"how it looks"`
	}
	dotParams struct {
		Point mgl64.Vec3 `arg:"required" help:"where"`
		Style string     `default:"plain" choices:"plain,accent,faint,thin,warning,free" help:"how it looks"`
	}
	labelParams struct {
		Point mgl64.Vec3 `arg:"required" help:"where"`
		Text  string     `arg:"required" help:"what to say"`
	}
	handleParams struct {
		Name  string     `arg:"required" help:"what events call it"`
		Point mgl64.Vec3 `arg:"required" help:"where"`
	}
	includeParams struct {
		Points []mgl64.Vec3 `arg:"required" help:"what should be seen"`
	}
	tagParams struct {
		Name  string     `arg:"required" help:"what events call it"`
		Point mgl64.Vec3 `arg:"required" help:"where"`
		Text  string     `arg:"required" help:"what to say"`
		Style string     `default:"plain" choices:"plain,accent,faint,thin,warning,free" help:"how it looks"`
	}
	buttonParams struct {
		Name string `arg:"required" help:"what events call it"`
		Icon string `help:"without one it shows its name"`
		Help string `help:"one sentence"`
		On   bool   `help:"whether it is lit"`
	}
	markParams struct {
		Point   mgl64.Vec3 `arg:"required" help:"that of a spot"`
		Feature string     `arg:"required" help:"that of the spot"`
	}
)

var viewClass = newClass("view", map[string]*classMethod[toolView]{
	"ray": asking("The ray through the pointer.", func(v toolView, _ nothing) rayRecord {
		return rayRecord{vector(v.Ray().Origin), vector(v.Ray().Direction)}
	}),
	"hover": asking("The face under the pointer, or None.", func(v toolView, _ nothing) *spotRecord {
		return v.record(v.Hover())
	}),
	"snap": asking("The feature or the face under the pointer, or None.", func(v toolView, _ nothing) *spotRecord {
		return v.record(v.Snap())
	}),
	"on_plane": asking("Where the pointer is in a plane, or None.", func(v toolView, p planeParams) *spotRecord {
		return v.record(v.OnPlane(p.Point, p.Normal))
	}),
	"sight": asking("The direction from the eye to a point.", func(v toolView, p pointParams) vector {
		return vector(v.Sight(p.Point))
	}),
	"reach": asking("How far from a point the pointer counts as on it.", func(v toolView, p pointParams) float64 {
		return v.Reach(p.Point)
	}),
	"length": asking("Work out a typed length, or give None.", func(v toolView, p textParams) *float64 {
		if value, _, err := v.Length(p.Text); err == nil {
			return &value
		}
		return nil
	}),

	"line":    telling("Draw a line.", func(v toolView, p lineParams) { v.Line(interact.Style(p.Style), p.Points...) }),
	"dot":     telling("Draw a dot.", func(v toolView, p dotParams) { v.Dot(interact.Style(p.Style), p.Point) }),
	"label":   telling("Write at a point.", func(v toolView, p labelParams) { v.Label(p.Point, p.Text) }),
	"handle":  telling("Draw a knob.", func(v toolView, p handleParams) { v.Handle(p.Name, p.Point) }),
	"caption": telling("Write beside the pointer.", func(v toolView, p textParams) { v.Caption(p.Text) }),
	"hint":    telling("Write in the status line.", func(v toolView, p textParams) { v.Hint(p.Text) }),
	"report":  telling("Print a line.", func(v toolView, p textParams) { v.Report(p.Text) }),
	"look":    telling("Turn square to a plane.", func(v toolView, p planeParams) { v.Look(p.Point, p.Normal) }),
	"include": telling("Bring some points into sight.", func(v toolView, p includeParams) { v.Include(p.Points...) }),
	"tag": telling("Write a label that is a handle too.", func(v toolView, p tagParams) {
		v.Tag(p.Name, interact.Style(p.Style), p.Point, p.Text)
	}),
	"button": telling("Add one to the tool's bar.", func(v toolView, p buttonParams) {
		v.Button(p.Name, p.Icon, p.Help, p.On)
	}),
	"mark": telling("Show what a spot has snapped to.", func(v toolView, p markParams) {
		v.Mark(interact.Spot{Point: p.Point, Feature: interact.Feature(p.Feature)})
	}),

	"preview": withArguments("Show what the operation would do with some arguments.", interact.View.Preview),
	"finish":  withArguments("Run the operation with some arguments, and put the tool away.", interact.View.Finish),
	"close":   telling("Put the tool away.", func(v toolView, _ nothing) { v.Close() }),
	"stay":    telling("Keep the tool in hand after escape or undo.", func(v toolView, _ nothing) { v.Stay() }),
})

func asking[P, R any](doc string, ask func(toolView, P) R) *classMethod[toolView] {
	return methodOf(doc, func(v toolView, p P) (R, error) { return ask(v, p), nil })
}

func telling[P any](doc string, tell func(toolView, P)) *classMethod[toolView] {
	return asking(doc, func(v toolView, p P) nothing {
		tell(v, p)
		return nothing{}
	})
}

func withArguments(doc string, give func(interact.View, ...interact.Argument)) *classMethod[toolView] {
	made := &classMethod[toolView]{}
	made.Doc = doc
	made.Params = []command.Param{command.KeywordsParam("arguments", "those of the operation")}
	made.run = func(v toolView, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(positional) > 0 {
			return nil, errors.New("give the arguments by name")
		}
		give(v.View, mapped(named, func(pair starlark.Tuple) interact.Argument {
			return interact.Arg(command.As[string](pair[0]), pair[1])
		})...)
		return starlark.None, nil
	}
	return made
}

func (v toolView) record(spot interact.Spot, found bool) *spotRecord {
	if !found {
		return nil
	}
	r := &spotRecord{Point: vector(spot.Point), Normal: vector(spot.Normal), Feature: string(spot.Feature)}
	if v.scene.Has(spot.Object) {
		r.Object = new(v.scene.Object(spot.Object).Name)
		r.Face = new(int(spot.Face))
	}
	if spot.Edge.A != spot.Edge.B {
		r.Edge = &[2]int{int(spot.Edge.A), int(spot.Edge.B)}
	}
	return r
}
