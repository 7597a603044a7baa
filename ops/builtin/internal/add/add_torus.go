package add

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type addTorusParams struct {
	Radius float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its axis to the middle of its tube"`
	Tube   float64    `default:"0.2" arg:"positive" unit:"length" help:"the radius of its tube"`
	Rings  int        `default:"32" min:"3" help:"the number of steps round its axis"`
	Sides  int        `default:"16" min:"3" help:"the number of sides of its tube"`
	Axis   string     `default:"y" choices:"x,y,z" help:"the axis that it lies along"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addTorusParams]{
		Name:    "add_torus",
		Doc:     "Add a ring.",
		Group:   "Add",
		Icon:    "torus",
		Aliases: []string{"ring", "donut"},
		Fits:    ops.Fits{Nothing: 3},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addTorus,
	})
}

func addTorus(c *ops.Context, p addTorusParams) error {
	if p.Tube >= p.Radius {
		return errors.New("the tube must be thinner than the radius")
	}
	if err := kit.RefuseOversize(float64(p.Rings)*float64(p.Sides), kit.BuiltFace); err != nil {
		return err
	}
	data := unwrapped(p.UVs, shape.Torus(p.Radius, p.Tube, p.Rings, p.Sides))
	return addRound(c, "torus", p.Name, p.At, p.Axis, p.Anchor, round{
		data, shape.KnownTorus(p.Radius, p.Tube, p.Rings, p.Sides),
	})
}
