package scene

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Totals are the measures that are kept up to date, and so take constant time for each object.
type Totals struct {
	mesh.Counts
	Objects int     // but for bones that have no faces
	Volume  float64 // in world space
}

// Handles lists every object, oldest first.
func (s *state) Handles() []Handle {
	handles := make([]Handle, 0, s.objects)
	for h := range s.Objects() {
		handles = append(handles, h)
	}
	return handles
}

// Totals adds up the given objects.
func (s *state) Totals(objects ...Handle) Totals {
	var t Totals
	for _, h := range objects {
		m := s.Object(h).Mesh
		c := m.Counts()
		if c.Faces > 0 || s.Object(h).Bone == nil && s.Object(h).Picture == nil {
			t.Objects++
		}
		t.Verts += c.Verts
		t.Edges += c.Edges
		t.Faces += c.Faces
		t.Triangles += c.Triangles
		t.BoundaryEdges += c.BoundaryEdges
		t.NonManifoldEdges += c.NonManifoldEdges
		t.FlippedEdges += c.FlippedEdges
		t.Volume += m.Volume(s.World(h))
	}
	return t
}

// Bounds is the exact box round the given objects, in world space.
func (s *state) Bounds(objects ...Handle) mesh.Box {
	box := mesh.EmptyBox()
	for _, h := range objects {
		box = box.Join(s.Object(h).Mesh.Bounds(s.World(h)))
	}
	return box
}

// SelectionBox is a box round the selection, in world space. An object counts with its own box, turned as it is, so
// that the centre stays put while the object rotates about it.
func (s *state) SelectionBox() mesh.Box {
	box := mesh.EmptyBox()
	for _, p := range s.selection.parts {
		m := s.Object(p.Object).Mesh
		world := s.World(p.Object)
		switch {
		case s.selection.mode != ObjectMode:
			for _, v := range p.Vertices(m) {
				box.Add(geom.Point(&world, m.Position(v)))
			}
		case m.Box().Empty():
			box.Add(world.Col(3).Vec3())
		default:
			box = box.Join(m.Box().Transformed(world))
		}
	}
	return box
}
