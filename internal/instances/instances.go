// Package instances lets objects that share a mesh be edited together.
package instances

import (
	"encoding/json"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// State says what an edit of an object's mesh does to the others that have it.
type State string

const (
	Apart     State = ""         // nothing
	Undecided State = `"ask"`    // nothing, but the window asks; a file's instances start so
	Linked    State = `"linked"` // those that are linked too get it
)

const dataName = inside.InstanceData

// StateOf is that of an object.
func StateOf(o scene.Object) State { return State(o.Data.Value(dataName)) }

// With is the object in another state.
func With(o scene.Object, state State) scene.Object {
	var value json.RawMessage
	if state != Apart {
		value = json.RawMessage(state)
	}
	o.Data, _ = o.Data.With(dataName, value)
	return o
}

// IsEdited reports an object whose mesh has changed where it stands. One whose transform has changed with it, as when
// that is applied, has become another thing.
func IsEdited(before, after *scene.Scene, h scene.Handle) bool {
	if !before.Has(h) || !after.Has(h) {
		return false
	}
	was, is := before.Object(h), after.Object(h)
	return was.Mesh != is.Mesh && was.Transform == is.Transform
}

// Others lists the objects in a state that still have the mesh which h had before.
func Others(before, after *scene.Scene, h scene.Handle, state State) (others []scene.Handle) {
	for other, o := range after.Objects() {
		if o.Mesh == before.Object(h).Mesh && StateOf(o) == state {
			others = append(others, other)
		}
	}
	return others
}

// Follow gives each mesh that a step has edited to the objects that are linked to its own.
func Follow(before, after *scene.Scene) (*scene.Scene, error) {
	var d *scene.Draft
	for _, h := range after.Changed(before) {
		if !IsEdited(before, after, h) || StateOf(before.Object(h)) != Linked {
			continue
		}
		if d == nil {
			d = after.Edit(after.Step())
		}
		for _, other := range Others(before, after, h, Linked) {
			d.SetMesh(other, after.Object(h).Mesh)
		}
	}
	if d == nil {
		return after, nil
	}
	return d.Commit()
}
