package workbench

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/play"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// playing is play mode. The session's scene is left alone, and the view shows the game's in its place.
type playing struct {
	passive
	w    *Workbench
	game *play.Game
	shot viewport.Snapshot
}

func (p *playing) enter(game *play.Game) {
	if game.Improvised {
		p.w.Report("playing, with every object as a body, since none has been given one")
	} else {
		p.w.Report("playing")
	}
	p.show(game)
}

func (p *playing) leave() {
	w := p.w
	w.Input.releaseAll() // first, since a held command needs the game to end
	p.game.Close()
	w.View.Snapshot = w.Runner.Shown
	w.View.Style.Floor = 0
}

func (p *playing) cancel() {
	if !p.w.Commands.cancelPending() {
		p.w.Modes.stopPlaying()
	}
}

// restart starts afresh from the session's scene. If that cannot be played, play mode ends.
func (p *playing) restart() error {
	game, err := play.New(p.w.Scene(), &p.w.View.Colliders)
	if err != nil {
		p.w.Modes.stopPlaying()
		return err
	}
	game.Paused = p.game.Paused
	p.game.Close()
	p.show(game)
	return nil
}

func (p *playing) show(game *play.Game) {
	v := p.w.View
	v.Rest()
	v.Colliders.Sweep()
	p.game = game
	p.shot = p.w.Runner.Committed
	v.Snapshot = p.shot
	if !p.w.Scene().HasFloor() {
		v.Style.Floor = floorScale(v.Box())
	}
}

// floorScale is the power of two by which the usual floor reaches well beyond a box.
func floorScale(box mesh.Box) float64 {
	reach := max(-box.Min[0], -box.Min[2], box.Max[0], box.Max[2], box.Size().Len())
	return math.Exp2(math.Ceil(math.Log2(4 * reach / scene.FloorSize)))
}

// followSession starts the game again after an edit, and puts its scene on show.
func (p *playing) followSession() {
	s := p.w.Scene()
	if isEdited(s, p.game.Start) {
		if err := p.restart(); err != nil {
			p.w.Fail(err)
			return
		}
	}
	// What is selected comes from the session, so that the panels still work.
	if !command.SameSelection(s.Selection(), p.game.Scene.Selection()) {
		draft := p.game.Scene.Edit(p.game.Scene.Step())
		draft.Select(s.Selection())
		if selected, err := draft.Commit(); err == nil {
			p.game.Scene = selected
		}
	}
	p.shot = p.shot.Of(p.game.Scene)
	p.w.View.Snapshot = p.shot
}

// isEdited reports whether two scenes differ in more than their selection.
func isEdited(s, from *scene.Scene) bool {
	if s == from {
		return false
	}
	return len(s.Changed(from)) > 0 || s.Unit() != from.Unit() || !s.Inside(inside.Key{}).SameMaterials(from)
}

func (p *playing) advance(elapsed time.Duration) {
	if p.game.Moving() {
		p.simulate(elapsed)
	}
	p.followSession()
}

func (p *playing) simulate(elapsed time.Duration) {
	const (
		longestFrame = 250 * time.Millisecond
		leastBudget  = 20 * time.Millisecond
	)
	elapsed = min(elapsed, longestFrame)
	budget := max(leastBudget, elapsed/2)
	if err := p.game.Advance(elapsed, budget); err != nil {
		p.game.Paused = true
		p.w.Fail(err)
	}
}

func (*playing) keyTable() string      { return "play" }
func (p *playing) capturesInput() bool { return p.isCarrying() }
func (p *playing) focusLost()          { p.game.Drop() }

func (p *playing) pointerMoved(by mgl64.Vec2) { p.game.Follow(by, new(p.w.View.View())) }

func (p *playing) button(button input.Button, down bool) bool {
	in := &p.w.Input
	switch {
	case button != input.Left:
		return false
	case down:
		return in.mods == 0 && !in.dispatcher.Pressed() && p.grabBody()
	case p.isCarrying():
		p.game.Drop()
		return true
	}
	return false
}

func (p *playing) isCarrying() bool {
	held, _ := p.game.Held()
	return held != scene.None
}

// bodyUnderPointer finds a dynamic body, and the point of it.
func (p *playing) bodyUnderPointer(through *view.View) (scene.Handle, mgl64.Vec3) {
	v := p.w.View
	if v.Pointer != nil {
		if hit, ok := pick.CastIn(v.Index, v.Ray(through, *v.Pointer)); ok {
			return p.game.BodyOf(hit.Object), hit.Point
		}
	}
	return scene.None, mgl64.Vec3{}
}

// grabBody reports whether there was one under the pointer.
func (p *playing) grabBody() bool {
	seen := p.w.screen.Flush()
	body, at := p.bodyUnderPointer(&seen.View)
	if body == scene.None {
		return false
	}
	p.game.Grab(body, at, &seen.View)
	p.w.Report("holding " + p.w.Scene().Object(body).Name)
	return true
}

// sketch marks where the body in hand is being drawn to, and the spot beneath that.
func (p *playing) sketch() (s tool.Sketch) {
	held, at := p.game.Held()
	if held == scene.None {
		return s
	}
	v := p.w.View
	down := pick.Ray{
		Origin:    at,
		Direction: mgl64.Vec3{0, -1, 0},
		Skip:      func(h scene.Handle, _ mesh.Face) bool { return h == held },
	}
	below := mgl64.Vec3{at[0], 0, at[2]}
	if hit, ok := pick.CastIn(v.Index, down); ok {
		below = hit.Point
	}
	through := v.View()
	from, fromAhead := through.Project(at)
	to, toAhead := through.Project(below)
	if fromAhead && toAhead {
		s.Shapes = append(s.Shapes, tool.Shape{Points: []mgl64.Vec2{from, to}, Colour: view.Hover, Width: 1})
		s.Polygon(view.Hover, 0, tool.Regular(to, 3*v.Style.Scale, 12, 0)...)
		s.Polygon(view.Accent, 2, tool.Regular(from, 6*v.Style.Scale, 16, 0)...)
	}
	return s
}

func (p *playing) hint() string {
	keys := p.w.Input.keysOf
	if p.isCarrying() {
		return "Mouse: carry\tWheel: nearer or further\tHold " + keys("turn_body") + ": turn it\tLet go: drop it"
	}
	press := "Press on a body: pick it up"
	if body, _ := p.bodyUnderPointer(new(p.w.View.View())); body != scene.None {
		press = "Press: pick up " + p.w.Scene().Object(body).Name
	}
	return press + "\t" + keys("pause_play") + ": pause\t" + keys("keep_play") + ": keep this\tEsc: leave"
}
