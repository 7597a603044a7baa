package topology

import (
	"errors"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type loopCutParams struct {
	Cuts  int     `default:"1" min:"1" max:"1000" help:"how many cuts, evenly spaced"`
	Slide float64 `min:"-0.999" max:"0.999" help:"moves the cuts toward one side or the other"`
}

func init() {
	ops.Register(ops.Op[loopCutParams]{
		Name:    "loop_cut",
		Doc:     "Cut across the ring of quads that each selected edge is in.",
		Group:   "Mesh",
		Icon:    "loop-cut",
		Aliases: []string{"edge loop", "insert loop", "split"},
		Fits:    ops.Fits{Edges: 6},
		Verb:    "cut",
		Needs:   ops.Edges,
		Keeps:   ops.Closed,
		Run:     loopCut,
	})
}

func loopCut(c *ops.Context, p loopCutParams) error {
	return c.Reshape(c.Elements(scene.EdgeMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		edges := m.SelectedEdges()
		if err := kit.RefuseOversize(cut.LoopFaces(e, edges, p.Cuts), kit.EditedFace.On(e.Old)); err != nil {
			return err
		}
		made := cut.Loop(e, edges, p.Cuts, p.Slide)
		if made == nil {
			return errors.New("select an edge of a quad; the cut runs across it")
		}
		m.Leave(scene.EdgeMode, scene.Part{Edges: made})
		return nil
	})
}
