package add

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addPrismParams struct {
	Sides  int        `default:"6" min:"3" max:"1000000" help:"the number of sides"`
	At     mgl64.Vec3 `unit:"length" menu:"next_slot()" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" choices:"centre,base,corner" help:"what at places: its centre, the middle of its base, or its least corner"`
}

func init() {
	ops.Register(ops.Op[addPrismParams]{
		Name:    "add_prism",
		Doc:     "Add a regular prism, 1 high and 0.5 from its axis to each side.",
		Group:   "Add",
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addPrism,
	})
}

func addPrism(c *ops.Context, p addPrismParams) error {
	radius := 0.5 / math.Cos(math.Pi/float64(p.Sides))
	return add(c, "prism", p.Name, p.At, anchored(p.Anchor, shape.Prism(p.Sides, radius, 1)))
}
