package geom

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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
		t.Fatalf("%d triangles on %d corners cover %g, want %g, of %.200v",
			len(triangles), len(used), got, want, polygon)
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
		"doubled point":     {polygon: flat(0, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2), slivers: true},
		"spike":             {polygon: flat(0, 0, 2, 0, 2, 1, 4, 1, 2, 1, 2, 2, 0, 2), slivers: true},
		"two holes": {polygon: flat(
			0, 0, 5, 0, 5, 3,
			4, 2, 4, 1, 3, 1, 3, 2, 4, 2,
			5, 3, 0, 3, 0, 0,
			1, 1, 1, 2, 2, 2, 2, 1, 1, 1,
		)},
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

func TestVectorFormulas(t *testing.T) {
	quarterTurn := About(vec{1, 0, 0}, Rotation(90, vec{0, 0, 1}))
	mirror := mgl64.Scale3D(-2, 3, 4)
	far := Relative(Translation(vec{1e15, 0, 0}).Mul4(mirror), Translation(vec{1e15 + 1, 0, 0}))
	cases := []struct {
		name      string
		got, want vec
	}{
		{name: "unit", got: Unit(vec{3, 0, 4}), want: vec{0.6, 0, 0.8}},
		{name: "unit of zero", got: Unit(vec{})},
		{name: "mean", got: Mean([]vec{{1, 0, 0}, {2, 3, 0}, {6, 0, 0}}), want: vec{3, 1, 0}},
		{name: "area of an L", got: VectorArea(flat(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)), want: vec{0, 0, 3}},
		{name: "closest within", got: ClosestOnSegment(vec{1, 5, 0}, vec{}, vec{4, 0, 0}), want: vec{1, 0, 0}},
		{name: "closest at an end", got: ClosestOnSegment(vec{9, 5, 0}, vec{}, vec{4, 0, 0}), want: vec{4, 0, 0}},
		{name: "square mitre", got: Mitre(vec{1, 0, 0}, vec{0, 1, 0}), want: vec{1, 1, 0}},
		{name: "point turned about another", got: Point(&quarterTurn, vec{2, 0, 0}), want: vec{1, 1, 0}},
		{name: "direction turned", got: Direction(&quarterTurn, vec{2, 0, 0}), want: vec{0, 2, 0}},
		{name: "mirrored area", got: AreaMap(&mirror).Mul3x1(vec{1, 1, 1}), want: vec{-12, 8, 6}},
		{name: "relative, far from the origin", got: Point(&far, vec{}), want: vec{-0.5, 0, 0}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if !(c.got.Sub(c.want).Len() <= 1e-12) {
				t.Errorf("got %v, want %v", c.got, c.want)
			}
		})
	}
}

func TestNormalOfTheBestPlane(t *testing.T) {
	cases := []struct {
		name   string
		points []vec
		want   vec
	}{
		{name: "triangle", points: []vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, want: Unit(vec{1, 1, 1})},
		{name: "saddle", points: []vec{{1, 0, 0.1}, {-1, 0, 0.1}, {0, 1, -0.1}, {0, -1, -0.1}}, want: vec{0, 0, 1}},
		{name: "line", points: []vec{{}, {1, 1, 1}, {2, 2, 2}}},
		{name: "one point", points: []vec{{1, 2, 3}}},
		{name: "regular tetrahedron", points: []vec{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := FitNormal(c.points)
			if !(min(got.Sub(c.want).Len(), got.Add(c.want).Len()) <= 1e-9) {
				t.Errorf("the normal is %v, want ±%v", got, c.want)
			}
		})
	}
}

func TestPoses(t *testing.T) {
	const radians = math.Pi / 180
	one := vec{1, 1, 1}
	cases := []struct {
		name            string
		m               mgl64.Mat4
		rotation, scale vec
		uniform         bool
	}{
		{name: "moved", m: mgl64.Translate3D(1, 2, 3), scale: one, uniform: true},
		{
			name: "far round y", m: mgl64.HomogRotate3DY(120 * radians),
			rotation: vec{0, 120, 0}, scale: one, uniform: true,
		},
		{
			name: "gimbal lock", m: mgl64.HomogRotate3DY(90 * radians).Mul4(mgl64.HomogRotate3DX(30 * radians)),
			rotation: vec{30, 90, 0}, scale: one, uniform: true,
		},
		{
			name: "mirrored and turned", m: mgl64.HomogRotate3DZ(40 * radians).Mul4(mgl64.Scale3D(-2, 3, 4)),
			rotation: vec{0, 0, 40}, scale: vec{-2, 3, 4},
		},
		{name: "sheared", m: mgl64.Mat3FromCols(vec{1, 1, 0}, vec{0, 1, 0}, vec{0, 0, 1}).Mat4(), scale: one},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			pose := PoseOf(c.m)
			if !(pose.Rotation.Sub(c.rotation).Len()+pose.Scale.Sub(c.scale).Len() <= 1e-9) {
				t.Errorf("the pose is %+v", pose)
			}
			near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-12 }
			if again := pose.Matrix(); !again.ApproxFuncEqual(c.m, near) {
				t.Errorf("put together again, it is %v", again)
			}
			if _, uniform := UniformScale(&c.m); uniform != c.uniform {
				t.Errorf("the scale is uniform: %v", uniform)
			}
		})
	}
}

func TestSinCosIsExactAtRightAngles(t *testing.T) {
	for degrees, want := range map[float64]string{90: "1 0", 180: "0 -1", -90: "-1 0", 720: "0 1"} {
		if got := fmt.Sprint(SinCos(degrees)); got != want {
			t.Errorf("%g degrees give %s, want %s", degrees, got, want)
		}
	}
}

func TestSetsAreNamedByTheirLowestMember(t *testing.T) {
	sets := NewSets(6)
	fell := sets.Join(5, 3) + sets.Join(3, 1) + sets.Join(1, 5) + sets.Join(4, 2)
	var names []int32
	for i := range int32(6) {
		names = append(names, sets.Find(i))
	}
	if want := []int32{0, 1, 2, 1, 2, 1}; fell != 3 || !slices.Equal(names, want) {
		t.Errorf("%d sets fewer, named %v, want 3 fewer, named %v", fell, names, want)
	}
}
