package place

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type dropToFloorParams struct {
	Together bool `help:"keep them as they are to each other"`
}

func init() {
	ops.Register(ops.Op[dropToFloorParams]{
		Name:       "drop_to_floor",
		Doc:        "Stand the selected objects on y = 0.",
		Group:      "Place",
		Icon:       "arrow-down-to-line",
		Aliases:    []string{"bed", "ground"},
		Fits:       ops.Fits{Object: 4, Objects: 4},
		Workspaces: ops.Play,
		Pinned:     true,
		Verb:       "dropped",
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WorldAxes,
		Run:        dropToFloor,
	})
}

func dropToFloor(c *ops.Context, p dropToFloorParams) error {
	objects := kit.SelectedObjects(c)
	if all := c.Bounds(objects...); p.Together && !all.Empty() {
		transform(c, geom.Translation(mgl64.Vec3{0, -all.Min[1], 0}))
	} else {
		shiftEach(c, objects, 1, func(box mesh.Box) float64 { return -box.Min[1] })
	}
	return nil
}
