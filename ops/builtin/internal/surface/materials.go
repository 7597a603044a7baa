package surface

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/base/spelling"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type (
	renameMaterialParams struct {
		Name string `arg:"required,pointed" means:"material" help:"the material"`
		To   string `arg:"required" help:"its new name"`
	}
	deleteMaterialParams struct {
		Name string `arg:"required" means:"material" help:"the material"`
	}
	reloadParams struct {
		Path string `arg:"required" unit:"image" help:"the image file that has changed"`
	}
)

func init() {
	ops.Register(ops.Op[renameMaterialParams]{
		Name:       "rename_material",
		Doc:        "Give a material another name.",
		Group:      "Surface",
		Icon:       "pencil",
		Workspaces: ops.Texture,
		Unlisted:   true,
		Run:        renameMaterial,
	})
	ops.Register(ops.Op[deleteMaterialParams]{
		Name:       "delete_material",
		Doc:        "Remove a material. The faces that had it are left with none.",
		Group:      "Surface",
		Icon:       "trash-2",
		Workspaces: ops.Texture,
		Keeps:      ops.Closed | ops.Volume,
		Unlisted:   true,
		Run:        deleteMaterial,
	})
	ops.Register(ops.Op[reloadParams]{
		Name:       "reload_texture",
		Doc:        "Read an image again, for each material that has it. The window does so when the file changes.",
		Group:      "Surface",
		Icon:       "refresh-cw",
		Workspaces: ops.Texture,
		Unlisted:   true,
		Run:        reloadTexture,
	})
}

func findMaterial(c *ops.Context, name string) (int32, error) {
	if n := c.FindMaterial(name); n != 0 {
		return n, nil
	}
	var names []string
	for k := range c.Materials() {
		m, _ := c.Material(k + 1)
		names = append(names, m.Name)
	}
	hint := cmp.Or(spelling.Hint(name, names), "; set_material makes one")
	return 0, fmt.Errorf("there is no material %q%s", name, hint)
}

func renameMaterial(c *ops.Context, p renameMaterialParams) error {
	n, err := findMaterial(c, p.Name)
	if err != nil {
		return err
	}
	m, _ := c.Material(n)
	m.Name = p.To
	c.SetMaterial(n, m)
	m, _ = c.Material(n)
	c.Report(fmt.Sprintf("renamed the material %s to %s", p.Name, m.Name))
	return nil
}

// deleteMaterial gives the last material the number that is left free.
func deleteMaterial(c *ops.Context, p deleteMaterialParams) error {
	gone, err := findMaterial(c, p.Name)
	if err != nil {
		return err
	}
	last := c.Materials()
	moved, _ := c.Material(last)
	c.Draft.Inside(inside.Key{}).RemoveLastMaterial()
	if gone != last {
		c.SetMaterial(gone, moved)
	}
	r := renumbering{numbers: map[int32]int32{last: gone}, done: map[*mesh.Mesh]*mesh.Mesh{}}
	r.numbers[gone] = 0
	for h, o := range c.Objects() {
		changed := o
		changed.Mesh = r.of(o.Mesh)
		if o.Details != nil {
			changed.Details = new(*o.Details)
			changed.Details.Levels = slices.Clone(o.Details.Levels)
			for i, level := range o.Details.Levels {
				changed.Details.Levels[i].Mesh = r.of(level.Mesh)
			}
		}
		if changed != o {
			c.Set(h, changed)
		}
	}
	c.Report("deleted the material " + p.Name)
	return nil
}

// renumbering gives faces other materials, and keeps shared meshes shared.
type renumbering struct {
	numbers map[int32]int32
	done    map[*mesh.Mesh]*mesh.Mesh
}

func (r renumbering) of(m *mesh.Mesh) *mesh.Mesh {
	if r.done[m] != nil || !m.HasFaceData() {
		return cmp.Or(r.done[m], m)
	}
	d := m.Edit()
	changed := false
	for f := range m.Faces() {
		data := m.FaceData(f)
		if to, changes := r.numbers[data.Material]; changes {
			data.Material = to
			d.SetFaceData(f, data)
			changed = true
		}
	}
	r.done[m] = m
	if changed {
		r.done[m] = d.Commit()
	}
	return r.done[m]
}

func reloadTexture(c *ops.Context, p reloadParams) error {
	fresh, err := readTexture(c, p.Path)
	if err != nil {
		return err
	}
	for n := range c.Materials() {
		m, _ := c.Material(n + 1)
		before := m
		places := []**scene.Texture{&m.ColourMap, &m.NormalMap, &m.EmissiveMap, &m.RoughnessMap, &m.OcclusionMap}
		for _, place := range places {
			if t := *place; t != nil && t.Path == fresh.Path && !bytes.Equal(t.Data, fresh.Data) {
				*place = fresh
			}
		}
		if m != before {
			c.SetMaterial(n+1, m)
		}
	}
	c.Report("reloaded " + fresh.Name)
	return nil
}
