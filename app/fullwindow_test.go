package app

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
)

// Where things are in the starter scene.
var (
	cubeTop       = mgl64.Vec3{-1.85, 1, 0.2}
	cubeMiddle    = mgl64.Vec3{-1.6, 0.5, 0}
	bareFloor     = mgl64.Vec3{2, 0, 2} // clear of the objects and the gizmo
	starterBounds = mesh.Box{Min: mgl64.Vec3{-2.1, 0, -0.5}, Max: mgl64.Vec3{2.1, 1, 0.5}}
)

func fullWindow(t *testing.T, config string) *desk { return fullWindowOf(t, "", config) }

func fullWindowOf(t *testing.T, executable, config string) *desk {
	d := newDesk(t, 1280, 720)
	d.executable = executable
	return d.start(starterReport, "--config", write(t, d.dir, "config.toml", config))
}

// controls is the rectangle of each control on show, by its name, as the window last wrote them.
func (d *desk) controls() (table map[string]image.Rectangle) {
	d.t.Helper()
	data, err := os.ReadFile(d.controlsFile)
	if err != nil {
		return nil // not yet written
	}
	if err := json.Unmarshal(data, &table); err != nil {
		d.t.Fatal(err)
	}
	return table
}

// await waits until the table has a control.
func (d *desk) await(name string) (area image.Rectangle) {
	d.t.Helper()
	d.eventually("the control "+name+" is on show", func() (found bool) {
		area, found = d.controls()[name]
		return found
	})
	return area
}

// catchUp waits until the table follows from all the input so far. Events come in order, so it moves the pointer by a
// pixel and back, and waits for the table to show each move. No tool may be in hand.
func (d *desk) catchUp() {
	d.t.Helper()
	var at image.Point
	if _, err := fmt.Sscanf(d.do("getmouselocation"), "x:%d y:%d", &at.X, &at.Y); err != nil {
		d.t.Fatal(err)
	}
	for _, to := range []image.Point{at.Add(image.Pt(1, 0)), at} {
		d.point(to)
		d.eventually(fmt.Sprint("the panels see the pointer at ", to), func() bool {
			return d.controls()["pointer"].Min == to
		})
	}
}

// find returns where a control is now.
func (d *desk) find(name string) image.Rectangle {
	d.t.Helper()
	d.catchUp()
	return d.await(name)
}

func (d *desk) shows(name string) bool {
	d.t.Helper()
	d.catchUp()
	_, found := d.controls()[name]
	return found
}

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

// use clicks on a control.
func (d *desk) use(name string) {
	d.t.Helper()
	d.press(middle(d.find(name)))
}

// project is the pixel of the window at which a camera shows a point, in a scene with some bounds.
func (d *desk) project(camera view.Camera, bounds mesh.Box, p mgl64.Vec3) image.Point {
	through := camera.View(d.viewport.Size(), bounds)
	at, _ := through.Project(p)
	return image.Pt(int(at[0]), int(at[1])).Add(d.viewport.Min)
}

// pixel is where the starter camera shows a point.
func (d *desk) pixel(p mgl64.Vec3) image.Point {
	return d.project(view.StarterCamera(), starterBounds, p)
}

func (d *desk) press(at image.Point) { d.click(at.X, at.Y) }
func (d *desk) point(at image.Point) { d.do("mousemove %d %d", at.X, at.Y) }

// pull starts a drag, and leaves the button down.
func (d *desk) pull(from, to image.Point) {
	half := from.Add(to).Div(2)
	d.do("mousemove %d %d mousedown 1 mousemove %d %d mousemove %d %d", from.X, from.Y, half.X, half.Y, to.X, to.Y)
}

func (d *desk) letGo() { d.do("mouseup 1") }

// enter types a line.
func (d *desk) enter(text string) {
	if text != "" {
		d.xdotool("type", "--delay", "1", "--", text)
	}
	d.keys("Return")
}

// palette types a line in the palette.
func (d *desk) palette(text string) {
	d.keys("F3")
	d.enter(text)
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
	got, err := strconv.ParseFloat(d.ask(expression), 64)
	if err != nil || math.Abs(got-want) > tolerance {
		d.t.Fatalf("%s is %v, want %v", expression, got, want)
	}
}

func (d *desk) colourAt(at image.Point) color.RGBA {
	return d.screen(at.Add(image.Pt(1, 1))).RGBAAt(at.X, at.Y)
}

func isOrange(c color.RGBA) bool { return c.R > 200 && c.B < 120 }

// turnsOrange waits for the marked face to be drawn over a point.
func (d *desk) turnsOrange(p mgl64.Vec3) {
	d.t.Helper()
	d.eventually(fmt.Sprint("the preview reaches ", p), func() bool { return isOrange(d.colourAt(d.pixel(p))) })
}
