package kit

import (
	"maps"
	"slices"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// MaterialsOf lists those of the faces, with zero for none.
func MaterialsOf(m *mesh.Mesh) []int32 {
	used := map[int32]bool{}
	for f := range m.Faces() {
		used[m.FaceData(f).Material] = true
	}
	return slices.Sorted(maps.Keys(used))
}

// OwnMaterials gives each face of an object a material that no other object has, and lists them.
func OwnMaterials(c *ops.Context, h scene.Handle) []int32 {
	o := c.Object(h)
	existing := c.Materials()
	isShared := map[int32]bool{0: true}
	for other, each := range c.Objects() {
		if other != h && each.Mesh.HasFaceData() {
			for _, n := range MaterialsOf(each.Mesh) {
				isShared[n] = true
			}
		}
	}
	d := o.Mesh.Edit()
	copies := map[int32]int32{}
	for f := range o.Mesh.Faces() {
		data := o.Mesh.FaceData(f)
		if data.Material > existing {
			data.Material = 0
		}
		if !isShared[data.Material] {
			continue
		}
		if copies[data.Material] == 0 {
			m, exists := c.Material(data.Material)
			if !exists {
				m = scene.NewMaterial(o.Name)
			}
			copies[data.Material] = c.AddMaterial(m)
		}
		data.Material = copies[data.Material]
		d.SetFaceData(f, data)
	}
	if len(copies) > 0 {
		c.SetMesh(h, d.Commit())
	}
	return MaterialsOf(c.Object(h).Mesh)
}
