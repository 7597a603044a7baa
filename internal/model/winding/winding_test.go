package winding_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

func trianglesOf(m *mesh.Mesh) []winding.Triangle {
	return winding.TrianglesOf(m, slices.Collect(m.Faces()))
}

func fieldOf(triangles []winding.Triangle) *winding.Field {
	return winding.New(triangles, func() bool { return false })
}

func goOn(float64) error { return nil }

func TestWindingNumbers(t *testing.T) {
	cube := trianglesOf(meshtest.Cube())
	inverted := slices.Clone(cube)
	for i := range inverted {
		slices.Reverse(inverted[i][:])
	}
	for _, c := range []struct {
		name      string
		triangles []winding.Triangle
		at        vec
		want      float64
	}{
		{name: "nothing"},
		{name: "inside", triangles: cube, at: vec{0.1, 0.2, 0.499}, want: 1},
		{name: "outside", triangles: cube, at: vec{0.1, 0.2, 0.501}},
		{name: "inside out", triangles: inverted, want: -1},
		{name: "wrapped twice", triangles: slices.Concat(cube, cube), want: 2},
		{name: "one side missing", triangles: cube[2:], want: 5.0 / 6},
	} {
		t.Run(c.name, func(t *testing.T) {
			meshtest.Near(t, "the winding number", fieldOf(slices.Clone(c.triangles)).At(c.at), c.want)
		})
	}
}

func TestDipolesErrByLittle(t *testing.T) {
	field := fieldOf(trianglesOf(meshtest.Torus(100)))
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		p := vec{3*random.Float64() - 1.5, random.Float64() - 0.5, 3*random.Float64() - 1.5}
		depth := 0.4 - math.Hypot(math.Hypot(p[0], p[2])-1, p[1])
		want := 0.5 + math.Copysign(0.5, depth)
		if got := field.At(p); math.Abs(depth) > 0.005 && math.Abs(got-want) > 0.06 {
			t.Errorf("at %v it is %v, want %v", p, got, want)
		}
	}
}

func TestContourOfATorusWithGaps(t *testing.T) {
	torus := meshtest.Torus(20)
	var gappy []winding.Triangle
	for i, triangle := range trianglesOf(torus) {
		if i%13 != 0 {
			gappy = append(gappy, triangle)
		}
	}
	data, err := fieldOf(gappy).Contour(0.1, goOn)
	if err != nil {
		t.Fatal(err)
	}
	m := meshtest.Build(data)
	shells, genus := m.Shells()
	crossed, _ := crossing.Faces(m, goOn)
	if !m.Counts().Closed() || shells != 1 || genus != 1 || len(crossed) > 0 {
		t.Errorf("%+v, %d shells, genus %d, %d crossings", m.Counts(), shells, genus, len(crossed))
	}
	if share := m.Volume(mgl64.Ident4()) / torus.Volume(mgl64.Ident4()); math.Abs(share-1) > 0.05 {
		t.Errorf("it has %v of the volume", share)
	}
}

func TestContourStops(t *testing.T) {
	stop := errors.New("stop")
	_, err := fieldOf(trianglesOf(meshtest.Cube())).Contour(1e-4, func(float64) error { return stop })
	if err != stop {
		t.Errorf("got %v", err)
	}
}
