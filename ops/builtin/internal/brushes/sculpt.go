package brushes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/brush"
	"github.com/scorp/scorp/ops"
)

type (
	grabParams struct {
		At     mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"stroke" help:"where to take hold"`
		By     mgl64.Vec3 `arg:"required,pointed" unit:"length" means:"offset" help:"how far to pull"`
		Radius float64    `default:"0.3" arg:"positive" unit:"length" means:"radius" symbol:"R" help:"how far the brush reaches"`
	}
	inflateParams struct {
		Points   []mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"stroke" help:"where the brush is dabbed"`
		Radius   float64      `default:"0.2" arg:"positive" unit:"length" means:"radius" symbol:"R" help:"how far it reaches"`
		Strength float64      `default:"0.5" min:"-1" max:"1" help:"at 1, a dab raises a tenth of the radius; negative dents"`
	}
	relaxParams struct {
		Points   []mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"stroke" help:"where the brush is dabbed"`
		Radius   float64      `default:"0.2" arg:"positive" unit:"length" means:"radius" symbol:"R" help:"how far it reaches"`
		Strength float64      `default:"0.5" min:"0" max:"1" help:"how much each dab does"`
	}
)

func sculpting[P any](name, icon, doc string, run func(*ops.Context, P) error) ops.Op[P] {
	return ops.Op[P]{
		Name: name, Icon: icon, Doc: doc, Run: run,
		Group: "Sculpt", Verb: "sculpted", Aliases: []string{"sculpt", "brush"},
		Needs: ops.Anything, Keeps: ops.Closed, Traits: ops.Remembers,
	}
}

func init() {
	ops.Register(sculpting("grab", "hand", "Pull the surface under the brush along, and less toward its rim.", grab))
	ops.Register(sculpting("inflate", "expand", "Swell or dent the surface along a stroke.", inflate))
	ops.Register(sculpting("smooth_brush", "waves", "Even out the surface along a stroke.", relax))
}

func grab(c *ops.Context, p grabParams) error {
	return sculpt(c, []vec{p.At}, brush.Dab{Radius: p.Radius, Strength: 1}, func(side *mgl64.Mat4) brush.Push {
		return brush.Along(geom.Direction(side, p.By))
	})
}

func inflate(c *ops.Context, p inflateParams) error {
	return sculpt(c, p.Points, brush.Dab{Radius: p.Radius, Strength: 1}, func(*mgl64.Mat4) brush.Push {
		return brush.Outward(p.Strength * p.Radius / 10)
	})
}

func relax(c *ops.Context, p relaxParams) error {
	dab := brush.Dab{Radius: p.Radius, Strength: p.Strength}
	return sculpt(c, p.Points, dab, func(*mgl64.Mat4) brush.Push { return brush.Inward })
}

// sculpt does each dab of a symmetric object on the side that rules. pushOn is given the way there.
func sculpt(c *ops.Context, points []vec, dab brush.Dab, pushOn func(side *mgl64.Mat4) brush.Push) error {
	return eachDab(c, points, func(p vec) (bool, error) {
		at, err := cageNear(c, p)
		if err != nil {
			return false, err
		}
		dab.Centre = at.point
		side := mgl64.Ident4()
		axis, isSymmetric := live.Of(c.Object(at.object)).Axis()
		if isSymmetric && geom.Point(new(geom.Inverse(&at.World)), at.point)[axis] < 0 {
			side = live.Reflection(&at.World, axis)
		}
		m := brush.Sculpt(&at.Placed, dab.Under(&side), pushOn(&side))
		if m == at.Mesh {
			return false, nil
		}
		if isSymmetric {
			if m, err = live.Mirrored(at.Mesh, m, axis); err != nil {
				return false, err
			}
		}
		live.Replace(c.Draft, at.object, m)
		return true, nil
	})
}
