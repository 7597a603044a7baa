package solid

import (
	"fmt"
	"math"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type makeLodsParams struct {
	Levels int     `default:"3" min:"0" max:"16" help:"how many; 0 takes them away"`
	Ratio  float64 `default:"0.5" arg:"positive" max:"0.95" help:"the share of its triangles that each keeps of the one before"`
}

func init() {
	ops.Register(ops.Op[makeLodsParams]{
		Name:  "make_lods",
		Doc:   "Give the selected objects coarser levels of detail, to be drawn when they are small on the screen.",
		Group: "Object",
		Needs: ops.Objects,
		Keeps: ops.Closed | ops.Volume,
		Run:   makeLods,
	})
}

func makeLods(c *ops.Context, p makeLodsParams) error {
	for _, h := range kit.SelectedObjects(c) {
		o := c.Object(h)
		finer := o.Mesh
		full := o.Mesh.Counts().Triangles
		details := &scene.Details{Box: o.Mesh.Box()}
		report := fmt.Sprintf("levels of %s: %d", o.Name, full)
		for len(details.Levels) < p.Levels && full > 0 {
			m, err := decimated(c, finer, c.World(h), max(1, int(math.Round(p.Ratio*float64(finer.Counts().Triangles)))))
			if err != nil {
				return err
			}
			left := m.Counts().Triangles
			if left == 0 || left >= finer.Counts().Triangles {
				c.Warn(fmt.Sprintf("%s can have no fewer than %d triangles, and so only %d coarser levels", o.Name, finer.Counts().Triangles, len(details.Levels)))
				break
			}
			finer = m.Inside(inside.Key{}).Stamped(c.Step())
			report = fmt.Sprint(report, ", ", left)
			details.Levels = append(details.Levels, scene.Level{Mesh: finer, Share: rig.UsualShare(left, full)})
		}
		o.Details = details
		if details.Levels == nil {
			o.Details = nil
		}
		c.Set(h, o)
		if full > 0 {
			c.Report(report + " triangles")
		}
	}
	return nil
}
