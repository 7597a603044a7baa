package kit

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Draft is a mesh as the algorithms of internal/model take it.
func Draft(m *editor.Mesh) *edit.Editor { return m.Inside(inside.Key{}) }

// Edit is the draft of an object, for an edit that may be tried and dropped. Once the user cancels, it panics, and the
// command that runs the operation recovers and reports it as cancelled.
func Edit(c *ops.Context, h scene.Handle) *edit.Editor {
	e := Draft(editor.Open(c.Draft, scene.Part{Object: h}))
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
