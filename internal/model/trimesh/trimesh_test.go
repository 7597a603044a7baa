package trimesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestHowTrianglesMeet(t *testing.T) {
	floor := []vec{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}
	for _, c := range []struct {
		name   string
		points []vec // numbered from 3
		other  Triangle
		want   Meeting
	}{
		{"above", []vec{{1, 1, 1}, {2, 1, 1}, {1, 2, 3}}, Triangle{3, 4, 5}, Apart},
		{"through", []vec{{1, 1, -1}, {2, 1, 1}, {1, 2, 1}}, Triangle{3, 4, 5}, Crossing},
		{"through the plane beside it", []vec{{5, 1, -1}, {6, 1, 1}, {5, 2, 1}}, Triangle{3, 4, 5}, Apart},
		{"standing on a corner", []vec{{1, 1, 0}, {2, 1, 1}, {1, 2, 1}}, Triangle{3, 4, 5}, Touching},
		{"standing on an edge", []vec{{1, 1, 0}, {2, 1, 0}, {1, 2, 1}}, Triangle{3, 4, 5}, Touching},
		{"edges that graze", []vec{{2, 0, -1}, {2, 0, 1}, {2, -3, 0}}, Triangle{3, 4, 5}, Touching},
		{"lying on it", []vec{{1, 1, 0}, {9, 1, 0}, {1, 9, 0}}, Triangle{3, 4, 5}, Touching},
		{"a neighbour", []vec{{2, -3, 1}}, Triangle{1, 0, 3}, Apart},
		{"a neighbour folded over it", []vec{{1, 1, 0}}, Triangle{1, 0, 3}, Touching},
		{"a neighbour folded nearly over it", []vec{{1, 1, 1e-30}}, Triangle{1, 0, 3}, Apart},
		{"opposite at a shared corner", []vec{{-4, 0, 0}, {0, -4, 0}}, Triangle{0, 3, 4}, Apart},
		{"through from a shared corner", []vec{{1, 1, -1}, {1, 1, 1}}, Triangle{0, 3, 4}, Crossing},
		{"an equal corner that is not shared", []vec{{0, 0, 0}, {-1, 0, 1}, {0, -1, 1}}, Triangle{3, 4, 5}, Touching},
		{"itself, turned over", nil, Triangle{0, 2, 1}, Touching},
	} {
		m := Mesh{Points: slices.Concat(floor, c.points), Triangles: []Triangle{{0, 1, 2}, c.other}}
		a, b := m.Place(0), m.Place(1)
		if Meet(&a, &b) != c.want || Meet(&b, &a) != c.want {
			t.Errorf("%s: got %d and %d, want %d", c.name, Meet(&a, &b), Meet(&b, &a), c.want)
		}
	}
}

// separation is the widest gap between two triangles along the axes of the separating axis theorem. On a small grid it
// is exact in sign, and zero if they only touch.
func separation(a, b [3]*vec) float64 {
	edges := func(c [3]*vec) []vec { return []vec{c[1].Sub(*c[0]), c[2].Sub(*c[1]), c[0].Sub(*c[2])} }
	ways := slices.Concat(edges(a), edges(b))
	ways = append(ways, ways[0].Cross(ways[1]), ways[3].Cross(ways[4]))
	widest := math.Inf(-1)
	for _, u := range ways {
		for _, v := range ways {
			if axis := u.Cross(v); axis != (vec{}) {
				least := min(b[0].Dot(axis), b[1].Dot(axis), b[2].Dot(axis))
				widest = max(widest, least-max(a[0].Dot(axis), a[1].Dot(axis), a[2].Dot(axis)))
			}
		}
	}
	return widest
}

func TestMeetAgreesWithSeparatingAxes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	seen := map[Meeting]int{}
	for range 20_000 {
		m := Mesh{Triangles: []Triangle{{0, 1, 2}, {3, 4, 5}}}
		for range 6 {
			m.AddPoint(vec{float64(random.IntN(4)), float64(random.IntN(4)), float64(random.IntN(3))})
		}
		a, b := m.Place(0), m.Place(1)
		if a.Turn == 0 || b.Turn == 0 {
			continue
		}
		want := Touching
		if gap := separation(a.Corners, b.Corners); gap > 0 {
			want = Apart
		} else if gap < 0 {
			want = Crossing
		}
		seen[want]++
		if got := Meet(&a, &b); got != want {
			t.Fatalf("%v: got %d, want %d", m.Points, got, want)
		}
	}
	if min(seen[Apart], seen[Touching], seen[Crossing]) < 1000 {
		t.Errorf("the cases were %v", seen)
	}
}

func isManifold(t *Mesh) bool {
	for _, corners := range t.AroundEdges {
		if !t.AreTwins(corners) {
			return false
		}
	}
	return true
}

func TestTwoFacesNeverGetTheSameDiagonal(t *testing.T) {
	// A pillow of two quads, which the usual triangles cut alike.
	m := meshtest.Build(mesh.Data{
		Positions: []vec{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		FaceSizes: []int32{4, 4},
		Corners:   []mesh.Vert{0, 1, 2, 3, 0, 3, 2, 1},
	})
	if triangles, usual := Of(m); usual || !isManifold(triangles) {
		t.Errorf("got %v", triangles.Triangles)
	}
}

func TestSolidsThatShareAnEdgeAreParted(t *testing.T) {
	both, _ := Of(meshtest.Cube())
	first := both.Clone()
	for _, p := range first.Points {
		both.AddPoint(p.Add(vec{1, 1, 0}))
	}
	for _, c := range first.Triangles {
		both.Add(Triangle{c[0] + 8, c[1] + 8, c[2] + 8}, 0)
	}
	both.Weld()
	if isManifold(both) || !both.SplitNonManifold() || !isManifold(both) {
		t.Fatal("they are not welded, and then parted")
	}
	for _, c := range both.Triangles[:12] {
		for _, other := range both.Triangles[12:] {
			if slices.Contains(other[:], c[0]) {
				t.Fatalf("the cubes still share point %d", c[0])
			}
		}
	}
}
