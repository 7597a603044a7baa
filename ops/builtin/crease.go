package builtin

import (
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type creaseParams struct {
	Amount float64 `default:"1" min:"0" max:"1" help:"1 stays sharp, and 0 is no crease"`
}

func init() {
	ops.Register(ops.Op[creaseParams]{
		Name:  "crease",
		Doc:   "Keep the selected edges sharp under smooth subdivision.",
		Group: "Mesh",
		Verb:  "creased",
		Needs: ops.Edges,
		Keeps: ops.Closed | ops.Volume,
		Run: func(c *ops.Context, p creaseParams) error {
			return markEdges(c, func(data *mesh.EdgeData) { data.Crease = float32(p.Amount) })
		},
	})
}

func markEdges(c *ops.Context, change func(*mesh.EdgeData)) error {
	return reshape(c, c.Selection().Parts(), scene.EdgeMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		for _, edge := range part.Edges {
			data := e.EdgeData(edge)
			change(&data)
			e.SetEdgeData(edge, data)
		}
		return part, nil
	})
}
