package selection

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
)

type selectionNormalParams struct {
	Length float64 `default:"1" unit:"length" help:"how long to make it; negative points into the solid"`
}

func init() {
	ops.RegisterQuery(ops.Query[selectionNormalParams, mgl64.Vec3]{
		Name: "selection_normal",
		Doc:  "Give the way that the selected faces look, as for moving them along it.",
		Run:  selectionNormal,
	})
}

func selectionNormal(c *ops.QueryContext, p selectionNormalParams) (mgl64.Vec3, error) {
	normal := command.SelectionNormal(c.Scene)
	if normal == (mgl64.Vec3{}) {
		return normal, errors.New("select faces that look one way first")
	}
	return normal.Mul(p.Length), nil
}
