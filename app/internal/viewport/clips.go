package viewport

import (
	"fmt"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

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

// animateCommand puts c in the Animate menu. Its key does nothing during a tool.
func animateCommand(c command.Command) command.Command {
	c.Group = "Animate"
	return c
}

// withClip gives a command the current clip, and has it fail in a scene with none.
func withClip[P any](run func(*Viewport, scene.Clip, P) error) func(*Viewport, P) error {
	return func(v *Viewport, p P) error {
		clip, err := v.Clip()
		if err != nil {
			return err
		}
		return run(v, clip, p)
	}
}

func registerClips(r *command.Registry, host Host) {
	Declare(r, host, animateCommand(command.Command{
		Name: "choose_clip", Doc: "Show a clip, from its start.",
		// The list is never nil, so that with no clips the menu has no entry.
		Variants: func() []string { return append([]string{}, host.Viewed().Cast.Names()...) },
		Checked:  func(name string) bool { return host.Viewed().Moment().Clip == name },
	}), withClip(chooseClip))
	Declare(r, host, animateCommand(command.Command{
		Name: "next_clip", Doc: "Go on to the next clip.",
	}), withClip(nextClip))
	Declare(r, host, animateCommand(command.Command{
		Name: "play_clip", Doc: "Play the clip, or pause it.",
		Checked: func(string) bool { return host.Viewed().Player.Playing },
	}), withClip(playClip))
	Declare(r, host, animateCommand(command.Command{
		Name: "pause_clip", Doc: "Hold the clip where it is.",
	}), withClip(pauseClip))
	Declare(r, host, animateCommand(command.Command{
		Name: "stop_clip", Doc: "Stop the clip, and show the rest pose.",
	}), stopClip)
	Declare(r, host, animateCommand(command.Command{
		Name: "clip_speed", Doc: "Play faster, slower or backward.",
	}), setClipSpeed)
	Switch(r, host, animateCommand(command.Command{
		Name: "loop_clip", Doc: "Start the clip again when it ends.",
	}), func(v *Viewport) *bool { return &v.Player.Loop })
	Declare(r, host, animateCommand(command.Command{
		Name: "go_to_frame", Doc: "Pause at a frame of the clip.",
	}), withClip(goToFrame))
	Declare(r, host, animateCommand(command.Command{
		Name: "step_frames", Doc: "Pause at the next frame.", Repeats: true,
	}), withClip(stepFrames))
	Declare(r, host, animateCommand(command.Command{
		Name: "scrub", Doc: "Drag through the clip.", Dragged: true, Unlisted: true,
	}), withClip(scrub))
}

// stepRound goes some steps either way round a cycle of the numbers below count.
func stepRound(from, steps, count int) int {
	to := (from + steps%count) % count
	if to < 0 {
		to += count
	}
	return to
}

func chooseClip(v *Viewport, _ scene.Clip, p clipParams) error {
	clip, err := v.Cast.Find(p.Name)
	if err != nil {
		return err
	}
	v.Seek(clip, 0)
	return nil
}

func nextClip(v *Viewport, clip scene.Clip, p byParams) error {
	clips := v.Cast.Clips
	next := stepRound(slices.Index(clips, clip), p.By, len(clips))
	v.Seek(clips[next], 0)
	return nil
}

// playClip starts again a clip that has run to its end.
func playClip(v *Viewport, clip scene.Clip, p switchParams) error {
	p.apply(&v.Player.Playing)
	if !v.Player.Playing {
		return nil
	}
	start, end := 0.0, clip.Seconds
	if v.Player.Speed < 0 {
		start, end = end, start
	}
	at := v.Moment().Seconds
	if at == end {
		at = start
	}
	v.Seek(clip, at)
	return nil
}

func pauseClip(v *Viewport, _ scene.Clip, _ noParams) error {
	v.Player.Playing = false
	return nil
}

func stopClip(v *Viewport, _ noParams) error {
	v.Rest()
	return nil
}

func setClipSpeed(v *Viewport, p speedParams) error {
	v.Player.Speed = p.Speed
	return nil
}

func goToFrame(v *Viewport, clip scene.Clip, p frameParams) error {
	if last := rig.LastFrame(clip); p.Frame > float64(last) {
		return fmt.Errorf("%q has the frames 0 to %d", clip.Name, last)
	}
	return v.ShowFrame(clip, p.Frame)
}

func stepFrames(v *Viewport, clip scene.Clip, p byParams) error {
	last := rig.LastFrame(clip)
	frame := int(math.Round(v.ClipFrame(clip)))
	if v.Moment().Seconds == clip.Seconds { // which may be part of the way through a frame
		frame = last
	}
	if v.Player.Loop {
		return v.ShowFrame(clip, float64(stepRound(frame, p.By, last+1)))
	}
	return v.ShowFrame(clip, float64(frame)+float64(p.By))
}

func scrub(v *Viewport, clip scene.Clip, p DragParams) error {
	const wholeClip = 400 // points
	return v.ShowFrame(clip, v.ClipFrame(clip)+p.Dx/wholeClip*clip.Seconds*clip.Rate)
}
