package solid_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	_ "github.com/scorp/scorp/objio/stl"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestBooleans(t *testing.T) {
	const twins = "a = add_cube(); b = add_cube(at=(.5,.5,.5)); "
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "flush faces merge",
			Script: "a = add_cube(); union(a, add_cube(at=(.5,0,0)))",
			Check:  "m.vertices, m.faces",
			Want:   "(8, 6)",
		},
		{
			Name:   "hole through",
			Script: "a = add_cube(); difference(a, add_cylinder(.25, 2, 8))",
			Check:  "m.vertices, m.faces",
			Want:   "(24, 16)",
		},
		{
			Name:   "enclosed cavity",
			Script: "a = add_cube(); difference(a, add_cube(.5))",
			Check:  "m.closed, m.volume, m.shells",
			Want:   "(True, 0.875, 2)",
		},
		{
			Name:   "tool that misses",
			Script: "a = add_cube(); difference(a, add_cube(.5, at=(9,0,0)))",
			Check:  "m.closed, m.volume",
			Want:   "(True, 1)",
		},
		{
			Name:   "operand that overlaps itself",
			Script: twins + "select_all(); join(); intersection(a, add_cube(9))",
			Check:  "m.closed, m.volume, m.area",
			Want:   "(True, 1.875, 10.5)",
		},
		{
			Name:   "shell within a shell",
			Script: "a = add_cube(); add_cube(.5); select_all(); join(); union()",
			Check:  "m.closed, m.volume, m.faces",
			Want:   "(True, 1, 6)",
		},
		{
			Name:   "inside-out operand",
			Script: "a = add_cube(); flip(); union(a, add_cube(at=(1,0,0)))",
			Check:  "m.closed, m.volume",
			Want:   "(True, 2)",
		},
		{
			Name:   "mirrored, turned and far away",
			Script: twins + "scale((-1, 1, 1)); select_all(); move((1e6, 0, 0)); rotate(30); difference(a, b)",
			Check:  "m.closed, m.volume",
			Want:   "(True, 0.875)",
		},
		{
			Name: "bevel the rim of a hole",
			Script: "a = add_cube(); difference(a, add_cube((.4, 2, .4))); " +
				"select_edges(inside=((-.3,.4,-.3), (.3,1,.3))); bevel(.1)",
			Check: "m.closed, m.volume",
			Want:  fmt.Sprintf("(True, %.15g)", 0.84-(0.1/3*(0.36+0.16+0.24)-0.016)),
		},
		{
			Name:   "extrude a face with a hole",
			Script: "a = add_cube(); difference(a, add_cylinder(.25)); select_clicked(a, (.4,.5,.4)); extrude(1)",
			Check:  "m.volume / 2, m.genus",
			Want:   "(0.804909677984, 1)",
		},
	})
}

func TestHundredsOfBooleansInARowStayClean(t *testing.T) {
	s := opstest.Run(t, "add_cube(4, name='a')")
	random := rand.New(rand.NewPCG(3, 4))
	onGrid := func() float64 { return float64(random.IntN(9)-4) / 2 }
	for i := range 200 {
		at := fmt.Sprintf("at=(%g, %g, %g)", onGrid(), onGrid(), onGrid())
		tools := []string{
			"add_cube(" + at + ")",
			"add_cylinder(sides=8, " + at + ")",
			fmt.Sprintf("add_cube(%s); rotate(%d, (1, 2, 3))", at, i),
		}
		op, sign := "union", 1.0
		if random.IntN(2) == 1 {
			op, sign = "difference", -1
		}
		before := s.Scene().Totals(1).Volume
		if err := s.Try(tools[i%3] + "; " + op + "('a', selected()[0])"); err != nil {
			t.Fatal(i, err)
		}
		gain := sign * (s.Scene().Totals(1).Volume - before)
		if gain < -1e-7 || gain > 1+1e-7 || new(repair.Job).Slivers(s.Scene().Object(1).Mesh) != nil {
			t.Fatalf("step %d changes the volume by %g, or leaves a sliver", i, gain)
		}
	}
}

func TestAPocketThatIsFlushInAnSTLOpens(t *testing.T) {
	t.Chdir(t.TempDir())
	const put = "rotate(46, (0.7, -0.4, 0.7), about=(0, 0, 0)); move((-180.7, 256.8, 67.6)); "
	s := opstest.SessionOn(new(scene.Scene))
	err := s.Try("add_cube((20, 10, 30)); " + put + "export('f.stl'); new_scene(); a = import_file('f.stl')[0]; " +
		"b = add_cube((6, 4, 8), at=(0, 3, 0)); " + put + "difference(a, b)")
	if err != nil {
		t.Fatal(err)
	}
	m := s.Scene().Object(s.Scene().Find("f")).Mesh
	if shells, _ := m.Shells(); shells != 1 || math.Abs(m.Area(mgl64.Ident4())-2312) > 0.01 {
		t.Errorf("%d shells with an area of %g, want 1 with 2312", shells, m.Area(mgl64.Ident4()))
	}
}

func TestABooleanLeavesAloneWhatItDoesNotCut(t *testing.T) {
	torus := conform.Painted(meshtest.Torus(300))
	s := opstest.SessionOn(meshtest.Scene(scene.Object{Name: "a", Mesh: torus}))
	if err := s.Try("difference('a', add_cube(.02, at=(1.4, 0, 0)))"); err != nil {
		t.Fatal(err)
	}
	m := s.Scene().Object(1).Mesh
	changed, related := m.ChangedFaces(torus)
	if !related || len(changed) > 20 || s.History.Bytes() > 300_000 {
		t.Errorf("it changes %d faces, and copies %d bytes", len(changed), s.History.Bytes())
	}
	isPainted := func(f mesh.Face) bool { return m.HasFace(f) && m.FaceData(f).Material != 0 }
	for _, f := range sorted.Where(changed, isPainted) {
		for c := range m.Corners(f) {
			p := m.Position(m.VertOf(c))
			uv := m.CornerData(c).UV
			want := conform.PaintedUV(p)
			if math.Abs(float64(uv[0]-want[0]))+math.Abs(float64(uv[1]-want[1])) > 1e-5 {
				t.Errorf("the corner at %v has the UV %v", p, uv)
			}
		}
	}
}
