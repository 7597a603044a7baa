package app

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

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
	return readIn(t, filepath.Join(meshtest.Root(), "examples"), name)
}

func says(t *testing.T, dir, want string, args ...string) {
	t.Helper()
	if got := finish(t, scorp(dir, args...)); !strings.Contains(got.stdout+got.stderr, want) {
		t.Errorf("%q gives %+v, want %s", args, got, want)
	}
}

func TestScriptsDeclareOperations(t *testing.T) {
	dir := t.TempDir()
	configuredIn(t, dir, examples(t, "plugins.md", "toml")[0],
		"gear.star", example(t, "ops/gear.star"),
		"thread.star", example(t, "ops/thread.star"),
		"spike.star", examples(t, "plugins.md", "python")[0])
	const top = "add_cube(); scale((-1, 2, 1)); select_faces(normal=(0,1,0)); "
	for _, c := range []struct{ name, code, want string }{
		{
			"a gear holds about as much as its pitch cylinder",
			`add_gear(40, 1, 2, 10); m = measure()
print(m.genus, math.round(m.volume / (math.pi * (400 - 25) * 2) * 20), step())`,
			"1 20.0 1",
		},
		{
			"a thread holds about as much as the cylinder of its mean radius",
			`add_thread(8, 1.25); m = measure()
print(m.genus, math.round(m.volume / (m.max[1] - m.min[1]) / (math.pi * 3.625 * 3.625) * 50))`,
			"0 50.0",
		},
		{
			"a plugin is amended and undone",
			top + `spike(3); m = measure(); amend(step(), height=6)
print(m.closed, m.volume, measure().volume, undo(), undo(), measure().faces)`,
			"True 3.0 4.0 True True 6",
		},
		{"a macro is one step", top + "tower(floors=2, style='stepped'); print(step())", "4"},
		{"a bound", top + "tower(floors=0)", "floors must be at least 1"},
		{"a choice", top + "tower(style='plian')", `did you mean "plain"?`},
		{"a need", "add_cube(); spike()", "choose a face first"},
		{"a refusal", "add_gear(bore=9)", "gear.star:9: fail: the bore leaves nothing"},
		{
			"reading a mesh",
			"add_cube(); m = mesh_of(); print(m.neighbours(0), m.faces_beside(0), m.position(7))",
			"[1, 2, 4] [2, 3, 4, 5] (0.5, 0.5, 0.5)",
		},
		{"a stray edit", "add_cube(); mesh_of().delete_face(0)", "works only inside an operation"},
		{"a bad handle", "add_cube(); mesh_of().position(8)", "there is no vertex 8"},
	} {
		t.Run(c.name, func(t *testing.T) { says(t, dir, c.want, "run", "-c", c.code) })
	}
	if got := finish(t, scorp(dir, "ops", "--check")); got.code != 0 || strings.Count(got.stdout, ": ok") != 4 {
		t.Errorf("the check gives %+v", got)
	}
}

func TestBrokenPluginsAreNamed(t *testing.T) {
	const def = "def bad():\n  "
	const punctures = def + "mesh_of().delete_face(0)\noperation(bad, keeps='closed')"
	load := []string{"keys"}
	call := []string{"run", "-c", "add_cube(); select_faces(); bad()"}
	check := []string{"ops", "--check"}
	for _, c := range []struct {
		name, script, config string
		args                 []string
		want                 string
	}{
		{"unknown name", def + "extrood()", "", load, `a.star:2: unknown name "extrood"; did you mean "extrude"?`},
		{"a command at top level", "add_cube()", "", load, "a.star:1: add_cube cannot run while the file loads"},
		{"endless loading", "while True:\n  pass", "", load, "too many steps"},
		{"load", "load('../../x', 'y')", "", load, "outside the folder"},
		{"no default", "def bad(x):\n  pass", "", load, "a.star:1: bad needs a default for x"},
		{"a built-in's name", "\ndef extrude():\n  pass", "", load, "a.star:2: your extrude takes the place of"},
		{
			"a clash with the config", def + "pass", "[ops.bad]\nrun = ''", load,
			"config.toml:1: bad is already declared at DIR/scorp/ops/a.star:1",
		},
		{
			"a mistyped promise", def + "pass\noperation(bad, keeps='clsed')", "", load,
			`a.star:3: keeps must be some of "closed", "volume", not "clsed"; did you mean "closed"?`,
		},
		{
			"a default out of bounds", "", "[ops.bad]\nrun = ''\nparams.n = { default = 1, min = 2 }", load,
			"config.toml:3: n must be at least 2",
		},
		{
			"endless running", def + "while True:\n    pass", "scripts.steps = 1e6", call,
			"more than the limit of 1000000 steps",
		},
		{"a broken promise", punctures, "", call, "promises to keep a solid closed"},
		{"a broken promise is checked", punctures, "", check, "bad: FAILED"},
		{
			"an index", def + "m = mesh_of()\n  m.corners(m.faces()[0])[3]", "", check,
			"a.star:3: list index 3 out of range",
		},
		{"the clock", def + "move((clock(), 0, 0))", "", check, "a second run gives another result"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			configuredIn(t, dir, c.config, "a.star", c.script)
			says(t, dir, strings.Replace(c.want, "DIR", dir, 1), c.args...)
		})
	}
}

func TestCommandsWriteTheConfigWithoutDisturbingIt(t *testing.T) {
	const bind = `bind_key("Ctrl+J", 'move((1,0,0)); rename("a")')`
	const entry = `"ctrl+j" = 'move((1,0,0)); rename("a")'`
	for _, c := range []struct{ name, before, code, after string }{
		{"an empty file", "", bind, "\n[keys.model]\n" + entry + "\n"},
		{
			"comments and CRLF", "# mine\r\n[keys.model] # here\r\nt = 'undo' # why\r\n\r\n# more", bind,
			"# mine\r\n[keys.model] # here\r\nt = 'undo' # why\r\n" + entry + "\r\n\r\n# more\r\n",
		},
		{
			"unbinding", "[keys.model]\n'control+j' = '''\nundo''' # why\n", "bind_key('ctrl+j', '')",
			"[keys.model]\n'control+j' = \"\" # why\n",
		},
		{"an empty table", "[keys.model]\n[keys.fly]\n", bind, "[keys.model]\n" + entry + "\n[keys.fly]\n"},
		{"dotted keys", "keys.model.t = 'undo'\n", bind, "keys.model.t = 'undo'\nkeys.model." + entry + "\n"},
		{
			"an inline table", "keys = { model = { t = 'undo' } }\n", bind,
			"keys = { model = { t = 'undo', " + entry + " } }\n",
		},
		{"a mistake", "# mine\n", "bind_key('t', 'undoo')", "# mine\n"},
		{"a keymap", "[keys.fly]\n", "use_keymap('blender'); use_keymap('scorp')", "keymap = \"scorp\"\n[keys.fly]\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			configuredIn(t, dir, c.before)
			result := finish(t, scorp(dir, "run", "-c", c.code))
			if got := readIn(t, dir, "scorp/config.toml"); got != c.after {
				t.Errorf("the config is %q, want %q (%+v)", got, c.after, result)
			}
		})
	}
}

func TestAKeymapLiesBetweenTheDefaultsAndTheUsersKeys(t *testing.T) {
	c, err := configured(t, "keymap = 'blender'\nkeys.model.x = 'undo'")
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{"middle_drag": "orbit", "x": "undo"} {
		if got := bound(c, "model", key); got != want {
			t.Errorf("%s is bound to %q, want %s", key, got, want)
		}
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
	says(t, dir, "(7.5, 25.0, 2)", "run", "-c", `
socket()
a = measure().volume
socket((3, 2, 5), -0.625)
print((a, measure().volume - a, step()))`)
	says(t, dir, `A "pocket".`, "ops")
}

// buildAnotherModule builds examples/twist and the operation of examples/inset with testdata/overrides, and returns
// the program's path.
func buildAnotherModule(t *testing.T, dir string) string {
	root := meshtest.Root()
	goMod := strings.Replace(readIn(t, root, "go.mod"), modulePath, "example.com/twist", 1)
	goMod += fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", modulePath, root)
	write(t, dir, "go.mod", goMod)
	write(t, dir, "go.sum", readIn(t, root, "go.sum"))
	write(t, dir, "main.go", example(t, "twist/main.go"))
	write(t, dir, "inset.go", strings.Replace(example(t, "inset/main.go"), "func main()", "func _()", 1))
	write(t, dir, "overrides.go", readIn(t, root, "app/testdata/overrides/overrides.go"))
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", "twist", ".")
	build.Dir = dir
	if got := finish(t, build); got.code != 0 {
		t.Fatal("it does not build:", got.stderr)
	}
	return filepath.Join(dir, "twist")
}

func TestAnotherModuleAddsAnOperationAndACheck(t *testing.T) {
	dir := t.TempDir()
	program := buildAnotherModule(t, dir)
	run := func(t *testing.T, want string, args ...string) outcome {
		t.Helper()
		cmd := scorp(dir, args...)
		cmd.Path = program
		got := finish(t, cmd)
		if !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%q gives %+v, want %s", args, got, want)
		}
		return got
	}
	for _, c := range []struct{ name, code, want string }{
		{
			"a new operation and check",
			"add_cube(); twist(); x = measure().max[0]; add_prism(); print(math.round(x * 1000), check().ngons)",
			"707.0 2",
		},
		{
			"its inset is the built-in one, on a mirrored object",
			`def made(inset):
    add_prism(); scale((-2, 1, 1)); unwrap(); select_faces(normal=(0, 1, 0)); inset(0.1); m = mesh_of()
    face = m.selected_faces()[0]
    corners = [m.position(v) + uv for v, uv in zip(m.corners(face), m.uvs(face))]
    return len(m.faces()), sorted([[math.round(x * 1e4) for x in corner] for corner in corners])
print("same", made(inset) == made(builtin.inset))`,
			"same True",
		},
		{"its operation", "crease()", "my crease"},
		{"the built-in operation", "add_cube(); select_edges(); builtin.crease()", "creased cube1"},
		{"its check", "add_plane(); print('open', check().open_edges)", "open 0"},
		{
			"the built-in check",
			"add_plane(); select_faults('builtin.open_edges'); print('open', len(mesh_of().selected_edges()))",
			"open 4",
		},
		{"its writer", "add_cube(); export('a.stl')", "my writer"},
		{"its reader", "add_cube(); export('b.stl', builtin=True); import_file('b.stl')", "my reader"},
		{
			"the built-in format",
			`add_cube(2); export('c.stl', verify=True, builtin=True)
import_file('c.stl', builtin=True); print(measure().volume)`,
			"16.0",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			stderr := run(t, c.want, "run", "-c", c.code).stderr
			for _, what := range []string{"your crease", "your check open_edges", "your format Mine"} {
				expectOnce(t, stderr, what, "scorp: note: "+filepath.Join(dir, "overrides.go"))
			}
		})
	}
	run(t, "twist: ok", "ops", "--check")
	t.Run("its tool", func(t *testing.T) {
		d := fullWindowOf(t, program, "")
		d.press(d.pixel(mgl64.Vec3{-1.6, 1, 0}))
		d.keys("ctrl+shift+i")
		d.press(d.pixel(mgl64.Vec3{-1.5, 1, 0}))
		d.skipTo("inset")
		d.expectNear("mesh_of().area(mesh_of().selected_faces()[0])", 0.2*0.2, 0.015)
	})
	configuredIn(t, dir, "[ops.twist]\nrun = ''")
	run(t, "config.toml:1: twist is already declared at "+filepath.Join(dir, "main.go"), "keys")
}
