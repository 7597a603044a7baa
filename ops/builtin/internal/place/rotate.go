package place

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
)

type rotateParams struct {
	Angle float64     `default:"15" unit:"angle" help:"degrees, counter-clockwise with the axis toward you"`
	Axis  mgl64.Vec3  `default:"(0,1,0)" unit:"direction" help:"the direction to turn round"`
	About *mgl64.Vec3 `unit:"length" means:"pivot" help:"the point that stays; the selection's centre if not given"`
	Each  bool        `help:"turn each object, or each connected group of elements, about its own centre"`
}

func init() {
	ops.Register(ops.Op[rotateParams]{
		Name:    "rotate",
		Doc:     "Turn the selection.",
		Group:   "Place",
		Icon:    "rotate-3d",
		Aliases: []string{"turn"},
		Verb:    "rotated",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Repeats: true,
		Traits:  ops.Soft,
		Run:     rotate,
	})
}

func rotate(c *ops.Context, p rotateParams) error {
	keepRigid(c)
	transformEach(c, p.Each, p.About, geom.Rotation(p.Angle, geom.Unit(p.Axis)))
	return nil
}
