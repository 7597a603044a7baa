package kit

import (
	"slices"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// A character is a skinned mesh and its bones. They sit side by side under one object, which is what moves them all.

// CarrierOf is the object to move in order to move h.
func CarrierOf(c *ops.Context, h scene.Handle) scene.Handle {
	o := c.Object(h)
	if o.Skin == nil || o.Parent == scene.None {
		return h
	}
	for _, bone := range o.Skin.Bones {
		if c.Has(bone) && !IsUnder(c, bone, o.Parent) {
			return h
		}
	}
	return o.Parent
}

// IsUnder reports whether h is top, or is somewhere below it.
func IsUnder(c *ops.Context, h, top scene.Handle) bool {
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
		if CarrierOf(c, h) != h || c.Object(h).Bone != nil {
			tops[CarrierOf(c, h)] = true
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

// Rebind has h follow the twins of its bones, where they have any.
func Rebind(d *scene.Draft, h scene.Handle, twinOf func(scene.Handle) scene.Handle) {
	if o := d.Object(h); o.Skin != nil {
		o.Skin = &scene.Skin{Bones: slices.Clone(o.Skin.Bones), Rests: o.Skin.Rests}
		for i, bone := range o.Skin.Bones {
			o.Skin.Bones[i] = twinOf(bone)
		}
		d.Set(h, o)
	}
}
