package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/ops"
)

type selectFaultsParams struct {
	Check    string      `arg:"required" means:"check" help:"the name of a check, such as open_edges"`
	Wall     *float64    `arg:"positive" unit:"length" help:"the thinnest wall that prints; 0.8 mm if not given and the scene has a unit"`
	Overhang *float64    `min:"0" max:"90" unit:"angle" help:"the steepest that prints, from upright; if not given 45, which supports can hold"`
	Bed      *mgl64.Vec3 `arg:"positive" help:"the width, depth and height that all must fit in"`
}

func init() {
	ops.Register(ops.Op[selectFaultsParams]{
		Name:     "select_faults",
		Doc:      "Select what one of the print checks finds.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectFaults,
	})
}

func selectFaults(c *ops.Context, p selectFaultsParams) error {
	chosen, err := check.Named(p.Check)
	if err != nil {
		return err
	}
	s, err := c.Commit()
	if err != nil {
		return err
	}
	limits := check.LimitsFor(s, p.Wall, p.Overhang)
	if p.Bed != nil {
		limits = limits.On(s, *p.Bed)
	}
	finding := chosen.Run(s, s.Handles(), limits, c.Progress)
	if finding.Failure != nil {
		return finding.Failure
	}
	found := finding.Selection
	setSelection(c, found.Mode(), found.Parts())
	return nil
}
