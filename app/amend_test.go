package app

import (
	"encoding/json"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/scene"
)

// Where things are while nothing is selected.
var bevelPencil, segmentsField = image.Pt(1250, 487), image.Pt(200, 660)

func TestAnEnclosureMadeByClicksIsAmended(t *testing.T) {
	d := fullWindow(t, "")
	palette := func(text string) {
		d.keys("F3")
		d.enter(text)
	}
	d.keys("ctrl+n")
	d.expect("started a new scene")
	palette("add_cube((4, 1.25, 2.5), at=(0, 0.625, 0))")
	d.expect("added cube1…", `"cube1"`)
	d.keys("F7 alt+w")
	d.expect("selected…")
	for i := range 4 {
		d.do("keydown shift")
		d.press(pixel(mgl64.Vec3{float64(i%2*4 - 2), 0.4, float64(i/2)*2.5 - 1.25}))
		d.do("keyup shift")
		d.expect("selected cube1 (" + scene.EdgeMode.Count(i+1) + ")")
	}
	d.keys("alt+w")
	palette("bevel 0.25 4")
	d.keys("F6")
	d.expect("bevelled cube1…", "selected…")
	d.press(pixel(mgl64.Vec3{1, 1.25, 0.5}))
	palette("inset 0.1")
	palette("extrude -1.15")
	d.press(pixel(mgl64.Vec3{-1, 0.3, 1.25}))
	palette("inset 0.4")
	palette("extrude -0.1")
	d.expect("selected cube1 (1 face)", "inset cube1…", "extruded cube1…", "selected cube1 (1 face)", "inset cube1…", "extruded cube1…")

	// The outline is a rectangle whose corners are quarters of a regular polygon. Moving its sides in by d takes away
	// its perimeter times d, less d² tan(t/2) for each turn t. The front wall has a port.
	check := func(width, segments float64) {
		t.Helper()
		const depth, radius, wall = 2.5, 0.25, 0.1
		angle := math.Pi / 2 / segments
		outer := width*depth - radius*radius*(4-2*segments*math.Sin(angle))
		perimeter := 2*(width+depth) - 8*radius + 8*segments*radius*math.Sin(angle/2)
		inner := outer - perimeter*wall + 4*wall*wall*((segments-1)*math.Tan(angle/2)+2*math.Tan(angle/4))
		want := outer*1.25 - inner*1.15 - (width-2*radius-0.8)*0.45*wall
		var got struct{ Volume, Genus float64 }
		if err := json.Unmarshal([]byte(d.ask("print(json.encode(measure()))")), &got); err != nil || math.Abs(got.Volume-want) > 1e-9 || got.Genus != 1 {
			t.Fatalf("%v wide, with %v segments, it has %+v, want a volume of %v (%v); see %s", width, segments, got, want, err, d.keepScreen())
		}
	}
	check(4, 4)
	palette("amend(1, size=(7, 1.25, 2.5))")
	d.expect("amended step 1…")
	check(7, 4)

	d.keys("F5")
	d.expect("selected…")
	d.keys("space")
	d.expect("selected nothing")
	d.press(bevelPencil)
	d.press(segmentsField)
	d.enter("9")
	d.expect("amended step 7…")
	check(7, 9)
	d.keys("ctrl+z")
	d.expect("undid the amendment")
	check(7, 4)
}
