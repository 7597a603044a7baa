package mesh

import "github.com/scorp/scorp/internal/inside"

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (m *Mesh) Inside(inside.Key) internals { return internals{m} }

// internals is what could corrupt the names of faces in other hands.
type internals struct{ m *Mesh }

// Stamped returns the mesh with its new faces credited to a step of the history.
func (in internals) Stamped(step int) *Mesh { return in.m.stamped(step) }

// Retraced returns a fresh mesh as if it had been made from another by one Build for each list of sources in trail.
func (in internals) Retraced(from *Mesh, trail [][]Face) *Mesh { return in.m.retraced(from, trail) }
