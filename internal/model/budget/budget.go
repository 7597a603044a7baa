// Package budget counts what a model costs a game engine.
package budget

import (
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Cost is that of some objects.
type Cost struct {
	DrawCalls    int // one for each material of each object
	Textures     int
	TextureBytes int // uncompressed, with mipmaps
}

// Of takes a pass over each different mesh.
func Of(s *scene.Scene, objects []scene.Handle) (cost Cost) {
	materials := map[*mesh.Mesh]map[int32]bool{}
	textures := map[*scene.Texture]bool{nil: true}
	for _, h := range objects {
		m := s.Object(h).Mesh
		if materials[m] == nil {
			materials[m] = materialsOf(m)
		}
		for n := range materials[m] {
			cost.DrawCalls++
			material, _ := s.Material(n)
			for _, t := range material.Maps() {
				if !textures[t] {
					textures[t] = true
					size := picture.SizeOf(t.Name, t.Data)
					cost.Textures++
					cost.TextureBytes += 4 * size.X * size.Y * 4 / 3
				}
			}
		}
	}
	return cost
}

func materialsOf(m *mesh.Mesh) map[int32]bool {
	used := map[int32]bool{}
	for f := range m.Faces() {
		used[m.FaceData(f).Material] = true
		if !m.HasFaceData() {
			break
		}
	}
	return used
}
