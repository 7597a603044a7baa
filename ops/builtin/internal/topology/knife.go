package topology

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type knifeParams struct {
	Points    []mgl64.Vec3 `arg:"required" from:"click" help:"the path; it must cross a face from edge to edge, or close"`
	Direction mgl64.Vec3   `default:"(0,-1,0)" unit:"direction" from:"sight" help:"the way that the blade points"`
	Through   bool         `help:"also cut the faces that look away"`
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
	err := c.Reshape(c.Selection().Parts(), func(m *editor.Mesh) error {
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
		edges, _ := stencil.Imprint(e, sorted.Where(faces, func(f mesh.Face) bool {
			facing := e.FaceNormal(f).Dot(toViewer)
			return facing > 1e-6 || p.Through && facing < -1e-6
		}))
		cuts += len(edges)
		m.SelectEdges(edges)
		return nil
	})
	if err == nil && cuts == 0 {
		return errors.New("the path crosses no face from edge to edge, and does not close")
	}
	return err
}
