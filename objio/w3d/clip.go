package w3d

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// addClip gives a clip to every skeleton in the scene that it is for.
func (f *file) addClip(c clip) {
	last := float64(max(0, c.frames-1))
	whole := scene.Clip{
		Name:    cmp.Or(soup.ClipName(c.name), soup.ClipName(f.source.Stem()), "clip"),
		Seconds: last / float64(c.rate),
		Rate:    float64(c.rate),
	}
	give := func(h scene.Handle, m scene.Motion) {
		o := f.draft.Object(h)
		for _, t := range m.Tracks() {
			f.spend(len(t.Times) / 4)
		}
		m.Clip = whole
		before := scene.Animation{Rest: unmoved}
		if o.Animation != nil {
			before = *o.Animation
		}
		o.Animation = rig.With(before, &m)
		f.draft.Set(h, o)
	}
	shown := map[scene.Handle]*scene.Track{}
	for _, s := range f.skeletonsNamed(c.hierarchy) {
		f.spend(len(s.bones))
		for pivot, bone := range s.bones {
			if bone == scene.None {
				continue
			}
			if pivot == 0 { // it never moves, but the clip exists even if nothing does
				give(bone, scene.Motion{})
				continue
			}
			give(bone, c.motion(pivot, f.draft.Object(bone).Animation.Rest))
			shown[bone] = c.channels[channel{pivot, shownType}]
			if shown[bone] != nil && !s.hasModel {
				f.source.LeaveOut("visibility, since its model is not open")
			}
		}
	}
	f.spend(f.draft.Len() / 16)
	for h, o := range f.draft.Objects() {
		if t := shown[o.Parent]; t != nil && o.Bone == nil && o.Skin == nil {
			flags := c.resampled([]*scene.Track{t}, func(frame float64) []float64 { return rig.Sample(nil, t, frame) })
			flags.Curve = scene.Step
			give(h, scene.Motion{Shown: flags})
		}
	}
}

// motion puts the channels of a pivot on top of its rest pose.
func (c *clip) motion(pivot int, rest scene.Posture) (m scene.Motion) {
	var offsets []*scene.Track
	for kind := xType; kind <= zType; kind++ {
		offsets = append(offsets, c.channels[channel{pivot, kind}])
	}
	m.Move = c.resampled(offsets, func(frame float64) []float64 {
		var offset mgl64.Vec3
		for k, t := range offsets {
			if t != nil {
				rig.Sample(offset[k:k], t, frame) // appends in place
			}
		}
		move := rest.Move.Add(rest.Turn.Rotate(offset))
		return move[:]
	})
	turns := c.channels[channel{pivot, turnType}]
	before := rest.Turn
	m.Turn = c.resampled([]*scene.Track{turns}, func(frame float64) []float64 {
		turn := rest.Turn.Mul(rig.SampleTurn(turns, frame))
		if turn.Dot(before) < 0 { // so that programs which blend each number by itself go the short way too
			turn = turn.Scale(-1)
		}
		before = turn
		return []float64{turn.V[0], turn.V[1], turn.V[2], turn.W}
	})
	return m
}

// resampled makes a track, in seconds, with a key wherever one of some others has one and at both ends of the clip.
func (c *clip) resampled(from []*scene.Track, at func(frame float64) []float64) (out scene.Track) {
	var frames []float64
	last := float64(max(0, c.frames-1))
	for _, t := range from {
		if t != nil {
			frames = append(append(frames, 0, last), t.Times...)
		}
	}
	slices.Sort(frames)
	for _, frame := range slices.Compact(frames) {
		if frame >= 0 && frame <= last {
			addKey(&out, frame/float64(c.rate), at(frame)...)
		}
	}
	return out
}
