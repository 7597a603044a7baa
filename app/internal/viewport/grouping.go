package viewport

import (
	"maps"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/scene"
)

// The most faces of a mesh, and objects of a scene, whose surfaces are found without being asked for.
const (
	MostFacesUnasked   = shading.MostFacesGrouped
	MostObjectsUnasked = 64
)

// findSurfaces waits for those of the scene on show, where the window would find them in the background.
func (v *Viewport) findSurfaces() {
	s := v.Scene()
	all := map[scene.Handle]*shading.Grouping{}
	var known map[scene.Handle]*shading.Grouping
	if v.Surfaces != nil {
		known = v.Surfaces.Of
	}
	if !v.Style.Solid || s.Len() > MostObjectsUnasked {
		return
	}
	for h, o := range s.Objects() {
		if old := known[h]; old != nil && old.Mesh == o.Mesh {
			all[h] = old
			continue
		}
		if faces := o.Mesh.Counts().Faces; faces == 0 || faces > MostFacesUnasked || o.Mesh.HasNormals() {
			continue
		}
		if found, err := surfaces.Find(o.Mesh, s.World(h), func(float64) error { return nil }); err == nil {
			all[h] = found.Grouping()
		}
	}
	if !maps.Equal(all, known) {
		v.Surfaces = &view.Surfaces{Of: all}
	}
}
