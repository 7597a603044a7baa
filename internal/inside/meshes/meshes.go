// Package meshes is what the history and the renderer know of a mesh, and plugins do not.
package meshes

import (
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

var private = inside.Meshes.(interface {
	Stamped(*mesh.Mesh, int) *mesh.Mesh
	ChangedFaces(m, old *mesh.Mesh) ([]mesh.Face, bool)
	BytesOver(m, base *mesh.Mesh) int
	Retraced(m, from *mesh.Mesh, trail [][]mesh.Face) *mesh.Mesh
})

// Stamped returns m with its new faces credited to a step of the history.
func Stamped(m *mesh.Mesh, step int) *mesh.Mesh { return private.Stamped(m, step) }

// ChangedFaces lists the faces that differ from those of old, if the two are versions of one mesh.
func ChangedFaces(m, old *mesh.Mesh) (faces []mesh.Face, related bool) {
	return private.ChangedFaces(m, old)
}

// BytesOver is the memory that m holds and does not share with base, which may be nil.
func BytesOver(m, base *mesh.Mesh) int { return private.BytesOver(m, base) }

// Retraced returns a fresh m as if it had been made from another by one Build for each list of sources in trail.
func Retraced(m, from *mesh.Mesh, trail [][]mesh.Face) *mesh.Mesh {
	return private.Retraced(m, from, trail)
}
