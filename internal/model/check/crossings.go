package check

import (
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(8, Check{
		Name:   "self_intersections",
		Doc:    "Faces that pass through others of their object.",
		Fix:    "union",
		search: crossings,
	})
}

func crossings(s Subject, r *revision) outcome {
	var found crossing.Findings
	// These fail only once the user has cancelled.
	if r != nil && r.isClear {
		found, _ = crossing.SurveyEdited(s.Mesh, r.changed, s.Progress)
	} else {
		found, _ = crossing.Survey(s.Mesh, s.Progress)
	}
	return outcome{Part: scene.Part{Faces: found.Faces}, isClear: found.IsClear}
}
