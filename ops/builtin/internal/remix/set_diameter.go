package remix

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
)

type setDiameterParams struct {
	Diameter float64 `arg:"required,positive" unit:"length" means:"diameter" symbol:"Ø" help:"the new size, across the corners of its facets"`
}

func init() {
	ops.Register(ops.Op[setDiameterParams]{
		Name:       "set_diameter",
		Doc:        "Resize the selected holes and bosses. Their neighbours extend or are trimmed.",
		Group:      group,
		Icon:       "diameter",
		Aliases:    []string{"resize hole", "bore", "radius"},
		Fits:       ops.Fits{Hole: 9},
		Workspaces: ops.Model | ops.Print,
		Verb:       "resized",
		Needs:      ops.Faces,
		Keeps:      ops.Closed,
		Run:        setDiameter,
	})
}

func setDiameter(c *ops.Context, p setDiameterParams) error {
	return changeEach(c, c.Faces(), func(part *direct.Part, chosen []*surfaces.Surface) (direct.Result, error) {
		cylinders := sorted.Where(chosen, func(s *surfaces.Surface) bool { return s.Kind == analytic.Cylinder })
		if len(cylinders) == 0 {
			return direct.Result{}, errors.New("select the wall of a hole or a boss, with twelve sides or more")
		}
		if p.Diameter < 20*part.Slack {
			return direct.Result{}, errors.New("that is too small for this part to hold; remove_faces closes a hole")
		}
		result, err := part.SetDiameter(cylinders, p.Diameter)
		for _, s := range cylinders {
			if err == nil && !hasWall(part, result, s, p.Diameter/2) {
				err = &direct.Blocked{By: s, Why: "would be used up"}
			}
		}
		return result, err
	})
}

// hasWall reports a result with a face that is a radius from the axis of a cylinder.
func hasWall(part *direct.Part, result direct.Result, about *surfaces.Surface, radius float64) bool {
	const within = 0.05 // of the radius: a ring of twelve sags by less
	isOff := func(p mgl64.Vec3) bool {
		_, offAxis, _ := about.About(part.FromLocal(p))
		return math.Abs(offAxis-radius) > within*radius
	}
	return slices.ContainsFunc(result.Faces, func(f mesh.Face) bool {
		return result.Mesh.HasFace(f) && !slices.ContainsFunc(result.Mesh.AppendPoints(nil, f), isOff)
	})
}
