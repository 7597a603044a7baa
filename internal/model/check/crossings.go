package check

import (
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(8, Check{
		Name: "self_intersections",
		Doc:  "Faces that pass through others of their object.",
		Fix:  "union",
		Find: crossings,
	})
}

func crossings(s Subject) scene.Part {
	faces, _ := crossing.Faces(s.Mesh, s.Progress) // it fails only once the user has cancelled
	return scene.Part{Faces: faces}
}
