package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addSphereParams struct {
	Radius float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its centre to its vertices"`
	Levels int        `default:"2" min:"0" help:"how often the octahedron is subdivided"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addSphereParams]{
		Name:       "add_sphere",
		Doc:        "Add a sphere of triangles, which subdividing makes rounder.",
		Group:      "Add",
		Icon:       "sphere",
		Aliases:    []string{"ball"},
		Fits:       ops.Fits{Nothing: 7},
		Workspaces: ops.Model | ops.Play,
		Verb:       "added",
		Returns:    ops.SelectedName,
		Run:        addSphere,
	})
}

func addSphere(c *ops.Context, p addSphereParams) error {
	const steps = 4
	data := unwrapped(p.UVs, shape.Octahedron(p.Radius))
	return addBall(c, p.Name, centreOfBall(p.Anchor, p.At, p.Radius), data, steps, p.Levels)
}
