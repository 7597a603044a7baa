package app

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestGizmoDragsAreOneStepEach(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	along := func(x, y, z float64) image.Point { return d.pixel(cubeMiddle.Add(mgl64.Vec3{x, y, z})) }
	d.pull(along(0, 0, 0.7), along(0, 0, 2.2))
	d.letGo()
	d.expect("moved cube1 …")
	d.expectNear("measure('cube1').min[2]", 1, 0.03)
	d.expectAnswer("measure('cube1').min[:2], step()", "((-2.1, 0.0), 2)")
	d.keys("ctrl+z")
	d.expect("undid move")

	d.use("tools/use_tool/rotate")
	d.pull(along(0.61, 0, 0.61), along(0.86, 0, 0)) // an eighth of the way round the ring about y
	d.do("keydown ctrl mouseup 1 keyup ctrl")
	d.expect("rotated cube1 …")
	d.expectNear("measure('cube1').max[2]", math.Sqrt(0.5), 1e-9)
	d.keys("ctrl+z")
	d.expect("undid rotate")

	d.use("tools/use_tool/scale")
	d.pull(along(0, 0.7, 0), along(0, 1.2, 0))
	d.enter("300%")
	d.letGo()
	d.expect("scaled cube1 12 triangles 8 vertices volume 3.0000")
	d.expectAnswer("measure('cube1').max, step()", "((-1.1, 2.0, 0.5), 2)")
}

func TestPushingAndPullingAFace(t *testing.T) {
	d := fullWindow(t, "")
	raised := cubeTop.Add(mgl64.Vec3{0, 1, 0})
	d.do("keydown ctrl")
	d.pull(d.pixel(cubeTop), d.pixel(raised))
	d.do("keyup ctrl")
	d.turnsOrange(raised.Add(mgl64.Vec3{0.5, 0, -0.4}))
	d.enter("1/4cm")
	d.letGo()
	d.expect("extruded cube1 20 triangles 12 vertices volume 3.5000")
	d.keys("ctrl+z ctrl+z")
	d.expect("undid push_pull", "nothing to undo")

	d.use("tools/use_tool/push_pull")
	d.pull(d.pixel(cubeTop), d.pixel(raised))
	d.letGo()
	d.expect("extruded cube1 20 triangles …")
	d.expectNear("measure('cube1').volume", 2, 0.02)

	// Pull the prism's top up to the new corner of the cube.
	height, _ := strconv.ParseFloat(d.ask("measure('cube1').max[1]"), 64)
	d.keys("shift+s")
	d.pull(d.pixel(mgl64.Vec3{0.1, 1, 0.1}), d.pixel(mgl64.Vec3{-2.1, height, 0.5}).Add(image.Pt(4, -5)))
	d.letGo()
	d.expect("extruded prism2 …")
	d.expectNear("measure('prism2').max[1]", height, 1e-12)
}

func TestKeysStartADragAndConstrainIt(t *testing.T) {
	d := fullWindow(t, "")
	d.press(d.pixel(cubeTop))
	d.keys("g z")
	d.enter("-2*1.5")
	d.keys("shift+r x")
	d.enter("90")
	d.expect("selected cube1 …", "moved cube1 …", "rotated cube1 …")
	// The marked face now looks along +z, and so does y of the normal axes.
	d.palette("axes normal")
	d.keys("g y")
	d.enter("1")
	d.expect("moved cube1 …")
	d.expectAnswer("measure('cube1').min", "(-2.1, 0.0, -2.5)")
}

func TestCancelling(t *testing.T) {
	d := fullWindow(t, "[keys.model]\nj = 'add_cube(); [0 for a in range(1 << 40) for b in []]'")
	d.press(d.pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	raised := cubeTop.Add(mgl64.Vec3{0, 1, 0})
	for _, cancel := range []string{"key Escape", "click 3", "key ctrl+z"} {
		d.point(d.pixel(cubeTop))
		d.keys("shift+e")
		d.point(d.pixel(raised))
		d.turnsOrange(raised.Add(mgl64.Vec3{0.5, 0, -0.4}))
		d.do("%s", cancel)
		d.expectAnswer("step(), measure('cube1').volume", "(1, 1.0)")
	}

	sizeY := middle(d.find("properties/size/y"))
	d.pull(sizeY, sizeY.Add(image.Pt(100, 0)))
	d.do("key Escape mouseup 1")
	floor := d.pixel(bareFloor)
	d.pull(floor, floor.Add(image.Pt(1, 0)))
	d.do("key Escape mouseup 1")
	d.expectAnswer("step(), measure('cube1').volume", "(1, 1.0)")

	d.keys("j") // it would run for hours
	d.expect("added cube4 …")
	corner := image.Pt(d.viewport.Dx()*3/10, d.viewport.Max.Y) // left of the progress bar, and over the status line
	before := d.screen(corner)
	d.drag(1, floor.X, floor.Y, floor.X+100, floor.Y)
	d.eventually("the camera moves meanwhile", func() bool { return !same(before, d.screen(corner)) })
	d.keys("w Escape")
	d.expectError("Running J: cancelled")
	d.expectError("Export: cancelled")
	d.expectAnswer("step(), measure().objects", "(1, 3)")

	d.keys("e Escape")
	d.expect("extruded cube1 …", "selected nothing")
	d.keys("Escape Escape 1 Escape") // the question whether to quit comes up, and is put off
	d.expect("added cube4 …", "selected nothing")
	d.leadsTo("Escape", question)
	d.keys("q")
	if d.exitCode() != 0 {
		t.Error("it does not quit")
	}
}

func TestScriptsCanStartToolsAndAPreviewWritesNoFile(t *testing.T) {
	d := fullWindow(t, `
[keys.model]
j = 'select("cube1"); select_faces(normal=(0,1,0)); drag("ship")'
k = 'save("last.scorp"); quit()'
[ops.ship]
params = { height = 0.5 }
run = "extrude(height); export('shipped.obj')"
`)
	d.point(d.pixel(bareFloor))
	d.keys("j")
	d.expect("selected cube1", "selected cube1 (1 face)")
	d.keys("1")
	raised := cubeTop.Add(mgl64.Vec3{0.5, 1, -0.4})
	d.turnsOrange(raised)
	d.keys("F4")
	d.expect("wrote shot1.png…")
	shot := readPNG(t, filepath.Join(d.dir, "shot1.png"))
	if at := d.pixel(raised); !isOrange(shot.RGBAAt(at.X, at.Y)) {
		t.Error("a screenshot leaves out the preview")
	}
	if _, err := os.Stat(filepath.Join(d.dir, "shipped.obj")); err == nil {
		t.Error("the preview wrote a file")
	}
	d.keys("Return e k")
	d.expect("wrote shipped.obj…", "read shipped.obj…", "ship cube1 20 triangles 12 vertices volume 2.0000",
		"extruded …", "saved last.scorp")
	if d.exitCode() != 0 {
		t.Error("a script cannot save and quit")
	}
}

func TestSelectingWithThePointer(t *testing.T) {
	d := fullWindow(t, "")
	from := d.pixel(mgl64.Vec3{-2.1, 1, 0.5}).Add(image.Pt(-30, -50))
	to := d.pixel(mgl64.Vec3{-1.1, 0, 0.5}).Add(image.Pt(20, 20))
	box := func(modifier string) {
		d.do("keydown %s", modifier)
		d.pull(from, to)
		d.do("mouseup 1 keyup %s", modifier)
	}
	box("shift")
	d.keys("F8")
	d.expect("selected cube1", "selected cube1 (0 vertices)")
	box("shift")
	d.expect("selected cube1 (5 vertices)")
	d.keys("alt+x b")
	d.pull(to, from)
	d.letGo()
	d.expect("selected cube1 (6 vertices)") // and the one behind
	box("ctrl+shift")
	d.expect("selected cube1 (0 vertices)")

	d.keys("alt+x F7")
	d.press(d.pixel(mgl64.Vec3{0, 1, 0.5}))
	d.do("keydown shift")
	d.press(d.pixel(mgl64.Vec3{-2.1, 0.5, 0.5}).Sub(image.Pt(4, 0))) // just off the silhouette
	d.do("keyup shift")
	d.keys("l")
	d.expect("selected cube1 (0 edges)", "selected prism2 (1 edge)",
		"selected 2 objects (2 edges)", "selected 2 objects (7 edges)")
}

func TestTheTapeMeasure(t *testing.T) {
	d := fullWindow(t, "")
	d.point(d.pixel(bareFloor))
	d.keys("m")
	d.press(d.pixel(mgl64.Vec3{-2.1, 1, -0.5}).Add(image.Pt(3, -3)))
	d.press(d.pixel(mgl64.Vec3{-1.1, 0, 0.5}).Add(image.Pt(-2, 4)))
	d.expect("measured 1.73205 (x 1, y -1, z 1)")
}

func TestDrawingAndCuttingWithThePointer(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("alt+c")
	d.press(d.pixel(mgl64.Vec3{-1.6, 1, 0}))
	d.point(d.pixel(mgl64.Vec3{-1.3, 1, 0}))
	d.enter("0.25")
	d.expect("drew on cube1 …")
	d.keys("e")
	d.expect("extruded cube1 …")
	d.expectNear("measure('cube1').volume", 1+0.5*16*0.0625*math.Sin(math.Pi/16), 1e-9)

	d.keys("k")
	d.press(d.pixel(mgl64.Vec3{-2.4, 0.3, 0.5}))
	d.press(d.pixel(mgl64.Vec3{-0.9, 0.3, 0.5}))
	d.keys("Return")
	d.expectError("the path crosses no face") // only the selected one is cut
	d.keys("F5 k")
	d.expect("selected …")
	d.press(d.pixel(mgl64.Vec3{-2.4, 0.3, 0.5}))
	d.press(d.pixel(mgl64.Vec3{-1.6, 0.6, 0.5}))
	d.press(d.pixel(mgl64.Vec3{-0.9, 0.3, 0.5}))
	d.keys("Return")
	d.expect("cut cube1 …")
}
