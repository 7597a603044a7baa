package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type addUvSphereParams struct {
	Radius float64    `default:"0.5" arg:"positive" unit:"length" symbol:"R" help:"from its centre to its vertices"`
	Sides  int        `default:"32" min:"3" max:"1000000" help:"the number of sides"`
	Rings  int        `default:"16" min:"2" help:"the number of steps from pole to pole"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addUvSphereParams]{
		Name:    "add_uv_sphere",
		Doc:     "Add a sphere of quads, in rings from pole to pole.",
		Group:   "Add",
		Icon:    "globe",
		Aliases: []string{"ball"},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addUVSphere,
	})
}

func addUVSphere(c *ops.Context, p addUvSphereParams) error {
	if err := kit.RefuseOversize(float64(p.Rings)*float64(p.Sides), kit.BuiltFace); err != nil {
		return err
	}
	data := unwrapped(p.UVs, shape.UVSphere(p.Radius, p.Sides, p.Rings))
	ball := round{data, shape.KnownSphere(p.Radius, p.Sides, 2*p.Rings)}
	return addRound(c, "sphere", p.Name, p.At, "y", p.Anchor, ball)
}
