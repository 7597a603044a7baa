package mesh

import (
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/inside"
)

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (m *Mesh) Inside(inside.Key) internals { return internals{m} }

// internals is what could corrupt the names of faces, or the result of a boolean, in other hands.
type internals struct{ m *Mesh }

// Stamped returns the mesh with its new faces credited to a step of the history.
func (in internals) Stamped(step int) *Mesh { return in.m.stamped(step) }

// Restamped returns the mesh with the faces of its latest step, if that has one number, credited to another.
func (in internals) Restamped(from, to int) *Mesh {
	if from == to || in.m.lineage.step != from {
		return in.m
	}
	return in.m.withLineage(in.m.lineage.restamped(from, to))
}

// Retraced returns a fresh mesh as if it had been made from another by one Build for each list of sources in trail.
func (in internals) Retraced(from *Mesh, trail [][]Face) *Mesh { return in.m.retraced(from, trail) }

// Shapes lists those that tools have made faces on.
func (in internals) Shapes() *known.List { return in.m.shapes }

// WithShapes returns the mesh with another such list.
func (in internals) WithShapes(shapes *known.List) *Mesh {
	if shapes == in.m.shapes {
		return in.m
	}
	m := in.m.withLineage(in.m.lineage)
	m.shapes = shapes
	return m
}

// OverlapFree reports whether the mesh is known not to overlap itself. False means only that nobody has said so.
func (in internals) OverlapFree() bool { return in.m.overlapFree.Load() }

// MarkOverlapFree records that the mesh does not overlap itself. Any goroutine may call it. Stamped and retraced copies
// made from then on keep the mark, and edited ones do not.
func (in internals) MarkOverlapFree() {
	in.m.overlapFree.Store(true)
	in.m.overlapFreeAncestor.Store(nil)
}

// OverlapFreeAncestor returns the last mesh that had the mark when this one was edited from it, or this one, or nil.
func (in internals) OverlapFreeAncestor() *Mesh { return in.m.lastOverlapFree() }

func (m *Mesh) lastOverlapFree() *Mesh {
	ancestor := m.overlapFreeAncestor.Load() // first, since marking drops it
	if m.overlapFree.Load() {
		return m
	}
	return ancestor
}
