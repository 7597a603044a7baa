package kit

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Work edits one object's mesh, and returns what to select of it.
type Work func(*edit.Editor, scene.Part) (scene.Part, error)

// Reshape is that of the context, for the algorithms of internal/model. It passes over empty parts, and selects what
// work returns, in a mode. From object mode it selects only the objects, unless that is the mode asked for.
func Reshape(c *ops.Context, parts []scene.Part, mode scene.Mode, work Work) error {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part scene.Part) bool { return part.Len() == 0 })
	results := map[scene.Handle]scene.Part{}
	err := c.Reshape(parts, func(m *editor.Mesh) (err error) {
		results[m.Object()], err = work(m.Inside(inside.Key{}), parts[len(results)])
		return err
	})
	if err != nil {
		return err
	}
	if c.Selection().Mode() == scene.ObjectMode && mode != scene.ObjectMode {
		c.Select(scene.SelectObjects(SelectedObjects(c)...))
		return nil
	}
	selected := c.Selection().Parts()
	for i, part := range selected {
		m := c.Object(part.Object).Mesh
		result := results[part.Object]
		selected[i] = scene.Part{
			Object: part.Object,
			Faces:  sorted.Where(result.Faces, m.HasFace),
			Edges:  sorted.Where(result.Edges, m.HasEdge),
			Verts:  sorted.Where(result.Verts, m.HasVert),
		}
	}
	c.Select(scene.Select(mode, selected...))
	return nil
}

// ReshapeSelected is Reshape of the selected elements.
func ReshapeSelected(c *ops.Context, mode scene.Mode, work Work) error {
	return Reshape(c, c.Selection().Parts(), mode, work)
}

// ReshapeFaces is Reshape of the selected elements, or of all the faces of the selected objects. It selects faces.
func ReshapeFaces(c *ops.Context, work Work) error {
	return Reshape(c, Elements(c, scene.FaceMode), scene.FaceMode, work)
}

// Edit starts to edit the mesh of an object. Once the user cancels, the editor panics, and the command that runs the
// operation recovers and reports it as cancelled.
func Edit(c *ops.Context, h scene.Handle) *edit.Editor {
	e := edit.Begin(c.Object(h).Mesh, c.World(h))
	e.StopWhen(func() error { return c.Progress(0) })
	return e
}

// SetChecked gives an object a mesh, unless that has lost every face, or gained one with no area among sound ones.
func SetChecked(c *ops.Context, h scene.Handle, m *mesh.Mesh) error {
	o := c.Object(h)
	if err := edit.CheckOutcome(o.Name, o.Mesh, m); err != nil {
		return err
	}
	c.SetMesh(h, m)
	return nil
}

// Elements returns the selected elements, or in object mode everything in each object, in a mode.
func Elements(c *ops.Context, whole scene.Mode) []scene.Part {
	parts := c.Selection().Parts()
	if c.Selection().Mode() != scene.ObjectMode {
		return parts
	}
	for i, part := range parts {
		parts[i] = Everything(c.Object(part.Object).Mesh, whole)
		parts[i].Object = part.Object
	}
	return parts
}

// InSpace takes points of the world to an editor's space.
func InSpace(e *edit.Editor, points []mgl64.Vec3) []mgl64.Vec3 {
	moved := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		moved[i] = e.FromWorld(p)
	}
	return moved
}

// FlipFaces turns some faces over.
func FlipFaces(d *mesh.Draft, faces []mesh.Face) {
	for _, f := range faces {
		d.FlipFace(f)
	}
}
