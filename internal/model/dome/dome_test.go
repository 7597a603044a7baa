package dome

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/geom"
)

func TestAFilledOctantHasItsAreaAndStaysNearTheSphere(t *testing.T) {
	const radius, tolerance = 3, 0.002
	step := Step(radius, tolerance)
	corners := []vec{{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}}
	segments := Segments(math.Pi/2, step)
	var loop []vec
	for i, from := range corners {
		for k := range segments {
			loop = append(loop, Between(from, corners[(i+1)%3], float64(k)/float64(segments)))
		}
	}
	points, triangles := Fill(loop, step)
	area := 0.0
	for _, corners := range triangles {
		triangle := []vec{points[corners[0]], points[corners[1]], points[corners[2]]}
		middle := geom.Mean(triangle)
		area += geom.VectorArea(triangle).Dot(geom.Unit(middle))
		if sag := radius - middle.Len(); sag < 0 || sag > 2*tolerance {
			t.Fatalf("a triangle sags by %g", sag)
		}
	}
	if want := math.Pi / 2 * radius * radius; math.Abs(area-want) > 2e-3*want {
		t.Errorf("the area is %g, want %g", area, want)
	}
}
