package place

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type scaleParams struct {
	Factor mgl64.Vec3   `arg:"required,spread" unit:"factor" help:"by how much along x, y and z; negative mirrors"`
	About  *mgl64.Vec3  `unit:"length" means:"pivot" help:"the point that stays; the selection's centre if not given"`
	Axes   []mgl64.Vec3 `arg:"pointed" from:"axes" help:"three directions to use in place of x, y and z"`
	Each   bool         `help:"scale each object, or each connected group of elements, about its own centre"`
}

func init() {
	ops.Register(ops.Op[scaleParams]{
		Name:       "scale",
		Doc:        "Make the selection larger or smaller.",
		Group:      "Place",
		Icon:       "scale-3d",
		Aliases:    []string{"resize", "size"},
		Fits:       ops.Fits{Faces: 4, Object: 1},
		Workspaces: ops.Model | ops.Print,
		Verb:       "scaled",
		Needs:      ops.Anything,
		Keeps:      ops.Closed,
		Repeats:    true,
		Traits:     ops.Soft | ops.WorldAxes,
		Run:        scale,
	})
}

var errFlat = errors.New("a size or a scale of 0 would flatten the object to nothing")

func scale(c *ops.Context, p scaleParams) error {
	linear := mgl64.Diag3(p.Factor)
	if linear.Det() == 0 && c.Selection().Mode() == scene.ObjectMode {
		return errFlat
	}
	if len(p.Axes) > 0 {
		var frame mgl64.Mat4
		if len(p.Axes) == 3 {
			frame = mgl64.Mat3FromCols(p.Axes[0], p.Axes[1], p.Axes[2]).Mat4()
		}
		if geom.Det(&frame) == 0 {
			return errors.New("axes must be three directions that are not in one plane")
		}
		linear = frame.Mat3().Mul3(linear).Mul3(geom.Inverse(&frame).Mat3())
	}
	transformEach(c, p.Each, p.About, linear)
	return nil
}
