package ops

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Elements lists the selected elements by object, and leaves out objects that have none. Where whole objects are
// selected it lists all their elements of one kind, or for scene.ObjectMode their marked faces.
func (c *Context) Elements(whole scene.Mode) []scene.Part {
	parts := c.Selection().Parts()
	if c.Selection().Mode() == scene.ObjectMode && whole != scene.ObjectMode {
		for i, part := range parts {
			parts[i] = everything(editor.Open(c.Draft, part), whole)
		}
	}
	return slices.DeleteFunc(parts, func(part scene.Part) bool { return part.Len() == 0 })
}

func everything(m *editor.Mesh, kind scene.Mode) scene.Part {
	switch kind {
	case scene.VertexMode:
		return scene.Part{Object: m.Object(), Verts: m.Vertices()}
	case scene.EdgeMode:
		isPoint := func(e mesh.Edge) bool { return e.A == e.B }
		return scene.Part{Object: m.Object(), Edges: slices.DeleteFunc(m.Edges(), isPoint)}
	}
	return scene.Part{Object: m.Object(), Faces: m.Faces()}
}

// Reshape lets work edit the mesh of each of some parts, such as those of [Context.Elements] or [Context.Faces]. What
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
	editor.Store(inside.Key{}, c.Draft, meshes...)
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
