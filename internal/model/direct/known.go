package direct

import (
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/mesh"
)

// knowing returns an edited mesh that knows the shapes which some surfaces now have.
func (j *job) knowing(m *mesh.Mesh, changed []*surface) *mesh.Mesh {
	var shapes []known.Shape
	for _, s := range changed {
		if s.Kind.IsCurved() {
			shapes = append(shapes, known.Near(j.shapeOf(s), j.toleranceOf(s), j.Points(s), j.motions[s].reach()))
		}
	}
	return j.Knowing(m, shapes...)
}
