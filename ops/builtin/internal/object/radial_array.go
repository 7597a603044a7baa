package object

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type radialArrayParams struct {
	Count int        `default:"6" min:"1" help:"how many in all, with the original"`
	Axis  mgl64.Vec3 `default:"(0,1,0)" unit:"direction" from:"line" help:"the direction to turn round"`
	About mgl64.Vec3 `unit:"length" means:"pivot" from:"spot" help:"a point of the axis"`
	Angle float64    `default:"360" min:"-360" max:"360" unit:"angle" help:"from the first to the last, or all the way round"`
}

func init() {
	ops.Register(ops.Op[radialArrayParams]{
		Name:    "radial_array",
		Doc:     "Repeat the selection round an axis.",
		Group:   "Object",
		Icon:    "radial-array",
		Aliases: []string{"circular pattern", "polar", "copies"},
		Fits:    ops.Fits{Object: 2},
		Verb:    "arrayed",
		Needs:   ops.Objects | ops.Faces,
		Returns: ops.SelectedNames,
		Run:     radialArray,
	})
}

func radialArray(c *ops.Context, p radialArrayParams) error {
	gaps := p.Count - 1
	if math.Abs(p.Angle) == 360 {
		gaps++
	}
	return kit.Multiply(c, p.Count-1, func(i int) mgl64.Mat4 {
		return geom.About(p.About, geom.Rotation(p.Angle*float64(i+1)/float64(gaps), geom.Unit(p.Axis)))
	})
}
