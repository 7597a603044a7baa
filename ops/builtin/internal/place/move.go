package place

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
)

type moveParams struct {
	By   mgl64.Vec3   `arg:"required" unit:"length" means:"offset" help:"how far along x, y and z"`
	Snap []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
}

func init() {
	ops.Register(ops.Op[moveParams]{
		Name:    "move",
		Doc:     "Move the selection.",
		Group:   "Place",
		Icon:    "move-3d",
		Aliases: []string{"translate", "grab"},
		Fits:    ops.Fits{Faces: 4, Edges: 4, Vertices: 7},
		Verb:    "moved",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Repeats: true,
		Traits:  ops.Soft,
		Run:     runMove,
	})
}

func runMove(c *ops.Context, p moveParams) error {
	keepRigid(c)
	transform(c, geom.Translation(p.By))
	return nil
}
