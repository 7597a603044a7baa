package surfaces

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
)

// Grouping says how to shade the mesh. One that is mostly free in form is shaded as one surface, since the scraps of
// plane that a scan or a character happens to have mean nothing.
func (m *Map) Grouping() *shading.Grouping {
	var free, whole float64
	for _, s := range m.Surfaces {
		whole += s.Area
		if s.Kind == analytic.Free {
			free += s.Area
		}
	}
	isOrganic := free > 0.6*whole
	grouping := &shading.Grouping{Mesh: m.Mesh, Keys: make([]int32, m.Mesh.FaceLimit())}
	for _, s := range m.Surfaces {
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

// Normals gives that of each corner of an object's mesh, as the view shades it.
func Normals(m *mesh.Mesh, world mgl64.Mat4, progress func(float64) error) ([]mesh.Normal, error) {
	shader := shading.Shader{Mesh: m, BySurface: true}
	if m.Counts().Faces <= shading.MostFacesGrouped && shading.IsGuessed(m) {
		found, err := Find(m, world, progress)
		if err != nil {
			return nil, err
		}
		shader.Grouping = found.Grouping()
	}
	return shader.All(), nil
}
