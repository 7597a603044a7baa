package command

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/follow"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// retaking is one step on its way to being taken again.
type retaking struct {
	*replay
	step    *document.Step
	places  *follow.Map
	command *Command
	written Args // as they will be recorded
	old     Args // as the step had them, with their formulas worked out
	isMoved bool // an amendment or a formula says where it now is
}

func (t *retaking) take(amendment Amendment) (err error) {
	if amendment.Off && amendment.Args == nil { // its operation need not be here
		return t.skip(t.step, t.step.Invocation)
	}
	t.command, t.written, err = t.Session.Registry.Recall(t.step.Invocation)
	if err != nil {
		return err
	}
	t.old, err = t.command.Resolve(t.written, t.step.Parameters, t.places.Old.Unit())
	if err != nil {
		return err
	}
	if err := t.restoreSelection(); err != nil {
		return err
	}
	if err := t.carryArguments(); err != nil {
		return err
	}
	if amendment.Args != nil {
		t.isMoved = true
		t.written, err = amendment.Args(t.command, t.written)
		if err != nil {
			return err
		}
	}
	if t.step != t.amended && t.reuse() {
		return nil
	}

	before := t.Session.History
	if !amendment.Off {
		caller := t.Caller
		if t.step != t.amended {
			caller.Retaken = t.step
		}
		_, err = caller.Do(t.command, t.written)
	}
	if t.picksByPosition() && !errors.Is(err, ErrCancelled) {
		return t.holdToSelection(before)
	}
	if err != nil {
		return err
	}
	if t.Session.History == before {
		return t.skip(t.step, t.command.Record(t.written))
	}
	return t.checkOutcome()
}

// SameSelection reports whether two hold the same things in the same order.
func SameSelection(a, b scene.Selection) bool { return a.Inside(inside.Key{}).Same(b) }

// restoreSelection gives a step what it had selected, if another step now comes before it.
func (t *retaking) restoreSelection() error {
	if t.step.Parent == t.previous || t.step.Off || !t.readsSelection() {
		return nil
	}
	wanted, err := t.places.Selection(t.places.Old.Selection())
	if err != nil || SameSelection(wanted, t.places.New.Selection()) {
		return err
	}
	if t.step.Parent == t.deleted {
		if c := t.Session.Registry.FindInvoked(t.deleted.Invocation); c != nil && c.Traits.Has(Selects) {
			return errors.New("it works on what that step selects")
		}
	}
	if err := t.selectExactly(wanted, t.places.Old.BySurface()); err != nil {
		return err
	}
	t.places.New = t.Session.Scene()
	return nil
}

// readsSelection is false of a step that only adds objects, or that names those it works on.
func (t *retaking) readsSelection() bool {
	if t.command.Needs != 0 || !t.command.IsBuiltin() {
		return true
	}
	if len(t.namedObjects()) > 0 {
		return t.command.Traits.Has(Selects) && t.places.Old.Selection().Mode() != scene.ObjectMode
	}
	return t.command.Traits.Has(Selects) || slices.ContainsFunc(t.command.Params, namesObjects)
}

func (t *retaking) selectExactly(wanted scene.Selection, bySurface bool) error {
	var names []string
	var elements [][]int
	for _, part := range wanted.Parts() {
		names = append(names, t.places.New.Object(part.Object).Name)
		var handles []int
		for _, f := range part.Faces {
			handles = append(handles, int(f))
		}
		for _, e := range part.Edges {
			handles = append(handles, int(e.A), int(e.B))
		}
		for _, v := range part.Verts {
			handles = append(handles, int(v))
		}
		elements = append(elements, handles)
	}
	mode := starlark.String(wanted.Mode().String())
	_, err := t.DoBuiltin("select_elements", Value(names), mode, Value(elements), starlark.Bool(bySurface))
	return err
}

// picksByPosition reports a step that selects what was at some place, and that nothing has given another place.
func (t *retaking) picksByPosition() bool {
	if !t.command.Traits.Has(Selects) || !t.command.IsBuiltin() || t.isMoved || t.step.Off {
		return false
	}
	for i, p := range t.command.Params {
		isPlace := p.Means == MeansNear || p.Means == MeansElements || p.Plain() == boxType || isClickedPoint(&p)
		if isPlace && t.old[i] != starlark.None {
			return true
		}
	}
	return false
}

// holdToSelection makes sure that a step has selected what its old selection has become. If its arguments no longer
// find that, it lists the elements instead.
func (t *retaking) holdToSelection(before document.History) error {
	after := &follow.Map{Old: t.step.Scene, New: t.places.New, Trail: t.trail, Progress: t.places.Progress}
	wanted, err := after.Selection(t.step.Scene.Selection())
	if err != nil {
		return err
	}
	t.places.Doubt = after.Doubt
	if t.Session.History != before && SameSelection(wanted, t.Session.Scene().Selection()) {
		return nil
	}
	t.Session.History = before
	return t.selectExactly(wanted, t.step.Scene.BySurface())
}

// checkOutcome refuses a step that has succeeded in doing something else.
func (t *retaking) checkOutcome() error {
	if t.step == t.amended {
		return nil
	}
	was, is := changeOf(t.step), changeOf(t.Session.History.Current())
	if t.command.draws() && len(is.Born()) != len(was.Born()) {
		return fmt.Errorf("what it was drawn on %w from there", follow.ErrLost)
	}
	if t.command.ParamMeaning(MeansCombine) >= 0 && len(is.Born()) > len(was.Born()) {
		return fmt.Errorf("the solid that it joined or cut %w from there", follow.ErrLost)
	}
	added := func(c follow.Change) int { return c.After.Selection().Elements() - c.Before.Selection().Elements() }
	selectsNothing := is.After.Selection().Elements() == 0 ||
		added(is) == 0 && SameSelection(is.After.Selection(), is.Before.Selection())
	if t.command.Traits.Has(Selects) && added(was) > 0 && selectsNothing {
		return errors.New("it no longer selects anything")
	}
	return nil
}
