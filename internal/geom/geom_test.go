package geom

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func flat(xy ...float64) (polygon []vec) {
	for i := 0; i < len(xy); i += 2 {
		polygon = append(polygon, vec{xy[i], xy[i+1], 0})
	}
	return polygon
}

// covers checks the triangles against the shoelace formula: their unsigned areas add up to it only if none overlap.
func covers(t *testing.T, polygon []vec, slivers bool) {
	t.Helper()
	triangles := Triangulate(nil, polygon)
	want := VectorArea(polygon).Len()
	got := 0.0
	used := map[int32]bool{}
	for _, tri := range triangles {
		area := VectorArea([]vec{polygon[tri[0]], polygon[tri[1]], polygon[tri[2]]}).Len()
		if !slivers && area < 1e-12*want {
			t.Fatalf("triangle %v has no area in %v", tri, polygon)
		}
		got += area
		used[tri[0]], used[tri[1]], used[tri[2]] = true, true, true
	}
	if len(triangles) != len(polygon)-2 || len(used) != len(polygon) || math.Abs(got-want) > 1e-9*want {
		t.Fatalf("%d triangles on %d corners cover %g, want %g, of %.200v", len(triangles), len(used), got, want, polygon)
	}
}

func TestTriangulateAwkwardOutlinesFromEveryCorner(t *testing.T) {
	for name, c := range map[string]struct {
		polygon []vec
		slivers bool
	}{
		"dart":              {polygon: flat(0, 0, 2, 1, 0, 2, 1, 1)},
		"straight quad":     {polygon: flat(0, 0, 1, 0, 2, 0, 1, 1)},
		"L":                 {polygon: flat(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)},
		"divided square":    {polygon: flat(0, 0, 1, 0, 2, 0, 3, 0, 3, 1, 3, 2, 3, 3, 2, 3, 1, 3, 0, 3, 0, 2, 0, 1)},
		"comb":              {polygon: flat(0, 0, 5, 0, 5, 3, 4, 3, 4, 1, 3, 1, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3)},
		"bridged to a hole": {polygon: flat(0, 0, 3, 0, 3, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1)},
		"two holes":         {polygon: flat(0, 0, 5, 0, 5, 3, 4, 2, 4, 1, 3, 1, 3, 2, 4, 2, 5, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1)},
		"doubled point":     {flat(0, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2), true},
		"spike":             {flat(0, 0, 2, 0, 2, 1, 4, 1, 2, 1, 2, 2, 0, 2), true},
	} {
		t.Run(name, func(t *testing.T) {
			for start := range c.polygon {
				for _, angle := range []float64{0, 37, 180, 211} {
					turn := About(vec{100, -50, 3}, Rotation(angle, Unit(vec{1, 2, 3})))
					var polygon []vec
					for i := range c.polygon {
						polygon = append(polygon, Point(&turn, c.polygon[(start+i)%len(c.polygon)]))
					}
					covers(t, polygon, c.slivers)
				}
			}
		})
	}
}

func TestTriangulateRandomStars(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 400 {
		n := 4 + random.IntN(60)
		if round == 0 {
			n = 5000
		}
		var polygon []vec
		for i := range n {
			sin, cos := SinCos(360 * float64(i) / float64(n))
			polygon = append(polygon, vec{cos, 0, sin}.Mul(0.1+random.Float64()))
		}
		covers(t, polygon, false)
	}
}

func TestTriangulateSurvivesNonsense(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		polygon := make([]vec, 3+random.IntN(12))
		for i := range polygon {
			polygon[i] = vec{float64(random.IntN(3)), float64(random.IntN(2)), float64(random.IntN(2))}
		}
		if got := len(Triangulate(nil, polygon)); got != len(polygon)-2 {
			t.Fatalf("%d triangles for %v", got, polygon)
		}
	}
}

func TestInverseOfATinyMirroredTransform(t *testing.T) {
	m := About(vec{5, 6, 7}, Rotation(20, vec{0, 1, 0}).Mul3(mgl64.Diag3(vec{1e-9, -2e-9, 3e-9})))
	inverse := Inverse(&m)
	if got := Direction(&inverse, Direction(&m, vec{1, 2, 3})); got.Sub(vec{1, 2, 3}).Len() > 1e-12 {
		t.Errorf("there and back gives %v", got)
	}
}

func TestDistanceToTriangle(t *testing.T) {
	for p, want := range map[vec]float64{{0.2, 0.2, 3}: 3, {-3, -4, 0}: 5, {1, 1, 0}: math.Sqrt(0.5)} {
		if got := DistanceToTriangle(p, vec{}, vec{1, 0, 0}, vec{0, 1, 0}); math.Abs(got-want) > 1e-12 {
			t.Errorf("distance from %v is %g, want %g", p, got, want)
		}
	}
}
