package viewport

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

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
	now := v.Moment()
	if now.Clip == "" {
		return
	}
	clip, err := v.Cast.Find(now.Clip)
	if err != nil {
		v.Rest()
		return
	}
	p := &v.Player
	if !p.Playing {
		return
	}
	seconds := now.Seconds + p.Speed*elapsed.Seconds()
	if p.Loop && clip.Seconds > 0 {
		laps := math.Floor(seconds / clip.Seconds)
		v.Seek(clip, seconds-laps*clip.Seconds)
		return
	}
	v.Seek(clip, seconds)
	p.Playing = clip.Seconds > 0 && 0 <= seconds && seconds <= clip.Seconds
}

// ClipFrame is the frame on show, which need not be whole.
func (v *Viewport) ClipFrame(clip scene.Clip) float64 { return v.Moment().Seconds * clip.Rate }

// ShowFrame pauses at a frame of a clip.
func (v *Viewport) ShowFrame(clip scene.Clip, frame float64) error {
	v.Player.Playing = false
	v.Seek(clip, frame/clip.Rate)
	return v.PoseFailure()
}
