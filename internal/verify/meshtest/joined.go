package meshtest

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Joined holds a copy of a mesh for each transform, as shells that share nothing.
func Joined(m *mesh.Mesh, transforms ...mgl64.Mat4) *mesh.Mesh {
	e := edit.Begin(Build(mesh.Data{}), mgl64.Ident4())
	for _, transform := range transforms {
		e.CopyAll(m, transform)
	}
	return e.Commit()
}

// Proceed is a progress function that never cancels.
func Proceed(float64) error { return nil }
