package edit

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

func shapesOf(m *mesh.Mesh) *known.List { return m.Inside(inside.Key{}).Shapes() }

func withShapes(m *mesh.Mesh, shapes *known.List) *mesh.Mesh {
	return m.Inside(inside.Key{}).WithShapes(shapes)
}

// ShapesOf gives the shapes that tools have made faces of a mesh on, the newest first.
func (s *Space) ShapesOf(m *mesh.Mesh) []known.Shape {
	const spare = 1000 // for those that have no faces any more
	return shapesOf(m).In(s.Linear(), spare+m.Counts().Faces)
}

// Knowing returns a mesh that knows some shapes too.
func (s *Space) Knowing(m *mesh.Mesh, shapes ...known.Shape) *mesh.Mesh {
	return withShapes(m, s.adding(shapesOf(m), shapes))
}

// Know says that the edit makes faces on some shapes.
func (e *Editor) Know(shapes ...known.Shape) { e.shapes = e.adding(e.shapes, shapes) }

func (s *Space) adding(to *known.List, shapes []known.Shape) *known.List {
	linear := s.Linear()
	return to.With(shapes, geom.Inverse(&linear))
}

// KnowingLike returns a mesh that was built afresh from the data of another, with that one's shapes.
func KnowingLike(m, other *mesh.Mesh) *mesh.Mesh { return withShapes(m, shapesOf(other)) }
