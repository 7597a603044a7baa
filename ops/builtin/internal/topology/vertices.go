package topology

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type (
	splitEdgesParams struct {
		Cuts int `default:"1" min:"1" max:"1000" help:"how many vertices each gains, evenly spaced"`
	}
	slideVerticesParams struct {
		By mgl64.Vec3 `arg:"required" unit:"length" means:"offset" help:"the way to go; each takes the edge that is nearest to it"`
	}
)

func init() {
	ops.Register(ops.Op[splitEdgesParams]{
		Name:    "split_edges",
		Doc:     "Put new vertices into the selected edges.",
		Group:   "Mesh",
		Icon:    "split",
		Aliases: []string{"add vertex", "subdivide edge"},
		Verb:    "split edges of",
		Needs:   ops.Edges,
		Keeps:   ops.Closed,
		Run:     splitEdges,
	})
	ops.Register(ops.Op[slideVerticesParams]{
		Name:    "slide_vertices",
		Doc:     "Move each selected vertex along one of its edges, short of the other end.",
		Group:   "Mesh",
		Icon:    "move",
		Aliases: []string{"vertex slide"},
		Verb:    "slid",
		Needs:   ops.Vertices,
		Keeps:   ops.Closed,
		Run:     slideVertices,
	})
}

func splitEdges(c *ops.Context, p splitEdgesParams) error {
	return c.Reshape(c.Elements(scene.EdgeMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		edges := m.SelectedEdges()
		if err := kit.RefuseOversize(float64(len(edges)*p.Cuts), kit.EditedFace.On(e.Old)); err != nil {
			return err
		}
		var made []mesh.Vert
		for _, edge := range edges {
			for i := range p.Cuts {
				share := float64(i+1) / float64(p.Cuts+1)
				v := e.AddVertBetween(edge.A, edge.B, share)
				e.SplitEdge(edge, share, v)
				made = append(made, v)
			}
		}
		m.Leave(scene.VertexMode, scene.Part{Verts: made})
		return nil
	})
}

func slideVertices(c *ops.Context, p slideVerticesParams) error {
	const farthest = 0.999 // of an edge
	return c.Reshape(c.Elements(scene.VertexMode), func(m *editor.Mesh) error {
		verts := m.SelectedVertices()
		places := make([]mgl64.Vec3, len(verts))
		for i, v := range verts {
			var edges []mgl64.Vec3
			for _, other := range m.Neighbours(v) {
				edges = append(edges, m.Position(other).Sub(m.Position(v)))
			}
			edge := slices.MaxFunc(edges, func(a, b mgl64.Vec3) int {
				return cmp.Compare(geom.Unit(a).Dot(p.By), geom.Unit(b).Dot(p.By))
			})
			share := edge.Dot(p.By) / cmp.Or(edge.LenSqr(), 1)
			places[i] = m.Position(v).Add(edge.Mul(mgl64.Clamp(share, 0, farthest)))
		}
		for i, v := range verts {
			m.SetPosition(v, places[i])
		}
		m.Leave(scene.VertexMode, m.Selected())
		return nil
	})
}
