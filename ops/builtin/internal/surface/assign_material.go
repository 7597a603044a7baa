package surface

import (
	"cmp"
	"fmt"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/ops"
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
	if c.FindMaterial(p.Name) == 0 && p.Name != "" {
		var names []string
		for k := range c.Materials() {
			m, _ := c.Material(k + 1)
			names = append(names, m.Name)
		}
		hint := cmp.Or(spelling.Hint(p.Name, names), "; set_material makes one")
		return fmt.Errorf("there is no material %q%s", p.Name, hint)
	}
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		for _, f := range m.SelectedFaces() {
			if err := m.SetMaterial(f, p.Name); err != nil {
				return err
			}
		}
		m.Leave(scene.FaceMode, m.Selected())
		return nil
	})
}
