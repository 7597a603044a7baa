package app

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

// configuredIn writes the user's own config, and then scripts by their names and contents.
func configuredIn(t *testing.T, dir, config string, scripts ...string) {
	if err := os.MkdirAll(filepath.Join(dir, "scorp", "ops"), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "scorp/config.toml", config)
	for i := 0; i < len(scripts); i += 2 {
		write(t, dir, "scorp/ops/"+scripts[i], scripts[i+1])
	}
}

func example(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(meshtest.Root(), "examples", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func says(t *testing.T, dir, want string, args ...string) {
	t.Helper()
	if got := finish(t, scorp(dir, args...)); !strings.Contains(got.stdout+got.stderr, want) {
		t.Errorf("%q gives %+v, want %s", args, got, want)
	}
}

func TestScriptsDeclareOperations(t *testing.T) {
	dir := t.TempDir()
	configuredIn(t, dir, examples(t, "plugins.md", "toml")[0], "gear.star", example(t, "ops/gear.star"), "thread.star", example(t, "ops/thread.star"), "spike.star", examples(t, "plugins.md", "python")[0])
	const top = "add_cube(); scale((-1, 2, 1)); select_faces(normal=(0,1,0)); "
	for code, want := range map[string]string{
		// A gear holds about as much as its pitch cylinder, and a thread as the cylinder of its mean radius.
		"add_gear(40, 1, 2, 10); m = measure(); print(m.genus, math.round(m.volume / (math.pi * (400 - 25) * 2) * 20), step())":                "1 20.0 1",
		"add_thread(8, 1.25); m = measure(); print(m.genus, math.round(m.volume / (m.max[1] - m.min[1]) / (math.pi * 3.625 * 3.625) * 50))":    "0 50.0",
		top + "spike(3); m = measure(); amend(step(), height=6); print(m.closed, m.volume, measure().volume, undo(), undo(), measure().faces)": "True 3.0 4.0 True True 6",
		top + "tower(floors=2, style='stepped'); print(step())":                                                                                "4",
		top + "tower(floors=0)":      "floors must be at least 1",
		top + "tower(style='plian')": `did you mean "plain"?`,
		"add_cube(); spike()":        "choose a face first",
		"add_gear(bore=9)":           "gear.star:9: fail: the bore leaves nothing",
		"add_cube(); m = mesh_of(); print(m.neighbours(0), m.faces_beside(0), m.position(7))": "[1, 2, 4] [2, 3, 4, 5] (0.5, 0.5, 0.5)",
		"add_cube(); mesh_of().delete_face(0)":                                                "works only inside an operation",
		"add_cube(); mesh_of().position(8)":                                                   "there is no vertex 8",
	} {
		says(t, dir, want, "run", "-c", code)
	}
	if got := finish(t, scorp(dir, "ops", "--check")); got.code != 0 || strings.Count(got.stdout, ": ok") != 4 {
		t.Errorf("the check gives %+v", got)
	}
}

func TestBrokenPluginsAreNamed(t *testing.T) {
	const cube = "add_cube(); select_faces(); bad()"
	for _, c := range []struct{ script, config, args, want string }{
		{"def bad():\n  extrood()", "", "keys", `a.star:2: unknown name "extrood"; did you mean "extrude"?`},
		{"add_cube()", "", "keys", "a.star:1: add_cube cannot run while the file loads"},
		{"while True:\n  pass", "", "keys", "too many steps"},
		{"load('x', 'y')", "", "keys", "cannot load other files"},
		{"def bad(x):\n  pass", "", "keys", "a.star:1: bad needs a default for x"},
		{"\ndef extrude():\n  pass", "", "keys", "a.star:2: extrude is already a built-in command"},
		{"def bad():\n  pass", "[ops.bad]\nrun = ''", "keys", "config.toml:1: bad is already declared at DIR/scorp/ops/a.star:1"},
		{"def bad():\n  pass\noperation(bad, keeps='clsed')", "", "keys", `a.star:3: keeps must be some of "closed", "volume", not "clsed"; did you mean "closed"?`},
		{"", "[ops.bad]\nrun = ''\nparams.n = { default = 1, min = 2 }", "keys", "config.toml:3: n must be at least 2"},
		{"def bad():\n  while True:\n    pass", "scripts.steps = 1e6", cube, "more than the limit of 1000000 steps"},
		{"def bad():\n  mesh_of().delete_face(0)\noperation(bad, keeps='closed')", "", cube, "promises to keep a solid closed"},
		{"def bad():\n  mesh_of().delete_face(0)\noperation(bad, keeps='closed')", "", "ops --check", "bad: FAILED"},
		{"def bad():\n  m = mesh_of()\n  m.corners(m.faces()[0])[3]", "", "ops --check", "a.star:3: list index 3 out of range"},
		{"def bad():\n  move((clock(), 0, 0))", "", "ops --check", "a second run gives another result"},
	} {
		dir := t.TempDir()
		args := strings.Fields(c.args)
		configuredIn(t, dir, c.config, "a.star", c.script)
		if c.args == cube {
			args = []string{"run", "-c", cube}
		}
		says(t, dir, strings.Replace(c.want, "DIR", dir, 1), args...)
	}
}

func TestCommandsWriteTheConfigWithoutDisturbingIt(t *testing.T) {
	const bind = `bind_key("Ctrl+J", 'move((1,0,0)); rename("a")')`
	const entry = `"ctrl+j" = 'move((1,0,0)); rename("a")'`
	for _, c := range [][3]string{
		{"", bind, "\n[keys.model]\n" + entry + "\n"},
		{"# mine\r\n[keys.model] # here\r\nt = 'undo' # why\r\n\r\n# more", bind, "# mine\r\n[keys.model] # here\r\nt = 'undo' # why\r\n" + entry + "\r\n\r\n# more\r\n"},
		{"[keys.model]\n'control+j' = '''\nundo''' # why\n", "bind_key('ctrl+j', '')", "[keys.model]\n'control+j' = \"\" # why\n"},
		{"[keys.model]\n[keys.fly]\n", bind, "[keys.model]\n" + entry + "\n[keys.fly]\n"},
		{"keys.model.t = 'undo'\n", bind, "keys.model.t = 'undo'\nkeys.model." + entry + "\n"},
		{"keys = { model = { t = 'undo' } }\n", bind, "keys = { model = { t = 'undo', " + entry + " } }\n"},
		{"# mine\n", "bind_key('t', 'undoo')", "# mine\n"},
		{"[keys.fly]\n", "use_keymap('blender'); use_keymap('scorp')", "keymap = \"scorp\"\n[keys.fly]\n"},
	} {
		dir := t.TempDir()
		configuredIn(t, dir, c[0])
		result := finish(t, scorp(dir, "run", "-c", c[1]))
		if got, _ := os.ReadFile(filepath.Join(dir, "scorp", "config.toml")); string(got) != c[2] {
			t.Errorf("%s makes %q of %q, want %q (%+v)", c[1], got, c[0], c[2], result)
		}
	}
	if c, err := configured(t, "keymap = 'blender'\nkeys.model.x = 'undo'"); err != nil || bound(c, "model", "middle_drag") != "orbit" || bound(c, "model", "x") != "undo" {
		t.Errorf("the Blender keymap is not between the defaults and the user's own (%v)", err)
	}
}

func TestStepsBecomeAnOperation(t *testing.T) {
	dir := t.TempDir()
	says(t, dir, `declared socket(size=(2.0, 2.0, 2.0), distance=-0.5)`, "run", "-c", `
a = add_cube(2, name="it's '''")
add_cube()
select(a)
select_clicked(a, (0, 1, 0), "1:face3")
inset(0.5)
extrude(-0.5)
make_operation("socket", [1, 3, 4, 5, 6], ["1.size", "6.distance"], 'A "pocket".')`)
	says(t, dir, "(7.5, 25.0, 2)", "run", "-c", "socket(); a = measure().volume; socket((3, 2, 5), -0.625); print((a, measure().volume - a, step()))")
	says(t, dir, `A "pocket".`, "ops")
}

func TestAnotherModuleAddsAnOperationAndACheck(t *testing.T) {
	dir := t.TempDir()
	sums, _ := os.ReadFile(filepath.Join(meshtest.Root(), "go.sum"))
	own, _ := os.ReadFile(filepath.Join(meshtest.Root(), "go.mod"))
	const module = "github.com/scorp/scorp"
	write(t, dir, "go.sum", string(sums))
	write(t, dir, "go.mod", strings.Replace(string(own), module, "example.com/twist", 1)+fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, meshtest.Root()))
	write(t, dir, "main.go", example(t, "twist/main.go"))
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", "twist", ".")
	build.Dir = dir
	if finish(t, build).code != 0 {
		t.Fatal("it does not build:", build.Stderr)
	}
	run := func(want string, args ...string) {
		cmd := scorp(dir, args...)
		cmd.Path = filepath.Join(dir, "twist")
		if got := finish(t, cmd); !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%q gives %+v, want %s", args, got, want)
		}
	}
	run("707.0 2", "run", "-c", "add_cube(); twist(); x = measure().max[0]; add_prism(); print(math.round(x * 1000), check().ngons)")
	run("twist: ok", "ops", "--check")
	configuredIn(t, dir, "[ops.twist]\nrun = ''")
	run("config.toml:1: twist is already declared at "+filepath.Join(dir, "main.go"), "keys")
}
