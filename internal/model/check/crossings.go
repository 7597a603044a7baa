package check

import (
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(8, Check{
		Name: "self_intersections",
		Doc:  "Faces that pass through others of their object.",
		Fix:  "union",
		Find: func(s Subject) scene.Part { return scene.Part{Faces: boolean.Crossings(s.Mesh, s.Progress)} },
	})
}
