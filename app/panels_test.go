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
	d.press(pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	for _, c := range [][2]string{
		{"xtrd 1/4in", "extruded cube1 20 triangles 12 vertices volume 7.3500"},
		{"tow 2 height=1", "tower cube1 36 triangles 20 vertices volume 9.3500"}, // from the config, with no code here
		{"add_sphere(levels=0)", "added sphere4 8 triangles …"},
	} {
		d.keys("F3")
		d.enter(c[0])
		d.expect(c[1])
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
	d.press(image.Pt(605, 164)) // the size along x
	d.keys("2 Tab 3 Tab 4 Tab Tab Tab Tab")
	d.enter("leg 1")
	d.expect("added leg 1 12 triangles 8 vertices volume 24.0000")
}

func TestTheAdjustPanelKeepsOneStep(t *testing.T) {
	d := fullWindow(t, "")
	d.press(pixel(cubeTop))
	d.keys("e")
	d.expect("selected cube1 …", "extruded cube1 20 triangles 12 vertices volume 1.5000")
	d.press(extrudeField)
	d.enter("2/8")
	d.expect("extruded cube1 20 triangles 12 vertices volume 1.2500")

	d.pull(extrudeField, extrudeField.Add(image.Pt(82, 0))) // 0.75 further, at the size of a pixel
	d.turnsOrange(cubeTop.Add(mgl64.Vec3{0.5, 1, -0.4}))
	d.letGo()
	d.expect("extruded cube1 20 triangles 12 vertices volume 2.0000")

	d.press(extrudeField)
	d.enter("0")
	d.expectError("a distance of 0")
	d.expectAnswer("step(), measure('cube1').volume", "(2, 2.0)")
}

func TestTheSidebar(t *testing.T) {
	d := fullWindow(t, "")
	d.do("mousemove %d %d click --repeat 2 --delay 30 1", firstObject.X, firstObject.Y)
	d.enter("crate")
	d.press(sizeY)
	d.keys("3 Tab")
	d.enter("2mm")
	d.press(historyStart.Add(image.Pt(0, 2*21)))
	d.press(firstEye)
	d.expect("selected cube1", "renamed cube1 to crate", "placed crate 12 triangles 8 vertices volume 3.0000", "placed crate 12 triangles 8 vertices volume 6.0000", "went to step 2", "hid crate")
}

func TestTheMaterialPanel(t *testing.T) {
	d := fullWindow(t, "")
	newMaterial, assign, opacity := image.Pt(676, 89), image.Pt(731, 89), image.Pt(857, 175)
	d.press(firstObject)
	d.keys("shift+m")
	d.expect("selected cube1")
	d.press(newMaterial)
	d.expect("set the material material1")
	d.press(assign)
	d.expect("painted cube1 12 triangles 8 vertices volume 1.0000")
	d.press(opacity)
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
	newMaterial, colour := image.Pt(676, 89), image.Pt(800, 146)
	d.keys("shift+m")
	d.press(newMaterial)
	d.expect("set the material material1")
	d.press(colour)
	d.keys("ctrl+a")
	d.enter("ff0000")
	d.expect("set the material material1")
	d.press(firstObject)
	d.expect("selected cube1")
	d.expectAnswer("assign_material('material1')", "painted cube1 12 triangles 8 vertices volume 1.0000")
	d.keys("w")
	d.expect("wrote …", "read …")
	if text, _ := os.ReadFile(filepath.Join(d.dir, "model.mtl")); !strings.Contains(string(text), "\nKd 1 0 0\n") {
		t.Errorf("the library is %q", text)
	}
}

func TestFilesThroughTheBrowser(t *testing.T) {
	d := fullWindow(t, "")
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
	d.expect("added cube4 12 triangles 8 vertices volume 8.0000", `"cube4"`, "added cube5 …", `"cube5"`, "undid add_cube", "True", "added cube5 …", "1")
	d.expectError("size must be more than 0, not -1 (the steps before that were taken back)")
}

func TestAtTwiceTheScaleThePanelsDouble(t *testing.T) {
	d := newDesk(t, 3840, 2160).start(starterReport, "--size", "2560x1440")
	d.press(pixel(cubeTop).Mul(2))
	d.press(firstEye.Mul(2))
	d.expect("selected cube1 (face 3)", "hid cube1")
}

func TestARefusedBooleanOffersRepair(t *testing.T) {
	d := fullWindow(t, `keys.all.j = 'select("cube1"); select_faces(normal=(0,1,0)); delete(); select("cube1", "prism2")'`)
	d.keys("j u")
	d.expect("selected …", "selected …", "deleted …", "selected …")
	d.expectError("cube1 is not closed: it has 4 open")
	fix := image.Pt(353, 114)
	d.eventually("the open edges are found", func() bool {
		at := pixel(mgl64.Vec3{-1.1, 1, -0.3})
		c := d.screen(d.size).RGBAAt(at.X, at.Y)
		return c.R > 200 && c.G < 120
	})
	d.press(fix)
	d.expect("selected cube1", "mended cube1: 1 holes filled; closed")
}
