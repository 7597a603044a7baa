package selection

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_same_size",
		Doc:     "Select all the holes, bosses or fillets that have the size of a selected one.",
		Group:   "Select",
		Icon:    "circle-dot",
		Aliases: []string{"similar"},
		Fits:    ops.Fits{Hole: 5},
		Needs:   ops.Faces,
		Traits:  ops.Selects,
		Run:     selectSameSize,
	})
}

func selectSameSize(c *ops.Context, _ struct{}) error {
	parts := c.Selection().Parts()
	found := false
	for i, part := range parts {
		all, err := kit.Surfaces(c, part.Object)
		if err != nil {
			return err
		}
		held := all.Holding(part.Faces)
		alike := sorted.Where(all.Surfaces, func(s *surfaces.Surface) bool {
			return slices.ContainsFunc(held, func(model *surfaces.Surface) bool {
				isAlike := s.Kind == model.Kind && s.Concave == model.Concave && kit.HasDiameter(s, 2*model.Radius)
				return isAlike && (s.Kind == analytic.Sphere || all.GoesRound(s) == all.GoesRound(model))
			})
		})
		found = found || len(alike) > 0
		parts[i].Faces = surfaces.FacesOf(append(alike, held...))
	}
	if !found {
		return errors.New("select a hole, a boss or a fillet first")
	}
	c.Inside(inside.Key{}).SetBySurface(true)
	setSelection(c, scene.FaceMode, parts)
	return nil
}
