package app

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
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
