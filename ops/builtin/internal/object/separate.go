package object

import (
	"errors"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "separate",
		Doc:     "Make an object of each loose part, or of the selected faces.",
		Group:   "Object",
		Icon:    "ungroup",
		Aliases: []string{"split", "explode"},
		Verb:    "separated",
		Needs:   ops.Objects | ops.Faces,
		Returns: ops.SelectedNames,
		Run:     separate,
	})
}

func separate(c *ops.Context, _ struct{}) error {
	var objects []scene.Handle
	for _, part := range c.Selection().Parts() {
		o := c.Object(part.Object)
		pieces := [][]mesh.Face{part.Faces}
		e := edit.Begin(o.Mesh, c.World(part.Object))
		if c.Selection().Mode() == scene.ObjectMode {
			pieces = region.Shells(o.Mesh)
			pieces = pieces[min(1, len(pieces)):]
			objects = append(objects, part.Object)
		} else if len(part.Faces) == 0 {
			continue
		} else if len(part.Faces) == o.Mesh.Counts().Faces {
			return errors.New("every face of " + o.Name + " is selected; select some of them")
		}
		for _, faces := range pieces {
			piece, err := mesh.Build(e.Old.Extract(faces))
			if err != nil {
				return err
			}
			for _, f := range faces {
				e.DeleteFace(f)
			}
			objects = append(objects, kit.AddPiece(c, o, piece))
		}
		if len(pieces) > 0 {
			c.SetMesh(part.Object, e.Commit())
		}
	}
	c.Select(scene.SelectObjects(objects...))
	return nil
}
