package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
)

type addCubeParams struct {
	Size   mgl64.Vec3 `default:"1" arg:"spread,positive" unit:"length" help:"its size along x, y and z"`
	At     mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its anchor goes"`
	Name   string     `help:"what to call it; numbered if empty"`
	Anchor string     `default:"centre" menu:"usual().anchor" choices:"centre,base,corner" help:"the point that it is placed by"`
	UVs    bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addCubeParams]{
		Name:       "add_cube",
		Doc:        "Add a cube or a box.",
		Group:      "Add",
		Icon:       "box",
		Aliases:    []string{"box", "block", "cuboid"},
		Fits:       ops.Fits{Nothing: 9},
		Workspaces: ops.Model | ops.Play,
		Pinned:     true,
		Verb:       "added",
		Returns:    ops.SelectedName,
		Run: func(c *ops.Context, p addCubeParams) error {
			return add(c, "cube", p.Name, p.At, unwrapped(p.UVs, anchored(p.Anchor, shape.Box(p.Size))))
		},
	})
}
