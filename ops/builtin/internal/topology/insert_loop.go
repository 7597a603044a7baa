package topology

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type insertLoopParams struct {
	At    mgl64.Vec3 `arg:"pointed" unit:"length" from:"click" help:"a point near an edge that the loop is to cross"`
	Cuts  int        `default:"1" min:"1" max:"1000" help:"how many cuts, evenly spaced"`
	Slide float64    `min:"-0.999" max:"0.999" help:"moves the cuts toward one side or the other"`
}

func init() {
	ops.Register(ops.Op[insertLoopParams]{
		Name:    "insert_loop",
		Doc:     "Point at an edge to see the loop that would cross it, and click to cut that.",
		Group:   "Mesh",
		Icon:    "loop-cut",
		Aliases: []string{"loop cut"},
		Verb:    "cut",
		Keeps:   ops.Closed,
		Run:     insertLoop,
		Tool: func(c *ops.QueryContext, p insertLoopParams) interact.Tool {
			return &loopTool{scene: c.Scene, cuts: p.Cuts}
		},
	})
}

// nearestSide is that of a face.
func nearestSide(m *editor.Mesh, f mesh.Face, to mgl64.Vec3) (nearest mesh.Edge) {
	least := math.Inf(1)
	verts := m.Corners(f)
	for i, v := range verts {
		next := verts[(i+1)%len(verts)]
		if distance := geom.ClosestOnSegment(to, m.Position(v), m.Position(next)).Sub(to).Len(); distance < least {
			nearest = mesh.EdgeOf(v, next)
			least = distance
		}
	}
	return nearest
}

func insertLoop(c *ops.Context, p insertLoopParams) error {
	s, err := c.Commit()
	if err != nil {
		return err
	}
	hit, found := pick.Nearest(s, p.At)
	if !found {
		return errors.New("there is nothing to cut")
	}
	edge := nearestSide(editor.Open(c, scene.Part{Object: hit.Object}), hit.Face, p.At)
	c.Select(scene.Select(scene.EdgeMode, scene.Part{Object: hit.Object, Edges: []mesh.Edge{edge}}))
	return loopCut(c, loopCutParams{p.Cuts, p.Slide})
}

// loopTool draws the loop that a click would cut.
type loopTool struct {
	scene *scene.Scene
	cuts  int
}

func (t *loopTool) Handle(v interact.View, event interact.Event) error {
	v.Hint("Click: cut the loop\t1 to 9: how many")
	if n, err := strconv.Atoi(event.Text); err == nil && n > 0 {
		t.cuts = n
	}
	spot, found := v.Hover()
	if !found || !t.scene.Has(spot.Object) {
		return nil
	}
	m := editor.Open(t.scene, scene.Part{Object: spot.Object})
	made := cut.Loop(kit.Draft(m), []mesh.Edge{nearestSide(m, spot.Face, spot.Point)}, t.cuts, 0)
	for _, edge := range made {
		v.Line(interact.Accent, m.Position(edge.A), m.Position(edge.B))
	}
	if made == nil {
		v.Caption("No ring of quads here")
	} else if event.Kind == interact.Press {
		v.Finish(interact.Arg("at", spot.Point), interact.Arg("cuts", t.cuts))
	}
	return nil
}
