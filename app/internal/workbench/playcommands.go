package workbench

import (
	"errors"
	"math"
	"time"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type (
	turnBodyParams struct {
		Seconds float64 `default:"1" help:"zero goes back to carrying it"`
	}
	pushBodyParams struct {
		Notches float64 `default:"1" min:"-1000" max:"1000" help:"how far away; nearer if negative"`
	}
)

func registerPlaying(w *Workbench, r *command.Registry) {
	declareIdle(w, r, command.Command{
		Name:       "play_mode",
		Doc:        "Pick the parts up and try whether they fit, or go back to the scene as it was.",
		Icon:       "gamepad-2",
		Fits:       command.Fits{command.OnNothing: 9, command.OnObject: 8, command.OnObjects: 8},
		Workspaces: command.Play,
		Pinned:     true,
		Group:      "Play",
		Checked:    func(string) bool { return w.Modes.Game() != nil },
	}, func(struct{}) error { return w.Modes.togglePlaying() })
	declareInPlay(w, r, command.Command{
		Name: "pause_play",
		Icon: "pause",
		Doc:  "Stop time, or let it go on.",
		Checked: func(string) bool {
			game := w.Modes.Game()
			return game != nil && game.Paused
		},
	}, (*playing).togglePause)
	declareInPlay(w, r, command.Command{
		Name:    "step_play",
		Icon:    "step-forward",
		Doc:     "Go on by a sixtieth of a second, and pause.",
		Repeats: true,
	}, (*playing).step)
	declareInPlay(w, r, command.Command{
		Name: "reset_play",
		Icon: "rotate-ccw",
		Doc:  "Put everything back, and play on.",
	}, func(p *playing, _ struct{}) error { return p.restart() })
	declareInPlay(w, r, command.Command{
		Name: "keep_play",
		Icon: "check",
		Doc:  "Leave play mode with everything where it is, as one step.",
	}, (*playing).keep)
	declareInPlay(w, r, command.Command{
		Name:     "grab_body",
		Doc:      "Pick up the body under the pointer, or drop the one in hand.",
		Unlisted: true,
	}, (*playing).grabOrDrop)
	declareInPlay(w, r, command.Command{
		Name: "turn_body",
		Doc:  "Have the pointer turn the body in hand.",
		Held: true,
	}, (*playing).turnBody)
	declareInPlay(w, r, command.Command{
		Name:     "push_body",
		Doc:      "Take the body in hand further away, or with none zoom in.",
		Unlisted: true,
		Repeats:  true,
	}, (*playing).pushBody)
}

// declareInPlay is Declare for a command that needs play mode.
func declareInPlay[P any](w *Workbench, r *command.Registry, c command.Command, run func(*playing, P) error) {
	c.Group = "Play"
	Declare(w, r, c, func(params P) error {
		p := w.Modes.playing()
		if p == nil {
			return errors.New("it needs play mode")
		}
		return run(p, params)
	})
}

func (p *playing) togglePause(struct{}) error {
	p.game.Paused = !p.game.Paused
	return nil
}

func (p *playing) step(struct{}) error {
	p.game.Paused = true
	p.simulate(time.Second / 60)
	p.followSession()
	return nil
}

func (p *playing) keep(struct{}) error {
	names, frames := p.game.Outcome()
	p.w.Modes.stopPlaying()
	if names != nil {
		p.w.Commands.RunBuiltin("place_objects", command.Value(names), command.Value(frames))
	}
	return nil
}

func (p *playing) grabOrDrop(struct{}) error {
	if p.isCarrying() {
		p.game.Drop()
	} else {
		p.grabBody()
	}
	return nil
}

func (p *playing) turnBody(params turnBodyParams) error {
	p.game.Turning(params.Seconds > 0)
	return nil
}

func (p *playing) pushBody(params pushBodyParams) error {
	const (
		zoomPerNotch   = 1.15
		notchesPerUnit = 40
	)
	if !p.isCarrying() {
		p.w.Commands.RunBuiltin("zoom", starlark.Float(math.Pow(zoomPerNotch, params.Notches)), starlark.True)
	}
	p.game.Push(params.Notches/notchesPerUnit, new(p.w.View.View()))
	return nil
}
