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

		Icon:       "layers",
		Aliases:    []string{"level of detail"},
		Fits:       ops.Fits{Object: 2},
		Workspaces: ops.Texture,
		Needs:      ops.Objects,
		Keeps:      ops.Closed | ops.Volume,
		Run:        makeLods,
	})
}

func makeLods(c *ops.Context, p makeLodsParams) error {
	for _, h := range kit.SelectedObjects(c) {
		levels, err := coarserLevels(c, h, p)
		if err != nil {
			return err
		}
		o := c.Object(h)
		o.Details = nil
		if levels != nil {
			o.Details = &scene.Details{Levels: levels, Box: o.Mesh.Box()}
		}
		c.Set(h, o)
		if o.Mesh.Counts().Triangles == 0 {
			continue
		}
		report := fmt.Sprintf("levels of %s: %d", o.Name, o.Mesh.Counts().Triangles)
		for _, level := range levels {
			report += fmt.Sprint(", ", level.Mesh.Counts().Triangles)
		}
		c.Report(report + " triangles")
	}
	return nil
}

func coarserLevels(c *ops.Context, h scene.Handle, p makeLodsParams) ([]scene.Level, error) {
	var levels []scene.Level
	finer := c.Object(h).Mesh
	full := finer.Counts().Triangles
	for len(levels) < p.Levels && full > 0 {
		had := finer.Counts().Triangles
		m, err := decimated(c, finer, c.World(h), max(1, int(math.Round(p.Ratio*float64(had)))))
		if err != nil {
			return nil, err
		}
		left := m.Counts().Triangles
		if left == 0 || left >= had {
			c.Warn(fmt.Sprintf("%s can have no fewer than %d triangles, and so only %d coarser levels",
				c.Object(h).Name, had, len(levels)))
			break
		}
		finer = m.Inside(inside.Key{}).Stamped(c.Step())
		levels = append(levels, scene.Level{Mesh: finer, Share: rig.UsualShare(left, full)})
	}
	return levels, nil
}
