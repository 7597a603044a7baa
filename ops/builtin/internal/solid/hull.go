package solid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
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
		Icon:    "gem",
		Aliases: []string{"convex hull", "wrap"},
		Fits:    ops.Fits{Objects: 4},
		Verb:    "wrapped",
		Needs:   ops.Anything,
		Returns: ops.SelectedName,
		Run:     wrap,
	})
}

func wrap(c *ops.Context, _ struct{}) error {
	parts := c.Selection().Parts()
	if c.Selection().Mode() == scene.ObjectMode {
		kit.ShareRig(c, kit.ObjectsOf(parts))
	}
	points := gatherCloud(c, parts)
	d, err := hull.Faces(points.positions, c.Progress)
	if err != nil {
		return err
	}
	m, err := points.build(d)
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

// cloud is the selected vertices of several meshes, in the space of the first.
type cloud struct {
	positions []mgl64.Vec3
	verts     []mesh.Vert // per point, its vertex in its own mesh
	meshes    []*mesh.Mesh
	ends      []int // per mesh, the index after that of its last point
}

func gatherCloud(c *ops.Context, parts []scene.Part) *cloud {
	whole := c.Selection().Mode() == scene.ObjectMode
	points := new(cloud)
	if whole {
		points.verts = make([]mesh.Vert, 0, c.Totals(kit.ObjectsOf(parts)...).Verts)
	}
	for _, part := range parts {
		m := c.Object(part.Object).Mesh
		if whole {
			points.verts = slices.AppendSeq(points.verts, m.Verts())
		} else {
			points.verts = append(points.verts, part.Vertices(m)...)
		}
		points.meshes = append(points.meshes, m)
		points.ends = append(points.ends, len(points.verts))
	}
	points.positions = make([]mgl64.Vec3, 0, len(points.verts))
	for i, part := range parts {
		place := geom.Relative(c.World(parts[0].Object), c.World(part.Object))
		for _, v := range points.verts[len(points.positions):points.ends[i]] {
			points.positions = append(points.positions, geom.Point(&place, points.meshes[i].Position(v)))
		}
	}
	return points
}

// build makes a mesh of faces on the cloud, with only the points that they use.
func (points *cloud) build(d mesh.Data) (*mesh.Mesh, error) {
	used := sorted.Set(slices.Clone(d.Corners))
	renumbered := make([]mesh.Vert, len(points.positions))
	d.Positions = make([]mgl64.Vec3, len(used))
	for i, point := range used {
		renumbered[point] = mesh.Vert(i)
		d.Positions[i] = points.positions[point]
	}
	for i, point := range d.Corners {
		d.Corners[i] = renumbered[point]
	}
	m, err := mesh.Build(d)
	if err != nil || !slices.ContainsFunc(points.meshes, hasAttributes) {
		return m, err
	}
	return points.withAttributes(m, used), nil
}

func hasAttributes(m *mesh.Mesh) bool {
	return m.HasUVs() || m.HasColours() || m.HasWeights() || m.HasFaceData()
}

// withAttributes gives each vertex of m what its point had at its first corner, and each face the material of its last
// vertex. used has the point of each vertex.
func (points *cloud) withAttributes(m *mesh.Mesh, used []mesh.Vert) *mesh.Mesh {
	d := m.Edit()
	materials := make([]mesh.FaceData, len(used))
	for v, point := range used {
		owner, _ := slices.BinarySearch(points.ends, int(point)+1)
		from := points.meshes[owner]
		first := mesh.Corner(from.CornerLimit())
		for corner := range from.CornersAt(points.verts[point]) {
			first = min(first, corner)
		}
		data := from.CornerData(first)
		for corner := range m.CornersAt(mesh.Vert(v)) {
			d.SetCornerData(corner, mesh.CornerData{UV: data.UV, Colour: data.Colour})
		}
		d.SetWeights(mesh.Vert(v), from.Weights(points.verts[point]))
		materials[v].Material = from.FaceData(from.FaceOf(first)).Material
	}
	for f := range m.Faces() {
		d.SetFaceData(f, materials[m.VertOf(m.Prev(m.FirstCorner(f)))])
	}
	return d.Commit()
}
