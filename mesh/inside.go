package mesh

import "github.com/scorp/scorp/internal/inside"

// private is described by internal/inside/meshes.
type private struct{}

func init() { inside.Meshes = private{} }

func (private) Stamped(m *Mesh, step int) *Mesh              { return m.stamped(step) }
func (private) ChangedFaces(m, old *Mesh) ([]Face, bool)     { return m.changedFaces(old) }
func (private) BytesOver(m, base *Mesh) int                  { return m.bytesOver(base) }
func (private) Retraced(m, from *Mesh, trail [][]Face) *Mesh { return m.retraced(from, trail) }
