package place

import (
	"fmt"
	"math"

	"github.com/scorp/scorp/internal/model/deform"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type softSelectionParams struct {
	Radius  float64 `arg:"required" menu:"1" min:"0" unit:"length" help:"how far it reaches; 0 turns it off"`
	Falloff string  `default:"smooth" choices:"smooth,linear,sphere,sharp" help:"how it fades with distance"`
}

func init() {
	ops.Register(ops.Op[softSelectionParams]{
		Name:   "soft_selection",
		Doc:    "Let moving, turning and scaling elements draw the vertices near them along.",
		Group:  "Select",
		Traits: ops.Selects,
		Run:    softSelection,
	})
}

func softSelection(c *ops.Context, p softSelectionParams) error {
	c.SetSoftness(scene.Softness(p))
	if p.Radius == 0 {
		c.Report("soft selection is off")
	} else {
		c.Report(fmt.Sprintf("soft selection reaches %g", p.Radius))
	}
	return nil
}

// falloffs take a nearness, from 0 at the radius to 1 at the selection.
var falloffs = map[string]func(float64) float64{
	"smooth": func(x float64) float64 { return x * x * (3 - 2*x) },
	"linear": func(x float64) float64 { return x },
	"sphere": func(x float64) float64 { return math.Sqrt(x * (2 - x)) },
	"sharp":  func(x float64) float64 { return x * x },
}

// softShares returns how much of a move of some vertices each vertex near them takes.
func softShares(c *ops.Context, h scene.Handle, verts []mesh.Vert) map[mesh.Vert]float64 {
	soft := c.Softness()
	if soft.Radius <= 0 || falloffs[soft.Falloff] == nil {
		return nil
	}
	shares := deform.DistancesWithin(kit.Edit(c, h), verts, soft.Radius)
	for v, distance := range shares {
		shares[v] = falloffs[soft.Falloff](1 - distance/soft.Radius)
	}
	return shares
}
