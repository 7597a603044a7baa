package shape

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type insetParams struct {
	Width float64 `default:"0.1" arg:"positive" unit:"length" help:"distance from the outline"`
	Each  bool    `help:"inset every face by itself"`
}

func init() {
	ops.Register(ops.Op[insetParams]{
		Name:    "inset",
		Doc:     "Make a smaller copy of the selected faces inside their outline.",
		Group:   "Shape",
		Icon:    "inset",
		Aliases: []string{"offset outline"},
		Fits:    ops.Fits{Faces: 8, Wall: 3},
		Verb:    "inset",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run:     inset,
	})
}

func inset(c *ops.Context, p insetParams) error {
	return c.Reshape(c.Faces(), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		part := m.Selected()
		if err := refuseOversizeWalls(e.Old, part.Faces, p.Each); err != nil {
			return err
		}
		fitted := extrude.Inset(e, part.Faces, p.Width, p.Each)
		if fitted < p.Width && !p.Each { // the edges within a flat face may be all that is in the way
			retry := kit.Edit(c, part.Object)
			faces, wider := insetMerged(retry, part.Faces, p.Width)
			if wider > fitted*1.001 {
				*e = *retry
				part.Faces = faces
				fitted = wider
			}
		}
		warnIfNarrowed(c, part.Object, fitted, p.Width)
		m.Leave(c.Selection().Mode(), part)
		return nil
	})
}

// insetMerged first dissolves the edges between faces that are flat and alike. fitted is zero if it cannot.
func insetMerged(e *edit.Editor, faces []mesh.Face, width float64) (merged []mesh.Face, fitted float64) {
	merged, err := rewire.Dissolve(e, faces, func(corner mesh.Corner) bool {
		f := e.Old.FaceOf(corner)
		g := e.FaceAcross(corner)
		return e.NormalAngle(f, g) < edit.CoplanarAngle && e.Old.FaceData(f) == e.Old.FaceData(g)
	})
	if err != nil {
		return nil, 0
	}
	e.Commit()
	return merged, extrude.Inset(e, merged, width, false)
}
