package builtin

import (
	"os"
	"strings"
	"testing"
)

func TestSavingAndOpening(t *testing.T) {
	t.Chdir(t.TempDir())
	const part = `add_cube(name="a"); select_faces(normal=(0,1,0)); extrude(1); `
	for _, c := range [][3]string{
		{part + `save("p.scorp"); add_sphere(); open("p.scorp")`, "m.volume, m.objects, step()", "(2, 1, 3)"},
		{`open("p.scorp"); extrude(1)`, "m.volume, step()", "(3, 4)"},
		{`open("p.scorp"); undo()`, "m.volume", "1"},
		{`open("p.scorp"); undo(); save(); open("p.scorp"); redo()`, "m.volume", "2"},
		{part + `save("bare", history=False); open("bare.scorp")`, "undo(), m.volume", "(False, 2)"},
		{part + `import_file("bare.scorp"); import_file("bare.scorp"); save("p.scorp"); open("p.scorp")`, "m.volume, m.objects", "(6, 3)"},
		{part + `export("e.scorp", verify=True); export("e.obj"); open("e.scorp"); add_cube()`, "m.volume", "3"},
		{`add_sphere(); open("e.obj")`, "m.volume, step()", "(2, 0)"},
		{part + "new_scene()", "m.objects, undo()", "(0, False)"},
	} {
		expect(t, c[0], c[1], c[2])
	}
}

func TestWhatIsRefusedChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("text.scorp", []byte("v 0 0 0\n"), 0o666)
	os.WriteFile("kept.scorp", []byte("precious"), 0o444)
	huge, _ := os.Create("huge.obj")
	huge.Truncate(17 << 30) // sparse
	huge.Close()
	for script, want := range map[string]string{
		`save()`:                        "the document has no file yet, so give a path",
		`save("a.obj")`:                 "a.obj: the name must end in .scorp",
		`save("none/a.scorp")`:          "none/a.scorp: no such file or directory",
		`save("kept.scorp")`:            "kept.scorp: the file is read-only",
		`open("text.scorp")`:            "text.scorp: this is not a scorp file",
		`open("absent.scorp")`:          "absent.scorp: no such file or directory",
		`open("huge.obj")`:              "huge.obj: larger than the limit of 16 GB",
		`subdivide(levels=30)`:          "limit",
		`move((float("nan"), 0, 0))`:    "finite",
		`scale(float("inf"))`:           "a number or three",
		"while True: pass":              "test.star:1: the script took more than the limit of 100000 steps",
		"while True: step()":            "more than the limit of 100000 steps",
		"list(range(1 << 40))":          "more than the limit of",
		"def f(): f()\nf()":             "test.star:1:",
		strings.Repeat("1+", 1e6) + "1": "test.star:1: an expression is nested deeper than the limit",
		strings.Repeat("(", 1e6):        "test.star:1:",
		"a" + strings.Repeat(".a", 1e6): "nested deeper than the limit",
	} {
		s := run(t, "add_cube()")
		s.ScriptSteps = 100_000
		before := s.History
		if err := s.try(script); err == nil || !strings.Contains(err.Error(), want) || s.History != before {
			t.Errorf("%.40s: %v, want %q", script, err, want)
		}
	}
}

func TestAParentCannotCarryItsChildOutOfRange(t *testing.T) {
	s := run(t, "add_cube(name='a')\nadd_cube(name='b', at=(1e14, 0, 0))\nset_parent('a')\nselect('a')")
	if err := s.try("scale(100)"); err == nil || !strings.Contains(err.Error(), "b would have a point") {
		t.Error(err)
	}
}
