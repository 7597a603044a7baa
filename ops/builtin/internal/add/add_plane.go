package add

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type addPlaneParams struct {
	Size    mgl64.Vec3 `default:"1" arg:"spread" min:"0" unit:"length" help:"its size along x and z; y is not used"`
	Columns int        `default:"1" min:"1" help:"the number of faces along x"`
	Rows    int        `default:"1" min:"1" help:"the number of faces along z"`
	At      mgl64.Vec3 `unit:"length" menu:"usual().at" help:"where its centre goes"`
	Name    string     `help:"what to call it; numbered if empty"`
	UVs     bool       `menu:"usual().uvs" help:"unwrap it, so that it can take a texture"`
}

func init() {
	ops.Register(ops.Op[addPlaneParams]{
		Name:    "add_plane",
		Doc:     "Add a flat sheet, or a grid.",
		Group:   "Add",
		Icon:    "square",
		Aliases: []string{"grid", "sheet"},
		Fits:    ops.Fits{Nothing: 2},
		Verb:    "added",
		Returns: ops.SelectedName,
		Run:     addPlane,
	})
}

func addPlane(c *ops.Context, p addPlaneParams) error {
	if p.Size[0] == 0 || p.Size[2] == 0 {
		return errors.New("the size along x and z must be more than 0")
	}
	if err := kit.RefuseOversize(float64(p.Columns)*float64(p.Rows), kit.BuiltFace); err != nil {
		return err
	}
	return add(c, "plane", p.Name, p.At, unwrapped(p.UVs, shape.Grid(p.Size[0], p.Size[2], p.Columns, p.Rows)))
}
