package topology

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type knifeParams struct {
	Points    []mgl64.Vec3 `arg:"required" from:"click" help:"the path; it must cross a face from edge to edge, or close"`
	Direction mgl64.Vec3   `default:"(0,-1,0)" unit:"direction" from:"sight" help:"the way that the blade points"`
	Through   bool         `help:"also cut the faces that look away"`
	Seen      bool         `menu:"True" help:"spare the faces that others hide, unless it cuts through"`
}

func init() {
	ops.Register(ops.Op[knifeParams]{
		Name:    "knife",
		Doc:     "Cut the selected faces or objects along a path.",
		Group:   "Mesh",
		Icon:    "scissors",
		Aliases: []string{"cut", "split"},
		Fits:    ops.Fits{Faces: 5},
		Verb:    "cut",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Run:     knife,
	})
}

func knife(c *ops.Context, p knifeParams) error {
	cuts := 0
	before, err := c.Commit()
	if err != nil {
		return err
	}
	err = c.Reshape(c.Selection().Parts(), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		toViewer := e.Direction(geom.Unit(p.Direction).Mul(-1))
		stencil, err := cut.NewStencil(e, kit.InSpace(e, p.Points), toViewer, false)
		if err != nil {
			return err
		}
		faces := m.SelectedFaces()
		if c.Selection().Mode() != scene.FaceMode || c.Selection().Empty() {
			faces = stencil.Under(e)
		}
		faces = sorted.Where(faces, func(f mesh.Face) bool {
			facing := e.FaceNormal(f).Dot(toViewer)
			return facing > 1e-6 || p.Through && facing < -1e-6
		})
		if p.Seen && !p.Through {
			trial := kit.Edit(c, m.Object())
			edges, _ := stencil.Imprint(trial, faces)
			seen := facesSeenAlong(before, m.Object(), trial, edges, geom.Unit(p.Direction))
			faces = sorted.Where(faces, func(f mesh.Face) bool { return seen[f] })
		}
		edges, _ := stencil.Imprint(e, faces)
		cuts += len(edges)
		m.SelectEdges(edges)
		return nil
	})
	if err == nil && cuts == 0 {
		return errors.New("the path crosses no face from edge to edge, and does not close")
	}
	return err
}

// facesSeenAlong finds those of an object on which any of some trial cuts would show.
func facesSeenAlong(
	s *scene.Scene, h scene.Handle, trial *edit.Editor, cuts []mesh.Edge, sight mgl64.Vec3,
) map[mesh.Face]bool {
	const samples = 8 // of each cut
	back := sight.Mul(-2 * s.Bounds(h).Size().Len())
	isOther := func(other scene.Handle, _ mesh.Face) bool { return other != h }
	seen := map[mesh.Face]bool{}
	for _, edge := range cuts {
		for i := range samples {
			at := trial.ToWorld(trial.At(edge.A).Add(trial.Vector(edge.A, edge.B).Mul((float64(i) + 0.5) / samples)))
			if hit, found := pick.Cast(s, pick.Ray{Origin: at.Add(back), Direction: sight, Skip: isOther}); found {
				seen[hit.Face] = true
			}
		}
	}
	return seen
}
