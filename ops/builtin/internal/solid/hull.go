package solid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "hull",
		Doc:     "Wrap the selection in the least convex solid.",
		Group:   "Solid",
		Verb:    "wrapped",
		Needs:   ops.Anything,
		Returns: ops.SelectedName,
		Run:     wrap,
	})
}

func wrap(c *ops.Context, _ struct{}) error {
	type source struct {
		*mesh.Mesh
		vert mesh.Vert
	}
	parts := kit.Elements(c, scene.VertexMode)
	if c.Selection().Mode() == scene.ObjectMode {
		kit.ShareRig(c, kit.ObjectsOf(parts))
	}
	var points []mgl64.Vec3
	var sources []source
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		place := geom.Relative(c.World(parts[0].Object), c.World(part.Object))
		for _, v := range part.Vertices(m) {
			points, sources = append(points, geom.Point(&place, m.Position(v))), append(sources, source{m, v})
		}
	}
	m, err := hull.Of(points)
	if err != nil {
		return err
	}
	d := m.Edit()
	for f := range m.Faces() {
		for corner := range m.Corners(f) {
			from := sources[m.VertOf(corner)]
			like := slices.Min(slices.Collect(from.CornersAt(from.vert)))
			d.SetCornerData(corner, mesh.CornerData{UV: from.CornerData(like).UV, Colour: from.CornerData(like).Colour})
			d.SetWeights(m.VertOf(corner), from.Weights(from.vert))
			d.SetFaceData(f, mesh.FaceData{Material: from.FaceData(from.FaceOf(like)).Material})
		}
	}
	m, err = mesh.Build(d.Commit().Data())
	if err != nil {
		return err
	}
	h := parts[0].Object
	if c.Selection().Mode() == scene.ObjectMode {
		c.SetMesh(h, m)
		for _, part := range parts[1:] {
			c.Delete(part.Object)
		}
	} else {
		h = kit.AddPiece(c, c.Object(h), m)
	}
	c.Select(scene.SelectObjects(h))
	return nil
}
