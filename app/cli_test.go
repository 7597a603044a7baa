package app

import (
	"encoding/json"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const tetrahedron = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

// includes reports whether o has the status that is wanted, and the text among its own.
func (o outcome) includes(want outcome) bool {
	return o.code == want.code && strings.Contains(o.stdout, want.stdout) && strings.Contains(o.stderr, want.stderr)
}

func TestCommandLine(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "part.obj", tetrahedron)
	write(t, dir, "box.star", "\uFEFFadd_cube(param('side', 1))\r\nprint(measure().volume)\r\n")
	write(t, dir, "bad.star", "add_cube()\nextrude()\n")
	write(t, dir, "tower.toml", towerConfig)
	write(t, dir, "bad.toml", "[keys.model]\nt = 'undoo'")
	const readBack = "4 vertices, 4 triangles, volume 4.0000 ok\n"
	const listedTower = "tower(floors=3, height=0.5)\n    Stack floors on the selected face.  [t]\n"
	for _, c := range []struct {
		args string
		outcome
	}{
		{"run box.star -D side=2 -D sid=1", outcome{"8.0\n", `never reads -D sid; did you mean "side"?`, 0}},
		{"run -c print(add_cube())", outcome{"cube1\n", "added cube1 12 triangles", 0}},
		{"run bad.star", outcome{"", "scorp: bad.star:2: extrude: cube1 is a solid", 1}},
		{"run absent.star", outcome{"", "scorp: absent.star: no such file", 1}},
		{"run -c pick()", outcome{"", "it needs the window", 1}},
		{"run -c screenshot()", outcome{"", "apt install libvulkan1 mesa-vulkan-drivers", 1}},
		{"info part.obj", outcome{"volume             4\n", "", 0}},
		{"info part.obj --json", outcome{`"max":[2.0,3.0,4.0]`, "", 0}},
		{"info box.star", outcome{"", "scorp: box.star: unknown kind of model file", 1}},
		{"convert part.obj part.stl --encoding text", outcome{"read part.stl: " + readBack, "", 0}},
		{"convert part.stl part.glb", outcome{"read part.glb: " + readBack, "", 0}},
		{"info part.glb --json", outcome{`"max":[2.0,3.0,4.0]`, "", 0}},
		{"convert part.obj part.xyz", outcome{"", "part.xyz: unknown kind of model file", 1}},
		{"ops --config tower.toml", outcome{listedTower, "", 0}},
		{"--config tower.toml keys", outcome{"+yaw_left\n", "", 0}},
		{"keys --config bad.toml", outcome{"", `bad.toml:2: unknown name "undoo"; did you mean "undo"?`, 1}},
		{"keys --config absent.toml", outcome{"", "absent.toml: no such file", 1}},
		{"keys --cpuprofile cpu.prof", outcome{"ctrl+z", "", 0}},
		{"--version", outcome{"scorp ", "", 0}},
		{"--help", outcome{"Usage: scorp", "", 0}},
		{"", outcome{"", "no display", 1}},
		{"absent.obj", outcome{"", "absent.obj: no such file", 1}},
		{"run", outcome{"", "either a script or -c", 2}},
		{"run box.star -D side", outcome{"", "NAME=VALUE", 2}},
		{"infoo part.obj", outcome{"", `did you mean "info"?`, 2}},
		{"render part.obj", outcome{"", "--output", 2}},
		{"render part.obj -o part.obj", outcome{"", "must end in .png", 2}},
		{"--size 0x5", outcome{"", "not a size", 2}},
		{"--wrong", outcome{"", "unknown flag", 2}},
	} {
		cmd := scorp(dir, strings.Fields(c.args)...)
		cmd.Env = append(cmd.Env, "VK_ICD_FILENAMES=/absent.json") // none of this may need Vulkan
		got := finish(t, cmd)
		strayOutput := c.stdout == "" && got.stdout != ""
		if !got.includes(c.outcome) || strayOutput {
			t.Errorf("scorp %s gives %+v, want %+v", c.args, got, c.outcome)
		}
	}
}

func TestOpsAsJSON(t *testing.T) {
	var listed []listedCommand
	if err := json.Unmarshal([]byte(finish(t, scorp(t.TempDir(), "ops", "--json")).stdout), &listed); err != nil {
		t.Fatal(err)
	}
	extrude := listed[slices.IndexFunc(listed, func(c listedCommand) bool { return c.Name == "extrude" })]
	declared := extrude.Kind == "edit" && slices.Equal(extrude.Keeps, []string{"closed"})
	if !declared || string(extrude.Params[0].Default) != "0.5" || !slices.Contains(extrude.Keys, "e") {
		t.Errorf("extrude is listed as %+v", extrude)
	}
}

func TestPicturesWithNoDisplay(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "part.obj", tetrahedron)
	for _, args := range [][]string{
		{"render", "part.obj", "-o", "part.png"},
		{"render", "part.obj", "-o", "tall.png", "--size", "90x300"},
		{"run", "-c", "import_file('part.obj'); select(); screenshot('script.png')"},
	} {
		if got := finish(t, scorp(dir, append(args, "--validate")...)); got.code != 0 {
			t.Fatalf("%s: %+v", args, got)
		}
	}
	if !same(readPNG(t, filepath.Join(dir, "part.png")), readPNG(t, filepath.Join(dir, "script.png"))) {
		t.Error("render and screenshot frame the same scene differently")
	}
	tall := readPNG(t, filepath.Join(dir, "tall.png"))
	lit := image.Rectangle{}
	for y := range 300 {
		for x := range 90 {
			if c := tall.RGBAAt(x, y); c.R > 110 && c.G > 110 {
				lit = lit.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if !lit.In(tall.Rect.Inset(2)) || lit.Dx() < 40 {
		t.Errorf("the model covers %v of %v", lit, tall.Rect)
	}
	got := finish(t, scorp(dir, "run", "-c", "screenshot('part.png')"))
	if !got.includes(outcome{stderr: "never overwrites", code: 1}) {
		t.Errorf("a screenshot onto a file gives %+v", got)
	}
}

func TestTheKeyLightGivesTheCubeItsLambertTerms(t *testing.T) {
	dir := t.TempDir()
	if got := finish(t, scorp(dir, "render", "-o", "starter.png", "--validate")); got.code != 0 {
		t.Fatal(got.stderr)
	}
	picture := readPNG(t, filepath.Join(dir, "starter.png"))
	decode := func(b uint8) float64 { return math.Pow((float64(b)/255+0.055)/1.055, 2.4) }
	for at, want := range map[image.Point]float64{{274, 220}: 0.84, {305, 255}: 0.52, {245, 270}: 0.14} {
		const clay, ambient, key = 196, 0.2, 0.85 // their red
		if got := (decode(picture.RGBAAt(at.X, at.Y).R)/decode(clay) - ambient) / key; math.Abs(got-want) > 0.02 {
			t.Errorf("the term at %v is %.3f, want %g", at, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "ball.star", "add_sphere()")
	write(t, dir, "open.star", "add_plane()")
	const openEdges = `{"name":"open_edges","count":4,"spoils":true,"objects":["plane1"],"fix":"repair"}`
	for args, want := range map[string]outcome{
		"ball.star":               {"(needs supports)", "", 0},
		"ball.star --overhang 60": {"overhangs", "would not print", 1},
		"ball.star --wall 2":      {"thin_walls            128 faces in sphere1", "would not print", 1},
		"open.star --json":        {`{"printable":false,"checks":[` + openEdges, "would not print", 1},
		"ball.star --wall 0":      {"", "--wall must be", 2},
	} {
		got := finish(t, scorp(dir, strings.Fields("check "+args)...))
		if !got.includes(want) {
			t.Errorf("check %s: %+v", args, got)
		}
	}
}
