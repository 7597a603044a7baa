package hull_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
)

type vec = mgl64.Vec3

// lattice is the points with whole coordinates from 0 to n, moved by an offset.
func lattice(n int, offset vec) (points []vec) {
	for x := range n + 1 {
		for y := range n + 1 {
			for z := range n + 1 {
				points = append(points, offset.Add(vec{float64(x), float64(y), float64(z)}))
			}
		}
	}
	return points
}

func TestKnownHulls(t *testing.T) {
	tetrahedron := []vec{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	cases := []struct {
		name         string
		points       []vec
		volume, area float64
		verts, faces int
	}{
		{name: "tetrahedron", points: tetrahedron, volume: 1.0 / 6, area: 1.5 + math.Sqrt(3)/2, verts: 4, faces: 4},
		{name: "cube", points: lattice(1, vec{}), volume: 1, area: 6, verts: 8, faces: 6},
		{name: "repeated points", points: slices.Repeat(lattice(1, vec{}), 3), volume: 1, area: 6, verts: 8, faces: 6},
		{name: "points on faces and edges", points: lattice(3, vec{}), volume: 27, area: 54, verts: 8, faces: 6},
		{name: "far from the origin", points: lattice(2, vec{1e6, 0, -1e6}), volume: 8, area: 24, verts: 8, faces: 6},
		{
			name: "hexagonal prism", points: shape.Prism(6, 1, 2).Positions,
			volume: 3 * math.Sqrt(3), area: 12 + 3*math.Sqrt(3), verts: 12, faces: 8,
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m, err := hull.Of(slices.Clone(c.points))
			if err != nil {
				t.Fatal(err)
			}
			meshtest.Solid(t, m, c.volume, c.area)
			if got := m.Counts(); got.Verts != c.verts || got.Faces != c.faces {
				t.Errorf("%d vertices and %d faces, want %d and %d", got.Verts, got.Faces, c.verts, c.faces)
			}
			for v := range m.Verts() {
				if m.Position(v) != c.points[v] {
					t.Errorf("vertex %d is at %v, and its point at %v", v, m.Position(v), c.points[v])
				}
			}
		})
	}
}

func TestNoPointIsInFrontOfAFace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	points := make([]vec, 300)
	for i := range points {
		points[i] = vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
	}
	m, err := hull.Of(points)
	if err != nil {
		t.Fatal(err)
	}
	if shells, genus := m.Shells(); !m.Counts().Closed() || shells != 1 || genus != 0 {
		t.Fatalf("%d shells of genus %d, with %+v", shells, genus, m.Counts())
	}
	for f := range m.Faces() {
		corner := m.Position(m.VertOf(m.FirstCorner(f)))
		for _, p := range points {
			if height := p.Sub(corner).Dot(m.Normal(f)); height > 1e-9 {
				t.Fatalf("%v is %g in front of face %d", p, height, f)
			}
		}
	}
}

func TestPointsThatWrapNoVolumeAreRefused(t *testing.T) {
	cases := []struct {
		name   string
		points []vec
	}{
		{name: "none"},
		{name: "three", points: []vec{{}, {1, 0, 0}, {0, 1, 0}}},
		{name: "in a slanting plane", points: []vec{{}, {1, 0, 1}, {0, 1, 1}, {1, 1, 2}, {3, 1, 4}}},
		{name: "on a line", points: []vec{{}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}}},
		{name: "all the same", points: slices.Repeat([]vec{{1, 2, 3}}, 5)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if _, err := hull.Of(c.points); err == nil || !strings.Contains(err.Error(), "no volume") {
				t.Errorf("the error is %v", err)
			}
		})
	}
}
