package topology

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type mergeParams struct {
	At *mgl64.Vec3 `unit:"length" help:"where it goes; their middle if not given"`
}

func init() {
	ops.Register(ops.Op[mergeParams]{
		Name:    "merge",
		Doc:     "Make one vertex of all the selected ones.",
		Group:   "Mesh",
		Icon:    "merge",
		Aliases: []string{"weld"},
		Fits:    ops.Fits{Vertices: 9},
		Verb:    "merged",
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     merge,
	})
}

func merge(c *ops.Context, p mergeParams) error {
	return c.Reshape(c.Elements(scene.ObjectMode), func(m *editor.Mesh) error {
		return fuse(m, [][]mesh.Vert{m.Selected().Vertices(kit.Draft(m).Old)}, p.At)
	})
}

// fuse makes one vertex of each group, at a point of the world or else in its middle.
func fuse(m *editor.Mesh, groups [][]mesh.Vert, at *mgl64.Vec3) error {
	e := kit.Draft(m)
	var fused scene.Part
	into := map[mesh.Vert]mesh.Vert{}
	for _, group := range groups {
		to := geom.Mean(e.Points(group))
		weights := e.Weights(group[0])
		if at != nil {
			to = e.FromWorld(*at)
		}
		for i, v := range group[1:] {
			into[v] = group[0]
			weights = mix.Weights(weights, e.Weights(v), 1/float32(i+2))
		}
		e.Move(group[0], to.Sub(e.At(group[0])))
		e.SetWeights(group[0], weights)
		fused.Verts = append(fused.Verts, group[0])
	}
	if len(into) == 0 {
		return errors.New("select two or more vertices")
	}
	rewire.MergeVerts(e, into)
	m.Leave(scene.VertexMode, fused)
	return nil
}
