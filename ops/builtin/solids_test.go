package builtin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestSolidsGiveKnownResults(t *testing.T) {
	const solid, twins = "m.closed, m.volume", "a = add_cube(); b = add_cube(at=(.5,.5,.5)); "
	for _, c := range [][3]string{
		{"a = add_cube(); union(a, add_cube(at=(.5,0,0)))", "m.vertices, m.faces", "(8, 6)"},
		{"a = add_cube(); difference(a, add_cylinder(.25, 2, 8))", "m.vertices, m.faces", "(24, 16)"},
		{"a = add_cube(); difference(a, add_cube(.5))", solid + ", m.shells", "(True, 0.875, 2)"},
		{"a = add_cube(); difference(a, add_cube(.5, at=(9,0,0)))", solid, "(True, 1)"},
		{twins + "select_all(); join(); intersection(a, add_cube(9))", solid + ", m.area", "(True, 1.875, 10.5)"},
		{"a = add_cube(); add_cube(.5); select_all(); join(); union()", solid + ", m.faces", "(True, 1, 6)"},
		{"a = add_cube(); flip(); union(a, add_cube(at=(1,0,0)))", solid, "(True, 2)"},
		{twins + "scale((-1, 1, 1)); select_all(); move((1e6, 0, 0)); rotate(30); difference(a, b)", solid, "(True, 0.875)"},
		{"a = add_cube(); difference(a, add_cube((.4, 2, .4))); select_edges(inside=((-.3,.4,-.3), (.3,1,.3))); bevel(.1)", solid, fmt.Sprintf("(True, %.15g)", 0.84-(0.1/3*(0.36+0.16+0.24)-0.016))},
		{"a = add_cube(); difference(a, add_cylinder(.25)); select_clicked(a, (.4,.5,.4)); extrude(1)", "m.volume / 2, m.genus", "(0.804909677984, 1)"},
		{"add_cube(); " + lid + "extrude(-.3); extrude(-.3)", solid + ", m.faces", "(True, 0.4, 6)"},
		{"add_cube(); draw_rectangle((0,.5,0), (1,.5,1), (0,1,0)); extrude(-5)", solid + ", m.faces", "(True, 0.75, 8)"},
		{"add_cube(); add_cube(at=(3,0,0)); select_all(); hull()", solid + ", m.faces, m.objects", "(True, 4, 6, 1)"},
		{"add_text('Bio8', font='mono')", "m.closed, m.shells, m.genus", "(True, 5, 5)"},
		{"add_text('H', 2, .5, facing='front')", "m.max[1], m.max[2]", "(1, 0.25)"},
		{"a = add_cube(3); t = add_text('A&b', at=(0,1.5,0)); v = measure(t).volume; difference(a, t)", "m.genus, m.volume + v / 2", "(0, 27)"},

		{"add_cube(); select_faces(); triangulate(); " + lid + "separate(); select_all(); join(); weld()", solid + ", m.vertices", "(True, 1, 8)"},
		{"add_cube(); select_faces(normal=(1,1,1), within=60); flip(); select_all(); orient_faces()", solid, "(True, 1)"},
		{"add_cube(); solidify(.25); flip(); orient_faces(); orient_faces()", "abs(m.volume - .875) < 1e-9", "True"},
		{"add_uv_sphere(1, 300, 4); select_vertices(near=(1,.7,0)); move((0,.1,0)); select_vertices(near=(0,1,0)); delete(); select_all(); fill_holes()", "m.closed, m.genus", "(True, 0)"},
		{"add_cube(); add_cube(.001, at=(2,0,0)); add_polygon([(0,3,0),(5,3,0),(0,9,0)]); select_all(); join(); remove_debris()", solid + ", m.faces", "(True, 1, 6)"},
		{"add_cube(); add_cube(at=(1,1,0)); select_all(); join(); weld(); n = measure().nonmanifold_edges; split_nonmanifold()", solid + ", n, m.shells", "(True, 2, 1, 2)"},
		{"add_mesh([(0,0,0),(2,0,0),(0,2,0),(0,0,2),(1,0,0)], [[0,2,1],[0,3,2],[1,2,3],[0,4,3],[4,1,3],[0,1,4]]); remove_debris()", solid + ", m.faces", fmt.Sprintf("(True, %.15g, 5)", 4.0/3)},

		{"add_cube(); subdivide(4); decimate(12 / 3072)", "m.closed, abs(m.volume - 1) < 1e-6, m.triangles", "(True, True, 12)"},
		{"add_plane(2, 20, 20); decimate(.02)", "m.area, m.triangles <= 16", "(4, True)"},
		{"add_torus(); decimate(1e-9)", "m.closed, m.genus, m.triangles < 100", "(True, 1, True)"},
		{"add_icosphere(1, 5); v = measure().volume; decimate(.1)", "m.triangles, abs(m.volume / v - 1) < .005", "(2048, True)"},
	} {
		t.Run("", func(t *testing.T) { expect(t, c[0], c[1], c[2]) })
	}
}

func TestEachCheckFindsItsFaultAndItsFixMendsIt(t *testing.T) {
	for name, c := range map[string][2]string{
		"open_edges":           {bowl, "4"},
		"nonmanifold_edges":    {"add_cube(); add_cube(at=(1,1,0)); select_all(); join(); weld(); ", "1"},
		"nonmanifold_vertices": {"add_cube(); add_cube(at=(1,1,1)); select_all(); join(); weld(); ", "1"},
		"flipped_faces":        {"add_cube(); " + lid + "flip(); ", "1"},
		"inside_out_shells":    {"add_cube(); flip(); ", "6"},
		"degenerate_faces":     {"add_mesh([(0,0,0),(2,0,0),(0,2,0),(0,0,2),(1,0,0)], [[0,2,1],[0,3,2],[1,2,3],[0,4,3],[4,1,3],[0,1,4]]); ", "1"},
		"self_intersections":   {"add_cube(); add_cube(at=(.5,.5,.5)); select_all(); join(); ", "6"},
		"thin_walls":           {"set_unit('cm'); add_cube((1, 1, .07)); ", "2"},
		"overhangs":            {"add_cone(1, .9, 8); mirror((0,1,0)); ", "8"},
	} {
		found, _ := check.Named(name)
		expect(t, c[0]+"r = check(overhang=45)", "r."+name+", r.printable", "("+c[1]+", False)")
		if found.Fix != "" {
			expect(t, c[0]+"select_all(); "+found.Fix+"()", "check().printable", "True")
		}
	}
	expect(t, "set_unit('mm'); add_cube(9); solidify(0.8)", "check().printable", "True")
}

func TestHundredsOfBooleansInARowStayClean(t *testing.T) {
	s := run(t, "add_cube(4, name='a')")
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 200 {
		at := fmt.Sprintf("at=(%g, %g, %g)", float64(random.IntN(9)-4)/2, float64(random.IntN(9)-4)/2, float64(random.IntN(9)-4)/2)
		tool := []string{"add_cube(" + at + ")", "add_cylinder(sides=8, " + at + ")", fmt.Sprintf("add_cube(%s); rotate(%d, (1, 2, 3))", at, i)}[i%3]
		before := s.Scene().Totals(1).Volume
		sign := float64(1 - 2*random.IntN(2))
		if err := s.try(tool + "; " + map[float64]string{1: "union", -1: "difference"}[sign] + "('a', selected()[0])"); err != nil {
			t.Fatal(i, err)
		}
		if gain := sign * (s.Scene().Totals(1).Volume - before); gain < -1e-7 || gain > 1+1e-7 || repair.Slivers(s.Scene().Object(1).Mesh) != nil {
			t.Fatalf("step %d changes the volume by %g, or leaves a sliver", i, gain)
		}
	}
}

func TestABooleanLeavesAloneWhatItDoesNotCut(t *testing.T) {
	torus := conform.Painted(meshtest.Torus(300))
	s := newSession()
	s.History = s.History.Restart(meshtest.Scene(scene.Object{Name: "a", Mesh: torus}))
	if err := s.try("difference('a', add_cube(.02, at=(1.4, 0, 0)))"); err != nil {
		t.Fatal(err)
	}
	m := s.Scene().Object(1).Mesh
	changed, related := m.ChangedFaces(torus)
	if !related || len(changed) > 20 || s.History.Bytes() > 300_000 {
		t.Errorf("it changes %d faces, and copies %d bytes", len(changed), s.History.Bytes())
	}
	for _, f := range sorted.Where(changed, func(f mesh.Face) bool { return m.HasFace(f) && m.FaceData(f).Material != 0 }) {
		for c := range m.Corners(f) {
			if p, uv := m.Position(m.VertOf(c)), m.CornerData(c).UV; math.Abs(float64(uv[0])-p[0]-9)+math.Abs(float64(uv[1])-p[1]-p[2]-9) > 1e-5 {
				t.Errorf("the corner at %v has the UV %v", p, uv)
			}
		}
	}
}

func damaged(m *mesh.Mesh, random *rand.Rand) *mesh.Mesh {
	e := edit.Begin(m, mgl64.Ident4())
	faces := slices.Collect(m.Faces())
	for _, f := range conform.Some(random, faces, 12) {
		hole := []mesh.Face{f}
		for range random.IntN(3) {
			hole = scene.Part{Verts: scene.Part{Faces: hole}.Vertices(m)}.FacesTouched(m)
		}
		for _, g := range sorted.Where(hole, e.HasFace) {
			e.DeleteFace(g)
		}
	}
	for i, f := range sorted.Where(conform.Some(random, faces, 700), e.HasFace) {
		switch spots := e.Spots(f); {
		case i < 30:
			e.AddFace(mesh.NoFace, spots[i%2].Vert, e.Offshoot(spots[0].Vert, mgl64.Vec3{0.1, 0.2, 0}), spots[2].Vert)
		case i < 60:
			corner := func() mesh.Vert { return e.AddVert(mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()}) }
			e.AddFace(mesh.NoFace, corner(), corner(), corner())
		case i%2 == 0:
			e.FlipFace(f)
		default:
			for k := range spots[:1+random.IntN(3)] {
				spots[k].Vert = e.Offshoot(spots[k].Vert, mgl64.Vec3{})
			}
			e.Put(f, spots)
		}
	}
	return e.Commit()
}

func TestDamagedSpotIsRepaired(t *testing.T) {
	path, _ := filepath.Glob(filepath.Join(meshtest.Shared(t, "corpus/obj/spot_triangulated"), "*.obj"))
	spot := run(t, fmt.Sprintf("import_file(%q)", path[0])).Scene()
	for seed := range uint64(12) {
		s := newSession()
		s.History = s.History.Restart(meshtest.Scene(scene.Object{Mesh: damaged(spot.Object(1).Mesh, rand.New(rand.NewPCG(seed, 0)))}))
		err := s.try("select_all(); repair(); print(measure().shells, measure().genus)")
		if got := s.Scene().Totals(1); err != nil || !got.Closed() || math.Abs(got.Volume/spot.Totals(1).Volume-1) > 0.01 || s.printed[0] != "1 0" {
			t.Errorf("seed %d: %+v %v %v (%v)", seed, got, s.printed, s.reports, err)
		}
	}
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
	s := newSession()
	s.History = s.History.Restart(meshtest.Scene(scene.Object{Mesh: d.Commit()}))
	if err := s.try("select_all(); decimate(.1)"); err != nil || s.Scene().Totals(1).Triangles > 180 {
		t.Fatal(err, s.reports)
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
