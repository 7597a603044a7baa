package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addCylinderParams struct {
	Radius float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its axis to its corners"`
	Height float64    `default:"1" arg:"positive" unit:"length" help:"its length"`
	Sides  int        `default:"32" min:"3" max:"1000000" help:"the number of sides"`
	Axis   string     `default:"y" choices:"x,y,z" help:"the axis that it lies along"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addCylinderParams]{
		Name:       "add_cylinder",
		Doc:        "Add a cylinder.",
		Group:      "Add",
		Icon:       "cylinder",
		Aliases:    []string{"tube", "rod", "disc", "hole"},
		Fits:       ops.Fits{Nothing: 8},
		Workspaces: ops.Model | ops.Play,
		Verb:       "added",
		Returns:    ops.SelectedName,
		Run:        addCylinder,
	})
}

func addCylinder(c *ops.Context, p addCylinderParams) error {
	data := unwrapped(p.UVs, shape.Prism(p.Sides, p.Radius, p.Height))
	cylinder := round{data, shape.KnownCone(p.Sides, p.Radius, p.Radius, p.Height)}
	return addRound(c, "cylinder", p.Name, p.At, p.Axis, p.Anchor, cylinder)
}
