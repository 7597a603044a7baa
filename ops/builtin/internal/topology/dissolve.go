package topology

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "dissolve",
		Doc:     "Remove the selected edges or vertices, or those between the selected faces, and leave no hole.",
		Group:   "Mesh",
		Icon:    "eraser",
		Aliases: []string{"remove edges"},
		Fits:    ops.Fits{Edges: 5, Vertices: 6, Faces: 2},
		Verb:    "dissolved",
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     runDissolve,
	})
}

func runDissolve(c *ops.Context, _ struct{}) error {
	if c.Selection().Mode() == scene.ObjectMode {
		return c.Reshape(c.Faces(), func(m *editor.Mesh) error { return dissolve(m, scene.ObjectMode) })
	}
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error { return dissolve(m, scene.FaceMode) })
}

// dissolve leaves the merged faces selected in a mode.
func dissolve(edited *editor.Mesh, mode scene.Mode) error {
	e := kit.Draft(edited)
	part := edited.Selected()
	m := e.Old
	loose := []mesh.Vert(nil)
	if part.Faces == nil {
		loose = part.Vertices(m)
	}
	// A vertex in the middle of an edge goes alone, and leaves the edge.
	junctions := sorted.Where(part.Verts, func(v mesh.Vert) bool { return len(region.EdgesAt(m, v)) > 2 })
	merged, err := rewire.Dissolve(e, part.FacesTouched(m), func(c mesh.Corner) bool {
		edge := m.EdgeAt(c)
		_, chosen := slices.BinarySearchFunc(part.Edges, edge, mesh.Edge.Compare)
		return part.Faces != nil || chosen || sorted.Has(junctions, edge.A) || sorted.Has(junctions, edge.B)
	})
	if err != nil {
		return err
	}
	// The end of an edge stays if it is a corner of what is left.
	rewire.DissolveVerts(e, sorted.Where(loose, func(v mesh.Vert) bool { return part.Verts != nil || !isCorner(e, v) }))
	if e.Commit().Counts() == m.Counts() {
		return errors.New("select neighbouring faces, or edges or vertices between faces")
	}
	edited.Leave(mode, scene.Part{Faces: merged})
	return nil
}

// isCorner reports whether the outline turns by more than about 53 degrees at a vertex.
func isCorner(e *edit.Editor, v mesh.Vert) bool {
	for c := range e.CornersAt(v) {
		arriving := geom.Unit(e.Vector(e.VertOf(e.Prev(c)), v))
		leaving := geom.Unit(e.Vector(v, e.VertOf(e.Next(c))))
		return arriving.Dot(leaving) < 0.6
	}
	return false
}
