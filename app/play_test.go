package app

import (
	"encoding/json"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
)

func TestAPieceIsDraggedIntoTheTub(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("grave")
	d.enter("open_example('shape_sorter'); look_from('top'); orthographic(); frame_all()")
	d.expect("opened shape_sorter: 9 objects…")
	d.keys("Escape grave")
	var box mesh.Box
	if err := json.Unmarshal([]byte(d.ask("print(json.encode(measure()))")), &box); err != nil {
		t.Fatal(err)
	}
	camera := view.Camera{Pitch: math.Pi / 2, Orthographic: true}
	camera.Frame(box, 1.5)
	above := func(z float64) image.Point { return d.project(camera, box, mgl64.Vec3{0, 0, z}) }
	// Each step is a sixtieth of a second, however slowly this machine draws.
	wait := func() { d.do("key --repeat 30 --delay 1 period") }
	carry := func() {
		d.keys("shift+p space")
		d.expect("playing")
		d.point(above(145))
		d.do("mousedown 1")
		d.expect("holding cube")
		d.do("click --repeat 7 --delay 1 5")
		wait()
		d.point(above(65))
		wait()
		d.letGo()
		wait()
	}
	const inside = "m = measure('cube'); print(m.min[1] > 3 and m.max[1] < 60 and m.max[2] < 96, step())"
	carry()
	d.keys("Escape")
	if got := d.ask(inside); got != "False 0" {
		t.Errorf("after leaving, the cube's being inside and the step are %s", got)
	}
	carry()
	d.keys("Return")
	d.expect("placed…")
	if got := d.ask(inside); got != "True 1" {
		t.Errorf("after keeping, the cube's being inside and the step are %s; see %s", got, d.keepScreen())
	}
}
