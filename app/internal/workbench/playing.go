package workbench

import (
	"errors"
	"math"
	"reflect"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/play"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// playing is play mode. The session's scene is left alone, and the view shows the game's in its place.
type playing struct {
	// Game is nil outside play mode.
	Game *play.Game
	shot viewport.Shot
}

type (
	turnBodyParams struct {
		Seconds float64 `default:"1" help:"zero goes back to carrying it"`
	}
	pushBodyParams struct {
		Notches float64 `default:"1" min:"-1000" max:"1000" help:"how far away; nearer if negative"`
	}
)

func (w *Workbench) registerPlaying(r *command.Registry) {
	declareIdle(w, r, command.Command{
		Name: "play_mode", Doc: "Pick the parts up and try whether they fit, or go back to the scene as it was.", Group: "Play", Checked: func(string) bool { return w.Game != nil },
	}, func(struct{}) error {
		if w.Game != nil {
			w.leavePlay()
			return nil
		}
		return w.startPlay()
	})
	inPlay(w, r, command.Command{Name: "pause_play", Doc: "Stop time, or let it go on.", Checked: func(string) bool { return w.Game != nil && w.Game.Paused }}, Plain(func() { w.Game.Paused = !w.Game.Paused }))
	inPlay(w, r, command.Command{Name: "step_play", Doc: "Go on by a sixtieth of a second, and pause.", Repeats: true}, Plain(func() {
		w.Game.Paused = true
		w.advancePlay(time.Second / 60)
	}))
	inPlay(w, r, command.Command{Name: "reset_play", Doc: "Put everything back, and play on."}, func(struct{}) error { return w.startPlay() })
	inPlay(w, r, command.Command{Name: "keep_play", Doc: "Leave play mode with everything where it is, as one step."}, Plain(func() {
		names, frames := w.Game.Outcome()
		w.leavePlay()
		if names != nil {
			w.Named("place_objects", command.Value(names), command.Value(frames))
		}
	}))
	inPlay(w, r, command.Command{Name: "grab_body", Doc: "Pick up the body under the pointer, or drop the one in hand.", Unlisted: true}, Plain(func() {
		if held, _ := w.Game.Held(); held != scene.None {
			w.Game.Drop()
		} else {
			w.grabBody()
		}
	}))
	inPlay(w, r, command.Command{Name: "turn_body", Doc: "Have the pointer turn the body in hand.", Held: true}, func(p turnBodyParams) error {
		w.Game.Turning(p.Seconds > 0)
		return nil
	})
	inPlay(w, r, command.Command{Name: "push_body", Doc: "Take the body in hand further away, or with none zoom in.", Unlisted: true, Repeats: true}, func(p pushBodyParams) error {
		if !w.carrying() {
			w.Named("zoom", starlark.Float(math.Pow(1.15, p.Notches)), starlark.True)
		}
		w.Game.Push(p.Notches/40, new(w.View.View()))
		return nil
	})
}

func inPlay[P any](w *Workbench, r *command.Registry, c command.Command, run func(P) error) {
	c.Group = "Play"
	Declare(w, r, c, func(p P) error {
		if w.Game == nil {
			return errors.New("it needs play mode")
		}
		return run(p)
	})
}

// startPlay starts from the session's scene, afresh if play is under way.
func (w *Workbench) startPlay() error {
	if w.tool != nil {
		w.dropTool()
	}
	game, err := play.New(w.Scene(), &w.View.Colliders)
	if old := w.Game; err != nil {
		w.leavePlay()
		return err
	} else if old != nil {
		game.Paused = old.Paused
		old.Close()
	} else {
		w.fly(false)
		w.Report(map[bool]string{false: "playing", true: "playing, with every object as a body, since none has been given one"}[game.Improvised])
	}
	w.View.Rest()
	w.View.Colliders.Sweep()
	w.playing = playing{game, w.Runner.Committed}
	w.View.Shot = w.Runner.Committed
	if box := w.View.Box(); !w.Scene().HasFloor() {
		reach := max(-box.Min[0], -box.Min[2], box.Max[0], box.Max[2], box.Size().Len())
		w.View.Style.Floor = math.Exp2(math.Ceil(math.Log2(4 * reach / scene.FloorSize)))
	}
	return nil
}

func (w *Workbench) leavePlay() {
	if w.Game != nil {
		w.keys.ReleaseAll(w.now)
		w.Game.Close()
		w.playing = playing{}
		w.View.Shot = w.Runner.Shown
		w.View.Style.Floor = 0
	}
}

// followPlay has the game follow the session: an edit starts it again.
func (w *Workbench) followPlay() {
	if w.Game == nil {
		return
	}
	if s := w.Scene(); s != w.Game.Start && (len(s.Changed(w.Game.Start)) > 0 || s.Unit() != w.Game.Start.Unit() || !s.SameMaterials(w.Game.Start)) {
		if err := w.startPlay(); err != nil {
			w.Fail(err)
			return
		}
	}
	// What is selected comes from the session, so that the panels still work.
	if selection := w.Scene().Selection(); !reflect.DeepEqual(selection, w.Game.Scene.Selection()) {
		d := w.Game.Scene.Edit(w.Game.Scene.Step())
		d.Select(selection)
		if s, err := d.Commit(); err == nil {
			w.Game.Scene = s
		}
	}
	w.shot = w.shot.Of(w.Game.Scene)
	w.View.Shot = w.shot
}

func (w *Workbench) advancePlay(elapsed time.Duration) {
	const longestFrame = 250 * time.Millisecond
	if err := w.Game.Advance(min(elapsed, longestFrame), max(20*time.Millisecond, min(elapsed/2, longestFrame/2))); err != nil {
		w.Game.Paused = true
		w.Fail(err)
	}
	w.followPlay()
}

func (w *Workbench) carrying() bool {
	if w.Game == nil {
		return false
	}
	held, _ := w.Game.Held()
	return held != scene.None
}

// bodyAt finds the dynamic body under the pointer, and the point of it.
func (w *Workbench) bodyAt(through *view.View) (scene.Handle, mgl64.Vec3) {
	if w.View.Pointer != nil {
		if hit, ok := pick.CastIn(w.View.Index, w.View.Ray(through, *w.View.Pointer)); ok {
			return w.Game.BodyOf(hit.Object), hit.Point
		}
	}
	return scene.None, mgl64.Vec3{}
}

// grabBody reports whether there was one under the pointer.
func (w *Workbench) grabBody() bool {
	seen := w.screen.Flush()
	body, at := w.bodyAt(&seen.View)
	if body != scene.None {
		w.Game.Grab(body, at, &seen.View)
		w.Report("holding " + w.Scene().Object(body).Name)
	}
	return body != scene.None
}

// sketchPlay marks where the body in hand is being drawn to, and the spot beneath that.
func (w *Workbench) sketchPlay(through *view.View) (s tool.Sketch) {
	held, at := w.Game.Held()
	if held == scene.None {
		return s
	}
	below := mgl64.Vec3{at[0], 0, at[2]}
	if hit, ok := pick.CastIn(w.View.Index, pick.Ray{Origin: at, Direction: mgl64.Vec3{0, -1, 0}, Skip: func(h scene.Handle, _ mesh.Face) bool { return h == held }}); ok {
		below = hit.Point
	}
	from, ahead := through.Project(at)
	to, alsoAhead := through.Project(below)
	if ahead && alsoAhead {
		s.Shapes = append(s.Shapes, tool.Shape{Points: []mgl64.Vec2{from, to}, Colour: view.Hover, Width: 1})
		s.Polygon(view.Hover, 0, tool.Regular(to, 3*w.View.Style.Scale, 12, 0)...)
		s.Polygon(view.Accent, 2, tool.Regular(from, 6*w.View.Style.Scale, 16, 0)...)
	}
	return s
}

func (w *Workbench) playHint() string {
	if w.carrying() {
		return "Mouse: carry\tWheel: nearer or further\tHold " + w.keysOf("turn_body") + ": turn it\tLet go: drop it"
	}
	first := "Press on a body: pick it up"
	if body, _ := w.bodyAt(new(w.View.View())); body != scene.None {
		first = "Press: pick up " + w.Scene().Object(body).Name
	}
	return first + "\t" + w.keysOf("pause_play") + ": pause\t" + w.keysOf("keep_play") + ": keep this\tEsc: leave"
}
