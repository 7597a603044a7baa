package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestThePalette(t *testing.T) {
	d := fullWindow(t, towerConfig)
	d.press(d.pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	for _, c := range []struct{ typed, report string }{
		{"xtrd 1/4in", "extruded cube1 20 triangles 12 vertices volume 7.3500"},
		{"tow 2 height=1", "tower cube1 36 triangles 20 vertices volume 9.3500"}, // from the config, with no code here
		{"add_sphere(levels=0)", "added sphere4 8 triangles …"},
	} {
		d.palette(c.typed)
		d.expect(c.report)
	}
	d.expect(`"sphere4"`)
	d.keys("F3 a d d Down Up Escape F3")
	d.enter("rename")
	d.enter("100% ##ball")
	d.expect("renamed sphere4 to 100% ##ball")
	d.expectAnswer("step()", "5")
}

func TestTabGoesThroughAForm(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("F3")
	d.xdotool("type", "cube")
	d.keys("Tab")
	d.use("form/size/x")
	d.keys("2 Tab 3 Tab 4 Tab Tab Tab Tab")
	d.enter("leg 1")
	d.expect("added leg 1 12 triangles 8 vertices volume 24.0000")
}

func TestTheAdjustPanelKeepsOneStep(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.keys("e")
	d.expect("selected cube1 …", "extruded cube1 20 triangles 12 vertices volume 1.5000")
	d.use("adjust/distance")
	d.enter("2/8")
	d.expect("extruded cube1 20 triangles 12 vertices volume 1.2500")

	distance := middle(d.find("adjust/distance"))
	d.pull(distance, distance.Add(image.Pt(84, 0))) // 0.75 further, at the size of a pixel
	d.turnsOrange(cubeTop.Add(mgl64.Vec3{0.5, 1, -0.4}))
	d.letGo()
	d.expect("extruded cube1 20 triangles 12 vertices volume 2.0000")

	d.use("adjust/distance")
	d.enter("0")
	d.expectError("a distance of 0")
	d.catchUp()
	d.keys("Escape") // the field has the keyboard again, to be corrected
	d.expectAnswer("step(), measure('cube1').volume", "(2, 2.0)")
}

func TestTheSidebar(t *testing.T) {
	d := fullWindow(t, "")
	d.point(middle(d.find("objects/cube1")))
	d.do("click --repeat 2 --delay 30 1")
	d.enter("crate")
	d.use("properties/size/y")
	d.keys("3 Tab")
	d.enter("2mm")
	d.point(middle(d.find("history/2")))
	d.do("click --repeat 2 --delay 30 1")
	d.use("objects/crate/hide")
	d.expect(
		"selected cube1",
		"renamed cube1 to crate",
		"resized crate 12 triangles 8 vertices volume 3.0000",
		"resized crate 12 triangles 8 vertices volume 6.0000",
		"went to step 2",
		"hid crate",
	)
}

func TestTheMaterialPanel(t *testing.T) {
	d := fullWindow(t, "")
	d.use("objects/cube1")
	d.keys("shift+m")
	d.expect("selected cube1")
	d.use("materials/new")
	d.expect("set the material material1")
	d.use("materials/assign")
	d.expect("painted cube1 12 triangles 8 vertices volume 1.0000")
	d.use("materials/opacity")
	d.enter("0.25")
	d.expect("set the material material1")
	for _, want := range []string{"\nd 0.25\n", "\nd 1\n"} {
		d.keys("w")
		d.expect("wrote …", "read …")
		if text, _ := os.ReadFile(filepath.Join(d.dir, "model.mtl")); !strings.Contains(string(text), want) {
			t.Fatalf("the library is %q, want %q in it", text, want)
		}
		d.keys("ctrl+z")
		d.next()
	}
}

func TestAColourCanBeTyped(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("shift+m")
	d.use("materials/new")
	d.expect("set the material material1")
	d.use("materials/colour")
	d.enter("ff00")
	d.expectError(`"ff00" is no colour`)
	d.use("materials/colour")
	d.enter("ff0000")
	d.expect("set the material material1")
	d.use("objects/cube1")
	d.expect("selected cube1")
	d.expectAnswer("assign_material('material1')", "painted cube1 12 triangles 8 vertices volume 1.0000")
	d.keys("w")
	d.expect("wrote …", "read …")
	if text, _ := os.ReadFile(filepath.Join(d.dir, "model.mtl")); !strings.Contains(string(text), "\nKd 1 0 0\n") {
		t.Errorf("the library is %q", text)
	}
}

func TestFilesThroughTheBrowser(t *testing.T) {
	d := fullWindow(t, "[window]\ndialogs = 'own'")
	os.Mkdir(filepath.Join(d.dir, "parts"), 0o700)
	part := write(t, d.dir, "parts/part.obj", tetrahedron)
	d.keys("ctrl+shift+o")
	d.enter("parts")
	d.enter("part.obj")
	d.expect("imported part 4 triangles 4 vertices volume 4.0000")
	d.keys("ctrl+e")
	d.enter("part")
	d.keys("F4")
	d.expect("wrote shot1.png…")
	if kept, _ := os.ReadFile(part); string(kept) != tetrahedron {
		t.Fatal("the file was replaced without a second confirmation")
	}
	d.keys("Return")
	d.expect("wrote "+part+": 90 vertices…", "read …")
	d.eventually("it is a recent file", func() bool {
		recent, _ := os.ReadFile(filepath.Join(d.dir, "scorp", "recent.json"))
		return strings.TrimSpace(string(recent)) == fmt.Sprintf("[%q]", part)
	})
}

func TestTheConsole(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("grave")
	for _, line := range []string{"def box(n):", "  return add_cube(n)", "", "side = 2", "box(side)"} {
		d.enter(line)
	}
	d.keys("Up ctrl+a ctrl+x ctrl+v Return")
	d.enter("undo")
	d.enter("box(3); box(-1)")
	d.enter("step()")
	d.expect("added cube4 12 triangles 8 vertices volume 8.0000", `"cube4"`, "added cube5 …", `"cube5"`,
		"undid add_cube", "True", "added cube5 …", "1")
	d.expectError("size must be more than 0, not -1 (the steps before that were taken back)")
}

func TestAtTwiceTheScaleThePanelsDouble(t *testing.T) {
	d := newDesk(t, 3840, 2160).needsX11().start(starterReport, "--size", "2560x1440")
	d.press(d.pixel(cubeTop))
	d.use("objects/cube1/hide")
	d.expect("selected cube1 (face 3)", "hid cube1")

	usual := fullWindow(t, "")
	if d.viewport.Min != usual.viewport.Min.Mul(2) || d.viewport.Max != usual.viewport.Max.Mul(2) {
		t.Errorf("the view is %v, which is not twice %v", d.viewport, usual.viewport)
	}
	eye, usualEye := d.find("objects/cube1/hide"), usual.find("objects/cube1/hide")
	if eye.Size() != usualEye.Size().Mul(2) || !middle(usualEye).Mul(2).In(eye) {
		t.Errorf("the eye is %v, which is not twice %v", eye, usualEye)
	}
}

func TestARefusedBooleanOffersRepair(t *testing.T) {
	d := fullWindow(t, `
keys.all.j = 'select("cube1"); select_faces(normal=(0,1,0)); delete(); select("cube1", "prism2")'
`)
	d.keys("j u")
	d.expect("selected …", "selected …", "deleted …", "selected …")
	d.expectError("cube1 is not closed: it has 4 open")
	d.eventually("the open edges are found", func() bool {
		c := d.colourAt(d.pixel(mgl64.Vec3{-1.6, 1, -0.5}))
		return c.R > 200 && c.G < 120
	})
	d.use("checks/open_edges/fix")
	d.expect("selected cube1", "mended cube1: 1 holes filled; closed")
}

func TestTheMenus(t *testing.T) {
	d := fullWindow(t, "")
	d.use("menu/Create")
	d.use("menu/add_cube")
	d.expect("added cube4 …")
	d.point(d.pixel(bareFloor))
	d.do("click 3")
	d.use("context/delete")
	d.expect("deleted cube4")
}

// overridingConfig takes the names of an operation, of the one that a click runs, and of one that is to come.
const overridingConfig = `
keys.model.j = "crease"
keys.model.n = "fillet"
[ops.crease]
run = "scale(2)"
[ops.select_clicked]
run = "fail('a click ran this')"
[ops.fillet]
run = "scale(3)"
`

func TestAUsersOperationTakesTheNameOfABuiltIn(t *testing.T) {
	d := fullWindow(t, overridingConfig)
	d.expectError("your crease takes the place of the built-in one")
	d.expectError("your select_clicked takes the place of the built-in one")

	d.press(d.pixel(cubeTop))
	d.keys("j n")
	d.expect("selected cube1 (face 3)", "crease cube1 …", "fillet cube1 …")
	d.expectAnswer("measure('cube1').volume", "216.0")

	// The palette has both, and a key can be bound to either.
	d.keys("F3")
	d.xdotool("type", "crease")
	d.find("palette/builtin.crease")
	d.find("palette/crease")
	d.keys("Down ctrl+k alt+g Return")
	d.expect("bound alt+g to builtin.crease…")

	write(t, d.dir, "config.toml", overridingConfig+"[ops.inset]\nrun = 'scale(4)'\n")
	d.expect("reloaded the config")
	d.expectError("your inset takes the place of the built-in one")
	d.find("notices/alert")
	if n := strings.Count(d.errors(), "your crease takes the place"); n != 1 {
		t.Errorf("the note on crease was given %d times:\n%s", n, d.errors())
	}
}
