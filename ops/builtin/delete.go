package builtin

import (
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "delete",
		Doc:   "Remove the selected objects, or the faces that use the selected elements.",
		Group: "Edit",
		Verb:  "deleted from",
		Needs: ops.Anything,
		Run:   deleteSelection,
	})
}

func deleteSelection(c *ops.Context, _ struct{}) error {
	mode := c.Selection().Mode()
	parts := c.Selection().Parts()
	report := "deleted " + command.NameObjects(c, objectsOf(parts))
	var left []scene.Part
	var gone []scene.Handle
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		faces := part.FacesTouched(m)
		if mode == scene.ObjectMode || len(faces) > 0 && len(faces) == m.Counts().Faces {
			gone = append(gone, part.Object)
			continue
		}
		left = append(left, scene.Part{Object: part.Object})
		if len(faces) > 0 {
			d := m.Edit()
			for _, f := range faces {
				d.DeleteFace(f)
			}
			c.SetMesh(part.Object, d.Commit())
		}
	}
	if left == nil {
		mode = scene.ObjectMode
		c.Report(report)
	}
	c.Select(scene.Select(mode, left...))
	return deleteObjects(c, gone)
}
