package surface

import (
	"github.com/scorp/scorp/editor"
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
		Icon:       "tag",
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
	if _, err := findMaterial(c, p.Name); err != nil && p.Name != "" {
		return err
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
