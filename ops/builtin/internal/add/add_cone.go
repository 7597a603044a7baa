package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addConeParams struct {
	Radius    float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its axis to the corners of its base"`
	Height    float64    `default:"1" arg:"positive" unit:"length" help:"from its base to its top"`
	Sides     int        `default:"32" min:"3" max:"1000000" help:"the number of sides"`
	Axis      string     `default:"y" choices:"x,y,z" help:"the axis that it lies along"`
	TopRadius float64    `min:"0" unit:"length" help:"the radius of its top; 0 for a tip"`
	At        mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name      string     `help:"what to call it; numbered if empty"`
	Anchor    string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs       bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addConeParams]{
		Name:    "add_cone",
		Doc:     "Add a cone, or one with its tip cut off.",
		Group:   "Add",
		Icon:    "cone",
		Aliases: []string{"pyramid"},
		Fits:    ops.Fits{Nothing: 3},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addCone,
	})
}

func addCone(c *ops.Context, p addConeParams) error {
	data := unwrapped(p.UVs, shape.Cone(p.Sides, p.Radius, p.TopRadius, p.Height))
	return addRound(c, "cone", p.Name, p.At, p.Axis, p.Anchor, round{
		data, shape.KnownCone(p.Sides, p.Radius, p.TopRadius, p.Height),
	})
}
