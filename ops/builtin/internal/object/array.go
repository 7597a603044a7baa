package object

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type arrayParams struct {
	Count  int        `default:"3" min:"1" help:"how many in all, with the original"`
	Offset mgl64.Vec3 `default:"(1.5,0,0)" unit:"length" means:"offset" from:"line" help:"from each to the next"`
}

func init() {
	ops.Register(ops.Op[arrayParams]{
		Name:    "array",
		Doc:     "Repeat the selection in a row.",
		Group:   "Object",
		Icon:    "array",
		Aliases: []string{"pattern", "linear pattern", "copies"},
		Fits:    ops.Fits{Object: 3},
		Verb:    "arrayed",
		Needs:   ops.Objects | ops.Faces,
		Returns: ops.SelectedNames,
		Run:     array,
	})
}

func array(c *ops.Context, p arrayParams) error {
	return kit.Multiply(c, p.Count-1, func(i int) mgl64.Mat4 { return geom.Translation(p.Offset.Mul(float64(i + 1))) })
}
