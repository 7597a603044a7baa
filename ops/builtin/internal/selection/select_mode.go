package selection

import (
	"slices"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectModeParams struct {
	Mode string `arg:"required" choices:"object,face,edge,vertex" help:"what a click selects from now on"`
}

func init() {
	ops.Register(ops.Op[selectModeParams]{
		Name:   "select_mode",
		Doc:    "Switch between selecting objects, faces, edges and vertices, and carry the selection over.",
		Group:  "Select",
		Traits: ops.Selects,
		Run:    selectMode,
	})
}

func selectMode(c *ops.Context, p selectModeParams) error {
	from, to := c.Selection().Mode(), scene.Mode(slices.Index([]string{"object", "face", "edge", "vertex"}, p.Mode))
	reselect(c, to, func(m *mesh.Mesh, part scene.Part) scene.Part {
		switch {
		case to == from:
			return part
		case to == scene.ObjectMode:
			return scene.Part{}
		case from == scene.ObjectMode || from == scene.FaceMode:
			return kit.PartsOf(m, to, part.Faces)
		}
		verts := part.Vertices(m)
		return kit.Within(m, kit.PartsOf(m, to, part.FacesTouched(m)), kit.Among(verts))
	})
	return nil
}
