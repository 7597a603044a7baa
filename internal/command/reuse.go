package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// reuse makes a step's old change again without running it, if nothing that it depends on is different. That is also
// how a document keeps what it has imported.
func (t *retaking) reuse() bool {
	s := t.Session
	old, now := t.places.Old, t.places.New
	args, err := s.Resolve(t.command, t.written)
	if err != nil || t.step.Off || t.command.Record(args).String() != t.command.Record(t.old).String() {
		return false
	}
	number := s.History.Current().Number + 1
	if !t.imports() && (number != t.step.Number || !t.dependsOnNoChange()) {
		return false
	}
	again := now.Inside(inside.Key{}).ChangedLike(old, t.step.Scene, number)
	if again == nil && t.imports() {
		t.call.Warn(fmt.Sprintf("step %d reads its file again, since its names or materials are taken", t.step.Number))
	}
	if again == nil {
		return false
	}
	s.History = s.History.Commit(t.command.Record(t.written), again, t.step.Report)
	if t.step.Doubt != "" {
		s.History = s.History.Doubted(t.step.Doubt)
	}
	return true
}

// imports reports a step that has added the objects of a file, and changed no others.
func (t *retaking) imports() bool {
	readsFile := slices.ContainsFunc(t.command.Params, func(p Param) bool { return p.Unit == File })
	return readsFile && t.onlyAdds() && t.places.Old.Unit() == t.places.New.Unit() && t.keepsSettings()
}

func (t *retaking) onlyAdds() bool {
	changed := t.step.Scene.Changed(t.places.Old)
	return len(changed) > 0 && !slices.ContainsFunc(changed, t.places.Old.Has)
}

func (t *retaking) keepsSettings() bool {
	old, after := t.places.Old, t.step.Scene
	return old.Unit() == after.Unit() && old.Tolerance() == after.Tolerance() && old.Softness() == after.Softness()
}

// dependsOnNoChange knows what built-in operations read: the objects that are selected or named, and what those are
// linked to. Those that search the scene are always run again, and so are the user's.
func (t *retaking) dependsOnNoChange() bool {
	c := t.command
	old, now := t.places.Old, t.places.New
	searches := c.Traits.Has(Selects) || c.draws()
	if !c.IsBuiltin() || searches || !t.keepsSettings() || old.HasFloor() != t.step.Scene.HasFloor() {
		return false
	}
	if in := now.Inside(inside.Key{}); !in.HasSettingsOf(old) || !in.SameMaterials(old) || t.mayGiveOtherNames() {
		return false
	}
	if !t.readsSelection() && t.onlyAdds() && len(t.namedObjects()) == 0 {
		return true
	}
	subjects := t.namedObjects()
	if t.readsSelection() {
		subjects = append(subjects, SelectedObjects(old)...)
		if !SameSelection(old.Selection(), now.Selection()) || old.BySurface() != now.BySurface() {
			return false
		}
	} else if SameSelection(old.Selection(), t.step.Scene.Selection()) { // it may have left that as it was
		return false
	}
	isOther := func(h scene.Handle) bool { return old.Has(h) && !slices.Contains(subjects, h) }
	if len(subjects) == 0 || slices.ContainsFunc(t.step.Scene.Changed(old), isOther) {
		return false
	}
	return !slices.ContainsFunc(subjects, func(h scene.Handle) bool {
		if same, err := t.places.Object(h); err != nil || same != h || now.Object(h) != old.Object(h) {
			return true
		}
		return !old.Inside(inside.Key{}).IsAlone(h) || !now.Inside(inside.Key{}).IsAlone(h)
	})
}

// mayGiveOtherNames reports a step that had to put a number after a name, which may since have become free.
func (t *retaking) mayGiveOtherNames() bool {
	old, after := t.places.Old, t.step.Scene
	return slices.ContainsFunc(after.Changed(old), func(h scene.Handle) bool {
		if !after.Has(h) || old.Has(h) && old.Object(h).Name == after.Object(h).Name {
			return false
		}
		name := after.Object(h).Name
		stem := name[:max(0, strings.LastIndexByte(name, '_'))]
		return old.Find(stem) != scene.None && t.haveNamesChanged()
	})
}

func (t *retaking) haveNamesChanged() bool {
	old, now := t.places.Old, t.places.New
	return slices.ContainsFunc(now.Changed(old), func(h scene.Handle) bool {
		return !old.Has(h) || !now.Has(h) || old.Object(h).Name != now.Object(h).Name
	})
}
