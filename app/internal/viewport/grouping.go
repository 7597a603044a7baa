package viewport

import (
	"maps"
	"math"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/scene"
)

// The most faces of a mesh, and objects of a scene, whose surfaces are found without being asked for.
const (
	MostFacesUnasked   = 500_000
	MostObjectsUnasked = 64
)

// GroupingOf says how to shade a mesh. One that is mostly free in form is shaded as one surface, since the scraps of
// plane that a scan or a character happens to have mean nothing.
func GroupingOf(found *surfaces.Map) *view.Grouping {
	var free, whole float64
	for _, s := range found.Surfaces {
		whole += s.Area
		if s.Kind == analytic.Free {
			free += s.Area
		}
	}
	isOrganic := free > 0.6*whole
	grouping := &view.Grouping{Mesh: found.Mesh, Keys: make([]int32, found.Mesh.FaceLimit())}
	for _, s := range found.Surfaces {
		key := int32(s.Faces[0]) + 1
		switch {
		case isOrganic && s.Area < whole/50 || isOrganic && s.Kind == analytic.Free:
			key = math.MaxInt32
		case s.Kind == analytic.Plane:
			key = -key
		}
		for _, f := range s.Faces {
			grouping.Keys[f] = key
		}
	}
	return grouping
}

// findSurfaces waits for those of the scene on show, where the window would find them in the background.
func (v *Viewport) findSurfaces() {
	s := v.Scene()
	all := map[scene.Handle]*view.Grouping{}
	var known map[scene.Handle]*view.Grouping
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
			all[h] = GroupingOf(found)
		}
	}
	if !maps.Equal(all, known) {
		v.Surfaces = &view.Surfaces{Of: all}
	}
}
