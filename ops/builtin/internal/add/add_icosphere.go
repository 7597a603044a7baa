package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addIcosphereParams struct {
	Radius float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its centre to its vertices"`
	Levels int        `default:"2" min:"0" help:"how often the icosahedron is subdivided"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addIcosphereParams]{
		Name:    "add_icosphere",
		Doc:     "Add a sphere of nearly equal triangles.",
		Group:   "Add",
		Icon:    "sphere",
		Aliases: []string{"ball"},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addIcosphere,
	})
}

func addIcosphere(c *ops.Context, p addIcosphereParams) error {
	const steps = 6
	data := unwrapped(p.UVs, shape.Icosahedron(p.Radius))
	return addBall(c, p.Name, centreOfBall(p.Anchor, p.At, p.Radius), data, steps, p.Levels)
}
