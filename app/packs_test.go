package app

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func workshop() string { return filepath.Join(meshtest.Root(), "examples", "workshop") }

// zipped takes names and contents by turns.
func zipped(t *testing.T, dir string, files ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		w, _ := archive.Create(files[i])
		w.Write([]byte(files[i+1]))
	}
	archive.Close()
	return write(t, dir, "pack.zip", data.String())
}

func TestTheExamplePack(t *testing.T) {
	dir := t.TempDir()
	says(t, dir, "added workshop 1.0.0: uv_density, dovetail, greeble, scatter, tall_and_narrow",
		"plugin", "add", workshop())
	scripts, _ := fs.Glob(os.DirFS(workshop()), "*.star")
	for _, name := range scripts {
		if lines := strings.Count(readIn(t, workshop(), name), "\n"); lines >= 80 {
			t.Errorf("%s has %d lines", name, lines)
		}
	}
	const density = `
def density(m, face):
    uvs = m.uvs(face)
    twice = 0
    for a, b in zip(uvs, uvs[1:] + uvs[:1]):
        twice += a[0] * b[1] - a[1] * b[0]
    return math.round(1000 * abs(twice) / 2 / m.area(face)) / 1000
def densities():
    return sorted({density(m, f): 0 for m in meshes() for f in m.faces()})
`
	for name, c := range map[string]struct{ code, want string }{
		"greebles cover both objects, with the texture as dense as it was": {density + `
add_cube(); add_cube(at=(3, 0, 0)); select_all(); project_uvs(size=2); subdivide(); greeble(share=1)
print([len(m.selected_faces()) for m in meshes()], measure().closed, densities())`,
			"[24, 24] True [0.25]"},
		"the UV tool evens two objects out": {density + `
add_cube(); unwrap(); add_cube(5, at=(9, 0, 0)); unwrap(); select_all(); uv_density(tile=0.5); print(densities())`,
			"[4.0]"},
		"copies stand on the top and the side of a block": {`
add_cube(10); add_cube(at=(20, 0, 0)); scatter([(0, 5, 0), (5, 0, 0)], variety=0)
a, b = [measure(name) for name in selected()]
print([math.round(x * 1e6) / 1e6 for x in (a.min[1], a.max[1], b.min[0], b.max[0])], step())`,
			"[5.0, 6.0, 5.0, 6.0] 3"},
		"the check finds a post and not a block": {`
add_cube((1, 9, 1)); print(check().tall_and_narrow); scale((2, 1, 2)); print(check().tall_and_narrow)`,
			"1\n0"},
		// The tail adds a trapezium to one half. The gap is the clearance times the length of the cut, near enough.
		"a dovetail leaves its clearance": {`
add_cube((60, 5, 20)); dovetail(10, 6, 0.1); pin, socket = [measure(name).volume for name in selected()]
flare = 6 * math.tan(math.radians(15))
cut = 20 + 2 * flare + 2 * 6 / math.cos(math.radians(15))
print(abs(pin - 5 * (600 + 6 * (10 - flare))) < 1e-6, abs((6000 - pin - socket) / (0.5 * cut) - 1) < 0.01)`,
			"True True"},
	} {
		t.Run(name, func(t *testing.T) { prints(t, dir, c.code, c.want) })
	}
	says(t, dir, `ctrl+shift+j`, "keys")
	if got := finish(t, scorp(dir, "ops", "--check")); got.code != 0 || !strings.Contains(got.stdout, "greeble: ok") {
		t.Errorf("the check gives %+v", got)
	}
}

func TestADocumentOpensWithoutItsPack(t *testing.T) {
	dir := t.TempDir()
	says(t, dir, "made ", "plugin", "new", "my-pack")
	prints(t, dir, `add_cube(); select_faces(normal=(0, 1, 0)); my_pack_spike(3); save("a.scorp")`, "")
	says(t, dir, "my-pack 0.1.0: my_pack_spike", "plugin", "list")
	says(t, dir, "already a pack", "plugin", "new", "my-pack")
	says(t, dir, "removed my-pack, and kept it in", "plugin", "remove", "my-pack")
	prints(t, dir, `open("a.scorp"); print(measure().volume, undo(), measure().volume)`, "2.0 True 1.0")
	says(t, dir, "my_pack_spike", "run", "-c", `open("a.scorp")`)
	says(t, dir, "added my-pack", "plugin", "add", filepath.Join(dir, "scorp", "packs", ".removed", "my-pack"))
	prints(t, dir, `open("a.scorp"); amend(3, height=6); print(measure().volume)`, "3.0")
}

func TestABadPackIsRefusedWhole(t *testing.T) {
	const (
		manifest = "name = 'p'\nversion = '2'\n"
		sound    = "def fine():\n    print('new')\n"
	)
	dir := t.TempDir()
	configuredIn(t, dir, "", "mine.star", "def mine():\n    pass\n")
	old := zipped(t, dir, "p-main/pack.toml", "\ufeffname = 'p'\r\nversion = '1'\r\n",
		"__MACOSX/p-main/._a.star", "\x00", "p-main/a.star", "def fine():\n    print('old')\n")
	says(t, dir, "added p 1: fine", "plugin", "add", old)
	for want, files := range map[string][]string{
		"has no pack.toml":                {"a.star", sound},
		`toml:3: unknown setting "athor"`: {"pack.toml", manifest + "athor = 'x'", "a.star", sound},
		`pack.toml:1: "../p" cannot name`: {"pack.toml", "name = '../p'\nversion = '1'", "a.star", sound},
		"needs a name and a version":      {"pack.toml", "name = 'p'", "a.star", sound},
		"pack.zip/b.star:1: syntax error": {"pack.toml", manifest, "a.star", sound, "b.star", "def (:"},
		`b.star:2: unknown name "extrud"`: {"pack.toml", manifest, "b.star", "def b():\n    extrud()"},
		"mine is already declared":        {"pack.toml", manifest, "b.star", "def mine():\n    pass"},
		"leads out of the pack":           {"pack.toml", manifest, "../a.star", sound},
		"lies outside the folder":         {"pack.toml", manifest, "a.star", "load('../../ops/mine.star', 'x')"},
		"the icon a.png":                  {"pack.toml", manifest, "a.star", "operation(lambda: 0, icon='a.png')"},
		"that declares anything":          {"pack.toml", manifest},
		"larger than the limit of 64 MB":  {"pack.toml", manifest, "z", strings.Repeat("0", 65<<20)},
	} {
		says(t, dir, want, "plugin", "add", zipped(t, dir, files...))
	}
	prints(t, dir, "fine()", "old")
	if left, _ := os.ReadDir(filepath.Join(dir, "scorp", "packs")); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestTheStubsTypeTheExamples(t *testing.T) {
	dir := t.TempDir()
	says(t, dir, "", "plugin", "stubs", "scorp.pyi")
	mypy := func(code string) outcome {
		path := write(t, dir, "plugin.py", "from scorp import *\n"+code)
		check := exec.Command("mypy", "--check-untyped-defs", "--cache-dir", filepath.Join(dir, "cache"), path)
		check.Dir = dir
		return finish(t, check)
	}
	if _, err := exec.LookPath("mypy"); err != nil {
		t.Skip("mypy is not installed")
	}
	if got := mypy(examples(t, "plugins.md", "python")[0] + example(t, "workshop/dovetail.star")); got.code != 0 {
		t.Errorf("%+v", got)
	}
	got := mypy("extrude(distanse=1)\nmeasure().volum\nmesh_of().set_uv(0, [])")
	if strings.Count(got.stdout, "error:") != 3 {
		t.Errorf("three mistakes give %+v", got)
	}
}

func TestAPluginsToolInTheWindow(t *testing.T) {
	d := fullWindow(t, "")
	d.palette(`add_pack("` + workshop() + `"); select("sphere3")`)
	d.skipTo("selected")
	d.keys("ctrl+shift+j")
	d.press(d.pixel(mgl64.Vec3{-1.6, 1, 0}))
	d.press(d.pixel(mgl64.Vec3{0, 0, 2}))
	d.await("label/2 placed")
	d.keys("Return")
	d.skipTo("scatter")
	const feet = "[math.round(measure(name).min[1] * 100) for name in selected()], step()"
	d.expectAnswer(feet, "([100.0, 0.0], 2)")

	d.use("adjust/aim")
	d.await("label/2 placed")
	d.pull(d.pixel(mgl64.Vec3{-1.6, 1, 0}), d.pixel(mgl64.Vec3{-1.6, 0, 2}))
	d.letGo()
	d.keys("Return")
	d.skipTo("scatter")
	d.expectAnswer(feet, "([0.0, 0.0], 2)")

	d.palette("plugins")
	d.use("plugins/remove/workshop")
	d.use("plugins/confirm")
	d.await("history/row/Scatter, not installed")
}

func TestTheWindowShowsATraceback(t *testing.T) {
	d := fullWindow(t, "[ops.inner]\nrun = 'fail(1)'\n[ops.outer]\nrun = 'inner()'")
	d.palette("outer()")
	d.await("notices/traceback")
}
