package selection

import (
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:   "select_coplanar",
		Doc:    "Extend the selected faces over the flat faces that they are part of.",
		Group:  "Select",
		Needs:  ops.Faces,
		Traits: ops.Selects,
		Run:    selectCoplanar,
	})
}

func selectCoplanar(c *ops.Context, _ struct{}) error {
	return reselect(c, scene.FaceMode, func(m *mesh.Mesh, p scene.Part) (flat scene.Part) {
		reached := map[mesh.Face]bool{}
		for _, seed := range p.Faces {
			if reached[seed] {
				continue
			}
			for _, f := range region.Coplanar(m, seed, mesh.MaxFaces) {
				reached[f] = true
				flat.Faces = append(flat.Faces, f)
			}
		}
		return flat
	})
}
