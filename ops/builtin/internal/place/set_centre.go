package place

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
)

type setCentreParams struct {
	At   float64 `arg:"required" unit:"length" means:"coordinate" help:"where the middle of the selection is to be"`
	Axis string  `default:"x" choices:"x,y,z" help:"the axis of the world that that is along"`
}

func init() {
	ops.Register(ops.Op[setCentreParams]{
		Name:     "set_centre",
		Doc:      "Move the selection along an axis, until its middle is at a place. Whole surfaces slide.",
		Group:    "Place",
		Icon:     "move-3d",
		Verb:     "moved",
		Needs:    ops.Anything,
		Keeps:    ops.Closed,
		Unlisted: true,
		Traits:   ops.Soft | ops.WorldAxes,
		Run:      setCentre,
	})
}

func setCentre(c *ops.Context, p setCentreParams) error {
	axis := strings.Index("xyz", p.Axis)
	var by mgl64.Vec3
	by[axis] = p.At - c.SelectionBox().Centre()[axis]
	if c.BySurface() {
		_, err := c.Call("builtin.move_faces", ops.Arg("by", by))
		return err
	}
	return runMove(c, moveParams{By: by})
}
