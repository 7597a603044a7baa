package ops

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Check declares a print check. It then runs in "scorp check", in the panel and in scripts.
type Check struct {
	Name string
	Doc  string // one sentence
	Fix  string // the operation that mends what it finds, if there is one
	// Find returns the faces, or the edges, or the vertices that would spoil a print. It may be called from any
	// goroutine.
	Find func(Subject) scene.Part
}

// Subject is the object that a check looks at.
type Subject struct {
	Mesh  *mesh.Mesh
	World mgl64.Mat4
}

// RegisterCheck adds a check. Call it from init; it panics on a mistake in the declaration. A check with the name of a
// built-in one takes its place, and that is then called "builtin.NAME".
func RegisterCheck(c Check) {
	origin := override.Origin()
	if c.Name == "" || c.Doc == "" || c.Find == nil {
		panic(origin + ": a check needs a name, a doc and a Find")
	}
	err := check.Add(check.Check{
		Name:   c.Name,
		Doc:    c.Doc,
		Fix:    c.Fix,
		Origin: origin,
		Find:   func(s check.Subject) scene.Part { return c.Find(Subject{Mesh: s.Mesh, World: s.World}) },
	})
	if err != nil {
		panic(err.Error())
	}
}
