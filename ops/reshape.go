package ops

import (
	"errors"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/scene"
)

// Reshape lets work edit the mesh of each of some parts, such as those of [Context.Faces] or of the selection. What
// work selects is left selected. It refuses an edit that leaves no face, or that makes one with no area.
func (c *Context) Reshape(parts []scene.Part, work func(*editor.Mesh) error) error {
	if len(parts) == 0 {
		return errors.New("the selection has nothing to work on")
	}
	var meshes []*editor.Mesh
	var before []scene.Object
	for _, part := range parts {
		m := editor.Open(c.Draft, part)
		m.Inside(inside.Key{}).StopWhen(func() error { return c.Progress(0) })
		if err := work(m); err != nil {
			return err
		}
		meshes = append(meshes, m)
		before = append(before, c.Object(part.Object))
	}
	editor.Store(c.Draft, meshes...)
	for i, o := range before {
		if o.Mesh.Counts().Faces == 0 {
			continue
		}
		if err := edit.CheckOutcome(o.Name, o.Mesh, c.Object(parts[i].Object).Mesh); err != nil {
			return err
		}
	}
	return nil
}
