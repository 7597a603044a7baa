package builtin

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// A character is a skinned mesh and its bones. They sit side by side under one object, which is what moves them all.

// carrierOf is the object to move in order to move h.
func carrierOf(c *ops.Context, h scene.Handle) scene.Handle {
	if o := c.Object(h); o.Skin != nil && o.Parent != scene.None && !slices.ContainsFunc(o.Skin.Bones, func(bone scene.Handle) bool { return c.Has(bone) && !isUnder(c, bone, o.Parent) }) {
		return o.Parent
	}
	return h
}

// isUnder reports whether h is top, or is somewhere below it.
func isUnder(c *ops.Context, h, top scene.Handle) bool {
	for h != top && h != scene.None {
		h = c.Object(h).Parent
	}
	return h == top
}

// withCharacters adds to some objects the rest of each character that one is the skin or the root of.
func withCharacters(c *ops.Context, objects []scene.Handle) []scene.Handle {
	listed := map[scene.Handle]bool{}
	tops := map[scene.Handle]bool{}
	for _, h := range objects {
		listed[h] = true
		if carrierOf(c, h) != h || c.Object(h).Bone != nil {
			tops[carrierOf(c, h)] = true
		}
	}
	if len(tops) == 0 {
		return objects
	}
	for h := range c.Objects() {
		for above := h; above != scene.None && !listed[h]; above = c.Object(above).Parent {
			if tops[above] {
				objects = append(objects, h)
				listed[h] = true
			}
		}
	}
	return objects
}

// rebind has h follow the twins of its bones, where they have any.
func rebind(d *scene.Draft, h scene.Handle, twinOf func(scene.Handle) scene.Handle) {
	if o := d.Object(h); o.Skin != nil {
		o.Skin = &scene.Skin{Bones: slices.Clone(o.Skin.Bones), Rests: o.Skin.Rests}
		for i, bone := range o.Skin.Bones {
			o.Skin.Bones[i] = twinOf(bone)
		}
		d.Set(h, o)
	}
}

// deleteObjects takes with them the skeletons that they leave bare. It refuses a bone that a skin still follows.
func deleteObjects(c *ops.Context, objects []scene.Handle) error {
	bones := map[scene.Handle]string{}
	characters := map[scene.Handle][]scene.Handle{}
	for _, h := range objects {
		top := carrierOf(c, h)
		for above := c.Object(top).Parent; above != scene.None && c.Object(above).Bone != nil; above = c.Object(above).Parent {
			top = above
		}
		if c.Object(h).Bone != nil {
			bones[h] = c.Object(h).Name
		}
		if (top != h || bones[h] != "") && characters[top] == nil {
			characters[top] = slices.DeleteFunc(c.Handles(), func(h scene.Handle) bool { return !isUnder(c, h, top) })
		}
	}
	for _, h := range objects {
		c.Delete(h)
	}
	for _, top := range slices.Sorted(maps.Keys(characters)) {
		left := sorted.Where(characters[top], c.Has)
		if c.Totals(left...).Faces == 0 && follower(c, func(bone scene.Handle) bool { return sorted.Has(left, bone) }) == scene.None {
			for _, h := range slices.Backward(left) {
				c.Delete(h)
			}
		}
	}
	if len(bones) == 0 {
		return nil
	}
	needed := ""
	if h := follower(c, func(bone scene.Handle) bool { needed = bones[bone]; return needed != "" }); h != scene.None {
		return fmt.Errorf("%s follows the bone %s; delete it first", c.Object(h).Name, needed)
	}
	return nil
}

// follower finds an object that is skinned to one of some bones.
func follower(c *ops.Context, among func(bone scene.Handle) bool) scene.Handle {
	for h, o := range c.Objects() {
		if o.Skin != nil && slices.ContainsFunc(o.Skin.Bones, among) {
			return h
		}
	}
	return scene.None
}

// rebaseRig keeps the skin and the levels of detail of o in step with a change that is worked into its mesh.
func rebaseRig(c *ops.Context, o *scene.Object, change mgl64.Mat4) {
	if rig.Placed(*o) {
		c.Warn("the clips of " + o.Name + " now move it about its new origin and axes")
	}
	if o.Skin != nil && o.Skin.Rests != nil {
		o.Skin = &scene.Skin{Bones: o.Skin.Bones, Rests: slices.Clone(o.Skin.Rests)}
		for i, rest := range o.Skin.Rests {
			o.Skin.Rests[i] = change.Mul4(rest)
		}
	}
	if d := o.Details; d != nil {
		o.Details = &scene.Details{Box: d.Box.Transformed(change), Stale: d.Stale}
		for _, l := range d.Levels {
			o.Details.Levels = append(o.Details.Levels, scene.Level{Mesh: edit.Transformed(l.Mesh, change), Share: l.Share})
		}
	}
}

// addPiece adds an object like o, with another mesh.
func addPiece(c *ops.Context, o scene.Object, m *mesh.Mesh) scene.Handle {
	o.Mesh, o.Details, o.Bone = m, nil, nil
	return c.Add(o)
}
