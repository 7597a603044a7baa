package remix

import (
	"errors"

	"github.com/scorp/scorp/internal/model/offset"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type offsetParams struct {
	Distance float64 `arg:"required" unit:"length" means:"signed" help:"how far out; negative goes in"`
	Corners  string  `default:"round" choices:"round,sharp" help:"what fills the edges that open"`
}

var cornerKinds = map[string]offset.Corners{"round": offset.Round, "sharp": offset.Sharp}

func init() {
	ops.Register(ops.Op[offsetParams]{
		Name:    "offset",
		Doc:     "Make the selected solids larger or smaller by the same distance all over.",
		Group:   group,
		Icon:    "offset",
		Aliases: []string{"shrink", "inflate", "clearance"},
		Fits:    ops.Fits{Object: 2},
		Verb:    "offset",
		Needs:   ops.Objects,
		Keeps:   ops.Closed,
		Traits:  ops.Remembers,
		Run:     offsetSolids,
	})
}

func offsetSolids(c *ops.Context, p offsetParams) error {
	if p.Distance == 0 {
		return errors.New("a distance of 0 would change nothing")
	}
	for _, h := range kit.SelectedObjects(c) {
		m, err := kit.Offset(c, h, p.Distance, cornerKinds[p.Corners])
		if err != nil {
			return err
		}
		if err := kit.SetChecked(c, h, m); err != nil {
			return err
		}
	}
	return nil
}
