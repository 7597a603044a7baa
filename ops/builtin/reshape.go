package builtin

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

// reshape edits the mesh of each part that has anything in it, and selects what work returns, in a mode. From object
// mode it selects only the objects, unless that is the mode asked for.
func reshape(c *ops.Context, parts []scene.Part, mode scene.Mode, work func(*edit.Editor, scene.Part) (scene.Part, error)) error {
	results := map[scene.Handle]scene.Part{}
	for _, part := range parts {
		if part.Len() == 0 {
			continue
		}
		e := edit.Begin(c.Object(part.Object).Mesh, c.World(part.Object))
		result, err := work(e, part)
		if err == nil {
			err = setChecked(c, part.Object, e.Commit())
		}
		if err != nil {
			return err
		}
		m := e.Old
		results[part.Object] = scene.Part{
			Faces: sorted.Where(result.Faces, m.HasFace), Edges: sorted.Where(result.Edges, m.HasEdge), Verts: sorted.Where(result.Verts, m.HasVert),
		}
	}
	if len(results) == 0 {
		return errors.New("the selection has nothing to work on")
	}
	if c.Selection().Mode() == scene.ObjectMode && mode != scene.ObjectMode {
		mode, results = scene.ObjectMode, nil
	}
	parts = c.Selection().Parts()
	for i, part := range parts {
		parts[i] = results[part.Object]
		parts[i].Object = part.Object
	}
	c.Select(scene.Select(mode, parts...))
	return nil
}

// setChecked gives an object a mesh, unless that has lost every face, or gained one with no area among sound ones.
func setChecked(c *ops.Context, h scene.Handle, m *mesh.Mesh) error {
	o := c.Object(h)
	if m.Counts().Faces == 0 {
		return fmt.Errorf("nothing would be left of %s", o.Name)
	}
	if gainsSliver(o.Mesh, m) {
		return errSliver(o)
	}
	c.SetMesh(h, m)
	return nil
}

func errSliver(o scene.Object) error {
	return fmt.Errorf("it would leave %s with a face of no area", o.Name)
}

func gainsSliver(old, m *mesh.Mesh) bool {
	changed, related := m.ChangedFaces(old)
	before := changed
	if !related {
		changed, before = slices.Collect(m.Faces()), slices.Collect(old.Faces())
	}
	slivers := func(m *mesh.Mesh, faces []mesh.Face) bool {
		return slices.ContainsFunc(faces, func(f mesh.Face) bool { return m.HasFace(f) && edit.Sliver(m, f) })
	}
	return slivers(m, changed) && !slivers(old, before)
}

// elements returns the selected elements, or in object mode everything in each object, in a mode.
func elements(c *ops.Context, whole scene.Mode) []scene.Part {
	parts := c.Selection().Parts()
	for i := 0; i < len(parts) && c.Selection().Mode() == scene.ObjectMode; i++ {
		h := parts[i].Object
		parts[i] = everything(c.Object(h).Mesh, whole)
		parts[i].Object = h
	}
	return parts
}

// warnIfNarrowed tells of a width that there was no room for.
func warnIfNarrowed(c *ops.Context, h scene.Handle, fitted, width float64) {
	if fitted < width {
		c.Warn(fmt.Sprintf("%s has room for a width of only %.4g there", c.Object(h).Name, fitted))
	}
}

func inSpace(e *edit.Editor, points []mgl64.Vec3) []mgl64.Vec3 {
	moved := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		moved[i] = e.FromWorld(p)
	}
	return moved
}

// facesOrEdges returns the parts that have selected edges, or else the faces to act on.
func facesOrEdges(c *ops.Context) []scene.Part {
	if c.Selection().Mode() != scene.EdgeMode {
		return c.Faces()
	}
	return slices.DeleteFunc(c.Selection().Parts(), func(p scene.Part) bool { return p.Len() == 0 })
}
