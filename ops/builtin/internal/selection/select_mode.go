package selection

import (
	"slices"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectModeParams struct {
	Mode string `arg:"required" choices:"object,surface,face,edge,vertex" help:"what a click selects from now on"`
}

func init() {
	ops.Register(ops.Op[selectModeParams]{
		Name:   "select_mode",
		Doc:    "Switch between selecting objects, surfaces, faces, edges and vertices, and carry the selection over.",
		Group:  "Select",
		Traits: ops.Selects,
		Run:    selectMode,
	})
}

func selectMode(c *ops.Context, p selectModeParams) error {
	from := c.Selection().Mode()
	to, bySurface := scene.FaceMode, true
	if at := slices.Index([]string{"object", "face", "edge", "vertex"}, p.Mode); at >= 0 {
		to = scene.Mode(at)
		bySurface = false
	}
	c.Inside(inside.Key{}).SetBySurface(bySurface)
	parts := reselected(c, func(m *mesh.Mesh, part scene.Part) scene.Part {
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
	if bySurface {
		if err := extendOverSurfaces(c, parts); err != nil {
			return err
		}
	}
	setSelection(c, to, parts)
	return nil
}
