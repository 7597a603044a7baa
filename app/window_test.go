package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Where the starter camera shows some things, in the 800x600 view of a bare window.
var (
	bareCubeTop = image.Pt(274, 220)
	bareSphere  = image.Pt(555, 346)
)

func bareWindow(t *testing.T, args ...string) *desk {
	return newDesk(t, 1280, 800).start(starterReport, append(args, "--no-panels")...)
}

// away moves the pointer off the objects, so that none is highlighted.
func (d *desk) away() *desk {
	d.do("mousemove 5 5")
	return d
}

func TestTheFirstSession(t *testing.T) {
	d := bareWindow(t)
	starter := d.away().shot()
	d.press(bareCubeTop)
	d.keys("e e")
	d.press(bareSphere)
	d.keys("d bracketright 2 w")
	figures := "model.obj: 298 vertices, 580 triangles, volume 4.7310"
	d.expect(
		"selected cube1 (face …)",
		"extruded cube1 20 triangles 12 vertices volume 1.5000",
		"extruded cube1 28 triangles 16 vertices volume 2.0000",
		"selected sphere3 (face …)",
		"subdivided sphere3 512 triangles 258 vertices volume 0.5115",
		"scaled sphere3 512 triangles 258 vertices volume 0.9989",
		"added prism4 20 triangles 12 vertices volume 0.8660",
		"wrote "+figures, "read "+figures+" ok",
	)
	edited := d.away().shot()
	model, _ := os.ReadFile(filepath.Join(d.dir, "model.obj"))

	d.keys(strings.Repeat("ctrl+z ", 8))
	d.expect("undid add_prism", "undid scale", "undid subdivide", "undid select_clicked",
		"undid extrude", "undid extrude", "undid select_clicked", "nothing to undo")
	if !same(d.shot(), starter) || same(starter, edited) {
		t.Error("undoing does not bring back the starter scene")
	}
	d.keys("ctrl+shift+z" + strings.Repeat(" ctrl+y", 7) + " w")
	d.expect("redid select_clicked", "redid …", "redid …", "redid …", "redid …", "redid …", "redid add_prism",
		"nothing to redo", "wrote "+figures, "read "+figures+" ok")
	again, _ := os.ReadFile(filepath.Join(d.dir, "model.obj"))
	if !same(d.shot(), edited) || string(again) != string(model) {
		t.Error("redoing does not bring back the edited scene")
	}
	d.keys("Escape")
	d.expect("selected nothing")
	d.leadsTo("Escape", question) // an export is not a save
	d.leadsTo("Return", fileBrowser)
	d.enter("first")
	d.expect("saved first.scorp")
	if d.exitCode() != 0 {
		t.Error("it does not quit once the work is saved")
	}
}

func TestTheOtherDefaultKeys(t *testing.T) {
	d := bareWindow(t)
	d.keys("1 bracketleft r Left Right Up Down Delete 3")
	d.expect("added cube4 …", "scaled cube4 12 triangles 8 vertices volume 0.5120", "rotated cube4 …",
		"moved cube4 …", "moved …", "moved …", "moved …", "deleted cube4", "added sphere5 …")
	d.click(400, 560) // the floor
	d.expect("selected nothing")
	d.press(bareCubeTop)
	d.keys("f")
	d.expect("selected cube1 (face 3)")
	d.click(400, 300) // the cube is now in the middle, and this is on its +z side
	d.expect("selected cube1 (face 5)")
	d.drag(1, 500, 100, 717, 100) // 2.17 rad takes the camera round to -x
	d.click(400, 350)
	d.expect("selected cube1 (face 0)")

	before := d.away().shot()
	for name, gesture := range map[string]struct{ there, back func() }{
		"keys":        {func() { d.keys("equal") }, func() { d.keys("minus") }},
		"wheel":       {func() { d.do("click 5") }, func() { d.do("click 4") }},
		"right drag":  {func() { d.drag(3, 700, 100, 700, 150) }, func() { d.drag(3, 700, 150, 700, 100) }},
		"middle drag": {func() { d.drag(2, 700, 100, 750, 150) }, func() { d.drag(2, 750, 150, 700, 100) }},
	} {
		gesture.there()
		moved := d.away().shot()
		gesture.back()
		if same(moved, before) || !same(d.away().shot(), before) {
			t.Errorf("%s: the view must change, and then change back", name)
		}
	}
}

func TestAScreenshotEqualsTheWindowAndOverwritesNothing(t *testing.T) {
	d := newDesk(t, 1280, 800).needsX11()
	write(t, d.dir, "shot1.png", "precious")
	d.start(starterReport, "--no-panels").press(bareCubeTop)
	d.expect("selected cube1 …")
	for _, size := range []image.Point{{800, 600}, {1111, 333}, {200, 700}} {
		d.do("windowunmap --sync %s windowmap --sync %[1]s", d.window)
		d.do("windowsize --sync %s %d %d windowmove %[1]s 0 0 windowfocus %[1]s", d.window, size.X, size.Y)
		d.away().eventually(fmt.Sprint("a screenshot equals the window at ", size), func() bool {
			return same(d.shot(), d.screen(size))
		})
	}
	d.keys("F4")
	d.expect("wrote shot…")
	if kept, _ := os.ReadFile(filepath.Join(d.dir, "shot1.png")); string(kept) != "precious" {
		t.Error("shot1.png was overwritten")
	}
}

func TestBindingsFromTheConfig(t *testing.T) {
	d := newDesk(t, 1280, 800)
	os.Mkdir(filepath.Join(d.dir, "scorp"), 0o700)
	write(t, d.dir, "scorp/config.toml", towerConfig+"[keys.all]\n'?' = 'add_cube(); extrude()'\n")
	d.start(starterReport, "--no-panels").press(bareCubeTop)
	d.keys("t r ctrl+z question ctrl+y")
	d.expect("selected cube1 …", "tower cube1 52 triangles 28 vertices volume 3.5000",
		"undid tower", "added cube4 …", "redid tower")
	d.expectError("config.toml:16: extrude: cube4 is a solid")

	still := d.needsX11().away().shot()
	d.do("keydown j")
	d.eventually("a held key turns the view", func() bool { return !same(d.shot(), still) })
	root := strings.Fields(d.do("search --maxdepth 0 --name ^$"))[0]
	d.do("mousemove 1200 700 windowfocus %s", root)
	d.eventually("losing focus releases the key", func() bool {
		first := d.screen(still.Rect.Max)
		time.Sleep(500 * time.Millisecond)
		return same(first, d.screen(still.Rect.Max))
	})
}

func TestEditingAModelFromAFile(t *testing.T) {
	d := newDesk(t, 1280, 800)
	const script = "add_cube(40, at=(1000, 0, 0)); subdivide(2); export('part.obj')"
	if made := finish(t, scorp(d.dir, "run", "-c", script)); made.code != 0 {
		t.Fatal(made.stderr)
	}
	d.start("imported cube1 192 triangles 98 vertices volume 64000.0000", "part.obj", "--no-panels").click(400, 190)
	d.keys("e ctrl+z ctrl+z ctrl+z ctrl+y ctrl+y w")
	d.expect("selected cube1 (face 48 and 15 more in its plane)",
		"extruded cube1 224 triangles 114 vertices volume 64800.0000",
		"undid extrude", "undid select_clicked", "nothing to undo", "redid …", "redid …",
		"wrote …", "read model.obj: 114 vertices, 224 triangles, volume 64800.0000 ok")
}

func TestTheWindowExitsByItself(t *testing.T) {
	d := newDesk(t, 640, 480)
	write(t, d.dir, "broken.obj", "v 0 0 0\nf 1 2 3\n")
	for _, c := range []struct {
		args, env, says string
		code            int
	}{
		{"--frames 30 --size 320x200", "", "", 0},
		{"--frames 1 broken.obj", "", "broken.obj:2: there is no vertex 3", 1},
		{"--frames 1", "VK_ICD_FILENAMES=/absent.json", "apt install libvulkan1 mesa-vulkan-drivers", 1},
	} {
		cmd := scorp(d.dir, strings.Fields(c.args+" --validate")...)
		cmd.Env = append(append(cmd.Env, d.display), strings.Fields(c.env)...)
		if got := finish(t, cmd); got.code != c.code || !strings.Contains(got.stderr, c.says) {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
}
