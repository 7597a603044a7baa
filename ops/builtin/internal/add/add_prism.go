package add

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addPrismParams struct {
	Sides  int        `default:"6" min:"3" max:"1000000" help:"the number of sides"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	Size   float64    `default:"1" arg:"positive" unit:"length" help:"its height, and its width across the flats"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addPrismParams]{
		Name:    "add_prism",
		Doc:     "Add a regular prism, as high as it is wide.",
		Group:   "Add",
		Icon:    "hexagon",
		Aliases: []string{"hexagon", "nut"},
		Fits:    ops.Fits{Nothing: 2},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addPrism,
	})
}

func addPrism(c *ops.Context, p addPrismParams) error {
	radius := p.Size / 2 / math.Cos(math.Pi/float64(p.Sides))
	data := unwrapped(p.UVs, shape.Prism(p.Sides, radius, p.Size))
	prism := round{data, shape.KnownCone(p.Sides, radius, radius, p.Size)}
	return addRound(c, "prism", p.Name, p.At, "y", p.Anchor, prism)
}
