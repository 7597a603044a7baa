package workbench

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/play"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/interact"
)

// mode is what the pointer and the keys are being used for: modelling, flying, playing, brushing or usingTool.
type mode interface {
	// keyTable names the bindings in force.
	keyTable() string
	// allows reports whether a binding may run.
	allows(*input.Binding) bool
	// capturesInput reports that the pointer and the keys are the viewport's alone, wherever the pointer goes.
	capturesInput() bool

	// These are offered input before the bindings are, and report whether they have taken it.
	key(input.Chord) bool
	text(typed string) bool
	button(button input.Button, down bool) bool
	startDrag(input.Button, input.Mods) bool

	pointerMoved(by mgl64.Vec2)
	focusLost()
	// refresh is called whenever the pointer, the camera or a modifier has changed.
	refresh()
	advance(elapsed time.Duration)

	// showsSession is false while the view shows a preview or a game in the place of the session's scene.
	showsSession() bool
	// hovers reports whether to light what is under the pointer.
	hovers() bool
	hint() string
	sketch() tool.Sketch

	// cancel does what Esc does.
	cancel()
	// leave undoes what entering the mode did. Only Modes calls it.
	leave()
}

// passive is what a mode does unless it says otherwise: it leaves all input to the bindings.
type passive struct{}

func (passive) keyTable() string                        { return "model" }
func (passive) allows(*input.Binding) bool              { return true }
func (passive) capturesInput() bool                     { return false }
func (passive) key(input.Chord) bool                    { return false }
func (passive) text(string) bool                        { return false }
func (passive) button(input.Button, bool) bool          { return false }
func (passive) startDrag(input.Button, input.Mods) bool { return false }
func (passive) pointerMoved(mgl64.Vec2)                 {}
func (passive) focusLost()                              {}
func (passive) refresh()                                {}
func (passive) advance(time.Duration)                   {}
func (passive) showsSession() bool                      { return false }
func (passive) hovers() bool                            { return false }
func (passive) leave()                                  {}

// Modes holds the mode in force, and makes every change of it. The modes exclude each other, except that a flight
// passes over modelling or playing, and ends in the same.
type Modes struct {
	w       *Workbench
	current mode
}

// KeyTable names the key table in force.
func (m *Modes) KeyTable() string { return m.current.keyTable() }

// Hint says what the mouse does now, in parts divided by tabs. It follows the bindings in force.
func (m *Modes) Hint() string { return m.current.hint() }

// Sketch is the flat drawing over the view.
func (m *Modes) Sketch() tool.Sketch { return m.current.sketch() }

// UsingTool reports whether a tool is in hand.
func (m *Modes) UsingTool() bool { return m.tool() != nil }

// Buttons lists those of the tool in hand.
func (m *Modes) Buttons() []tool.Button {
	if t := m.tool(); t != nil && t.driver() != nil {
		return t.driver().Buttons
	}
	return nil
}

// Choose presses one of those.
func (m *Modes) Choose(button string) {
	if t := m.tool(); t != nil && t.driver() != nil {
		t.send(interact.Event{Kind: interact.Choose, Handle: button})
	}
}

// leaveTool lets one that leaves the panels in reach finish, since the scene that it started from is about to change.
func (m *Modes) leaveTool() {
	if t := m.tool(); t != nil && t.driver() != nil {
		t.isLeft = true
		t.send(interact.Event{Kind: interact.Leave})
		m.w.Serve(5 * patience)
	}
}

// Game is nil outside play mode.
func (m *Modes) Game() *play.Game {
	if p := m.playing(); p != nil {
		return p.game
	}
	return nil
}

// Each of these three is nil outside its mode.

func (m *Modes) tool() *usingTool {
	t, _ := m.current.(*usingTool)
	return t
}

func (m *Modes) flight() *flying {
	f, _ := m.current.(*flying)
	return f
}

func (m *Modes) playing() *playing {
	ground := m.current
	if f := m.flight(); f != nil {
		ground = f.mode
	}
	p, _ := ground.(*playing)
	return p
}

func (m *Modes) switchTo(next mode) {
	m.stopFlying()
	m.current.leave()
	m.current = next
}

func (m *Modes) toggleFlying() {
	if m.flight() != nil {
		m.stopFlying()
		return
	}
	m.dropTool()
	f := &flying{mode: m.current, w: m.w}
	m.current = f
	f.enter()
}

func (m *Modes) stopFlying() {
	if f := m.flight(); f != nil {
		m.current = f.mode
		f.leave()
	}
}

func (m *Modes) togglePlaying() error {
	if m.playing() != nil {
		m.stopPlaying()
		return nil
	}
	m.dropTool()
	game, err := play.New(m.w.Scene(), &m.w.View.Colliders)
	if err != nil {
		return err
	}
	m.w.Input.releaseAll()
	p := &playing{w: m.w}
	m.switchTo(p)
	p.enter(game)
	return nil
}

// stopPlaying lets a flight go on.
func (m *Modes) stopPlaying() {
	p := m.playing()
	if p == nil {
		return
	}
	p.leave()
	if f := m.flight(); f != nil {
		f.mode = modelling{w: m.w}
	} else {
		m.current = modelling{w: m.w}
	}
}

func (m *Modes) takeTool(t tool.Tool) *usingTool { return m.take(&usingTool{tool: t}) }

func (m *Modes) take(next *usingTool) *usingTool {
	next.w = m.w
	next.ignoreCtrl = m.w.Input.mods&input.Ctrl != 0
	m.switchTo(next)
	if next.before != nil {
		m.w.Commands.EndPreview()
	}
	m.w.Input.dispatcher.Abandon()
	m.w.dismissAlert()
	m.w.StartPage = false
	next.refresh()
	return next
}

// dropTool puts the tool away with nothing changed.
func (m *Modes) dropTool() {
	if m.tool() != nil || m.brushing() != nil {
		m.switchTo(modelling{w: m.w})
	}
}

// commitTool does not call leave, so that the preview stays on show until the command is done. If that fails, a
// command's own tool comes back with its work, and so does a drag with a typed value, so that the next digits do
// not run as keys.
func (m *Modes) commitTool(using *usingTool, result tool.Result) {
	m.current = modelling{w: m.w}
	using.lookBack()
	commands := &m.w.Commands
	if using.amends > 0 {
		commands.Adjust(using.amends, result.Command, result.Args, true)
		return
	}
	commands.dropPreviews()
	commands.do(result.Command, result.Args, func(error) {
		_, isModelling := m.current.(modelling)
		drag, isDrag := using.tool.(*tool.Drag)
		if isModelling && m.w.Guides && (result.Command.Tool != nil && !using.isLeft || isDrag && drag.Retry()) {
			m.current = using
			using.previewed = ""
			using.refresh()
		}
	})
}
