package solid_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestDecimating(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "cube back to twelve triangles",
			Script: "add_cube(); subdivide(4); decimate(12 / 3072)",
			Check:  "m.closed, abs(m.volume - 1) < 1e-6, m.triangles",
			Want:   "(True, True, 12)",
		},
		{
			Name:   "sheet keeps its border",
			Script: "add_plane(2, 20, 20); decimate(.02)",
			Check:  "m.area, m.triangles <= 16",
			Want:   "(4, True)",
		},
		{
			Name:   "torus keeps its hole",
			Script: "add_torus(); decimate(1e-9)",
			Check:  "m.closed, m.genus, m.triangles < 100",
			Want:   "(True, 1, True)",
		},
		{
			Name:   "sphere keeps its volume",
			Script: "add_icosphere(1, 5); v = measure().volume; decimate(.1)",
			Check:  "m.triangles, abs(m.volume / v - 1) < .005",
			Want:   "(2048, True)",
		},
	})
}

func TestDecimatingKeepsSeamsAndFlipsNothing(t *testing.T) {
	d := meshtest.Build(shape.Grid(2, 2, 30, 30)).Edit()
	for f := range d.Faces() {
		island := float32(f % 30 / 15 * 10)
		for c := range d.Corners(f) {
			p := d.Position(d.VertOf(c))
			d.SetPosition(d.VertOf(c), mgl64.Vec3{p[0], math.Sin(3*p[0]) * math.Cos(2*p[2]) / 4, p[2]})
			d.SetCornerData(c, mesh.CornerData{UV: mesh.UV{float32(p[0]) + island, float32(p[2])}})
		}
	}
	s := opstest.SessionOn(meshtest.Scene(scene.Object{Mesh: d.Commit()}))
	if err := s.Try("select_all(); decimate(.1)"); err != nil || s.Scene().Totals(1).Triangles > 180 {
		t.Fatal(err, s.Reports)
	}
	m := s.Scene().Object(1).Mesh
	seen := 0.0
	for f := range m.Faces() {
		seen += math.Abs(m.VectorArea(f)[1])
		for c := range m.Corners(f) {
			x := m.Position(m.VertOf(c))[0]
			island := 5 + 5*math.Copysign(1, geom.Mean(m.AppendPoints(nil, f))[0])
			if u := float64(m.CornerData(c).UV[0]); math.Abs(u-x-island) > 0.1 {
				t.Fatalf("at x = %g, u is %g", x, u)
			}
		}
	}
	meshtest.Near(t, "the area seen from above", seen, 4)
}

func TestMakeLODs(t *testing.T) {
	s := opstest.Run(t, "add_sphere(levels=4)\nmake_lods(2, 0.25)")
	want := "levels of sphere1: 2048, 512, 128 triangles"
	if s.Reports[1] != want || s.Scene().Object(1).Details.Stale {
		t.Errorf("it reports %q, want %q", s.Reports[1], want)
	}
	s.Try("move((1,0,0))\napply_transform()")
	details := s.Scene().Object(1).Details
	if details.Stale || math.Abs(details.Levels[1].Mesh.Box().Centre()[0]-1) > 0.05 {
		t.Error("the levels do not follow the transform")
	}
	s.Try("subdivide()")
	if !s.Scene().Object(1).Details.Stale {
		t.Error("the levels of an edited mesh are not stale")
	}
	s.Try("make_lods(0)")
	if s.Scene().Object(1).Details != nil {
		t.Error("the levels stay")
	}
}
