package remix

import (
	"errors"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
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
		return part.SetDiameter(cylinders, p.Diameter)
	})
}
