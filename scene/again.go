package scene

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/inside"
)

// Inside is for scorp's own packages, and is no promise to plugins.
func (s *Scene) Inside(inside.Key) sceneInternals { return sceneInternals{s} }

type sceneInternals struct{ s *Scene }

// HasSettingsOf reports whether two scenes differ in nothing but their objects, materials and selection.
func (in sceneInternals) HasSettingsOf(other *Scene) bool {
	s := in.s
	return s.floor == other.floor && s.softness == other.softness && s.unit == other.unit &&
		s.presumed == other.presumed && slices.Equal(s.kept, other.kept) && s.tolerance == other.tolerance
}

// IsAlone reports an object that neither follows another nor is followed by one.
func (in sceneInternals) IsAlone(h Handle) bool {
	slot := in.s.slots.At(int(h))
	return slot.children == 0 && slot.Parent == None && slot.Skin == nil && slot.Bone == nil &&
		slot.Data.Value(inside.InstanceData) == nil
}

// IsLeaf reports an object that has no children.
func (in sceneInternals) IsLeaf(h Handle) bool { return in.s.slots.At(int(h)).children == 0 }

// ChangedLike makes to the scene the change that a step made to another, as a step of some number. It returns nil if
// that change does not fit: if its objects would have other names, or its materials other numbers.
func (in sceneInternals) ChangedLike(before, after *Scene, step int) *Scene {
	s := in.s
	d := s.Edit(step)
	if after.numbered != before.numbered && s.numbered != before.numbered || !d.addMaterialsLike(before, after) {
		return nil
	}
	firstBorn := Handle(max(1, before.slots.Len()))
	shift := Handle(max(1, s.slots.Len())) - firstBorn
	moved := func(h Handle) Handle {
		if h >= firstBorn {
			return h + shift
		}
		return h
	}
	for h := firstBorn; int(h) < after.slots.Len(); h++ {
		added := d.Add(Object{})
		if !after.Has(h) {
			d.Delete(added)
		}
	}
	changed := after.Changed(before)
	for _, h := range changed {
		if before.Has(h) && !after.Has(h) {
			d.Delete(h)
		}
	}
	for _, h := range sorted.Where(changed, after.Has) {
		o := after.Object(h)
		o.Parent = moved(o.Parent)
		o.Mesh = o.Mesh.Inside(inside.Key{}).Restamped(after.step, step)
		if o.Skin != nil && shift != 0 {
			o.Skin = &Skin{Bones: slices.Clone(o.Skin.Bones), Rests: o.Skin.Rests}
			for i, bone := range o.Skin.Bones {
				o.Skin.Bones[i] = moved(bone)
			}
		}
		d.Set(moved(h), o)
		if d.Object(moved(h)).Name != o.Name {
			return nil
		}
	}
	parts := after.selection.Parts()
	for i := range parts {
		parts[i].Object = moved(parts[i].Object)
	}
	d.Select(Select(after.selection.mode, parts...))
	d.numbered += after.numbered - before.numbered
	d.bySurface = after.bySurface
	d.floor = s.floor && (after.floor || !before.floor)
	again, _ := d.Commit()
	return again
}

// addMaterialsLike adds those that a step added, and reports whether that is all it did to them and they keep their
// numbers.
func (d *Draft) addMaterialsLike(before, after *Scene) bool {
	fits := after.Inside(inside.Key{}).SameMaterials(before) || d.Materials() == before.Materials()
	after.materials.Changed(&before.materials, func(i int) {
		fits = fits && i >= before.materials.Len() && i < after.materials.Len()
		if fits {
			d.AddMaterial(*after.materials.At(i))
		}
	})
	return fits
}

// Same reports whether two selections hold the same things in the same order.
func (in selectionInternals) Same(other Selection) bool {
	isSame := func(a, b Part) bool {
		return a.Object == b.Object &&
			slices.Equal(a.Faces, b.Faces) && slices.Equal(a.Edges, b.Edges) && slices.Equal(a.Verts, b.Verts)
	}
	return in.selection.mode == other.mode && slices.EqualFunc(in.selection.parts, other.parts, isSame)
}
