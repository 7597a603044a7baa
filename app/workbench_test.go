package app

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/view"
	"github.com/scorp/scorp/mesh"
)

// Where things are in a window of 1280x720.
var (
	viewArea      = image.Rect(0, 60, 980, 694)
	extrudeField  = image.Pt(200, 585) // the distance in the adjust panel
	rotateButton  = image.Pt(367, 44)
	scaleButton   = image.Pt(421, 44)
	pushButton    = image.Pt(485, 44)
	firstObject   = image.Pt(1080, 100)
	firstEye      = image.Pt(1261, 100)
	sizeY         = image.Pt(1164, 319)
	historyStart  = image.Pt(1100, 479) // while one object is selected
	cubeTop       = mgl64.Vec3{-1.85, 1, 0.2}
	cubeMiddle    = mgl64.Vec3{-1.6, 0.5, 0}
	starterBounds = mesh.Box{Min: mgl64.Vec3{-2.1, 0, -0.5}, Max: mgl64.Vec3{2.1, 1, 0.5}}
)

func fullWindow(t *testing.T, config string) *desk {
	d := newDesk(t, 1280, 720)
	return d.start(starterReport, "--config", write(t, d.dir, "config.toml", config))
}

// pixel is where the starter camera shows a point.
func pixel(p mgl64.Vec3) image.Point {
	v := view.StarterCamera().View(viewArea.Size(), starterBounds)
	at, _ := v.Project(p)
	return image.Pt(int(at[0]), int(at[1])).Add(viewArea.Min)
}

func (d *desk) press(at image.Point) { d.click(at.X, at.Y) }
func (d *desk) point(at image.Point) { d.do("mousemove %d %d", at.X, at.Y) }

// pull starts a drag, and leaves the button down.
func (d *desk) pull(from, to image.Point) {
	d.do("mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d", from.X, from.Y, (from.X+to.X)/2, (from.Y+to.Y)/2, to.X, to.Y)
}

func (d *desk) letGo() { d.do("mouseup 1") }

// enter types a line.
func (d *desk) enter(text string) {
	if text != "" {
		d.xdotool("type", "--delay", "1", "--", text)
	}
	d.keys("Return")
}

// ask runs an expression in the console, and returns what it prints.
func (d *desk) ask(expression string) string {
	d.t.Helper()
	d.keys("grave")
	d.enter(expression)
	answer := d.next()
	d.keys("Escape grave")
	return answer
}

func (d *desk) expectAnswer(expression, want string) {
	d.t.Helper()
	if got := d.ask(expression); got != want {
		d.t.Fatalf("%s is %s, want %s", expression, got, want)
	}
}

func (d *desk) expectNear(expression string, want, tolerance float64) {
	d.t.Helper()
	if got, err := strconv.ParseFloat(d.ask(expression), 64); err != nil || math.Abs(got-want) > tolerance {
		d.t.Fatalf("%s is %v, want %v", expression, got, want)
	}
}

// turnsOrange waits for the marked face to be drawn over a point.
func (d *desk) turnsOrange(p mgl64.Vec3) {
	d.t.Helper()
	d.eventually(fmt.Sprint("the preview reaches ", p), func() bool {
		c := d.screen(viewArea.Max).RGBAAt(pixel(p).X, pixel(p).Y)
		return c.R > 200 && c.B < 120
	})
}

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

func TestGizmoDragsAreOneStepEach(t *testing.T) {
	d := fullWindow(t, "")
	d.press(pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	along := func(x, y, z float64) image.Point { return pixel(cubeMiddle.Add(mgl64.Vec3{x, y, z})) }
	d.pull(along(0, 0, 0.7), along(0, 0, 2.2))
	d.letGo()
	d.expect("moved cube1 …")
	d.expectNear("measure('cube1').min[2]", 1, 0.03)
	d.expectAnswer("measure('cube1').min[:2], step()", "((-2.1, 0.0), 2)")
	d.keys("ctrl+z")
	d.expect("undid move")

	d.press(rotateButton)
	d.pull(along(0.61, 0, 0.61), along(0.86, 0, 0)) // an eighth of the way round the ring about y
	d.do("keydown ctrl mouseup 1 keyup ctrl")
	d.expect("rotated cube1 …")
	d.expectNear("measure('cube1').max[2]", math.Sqrt(0.5), 1e-9)
	d.keys("ctrl+z")
	d.expect("undid rotate")

	d.press(scaleButton)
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
	d.pull(pixel(cubeTop), pixel(raised))
	d.do("keyup ctrl")
	d.turnsOrange(raised.Add(mgl64.Vec3{0.5, 0, -0.4}))
	d.enter("1/4cm")
	d.letGo()
	d.expect("extruded cube1 20 triangles 12 vertices volume 3.5000")
	d.keys("ctrl+z ctrl+z")
	d.expect("undid push_pull", "nothing to undo")

	d.press(pushButton)
	d.pull(pixel(cubeTop), pixel(raised))
	d.letGo()
	d.expect("extruded cube1 20 triangles …")
	d.expectNear("measure('cube1').volume", 2, 0.02)

	// Pull the prism's top up to the new corner of the cube.
	height, _ := strconv.ParseFloat(d.ask("measure('cube1').max[1]"), 64)
	d.keys("shift+s")
	d.pull(pixel(mgl64.Vec3{0.1, 1, 0.1}), pixel(mgl64.Vec3{-2.1, height, 0.5}).Add(image.Pt(4, -5)))
	d.letGo()
	d.expect("extruded prism2 …")
	d.expectNear("measure('prism2').max[1]", height, 1e-12)
}

func TestKeysStartADragAndConstrainIt(t *testing.T) {
	d := fullWindow(t, "")
	d.press(pixel(cubeTop))
	d.keys("g z")
	d.enter("-2*1.5")
	d.keys("shift+r x")
	d.enter("90")
	d.expect("selected cube1 …", "moved cube1 …", "rotated cube1 …")
	// The marked face now looks along +z, and so does y of the normal axes.
	d.keys("F3")
	d.enter("axes normal")
	d.keys("g y")
	d.enter("1")
	d.expect("moved cube1 …")
	d.expectAnswer("measure('cube1').min", "(-2.1, 0.0, -2.5)")
}

func TestCancelling(t *testing.T) {
	d := fullWindow(t, "[keys.model]\nj = 'add_cube(); [0 for a in range(1 << 40) for b in []]'")
	d.press(pixel(cubeTop))
	d.expect("selected cube1 (face 3)")
	raised := cubeTop.Add(mgl64.Vec3{0, 1, 0})
	for _, cancel := range []string{"key Escape", "click 3", "key ctrl+z"} {
		d.point(pixel(cubeTop))
		d.keys("shift+e")
		d.point(pixel(raised))
		d.turnsOrange(raised.Add(mgl64.Vec3{0.5, 0, -0.4}))
		d.do("%s", cancel)
		d.expectAnswer("step(), measure('cube1').volume", "(1, 1.0)")
	}

	d.pull(sizeY, sizeY.Add(image.Pt(100, 0)))
	d.do("key Escape mouseup 1")
	d.pull(image.Pt(800, 600), image.Pt(801, 600))
	d.do("key Escape mouseup 1")
	d.expectAnswer("step(), measure('cube1').volume", "(1, 1.0)")

	d.keys("j") // it would run for hours
	d.expect("added cube4 …")
	corner := image.Pt(300, 690)
	before := d.screen(corner)
	d.drag(1, 800, 600, 900, 600)
	d.eventually("the camera moves meanwhile", func() bool { return !same(before, d.screen(corner)) })
	d.keys("w Escape")
	d.expectError("Running J: cancelled")
	d.expectError("Export: cancelled")
	d.expectAnswer("step(), measure().objects", "(1, 3)")

	d.keys("e Escape Escape d Escape") // the question whether to quit comes up, is put off, and comes up again
	d.expect("extruded cube1 …", "subdivided cube1 …")
	if d.keys("q"); d.exitCode() != 0 {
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
	d.point(image.Pt(800, 600))
	d.keys("j")
	d.expect("selected cube1", "selected cube1 (1 face)")
	d.keys("1")
	raised := cubeTop.Add(mgl64.Vec3{0.5, 1, -0.4})
	d.turnsOrange(raised)
	d.keys("F4")
	d.expect("wrote shot1.png…")
	if c := readPNG(t, filepath.Join(d.dir, "shot1.png")).RGBAAt(pixel(raised).X, pixel(raised).Y); c.R < 200 || c.B > 120 {
		t.Error("a screenshot leaves out the preview")
	}
	if _, err := os.Stat(filepath.Join(d.dir, "shipped.obj")); err == nil {
		t.Error("the preview wrote a file")
	}
	d.keys("Return e k")
	if d.expect("wrote shipped.obj…", "read shipped.obj…", "ship cube1 20 triangles 12 vertices volume 2.0000", "extruded …", "saved last.scorp"); d.exitCode() != 0 {
		t.Error("a script cannot save and quit")
	}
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

func TestSelectingWithThePointer(t *testing.T) {
	d := fullWindow(t, "")
	from, to := pixel(mgl64.Vec3{-2.1, 1, 0.5}).Add(image.Pt(-30, -50)), pixel(mgl64.Vec3{-1.1, 0, 0.5}).Add(image.Pt(20, 20))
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
	d.press(pixel(mgl64.Vec3{0, 1, 0.5}))
	d.do("keydown shift")
	d.press(pixel(mgl64.Vec3{-2.1, 0.5, 0.5}).Sub(image.Pt(4, 0))) // just off the silhouette
	d.do("keyup shift")
	d.keys("l")
	d.expect("selected cube1 (0 edges)", "selected prism2 (1 edge)", "selected 2 objects (2 edges)", "selected 2 objects (7 edges)")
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

func TestAReleaseThatGoesElsewhereFreesTheKeys(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("1")
	d.expect("added cube4 …")
	d.do("mousemove 1100 690 mousedown 2 sleep 0.3 windowunmap --sync %s mouseup 2 windowmap --sync %[1]s windowfocus --sync %[1]s sleep 0.5", d.window)
	d.keys("2")
	d.expect("added prism5 …")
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

func TestTheTapeMeasure(t *testing.T) {
	d := fullWindow(t, "")
	d.point(image.Pt(600, 600))
	d.keys("m")
	d.press(pixel(mgl64.Vec3{-2.1, 1, -0.5}).Add(image.Pt(3, -3)))
	d.press(pixel(mgl64.Vec3{-1.1, 0, 0.5}).Add(image.Pt(-2, 4)))
	d.expect("measured 1.73205 (x 1, y -1, z 1)")
}

func TestFlying(t *testing.T) {
	d := bareWindow(t)
	d.away().keys("shift+f")
	ahead := d.shot()
	d.do("keydown Tab")
	d.eventually("Tab looks behind", func() bool { return !same(d.shot(), ahead) })
	d.do("keyup Tab")
	if !same(d.shot(), ahead) {
		t.Error("letting go of Tab does not look ahead again")
	}
	for _, move := range []string{"keydown w sleep 0.1 keyup w", "keydown Left sleep 0.1 keyup Left", "mousemove_relative 30 10"} {
		before := d.shot()
		d.do("%s", move)
		d.eventually(move+" changes the view", func() bool { return !same(d.shot(), before) })
	}
	d.keys("Escape w") // W is an export again
	d.expect("wrote model.obj…")
}

func TestAnIdleWindowSleeps(t *testing.T) {
	d := fullWindow(t, "")
	d.press(pixel(cubeTop))
	d.keys("F9 F3")
	d.expect("selected cube1 …")
	wakings := func() string {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.program.Process.Pid))
		if err != nil {
			t.Skip("this system has no /proc")
		}
		return string(status[strings.Index(string(status), "voluntary_ctxt_switches"):])
	}
	d.eventually("the frame loop sleeps for a whole second", func() bool {
		before := wakings()
		time.Sleep(time.Second)
		return wakings() == before
	})
}

func TestAtTwiceTheScaleThePanelsDouble(t *testing.T) {
	d := newDesk(t, 3840, 2160).start(starterReport, "--size", "2560x1440")
	d.press(pixel(cubeTop).Mul(2))
	d.press(firstEye.Mul(2))
	d.expect("selected cube1 (face 3)", "hid cube1")
}

func TestBench(t *testing.T) {
	var result benchResult
	got := finish(t, scorp(t.TempDir(), "bench", "--seconds", "0.3", "--size", "64x48", "--json", "--validate"))
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.code != 0 || result.Frames < 1 || result.Triangles != 160 || result.Seconds < 0.3 || result.CPU.Max > result.Frame.Max {
		t.Errorf("%v: %+v", err, got)
	}
}

func TestDrawingAndCuttingWithThePointer(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("alt+c")
	d.press(pixel(mgl64.Vec3{-1.6, 1, 0}))
	d.point(pixel(mgl64.Vec3{-1.3, 1, 0}))
	d.enter("0.25")
	d.expect("drew on cube1 …")
	d.keys("e")
	d.expect("extruded cube1 …")
	d.expectNear("measure('cube1').volume", 1+0.5*16*0.0625*math.Sin(math.Pi/16), 1e-9)

	d.keys("k")
	d.press(pixel(mgl64.Vec3{-2.4, 0.3, 0.5}))
	d.press(pixel(mgl64.Vec3{-0.9, 0.3, 0.5}))
	d.keys("Return")
	d.expectError("the path crosses no face") // only the selected one is cut
	d.keys("F5 k")
	d.expect("selected …")
	d.press(pixel(mgl64.Vec3{-2.4, 0.3, 0.5}))
	d.press(pixel(mgl64.Vec3{-1.6, 0.6, 0.5}))
	d.press(pixel(mgl64.Vec3{-0.9, 0.3, 0.5}))
	d.keys("Return")
	d.expect("cut cube1 …")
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
