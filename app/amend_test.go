package app

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/scene"
)

func TestAnEnclosureMadeByClicksIsAmended(t *testing.T) {
	d := fullWindow(t, "")
	d.keys("ctrl+n")
	d.expect("started a new scene")
	d.palette("add_cube((4, 1.25, 2.5), at=(0, 0.625, 0))")
	d.expect("added cube1…", `"cube1"`)
	d.keys("F7 alt+w")
	d.expect("selected…")
	uprights := []mgl64.Vec3{{-2, 0.4, -1.25}, {2, 0.4, -1.25}, {-2, 0.4, 1.25}, {2, 0.4, 1.25}}
	for i, edge := range uprights {
		d.do("keydown shift")
		d.press(d.pixel(edge))
		d.do("keyup shift")
		d.expect("selected cube1 (" + scene.EdgeMode.Count(i+1) + ")")
	}
	d.keys("alt+w")
	d.palette("bevel 0.25 4")
	d.keys("F6")
	d.expect("bevelled cube1…", "selected…")
	d.press(d.pixel(mgl64.Vec3{1, 1.25, 0.5}))
	d.palette("inset 0.1")
	d.palette("extrude -1.15")
	d.press(d.pixel(mgl64.Vec3{-1, 0.3, 1.25}))
	d.palette("inset 0.4")
	d.palette("extrude -0.1")
	d.expect("selected cube1 (1 face)", "inset cube1…", "extruded cube1…")
	d.expect("selected cube1 (1 face)", "inset cube1…", "extruded cube1…")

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
		err := json.Unmarshal([]byte(d.ask("print(json.encode(measure()))")), &got)
		if err != nil || math.Abs(got.Volume-want) > 1e-9 || got.Genus != 1 {
			t.Fatalf("%v wide, with %v segments, it has %+v, want a volume of %v (%v); see %s",
				width, segments, got, want, err, d.keepScreen())
		}
	}
	check(4, 4)
	d.palette("amend(1, size=(7, 1.25, 2.5))")
	d.expect("amended step 1…")
	check(7, 4)

	d.keys("F5")
	d.expect("selected…")
	d.keys("space")
	d.expect("selected nothing")
	d.use("history/7")
	d.use("adjust/segments")
	d.enter("9")
	d.expect("amended step 7…")
	check(7, 9)
	d.keys("ctrl+z")
	d.expect("undid the amendment")
	check(7, 4)
}
