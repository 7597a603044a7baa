package shape

import (
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type insetParams struct {
	Width float64 `default:"0.1" arg:"positive" unit:"length" help:"distance from the outline"`
	Each  bool    `help:"inset every face by itself"`
}

func init() {
	ops.Register(ops.Op[insetParams]{
		Name:  "inset",
		Doc:   "Make a smaller copy of the selected faces inside their outline.",
		Group: "Shape",
		Verb:  "inset",
		Needs: ops.Faces,
		Keeps: ops.Closed,
		Run:   inset,
	})
}

func inset(c *ops.Context, p insetParams) error {
	return kit.Reshape(c, c.Faces(), c.Selection().Mode(), func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		plain := edit.Begin(e.Old, c.World(part.Object))
		fitted := extrude.Inset(e, part.Faces, p.Width, p.Each)
		if fitted < p.Width && !p.Each { // the edges within a flat face may be all that is in the way
			faces, err := rewire.Dissolve(plain, part.Faces, func(corner mesh.Corner) bool {
				f := plain.Old.FaceOf(corner)
				g := plain.Across(corner)
				return plain.Bend(f, g) < edit.Flat && plain.Old.FaceData(f) == plain.Old.FaceData(g)
			})
			plain.Commit()
			if err == nil {
				if wider := extrude.Inset(plain, faces, p.Width, false); wider > fitted*1.001 {
					*e, fitted, part.Faces = *plain, wider, faces
				}
			}
		}
		warnIfNarrowed(c, part.Object, fitted, p.Width)
		return part, nil
	})
}
