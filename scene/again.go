package scene

import (
	"slices"

	"github.com/scorp/scorp/internal/inside"
)

// Inside is for scorp's own packages, and is no promise to plugins.
func (s *Scene) Inside(inside.Key) sceneInternals { return sceneInternals{s} }

type sceneInternals struct{ s *Scene }

// HasSettingsOf reports whether two scenes differ in nothing but their objects, materials and selection.
func (in sceneInternals) HasSettingsOf(other *Scene) bool {
	s := in.s
	return s.floor == other.floor && s.softness == other.softness && s.unit == other.unit &&
		s.tolerance == other.tolerance
}

// IsAlone reports an object that neither follows another nor is followed by one.
func (in sceneInternals) IsAlone(h Handle) bool {
	slot := in.s.slots.At(int(h))
	return slot.children == 0 && slot.Parent == None && slot.Skin == nil && slot.Bone == nil
}

// ChangedLike makes to the scene the change that a step made to another, as a step of some number. It returns nil if
// that change does not fit: if its objects would have other handles or names, or its materials other numbers.
func (in sceneInternals) ChangedLike(before, after *Scene, step int) *Scene {
	s := in.s
	changed := after.Changed(before)
	isBorn := func(h Handle) bool { return !before.Has(h) }
	if slices.ContainsFunc(changed, isBorn) && (s.slots.Len() != before.slots.Len() || s.numbered != before.numbered) {
		return nil
	}
	d := s.Edit(step)
	if !after.SameMaterials(before) {
		if !s.SameMaterials(before) {
			return nil
		}
		d.materials = after.materials
		d.materialNames = after.materialNames
	}
	for h := max(1, before.slots.Len()); h < after.slots.Len(); h++ {
		d.Add(Object{})
	}
	for h := max(1, before.slots.Len()); h < after.slots.Len(); h++ {
		if !after.Has(Handle(h)) {
			d.Delete(Handle(h))
		}
	}
	for _, h := range changed {
		if d.Has(h) && !after.Has(h) {
			d.Delete(h)
		}
	}
	for _, h := range changed {
		if !after.Has(h) {
			continue
		}
		d.Set(h, after.Object(h))
		if d.Object(h).Name != after.Object(h).Name {
			return nil
		}
	}
	d.numbered += after.numbered - before.numbered
	d.selection = after.selection
	d.bySurface = after.bySurface
	d.floor = s.floor && after.floor
	again, _ := d.Commit()
	return again
}

// Same reports whether two selections hold the same things in the same order.
func (in selectionInternals) Same(other Selection) bool {
	isSame := func(a, b Part) bool {
		return a.Object == b.Object &&
			slices.Equal(a.Faces, b.Faces) && slices.Equal(a.Edges, b.Edges) && slices.Equal(a.Verts, b.Verts)
	}
	return in.selection.mode == other.mode && slices.EqualFunc(in.selection.parts, other.parts, isSame)
}
