package workbench

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

// brushing is the mode in which a left drag on the selection is a stroke. Between strokes the bindings work as usual.
type brushing struct {
	passive
	w       *Workbench
	brush   tool.Brush
	stroke  *command.Stroke // nil unless dabs are being laid
	shown   int             // of the dabs
	picking bool            // the next click takes a colour
}

func (m *Modes) brushing() *brushing {
	b, _ := m.current.(*brushing)
	return b
}

// Brush is the one in hand, or nil.
func (m *Modes) Brush() *tool.Brush {
	if b := m.brushing(); b != nil {
		return &b.brush
	}
	return nil
}

// IsPickingColour reports that the next click gives the brush a colour.
func (m *Modes) IsPickingColour() bool { return m.brushing() != nil && m.brushing().picking }

func (m *Modes) pickColour() error {
	b := m.brushing()
	if b == nil || ColourOf(b.brush.Command) < 0 {
		return errors.New("take a brush that paints first")
	}
	b.picking = !b.picking
	return nil
}

// ColourOf is the place of a command's colour among its parameters, or negative.
func ColourOf(c *command.Command) int {
	return slices.IndexFunc(c.Params, func(p command.Param) bool { return p.Unit == command.Colour })
}

// takeBrush starts with the colour of the last one, and the first time with a radius that suits the selection.
func (m *Modes) takeBrush(c *command.Command) {
	const radiiAcross = 20 // of a square with its area
	w := m.w
	m.switchTo(modelling{w: w})
	b := &brushing{w: w, brush: tool.Brush{Command: c, Args: w.Commands.StartingArgs(c)}}
	env := w.Tools.Env()
	if radius := b.brush.Radius(env); w.Commands.latest[c] == nil && radius > 0 {
		area := 0.0
		for _, h := range command.SelectedObjects(w.Scene()) {
			area += w.Scene().Object(h).Mesh.Area(w.Scene().World(h))
		}
		b.brush.Resize(env, math.Sqrt(area)/radiiAcross/radius)
	}
	if at := ColourOf(c); at >= 0 && w.Tools.colour != nil {
		b.brush.Args[at] = w.Tools.colour
	}
	m.current = b
	w.dismissAlert()
	w.StartPage = false
}

func (b *brushing) isDown() bool { return b.brush.Dabs != nil }

func (b *brushing) capturesInput() bool { return b.isDown() }

func (b *brushing) showsSession() bool { return !b.isDown() }

func (b *brushing) allows(*input.Binding) bool { return !b.isDown() }

func (b *brushing) focusLost() { b.lift() }

func (b *brushing) leave() {
	b.abandon()
	c := b.brush.Command
	b.w.Commands.remember(c, b.brush.Args)
	if at := ColourOf(c); at >= 0 {
		b.w.Tools.colour = b.brush.Args[at]
	}
}

func (b *brushing) cancel() {
	if !b.w.Commands.cancelPending() {
		b.w.Modes.switchTo(modelling{w: b.w})
	}
}

func (b *brushing) key(chord input.Chord) bool {
	if chord.Key == "escape" && b.isDown() {
		b.abandon()
		return true
	}
	return chord.Mods == 0 && resizingKeys[chord.Key] != 0 // its text follows
}

var resizingKeys = map[string]float64{"[": 0.8, "]": 1.25}

func (b *brushing) text(typed string) bool {
	factor := resizingKeys[typed]
	if factor != 0 && !b.isDown() {
		b.brush.Resize(b.w.Tools.Env(), factor)
	}
	return factor != 0
}

func (b *brushing) button(button input.Button, down bool) bool {
	in := &b.w.Input
	if b.isDown() {
		if button == input.Left && !down {
			b.lift()
		}
		return true
	}
	if button != input.Left || !down || in.dispatcher.Pressed() || in.mods&^input.Ctrl != 0 {
		return false
	}
	if err := b.w.Tools.prepare(b.brush.Command); err != nil {
		return false // so a click can select something
	}
	if b.picking || in.mods == input.Ctrl {
		return b.takeColour()
	}
	if !b.brush.Start(b.w.Tools.Env()) {
		return false
	}
	if b.brush.TakesDabs() {
		b.stroke = &command.Stroke{Command: b.brush.Command, Args: slices.Clone(b.brush.Args)}
	}
	b.refresh()
	return true
}

func (b *brushing) takeColour() bool {
	env := b.w.Tools.Env()
	hit, found := b.brush.Under(env, env.At)
	at := ColourOf(b.brush.Command)
	if !found || at < 0 {
		return false
	}
	b.picking = false
	session := *b.w.Session()
	colour, err := session.Caller(context.Background()).DoBuiltin("colour_at", command.Value(hit.Point))
	if err != nil {
		b.w.Fail(err)
	} else {
		b.brush.Args[at] = colour
	}
	return true
}

func (b *brushing) refresh() {
	if !b.isDown() {
		return
	}
	env := b.w.Tools.Env()
	b.brush.Follow(env)
	stroke, dabs := b.stroke, b.brush.Dabs
	switch {
	case stroke != nil && len(dabs) > b.shown:
		b.shown = len(dabs)
		b.w.Commands.preview(b.strokeJob(stroke.Preview))
	case stroke == nil && b.brush.Drags():
		b.w.Commands.Preview(b.brush.Command, b.brush.Held(env))
	}
}

// lift ends the stroke as one step.
func (b *brushing) lift() {
	if !b.isDown() {
		return
	}
	commands := &b.w.Commands
	if b.stroke == nil {
		args := b.brush.Held(b.w.Tools.Env())
		b.forget()
		commands.Commit(b.brush.Command, args)
		return
	}
	job := b.strokeJob(b.stroke.Commit)
	b.forget()
	commands.dropPreviews()
	commands.submit(job)
}

func (b *brushing) strokeJob(run func(command.Caller, []mgl64.Vec3) error) runner.Job {
	dabs := b.brush.Dabs
	job := atomicJob(b.brush.Command.Title(), func(caller command.Caller) error { return run(caller, dabs) })
	job.Continues = true
	return job
}

func (b *brushing) forget() {
	b.brush.Dabs = nil
	b.stroke = nil
	b.shown = 0
}

func (b *brushing) abandon() {
	if b.isDown() {
		b.forget()
		b.w.Commands.EndPreview()
	}
}

func (b *brushing) hint() string {
	switch {
	case b.isDown():
		return "Esc: take back this stroke"
	case b.picking:
		return "Click: take a colour"
	case b.brush.Command.Needs.Check(b.w.Scene()) != nil:
		return "Click: select an object\tEsc: put the brush away"
	}
	gesture := "Click"
	if b.brush.TakesDabs() || b.brush.Drags() {
		gesture = "Drag"
	}
	hint := gesture + ": " + strings.ToLower(b.brush.Command.Title())
	if b.brush.Command.ParamMeaning(command.MeansRadius) >= 0 {
		hint += "\t[ ]: size"
	}
	if ColourOf(b.brush.Command) >= 0 {
		hint += "\tCtrl+Click: take a colour"
	}
	return hint + "\tDrag beside it: orbit\tEsc: put the brush away"
}

func (b *brushing) sketch() (s tool.Sketch) {
	if b.w.View.Pointer != nil {
		b.brush.Sketch(b.w.Tools.Env(), &s)
	}
	return s
}
