package sketching

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

func TestASketchLiesOnItsPlaneOrItsFace(t *testing.T) {
	at := mgl64.Vec3{3, 4, 5}
	up := mgl64.Vec3{0, 2, 0}
	for _, c := range []struct {
		name   string
		params sketchParams
		want   mgl64.Vec3 // the place of (1, 2)
	}{
		{"the front plane", sketchParams{Plane: "front", Offset: 7}, mgl64.Vec3{1, 2, 7}},
		{"a face, wherever it is clicked", sketchParams{At: &at, Normal: &up, Offset: 1}, mgl64.Vec3{1, 5, -2}},
		{
			"a face that has turned",
			sketchParams{At: &at, Normal: &up, Frame: []mgl64.Vec3{{1, 0, 0}, {0, 0, 1}}}, mgl64.Vec3{5, 4, 5},
		},
	} {
		frame := c.params.frame()
		if got := frame.Lift(sketch.Point{1, 2}); got.Sub(c.want).Len() > 1e-12 {
			t.Errorf("%s: it is at %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTypedSizesPlaceAClick(t *testing.T) {
	empty, err := sketch.Parse(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	e := &editor{s: empty, reach: 0.01}
	first := []spot{{at: sketch.Point{1, 1}}}
	typed := func(at sketch.Point, sizes ...float64) spot {
		p := spot{at: at}
		for i, size := range sizes {
			p.sizes[i] = kit.Typed{Value: size, IsGiven: true}
		}
		return p
	}
	for _, c := range []struct {
		name  string
		place func(*editor, []spot, spot) (sketch.Point, [2]float64)
		click spot
		want  sketch.Point
	}{
		{"4 at 30 degrees", placeAlongLine, typed(sketch.Point{9, 9}, 4, 30), sketch.Point{1 + math.Sqrt(12), 3}},
		{"a line that is nearly level", placeAlongLine, typed(sketch.Point{6, 1.005}), sketch.Point{6, 1}},
		{"a rectangle toward the pointer", placeCorner, typed(sketch.Point{0, 9}, 4, 3), sketch.Point{-3, 4}},
		{"2 across 4 flats", placePolygon, typed(sketch.Point{9, 1}, 2, 4), sketch.Point{1 + math.Sqrt2, 1}},
	} {
		if got, _ := c.place(e, first, c.click); got.Sub(c.want).Len() > 1e-12 {
			t.Errorf("%s: it is at %v, want %v", c.name, got, c.want)
		}
	}
}
