package remix

import (
	"fmt"

	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "refine",
		Doc:        "Give coarse curved surfaces as many faces as the tolerance asks for, so that they print round.",
		Group:      group,
		Icon:       "circle-dot",
		Aliases:    []string{"smoother", "rounder"},
		Fits:       ops.Fits{Hole: 4, Surface: 3},
		Workspaces: ops.Model | ops.Print,
		Verb:       "refined",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed,
		Run:        refine,
	})
}

func refine(c *ops.Context, _ struct{}) error {
	return changeEach(c, selectedOrWhole(c), func(p *direct.Part, chosen []*surfaces.Surface) (direct.Result, error) {
		if err := kit.RefuseOversize(p.FacesOnceRefined(chosen), kit.EditedFace.On(p.Mesh)); err != nil {
			return direct.Result{}, err
		}
		result, left, err := p.Refine(chosen)
		if len(left) > 0 {
			const warning = "%s has no room to be made rounder; %d such surfaces stay coarse"
			c.Warn(fmt.Sprintf(warning, name(p, left[0]), len(left)))
		}
		return result, err
	})
}
