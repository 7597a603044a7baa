package solid

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type measureParams struct {
	Name *string `help:"the object; the whole scene if not given"`
}

type measurement struct {
	Objects, Vertices, Edges, Faces, Triangles int
	Volume, Area                               float64
	Closed                                     bool
	Shells                                     int
	Genus                                      *int
	BoundaryEdges, NonmanifoldEdges            int
	Min, Max                                   *mgl64.Vec3
}

func init() {
	ops.RegisterQuery(ops.Query[measureParams, measurement]{
		Name: "measure",
		Doc: "Give the counts, volume, area and bounds of an object or the scene, " +
			"in world space and in the pose on show.",
		Run: measure,
	})
}

func measure(c *ops.QueryContext, p measureParams) (measurement, error) {
	posed, err := c.Posed()
	if err != nil {
		return measurement{}, err
	}
	objects := c.Handles()
	if p.Name != nil {
		h, err := c.Named(*p.Name)
		if err != nil {
			return measurement{}, err
		}
		objects = []scene.Handle{h}
	}
	t := posed.Totals(objects...)
	m := measurement{
		Objects: t.Objects, Vertices: t.Verts, Edges: t.Edges, Faces: t.Faces, Triangles: t.Triangles, Volume: t.Volume,
		Closed: t.Closed(), BoundaryEdges: t.BoundaryEdges, NonmanifoldEdges: t.NonManifoldEdges,
	}
	genus := 0
	for _, h := range objects {
		shells, handles := c.Object(h).Mesh.Shells()
		m.Shells = m.Shells + shells
		genus = genus + handles
		m.Area = m.Area + posed.Object(h).Mesh.Area(posed.World(h))
	}
	if m.Closed {
		m.Genus = &genus
	}
	if box := posed.Bounds(objects...); !box.Empty() {
		m.Min, m.Max = &box.Min, &box.Max
	}
	return m, nil
}
