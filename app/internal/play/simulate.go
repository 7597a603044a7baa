package play

import (
	"math"

	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/internal/motion/physics"
	"github.com/scorp/scorp/ops"
)

type simulateParams struct {
	Seconds float64 `default:"2" min:"0" max:"3600" help:"for how long"`
}

func init() {
	ops.Register(ops.Op[simulateParams]{
		Name:       "simulate",
		Doc:        "Let the bodies fall and collide over a floor at y = 0, and leave them where they end.",
		Group:      "Play",
		Icon:       "play",
		Aliases:    []string{"physics", "drop"},
		Fits:       ops.Fits{Nothing: 6, Object: 6, Objects: 6},
		Workspaces: ops.Play,
		Pinned:     true,
		Verb:       "simulated",
		Keeps:      ops.Closed | ops.Volume,
		Run:        simulate,
	})
}

func simulate(c *ops.Context, p simulateParams) error {
	s, err := c.Commit()
	if err != nil {
		return err
	}
	world, err := physics.New(s, nil, new(collider.Cache))
	if err != nil {
		c.Warn(err.Error())
		return nil
	}
	defer world.Close()
	steps := int(math.Round(p.Seconds * float64(world.Rate)))
	for step := range steps {
		if !world.Awake() {
			break
		}
		if err := c.Progress(float64(step) / float64(steps)); err != nil {
			return err
		}
		world.Step()
	}
	world.Places(s, c.SetWorld)
	return nil
}
