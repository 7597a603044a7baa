package viewport

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// Player is which clip is on show, and how it runs.
type Player struct {
	Playing, Loop bool
	Speed         float64
	chosen        string // stays while the scene is at rest
	// moment is read by commands, on goroutines of their own.
	moment atomic.Pointer[rig.Moment]
}

// Moment is the pose on show. It may be called from any goroutine.
func (v *Viewport) Moment() rig.Moment {
	if m := v.Player.moment.Load(); m != nil {
		return *m
	}
	return rig.Moment{}
}

// Clip is the chosen one, or failing that the first.
func (v *Viewport) Clip() (scene.Clip, error) {
	if clip, err := v.Cast.Find(v.Player.chosen); err == nil {
		return clip, nil
	}
	return v.Cast.Find("")
}

// Seek shows a clip at a time, within its length.
func (v *Viewport) Seek(clip scene.Clip, seconds float64) {
	v.Player.chosen = clip.Name
	v.Player.moment.Store(&rig.Moment{Clip: clip.Name, Seconds: mgl64.Clamp(seconds, 0, clip.Seconds)})
}

// Rest stops the clip, and shows the rest pose.
func (v *Viewport) Rest() {
	v.Player.Playing = false
	v.Player.moment.Store(nil)
}

// Advance plays on for some time. It also lets go of a clip that has left the scene.
func (v *Viewport) Advance(elapsed time.Duration) {
	p := &v.Player
	now := v.Moment()
	if now.Clip == "" {
		return
	}
	clip, err := v.Cast.Find(now.Clip)
	if err != nil {
		v.Rest()
	} else if seconds := now.Seconds + p.Speed*elapsed.Seconds(); p.Playing && p.Loop && clip.Seconds > 0 {
		v.Seek(clip, seconds-clip.Seconds*math.Floor(seconds/clip.Seconds))
	} else if p.Playing {
		v.Seek(clip, seconds)
		p.Playing = clip.Seconds > 0 && seconds >= 0 && seconds <= clip.Seconds
	}
}

// ClipFrame is the frame on show, which need not be whole.
func (v *Viewport) ClipFrame(clip scene.Clip) float64 { return v.Moment().Seconds * clip.Rate }

// ShowFrame pauses at a frame of a clip.
func (v *Viewport) ShowFrame(clip scene.Clip, frame float64) error {
	v.Player.Playing = false
	v.Seek(clip, frame/clip.Rate)
	return v.PoseFailure()
}

type (
	clipParams struct {
		Name string `arg:"required" help:"its name"`
	}
	byParams struct {
		By int `default:"1" help:"how many; back if negative"`
	}
	frameParams struct {
		Frame float64 `arg:"required" min:"0" help:"counted from 0; it need not be whole"`
	}
	speedParams struct {
		Speed float64 `arg:"required" menu:"1" min:"-100" max:"100" help:"against the clip's own; backward if negative"`
	}
)

// onClip declares a command that needs a clip.
func onClip[P any](r *command.Registry, host Host, c command.Command, run func(*Viewport, scene.Clip, P) error) {
	c.Group = "Animate"
	Declare(r, host, c, func(v *Viewport, p P) error {
		clip, err := v.Clip()
		if err != nil {
			return err
		}
		return run(v, clip, p)
	})
}

func wrapped(n, count int) int { return (n%count + count) % count }

func registerPlayer(r *command.Registry, host Host) {
	onClip(r, host, command.Command{
		Name: "choose_clip", Doc: "Show a clip, from its start.", Variants: func() []string { return append([]string{}, host.Viewed().Cast.Names()...) },
		Checked: func(name string) bool { return host.Viewed().Moment().Clip == name },
	}, func(v *Viewport, _ scene.Clip, p clipParams) error {
		clip, err := v.Cast.Find(p.Name)
		if err == nil {
			v.Seek(clip, 0)
		}
		return err
	})
	onClip(r, host, command.Command{Name: "next_clip", Doc: "Go on to the next clip."}, func(v *Viewport, clip scene.Clip, p byParams) error {
		v.Seek(v.Cast.Clips[wrapped(slices.Index(v.Cast.Clips, clip)+p.By%len(v.Cast.Clips), len(v.Cast.Clips))], 0)
		return nil
	})
	onClip(r, host, command.Command{Name: "play_clip", Doc: "Play the clip, or pause it.", Checked: func(string) bool { return host.Viewed().Player.Playing }}, play)
	onClip(r, host, command.Command{Name: "pause_clip", Doc: "Hold the clip where it is."}, func(v *Viewport, _ scene.Clip, _ struct{}) error {
		v.Player.Playing = false
		return nil
	})
	Declare(r, host, command.Command{Name: "stop_clip", Doc: "Stop the clip, and show the rest pose.", Group: "Animate"}, func(v *Viewport, _ struct{}) error {
		v.Rest()
		return nil
	})
	Declare(r, host, command.Command{Name: "clip_speed", Doc: "Play faster, slower or backward.", Group: "Animate"}, func(v *Viewport, p speedParams) error {
		v.Player.Speed = p.Speed
		return nil
	})
	Switch(r, host, command.Command{Name: "loop_clip", Doc: "Start the clip again when it ends.", Group: "Animate"}, func(v *Viewport) *bool { return &v.Player.Loop })
	onClip(r, host, command.Command{Name: "go_to_frame", Doc: "Pause at a frame of the clip."}, func(v *Viewport, clip scene.Clip, p frameParams) error {
		if last := rig.LastFrame(clip); p.Frame > float64(last) {
			return fmt.Errorf("%q has the frames 0 to %d", clip.Name, last)
		}
		return v.ShowFrame(clip, p.Frame)
	})
	onClip(r, host, command.Command{Name: "step_frames", Doc: "Pause at the next frame.", Repeats: true}, func(v *Viewport, clip scene.Clip, p byParams) error {
		frames := rig.LastFrame(clip) + 1
		frame := int(math.Round(v.ClipFrame(clip)))
		if v.Moment().Seconds == clip.Seconds {
			frame = frames - 1
		}
		if v.Player.Loop {
			return v.ShowFrame(clip, float64(wrapped(frame+p.By%frames, frames)))
		}
		return v.ShowFrame(clip, float64(frame)+float64(p.By))
	})
	onClip(r, host, command.Command{Name: "scrub", Doc: "Drag through the clip.", Dragged: true, Unlisted: true}, func(v *Viewport, clip scene.Clip, p DragParams) error {
		const wholeClip = 400 // points
		return v.ShowFrame(clip, v.ClipFrame(clip)+p.Dx/wholeClip*clip.Seconds*clip.Rate)
	})
}

func play(v *Viewport, clip scene.Clip, p switchParams) error {
	p.apply(&v.Player.Playing)
	at := v.Moment().Seconds
	end := clip.Seconds
	if v.Player.Speed < 0 {
		end = 0
	}
	if v.Player.Playing && at == end {
		at = clip.Seconds - end
	}
	if v.Player.Playing {
		v.Seek(clip, at)
	}
	return nil
}
