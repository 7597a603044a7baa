// Package rig poses a scene: it samples clips, and works out what morph targets and skins do to meshes.
package rig

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scorp/scorp/scene"
)

// Catalogue is what a scene has to pose. The zero value is that of an empty scene.
type Catalogue struct {
	Clips   []scene.Clip   // in the order that they came
	Bones   []scene.Handle // ascending, as are the others
	Moved   []scene.Handle // by some clip
	Skinned []scene.Handle
	Levels  int // the most coarser levels of detail that an object has
	of      *scene.Scene
}

// Of returns the cast of s. Unless a rig differs from the scene of c, that costs only what the scenes differ by.
func (c Catalogue) Of(s *scene.Scene) Catalogue {
	old := c.of
	if old == nil {
		old = new(scene.Scene)
	}
	rigDiffers := func(h scene.Handle) bool { return rigOf(s, h) != rigOf(old, h) }
	if slices.ContainsFunc(s.Changed(old), rigDiffers) {
		return newCast(s)
	}
	c.of = s
	return c
}

// rigOf has only the fields of an object that a cast depends on. It is zero if there is no such object.
func rigOf(s *scene.Scene, h scene.Handle) scene.Object {
	if !s.Has(h) {
		return scene.Object{}
	}
	o := s.Object(h)
	return scene.Object{Bone: o.Bone, Skin: o.Skin, Animation: o.Animation, Details: o.Details}
}

func newCast(s *scene.Scene) Catalogue {
	c := Catalogue{of: s}
	numbers := map[string]int{}
	for h, o := range s.Objects() {
		if o.Bone != nil {
			c.Bones = append(c.Bones, h)
		}
		if o.Details != nil {
			c.Levels = max(c.Levels, len(o.Details.Levels))
		}
		if o.Skin != nil {
			c.Skinned = append(c.Skinned, h)
		}
		if o.Animation == nil || len(o.Animation.Motions) == 0 {
			continue
		}
		c.Moved = append(c.Moved, h)
		for _, m := range o.Animation.Motions {
			if n, known := numbers[m.Clip.Name]; known {
				c.Clips[n].Seconds = max(c.Clips[n].Seconds, m.Clip.Seconds)
			} else {
				numbers[m.Clip.Name] = len(c.Clips)
				c.Clips = append(c.Clips, m.Clip)
			}
		}
	}
	return c
}

// Names lists those of the clips.
func (c Catalogue) Names() (names []string) {
	for _, clip := range c.Clips {
		names = append(names, clip.Name)
	}
	return names
}

// Find returns the clip with a name, in that case or failing that in any. With no name it returns the first.
func (c Catalogue) Find(name string) (scene.Clip, error) {
	at := slices.IndexFunc(c.Clips, func(clip scene.Clip) bool { return clip.Name == name || name == "" })
	if at < 0 {
		at = slices.IndexFunc(c.Clips, func(clip scene.Clip) bool { return strings.EqualFold(clip.Name, name) })
	}
	switch {
	case at >= 0:
		return c.Clips[at], nil
	case c.Clips == nil:
		return scene.Clip{}, errors.New("the scene has no clips")
	}
	return scene.Clip{}, fmt.Errorf("there is no clip named %q; there are %q", name, c.Names()[:min(20, len(c.Clips))])
}

// LastFrame is the number of the frame in which a clip ends. The first is 0.
func LastFrame(c scene.Clip) int {
	const rounding = 0.01 // of a frame, since files keep times in single precision
	return int(math.Ceil(c.Seconds*c.Rate - rounding))
}

// motionIn finds the motion from a clip among those of a, or returns -1.
func motionIn(a *scene.Animation, clip string) int {
	return slices.IndexFunc(a.Motions, func(m *scene.Motion) bool { return m.Clip.Name == clip })
}

// With returns a, which is left as it is, with another motion in the place of any from a clip of that name.
func With(a scene.Animation, m *scene.Motion) *scene.Animation {
	a.Motions = slices.Clone(a.Motions)
	if at := motionIn(&a, m.Clip.Name); at >= 0 {
		a.Motions[at] = m
	} else {
		a.Motions = append(a.Motions, m)
	}
	return &a
}

// NewClips names the clips that have a motion in after which they lack in before.
func NewClips(before, after *scene.Scene) (names []string) {
	for _, h := range after.Changed(before) {
		if !after.Has(h) || after.Object(h).Animation == nil {
			continue
		}
		var had []*scene.Motion
		if before.Has(h) && before.Object(h).Animation != nil {
			had = before.Object(h).Animation.Motions
		}
		for _, m := range after.Object(h).Animation.Motions {
			if !slices.Contains(had, m) && !slices.Contains(names, m.Clip.Name) {
				names = append(names, m.Clip.Name)
			}
		}
	}
	return names
}

// AddMotions gives the object with a name the motions of a, which may be nil, and reports whether there were both.
func AddMotions(d *scene.Draft, name string, a *scene.Animation) bool {
	h := d.Find(name)
	if h == scene.None || a == nil || a.Motions == nil {
		return false
	}
	o := d.Object(h)
	if o.Animation == nil {
		o.Animation = &scene.Animation{Rest: a.Rest}
	}
	for _, m := range a.Motions {
		o.Animation = With(*o.Animation, m)
	}
	d.Set(h, o)
	return true
}
