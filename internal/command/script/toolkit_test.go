package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/scene"
)

// modeller has every built-in, and the operations of a plugin.
func modeller(tb testing.TB, plugin string) *fixture {
	f := &fixture{Session: command.NewSession(command.Builtin.Clone(), new(scene.Scene), 1<<30)}
	f.Output.Print = func(line string) { f.printed = append(f.printed, line) }
	if err := f.install(plugin); err != nil {
		tb.Fatal(err)
	}
	return f
}

func TestWhatAPluginCanDo(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"vectors", `print(vec(1, 2, 3) + (1, 1, 1), 2 * vec(1, 0, 0).cross((0, 1, 0)), (1, 2) + (3,))`,
			"vec(2.0, 3.0, 4.0) vec(0.0, 0.0, 2.0) (1, 2, 3)"},
		{"a seed", `a, b = random(7), random(7)
    print(a.uniform() == b.uniform(), a.uniform() == random(8).uniform())`,
			"True False"},
		{"noise is smooth", `a = noise((0.3, 1, 2)); print(a != 0, abs(noise((0.301, 1, 2)) - a) < 0.01)`,
			"True True"},
		{"a ray", `h = raycast((0.1, 5, 0), (0, -2, 0))
    print(h.object, h.distance, h.normal, raycast((9, 5, 0), (0, 1, 0)))`,
			"cube1 4.5 (0.0, 1.0, 0.0) None"},
		{"the nearest point", `print(nearest((2, 3, 0.25)).point)`, "(0.5, 0.5, 0.25)"},
		{"parents", `add_cube(name="b"); set_parent("cube1", ["b"])
    print(object("b").parent, object("cube1").children)`,
			`cube1 ["b"]`},
		{"a new corner is interpolated", `m = mesh_of(); a, b, c, d = m.corners(0)
    m.set_uvs(0, [(0, 0), (1, 0), (1, 1), (0, 1)])
    m.set_colours(0, [(0, 0, 0, 1), (1, 0, 0, 1), (1, 0, 0, 1), (0, 0, 0, 1)])
    f = m.add_face([a, b, m.add_vertex(m.centre(0))], like=0)
    print(m.uvs(f)[2], m.colours(f)[2])`, "(0.5, 0.5) (0.5, 0.0, 0.0, 1.0)"},
		{"marks", `m = mesh_of(); e = m.edges()[0]; m.set_seam(e, True); m.set_crease(e, 0.5); select_seams()
    print(mesh_of().selected_edges() == [e], mesh_of().crease(e))`, "True 0.5"},
		{"materials", `set_material("red", colour=(1, 0, 0)); mesh_of().set_material(2, "red")
    print(mesh_of().material(2), [m.name for m in materials()])`, `red ["red"]`},
		{"the selection", `mesh_of().select_faces([1, 3]); extrude(1, each=True); print(measure().volume)`, "3.0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := modeller(t, "def op():\n    "+c.body)
			expectOutcome(t, script.Exec(t.Context(), f.Session, "add_cube(); op()"), "")
			if got := strings.Join(f.printed, "\n"); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestCustomDataIsSavedAndUndone(t *testing.T) {
	f := modeller(t, "")
	err := script.Exec(t.Context(), f.Session, fmt.Sprintf(`add_cube(); set_data("kit", {"n": [1, 2.5], "s": "é"})
save(%[1]q); new_scene(); open(%[1]q); print(data("kit")); undo(); print(data("kit", 0))`,
		filepath.Join(t.TempDir(), "a.scorp")))
	expectOutcome(t, err, "")
	if got := strings.Join(f.printed, " "); got != `{"n": [1, 2.5], "s": "é"} 0` {
		t.Errorf("got %s", got)
	}
}

func TestScorpsOwnDataIsOutOfReach(t *testing.T) {
	for _, code := range []string{`set_data("scorp.live", 1)`, `data("scorp.live")`} {
		err := script.Exec(t.Context(), modeller(t, "").Session, "add_cube(); "+code)
		expectOutcome(t, err, "are scorp's own")
	}
}

func TestLoadKeepsToTheFolder(t *testing.T) {
	top := t.TempDir()
	folder := filepath.Join(top, "job")
	os.MkdirAll(filepath.Join(folder, "lib"), 0o700)
	os.Symlink(filepath.Join(top, "secret.star"), filepath.Join(folder, "link.star"))
	for name, text := range map[string]string{
		"secret.star":         "x = 1",
		"job/lib/a.star":      "load('b.star', 'y')\ndef x():\n    return 1 // y",
		"job/lib/b.star":      "\ufeffy = 0\r\n",
		"job/lib/circle.star": "load('circle.star', z='x')\nx = 1",
	} {
		os.WriteFile(filepath.Join(top, name), []byte(text), 0o600)
	}
	run := func(module string) error {
		text := fmt.Sprintf("load(%q, 'x')\nx()", module)
		source := script.Source{File: filepath.Join(folder, "j.star"), Text: text}
		return script.Run(newFixture().Caller(t.Context()), source)
	}
	for module, want := range map[string]string{
		"../secret.star":                  "outside the folder",
		filepath.Join(top, "secret.star"): "outside the folder",
		"link.star":                       "escapes",
		"lib/circle.star":                 "in a circle",
		"lib/a.star":                      "a.star:3: floored division by zero",
	} {
		if module != "link.star" || runtime.GOOS != "windows" { // where few may make links
			expectOutcome(t, run(module), want)
		}
	}
	calls := script.Traceback(run("lib/a.star"))
	if len(calls) != 2 || !strings.HasPrefix(calls[0], "in x, at ") || !strings.HasSuffix(calls[1], "j.star:2") {
		t.Errorf("the traceback is %q", calls)
	}
}

func TestMemoryIsLimited(t *testing.T) {
	for _, code := range []string{
		"a = []\nwhile True:\n    a.append('x' * 100000 + str(len(a)))",
		"a = 'x'\nwhile True:\n    a += a",
		"a = [0] * 900000000",
	} {
		f := modeller(t, "")
		f.ScriptBytes = 32 << 20
		expectOutcome(t, script.Exec(t.Context(), f.Session, code), "MB")
	}
}

func BenchmarkAPluginMoves100000Vertices(b *testing.B) {
	f := modeller(b, `def roughen():
    for m in meshes():
        for v in m.vertices():
            p = vec(m.position(v))
            m.set_position(v, p + vec(0, 0.01, 0) * noise(p * 9))`)
	if err := script.Exec(b.Context(), f.Session, "add_plane(columns=316, rows=316)"); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if err := script.Exec(b.Context(), f.Session, "roughen(); undo()"); err != nil {
			b.Fatal(err)
		}
	}
}
