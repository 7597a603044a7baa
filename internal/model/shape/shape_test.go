package shape_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestSolids(t *testing.T) {
	icosahedronEdge := 1 / math.Sin(2*math.Pi/5)
	for _, c := range []struct {
		name                string
		data                mesh.Data
		verts, faces, genus int
		volume, area        float64
	}{
		{name: "box", data: shape.Box(mgl64.Vec3{1, 2, 3}), verts: 8, faces: 6, volume: 6, area: 22},
		{
			name: "hexagonal prism", data: shape.Prism(6, 1, 2), verts: 12, faces: 8,
			volume: 3 * math.Sqrt(3), area: 3*math.Sqrt(3) + 12,
		},
		{name: "square pyramid", data: shape.Cone(4, 3*math.Sqrt2, 0, 4), verts: 5, faces: 5, volume: 48, area: 96},
		{
			name: "square frustum", data: shape.Cone(4, 4*math.Sqrt2, math.Sqrt2, 4), verts: 8, faces: 6,
			volume: 4.0 / 3 * (64 + 16 + 4), area: 64 + 4 + 4*25,
		},
		{name: "octahedron", data: shape.Octahedron(1), verts: 6, faces: 8, volume: 4.0 / 3, area: 4 * math.Sqrt(3)},
		{
			name: "coarsest globe", data: shape.UVSphere(1, 4, 2), verts: 6, faces: 8,
			volume: 4.0 / 3, area: 4 * math.Sqrt(3),
		},
		{
			name: "icosahedron", data: shape.Icosahedron(1), verts: 12, faces: 20,
			volume: 5 * (3 + math.Sqrt(5)) / 12 * math.Pow(icosahedronEdge, 3),
			area:   5 * math.Sqrt(3) * icosahedronEdge * icosahedronEdge,
		},
		{
			// Four mitred bars of length 3√2. The section of each is a rhombus with diagonals of 2 and √2.
			name: "square torus", data: shape.Torus(3, 1, 4, 4), verts: 16, faces: 16, genus: 1,
			volume: 24, area: 48 * math.Sqrt(3),
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := meshtest.Build(c.data)
			meshtest.Solid(t, m, c.volume, c.area)
			meshtest.Near(t, "distance of the box from the origin along y", m.Box().Centre().Y(), 0)
			_, genus := m.Shells()
			if counts := m.Counts(); counts.Verts != c.verts || counts.Faces != c.faces || genus != c.genus {
				t.Errorf("got %+v of genus %d", counts, genus)
			}
		})
	}
}

func TestAGlobesVerticesAreOnItsSphere(t *testing.T) {
	points := shape.UVSphere(2, 7, 5).Positions
	if len(points) != 7*4+2 {
		t.Errorf("%d vertices", len(points))
	}
	for _, p := range points {
		meshtest.Near(t, "radius", p.Len(), 2)
	}
}

func TestAGridFacesUp(t *testing.T) {
	m := meshtest.Build(shape.Grid(4, 6, 2, 3))
	meshtest.Within(t, "box", m.Box(), mgl64.Vec3{-2, 0, -3}, mgl64.Vec3{2, 0, 3}, 0)
	if counts := m.Counts(); counts.Faces != 6 || counts.BoundaryEdges != 10 {
		t.Errorf("got %+v", counts)
	}
	for f := range m.Faces() {
		meshtest.Near(t, "upward area", m.VectorArea(f).Y(), 4)
	}
}
