package surface

import (
	"cmp"
	"fmt"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type assignMaterialParams struct {
	Name string `arg:"required" means:"material" help:"the material; empty for none"`
}

func init() {
	ops.Register(ops.Op[assignMaterialParams]{
		Name:       "assign_material",
		Doc:        "Give the selected faces or objects a material.",
		Group:      "Surface",
		Icon:       "paint-bucket",
		Aliases:    []string{"paint", "colour", "color"},
		Fits:       ops.Fits{Object: 7, Objects: 7, Faces: 7, Wall: 7, Hole: 7, Surface: 7},
		Workspaces: ops.Texture,
		Pinned:     true,
		Verb:       "painted",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed | ops.Volume,
		Unlisted:   true,
		Run:        assignMaterial,
	})
}

func assignMaterial(c *ops.Context, p assignMaterialParams) error {
	n := c.FindMaterial(p.Name)
	if n == 0 && p.Name != "" {
		var names []string
		for k := range c.Materials() {
			m, _ := c.Material(k + 1)
			names = append(names, m.Name)
		}
		hint := cmp.Or(spelling.Hint(p.Name, names), "; set_material makes one")
		return fmt.Errorf("there is no material %q%s", p.Name, hint)
	}
	return kit.ReshapeFaces(c, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		for _, f := range part.Faces {
			data := e.FaceData(f)
			data.Material = n
			e.SetFaceData(f, data)
		}
		return part, nil
	})
}
