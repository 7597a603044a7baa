package topology

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/cut"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "connect",
		Doc:     "Join the selected vertices, or the middles of the selected edges, across their faces.",
		Group:   "Mesh",
		Icon:    "edge",
		Aliases: []string{"join vertices"},
		Fits:    ops.Fits{Vertices: 8, Edges: 2},
		Verb:    "connected",
		Needs:   ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     runConnect,
	})
}

func runConnect(c *ops.Context, _ struct{}) error {
	return c.Reshape(c.Elements(scene.ObjectMode), connect)
}

func connect(m *editor.Mesh) error {
	e := kit.Draft(m)
	part := m.Selected()
	verts := part.Verts
	for _, edge := range part.Edges {
		verts = append(verts, e.AddVertBetween(edge.A, edge.B, 0.5))
		e.SplitEdge(edge, 0.5, verts[len(verts)-1])
	}
	e.Commit()
	made := cut.Connect(e, verts)
	if made == nil && len(verts) == 2 && !e.HasEdge(mesh.EdgeOf(verts[0], verts[1])) {
		made = cutBetween(e, verts)
	}
	if made == nil {
		return errors.New("select two or more that lie across a face from each other")
	}
	m.Leave(scene.EdgeMode, scene.Part{Edges: made})
	return nil
}

// cutBetween takes the knife across the faces that lie between two vertices.
func cutBetween(e *edit.Editor, verts []mesh.Vert) []mesh.Edge {
	var outward mgl64.Vec3
	for _, f := range (scene.Part{Verts: verts}).FacesTouched(e.Old) {
		outward = outward.Add(e.FaceNormal(f))
	}
	stencil, err := cut.NewStencil(e, e.Points(verts), geom.Unit(outward), false)
	if err != nil || outward.Len() < 1e-6 {
		return nil
	}
	under := stencil.Under(e)
	seen := func(f mesh.Face) bool { return sorted.Has(under, f) && e.FaceNormal(f).Dot(geom.Unit(outward)) > 1e-6 }
	seeds := sorted.Where(scene.Part{Verts: verts[:1]}.FacesTouched(e.Old), seen)
	made, _ := stencil.Imprint(e, region.Flood(e.Old, seeds, func(_, f mesh.Face) bool { return seen(f) }))
	return made
}
