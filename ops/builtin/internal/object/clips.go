package object

import (
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/ops"
)

type clipFacts struct {
	Name          string
	Frames        int
	Rate, Seconds float64
}

func init() {
	ops.RegisterQuery(ops.Query[struct{}, []clipFacts]{
		Name: "clips",
		Doc:  "List the scene's clips, each with its name, frames, rate and seconds.",
		Run:  clips,
	})
}

func clips(c *ops.QueryContext, _ struct{}) (facts []clipFacts, _ error) {
	for _, clip := range (rig.Catalogue{}).Of(c.Scene).Clips {
		facts = append(facts, clipFacts{clip.Name, rig.LastFrame(clip) + 1, clip.Rate, clip.Seconds})
	}
	return facts, nil
}
