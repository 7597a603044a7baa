package builtin

import (
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "triangulate",
		Doc:   "Split the selected faces into triangles.",
		Group: "Mesh",
		Verb:  "triangulated",
		Needs: ops.Objects | ops.Faces,
		Keeps: ops.Closed | ops.Volume,
		Run: func(c *ops.Context, _ struct{}) error {
			return triangulate(c)
		},
	})
}

func triangulate(c *ops.Context) error {
	return reshape(c, elements(c, scene.FaceMode), scene.FaceMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		return scene.Part{Faces: rewire.Triangulate(e, part.Faces)}, nil
	})
}
