package kit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Work edits one object's mesh, and returns what to select of it.
type Work func(*edit.Editor, scene.Part) (scene.Part, error)

// Reshape edits the mesh of each part that has anything in it, and selects what work returns, in a mode. From object
// mode it selects only the objects, unless that is the mode asked for.
func Reshape(c *ops.Context, parts []scene.Part, mode scene.Mode, work Work) error {
	results := map[scene.Handle]scene.Part{}
	for _, part := range parts {
		if part.Len() == 0 {
			continue
		}
		e := Edit(c, part.Object)
		result, err := work(e, part)
		if err != nil {
			return err
		}
		m := e.Commit()
		if err := SetChecked(c, part.Object, m); err != nil {
			return err
		}
		results[part.Object] = scene.Part{
			Faces: sorted.Where(result.Faces, m.HasFace),
			Edges: sorted.Where(result.Edges, m.HasEdge),
			Verts: sorted.Where(result.Verts, m.HasVert),
		}
	}
	if len(results) == 0 {
		return errors.New("the selection has nothing to work on")
	}
	if c.Selection().Mode() == scene.ObjectMode && mode != scene.ObjectMode {
		c.Select(scene.SelectObjects(SelectedObjects(c)...))
		return nil
	}
	selected := c.Selection().Parts()
	for i, part := range selected {
		selected[i] = results[part.Object]
		selected[i].Object = part.Object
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
	if m.Counts().Faces == 0 {
		return fmt.Errorf("nothing would be left of %s", o.Name)
	}
	if GainsSliver(o.Mesh, m) {
		return SliverError(o)
	}
	c.SetMesh(h, m)
	return nil
}

// SliverError refuses an edit for which GainsSliver holds.
func SliverError(o scene.Object) error {
	return fmt.Errorf("it would leave %s with a face of no area", o.Name)
}

// GainsSliver reports whether an edit made a face of no area, where there was none.
func GainsSliver(old, m *mesh.Mesh) bool {
	changed, related := m.ChangedFaces(old)
	before := changed
	if !related {
		changed, before = slices.Collect(m.Faces()), slices.Collect(old.Faces())
	}
	slivers := func(m *mesh.Mesh, faces []mesh.Face) bool {
		return slices.ContainsFunc(faces, func(f mesh.Face) bool { return m.HasFace(f) && edit.IsSliver(m, f) })
	}
	return slivers(m, changed) && !slivers(old, before)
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

// MarkEdges changes what the selected edges carry.
func MarkEdges(c *ops.Context, change func(*mesh.EdgeData)) error {
	return ReshapeSelected(c, scene.EdgeMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		for _, edge := range part.Edges {
			data := e.EdgeData(edge)
			change(&data)
			e.SetEdgeData(edge, data)
		}
		return part, nil
	})
}

// FlipFaces turns some faces over.
func FlipFaces(d *mesh.Draft, faces []mesh.Face) {
	for _, f := range faces {
		d.FlipFace(f)
	}
}
