package history_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// bracket has 30 steps.
const bracket = `
set_parameter("length", 60, min=40, max=120)
set_parameter("thick", 5, min=2, max=10)
set_parameter("hole", "thick - 0.5")
set_unit("mm")
a = add_cube(("length", "thick", 30), anchor="corner", name="bracket")
union(a, add_cube(("thick", 35, 30), anchor="corner"))
select_chains(near=(5, 5, 15))
fillet(4)
for z in [8, 22]:
    draw_circle(("length - 10", 5, z), "hole / 2")
    extrude(-1, through=True)
    draw_circle((5, 25, z), "hole / 2")
    extrude(-1, through=True)
draw_rectangle((16, 5, 12), (26, 5, 18))
extrude(-1, through=True)
select_chains(near=(60, 2, 0))
select_chains(near=(60, 2, 30), mode="add")
select_chains(near=(2, 35, 0), mode="add")
select_chains(near=(2, 35, 30), mode="add")
fillet(3)
select_chains(near=(52.25, 5, 8))
select_chains(near=(52.25, 5, 22), mode="add")
chamfer(0.5)
select_chains(near=(5, 27.25, 8))
select_chains(near=(5, 27.25, 22), mode="add")
chamfer(0.5)
select_surfaces(near=(30, 0, 3))
chamfer(0.3)
select(a)
`

func TestParameters(t *testing.T) {
	const box = `set_parameter("a", 2); set_parameter("b", "a * 2"); add_cube(("a", "b", 1))` + "\n"
	opstest.RunCases(t, []opstest.Case{
		{Name: "one over another", Script: box + `set_parameter("a", 3)`, Check: "m.volume, step()", Want: "(18, 1)"},
		{Name: "one that is declared later", Script: box + `set_parameter("c", 5); set_parameter("a", "c")`,
			Check: "m.volume", Want: "50"},
		{Name: "a promoted number", Check: "m.volume", Want: "27",
			Script: `add_cube(2); set_parameter("side", 2); amend(1, size="side"); set_parameter("side", 3)`},
		{Name: "undo and redo", Script: box + `set_parameter("a", 3); undo(); x = parameters()["b"]; redo()`,
			Check: `x, parameters()["b"]`, Want: "(4, 6)"},
		{Name: "going back keeps them",
			Script: `add_cube(); ` + box + `set_parameter("a", 3); go_to_step(1); add_cube("a")`,
			Check:  "m.volume", Want: "28"},
		{Name: "a unit", Script: `set_unit("mm"); set_parameter("a", "1in"); add_cube(("a", "a + 1cm", 1))`,
			Check: "m.volume", Want: fmt.Sprint(25.4 * 35.4)},
		{Name: "a count", Script: `set_parameter("n", 3, unit="count"); add_prism("n"); vary(n=6)`,
			Check: "m.faces", Want: "8"},
		{Name: "a base", Script: `add_cylinder(1, 4, anchor="base", at=(0, 1, 0)); add_sphere(2, anchor="corner")`,
			Check: "measure('cylinder1').min[1], measure('sphere2').min[0]", Want: "(1, 0)"},
	})
	for call, want := range map[string]string{
		`add_cube("lenght")`:             `there is no parameter named "lenght"; did you mean "length"?`,
		`add_cube("length +")`:           `"length +" is unfinished`,
		`add_cube("-length")`:            "size must be more than 0",
		`set_parameter("thick", "hole")`: "circle: thick uses hole uses thick",
		`set_parameter("length", 500)`:   "length must be at most 120",
		`set_parameter("sqrt", 1)`:       "cannot be a name",
		`remove_parameter("thick")`:      `there is no parameter named "thick"`,
		`remove_parameter("length")`:     "step 2 (add_cube) no longer applies",
	} {
		s := opstest.Run(t, bracket[:strings.Index(bracket, "union")])
		before := s.History
		if err := s.Try(call); err == nil || !strings.Contains(err.Error(), want) || s.History != before {
			t.Errorf("%s gives %v, want %s", call, err, want)
		}
	}
}

func volumeOf(s *opstest.Session) float64 { return s.Scene().Totals(s.Scene().Handles()...).Volume }

func TestABracketFollowsItsParametersThroughAFileAndAScript(t *testing.T) {
	t.Chdir(t.TempDir())
	direct := opstest.Run(t, strings.NewReplacer(
		`"length", 60`, `"length", 80`, `"thick", 5`, `"thick", 6`, "(5, 5, 15)", "(6, 6, 15)", ", 5, ", ", 6, ",
		"(5, 25,", "(6, 25,", "(60, 2,", "(80, 2,", "(52.25,", "(72.75,", "(5, 27.25", "(6, 27.75",
	).Replace(bracket))

	opstest.Run(t, bracket+`save("b.scorp")`)
	s := opstest.Run(t, `open("b.scorp"); set_parameter("length", 80); vary(thick=6); export_history("b.star")`)
	script, err := os.ReadFile("b.star")
	if err != nil || !strings.Contains(string(script), `set_parameter("length", param("length", 80.0), min=40.0`) {
		t.Fatalf("%v\n%s", err, script)
	}
	for name, other := range map[string]*opstest.Session{"amended": s, "exported": opstest.Run(t, string(script))} {
		if got, want := volumeOf(other), volumeOf(direct); got < want-1e-6 || got > want+1e-6 || other.Warnings != nil {
			t.Errorf("%s, its volume is %.9g, want %.9g; %q", name, got, want, other.Warnings)
		}
	}
}

func TestStepsAreInsertedDeletedAndMoved(t *testing.T) {
	const boss = "add_cube(10); select_faces(near=(0, 5, 0)); inset(3); extrude(2)\n"
	const row = "add_cube((60, 4, 20)); add_cylinder(2, 20, at=(-20, 0, 0)); array(4, (10, 0, 0))\n" +
		"select_all(); difference(); select_chains(near=(12, 2, 0)); chamfer(0.5)\n"
	const cones = "[(len(all), all[0].point[0]) for all in [[s for s in surfaces() if s.kind == 'cone']]][0]"
	const clicked = "add_cube(2); select_clicked('cube1', (0, 1, 0), '1:face3'); extrude(1)\n"
	opstest.RunCases(t, []opstest.Case{
		{Name: "before a selection", Script: boss + "roll_back(1); scale((2, 1, 1)); resume()",
			Check: "m.volume, step()", Want: "(2112, 5)"},
		{Name: "after a selection", Script: boss + "roll_back(2); add_cube(1, at=(20, 0, 0)); resume()",
			Check: "m.volume", Want: "1033"},
		{Name: "before everything", Script: clicked + "roll_back(0); add_cube(1, at=(9, 0, 0)); resume()",
			Check: "measure('cube2').max[1], m.volume", Want: "(2, 13)"},
		{Name: "undone as one", Script: boss + "roll_back(1); scale(2); resume(); undo()",
			Check: "m.volume", Want: "1032"},
		{Name: "cancelled", Script: boss + "roll_back(1); scale(2); cancel_resume()", Check: "m.volume", Want: "1032"},
		{Name: "a step deleted", Script: boss + "delete_step(3)", Check: "m.volume, step()", Want: "(1200, 3)"},
		{Name: "the only step deleted, and back", Script: "add_cube(); delete_step(1); n = step(); undo()",
			Check: "n, m.volume", Want: "(0, 1)"},
		{Name: "another object's step deleted", Script: "add_cube(at=(20, 0, 0))\n" + boss + "delete_step(1)",
			Check: "m.volume", Want: "1032"},
		{Name: "a step moved", Script: "add_cube(2); move((3, 0, 0)); rotate(90, about=(0, 0, 0)); move_step(3, 2)",
			Check: "m.max[0], m.max[2]", Want: "(4, 1)"},
		{Name: "a move that follows its normal", Check: "m.volume", Want: "12",
			Script: "add_cube(2); rotate(10, (1, 0, 0)); select_faces(near=(2, 0, 0)); move((1, 0, 0))\n" +
				"amend(2, angle=50, axis=(0, 0, 1))"},
		{Name: "an upright that keeps its thickness", Check: "m.volume", Want: "22800",
			Script: "add_cube((60, 5, 30)); draw_rectangle((-30, 2.5, -15), (-25, 2.5, 15)); extrude(30)\n" +
				"amend(1, size=(70, 6, 40))"},
		{Name: "one of a row of holes, as the row grows", Script: row + "amend(3, count=5)", Check: cones,
			Want: "(1, 10)"},
		{Name: "and as the holes get rounder", Script: row + "amend(2, sides=48)", Check: cones, Want: "(1, 10)"},
		{Name: "and as they close up", Script: row + "amend(3, offset=(6, 0, 0))", Check: cones, Want: "(1, -2)"},
		{Name: "a circle that follows a hole", Check: "tuple([h.centre[0] for h in holes()])", Want: "(7, 7)",
			Script: "a = add_cube((40, 6, 20)); difference(a, add_cylinder(2, 9, at=(-5, 0, 1)))\n" +
				"draw_circle((-5, 3, 1), 4); extrude(-2); amend(2, at=(7, 0, 1))"},
	})
	for _, call := range []string{"delete_step(1)", "delete_step(2)", "move_step(4, 1)", "resume()", "roll_back(4)"} {
		s := opstest.Run(t, boss)
		before := s.History
		if err := s.Try(call); err == nil || s.History != before {
			t.Errorf("%s gives %v", call, err)
		}
	}
}

const unrelated = `
add_cube(at=(9, 0, 0), name="cube")
move((0, 1, 0))
add_torus(rings=400, sides=200, name="torus")
decimate(0.1)
`

func TestOnlyWhatDependsOnAChangeIsRedone(t *testing.T) {
	s := opstest.Run(t, strings.Replace(unrelated, "400, sides=200", "40, sides=20", 1))
	before := s.Scene().Object(2).Mesh
	if err := s.Try("amend(1, size=2)"); err != nil || s.Scene().Object(2).Mesh != before {
		t.Errorf("%v, or the torus has been made again", err)
	}
	if err := s.Try("amend(3, rings=50)"); err != nil || s.Scene().Object(2).Mesh.Counts().Faces != 200 {
		t.Errorf("%v, or the torus has not been decimated again", err)
	}
}

func TestAnImportIsReadAgainOnlyOnRequest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "part.stl")
	write := func(size int) { opstest.Run(t, fmt.Sprintf("add_cube(%d); export(%q)", size, path)) }
	write(2)
	const script = "add_cube(at=(9, 0, 0)); import_file(%q); select_surfaces(near=(0, 1, 0)); extrude(1)"
	s := opstest.Run(t, fmt.Sprintf(script, path))
	write(4)
	for _, c := range []struct {
		call   string
		volume float64
	}{{"amend(1, size=3)", 27 + 12}, {"delete_step(1)", 12}, {"amend(1)", 80}} {
		if err := s.Try(c.call); err != nil || volumeOf(s) != c.volume {
			t.Errorf("%s gives %g (%v), want %g", c.call, volumeOf(s), err, c.volume)
		}
	}
}

func TestAWindowsAmendmentStopsAtTheStepThatFails(t *testing.T) {
	const script = "a = add_cube(20); union(a, add_cylinder(4, 10, at=(0, 10, 0)))\n" +
		"select_edges(near=(4, 15, 0)); chamfer(1)"
	stopped := func() *opstest.Session {
		s := opstest.Run(t, script)
		caller := s.Caller(t.Context())
		caller.StopsAtFailure = true
		sunk := command.Named("at", command.Value(mgl64.Vec3{}))
		amend := s.Registry.FindBuiltin("amend")
		_, err := caller.BindAndDo(amend, starlark.Tuple{starlark.MakeInt(2)}, []starlark.Tuple{sunk})
		if stop := s.Interruption(); err != nil || stop == nil || stop.Rest[0].Number != 4 || volumeOf(s) != 8000 {
			t.Fatalf("%v, and it has stopped at %+v", err, stop)
		}
		return s
	}
	original := volumeOf(opstest.Run(t, script))
	for calls, want := range map[string]float64{
		"select_edges(near=(10, 10, 0)); resume()":         7990,
		"select_edges(near=(10, 10, 0)); resume(); undo()": original,
		"cancel_resume()":  original,
		"undo()":           original,
		"resume(off=True)": 8000,
	} {
		s := stopped()
		if err := s.Try(calls); err != nil || math.Abs(volumeOf(s)-want) > 1e-6 || s.Interruption() != nil {
			t.Errorf("%s gives %g (%v), want %g", calls, volumeOf(s), err, want)
		}
	}
}

func BenchmarkAmendBesideAnUnrelatedTorus(b *testing.B) {
	s := opstest.Run(b, unrelated)
	start := s.History
	for b.Loop() {
		s.History = start
		if err := s.Try("amend(1, size=2)"); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSliderOfABracket makes previews, as a slider does.
func BenchmarkSliderOfABracket(b *testing.B) {
	s := opstest.Run(b, bracket)
	start := s.History
	caller := s.Caller(b.Context())
	caller.Preview = true
	length := starlark.Float(60)
	for b.Loop() {
		s.History = start
		length += 0.1
		if _, err := caller.DoBuiltin("set_parameter", starlark.String("length"), length); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(s.History.Current().Number), "steps")
}

func TestAnOperationMadeFromStepsMovesAlongTheNormal(t *testing.T) {
	s := opstest.Run(t, `set_parameter("w", 0.25); `+opstest.CubeTop+`inset("w"); move((0, -0.2, 0))`)
	code, err := s.Registry.Generalise(&command.Command{Name: "dent"}, s.History, []int{3, 4}, nil)
	if err != nil {
		t.Fatal(err)
	}
	onSide := opstest.Run(t, "add_cube(); select_faces(normal=(1, 0, 0))\n"+code)
	if got, want := volumeOf(onSide), volumeOf(s); math.Abs(got-want) > 1e-9 || want > 0.9 {
		t.Errorf("%s leaves %g on a side, and %g on the top", code, got, want)
	}
}
