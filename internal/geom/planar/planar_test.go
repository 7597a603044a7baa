package planar

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func path(xy ...float64) (points []Point) {
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, Point{pair[0], pair[1]})
	}
	return points
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestAFrameKeepsAreasAndLiftsWhatItFlattens(t *testing.T) {
	triangle := []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	frame := FrameOf(triangle[0], mgl64.Vec3{1, 1, 1}.Normalize())
	flat := frame.FlattenAll(triangle)
	for i, p := range triangle {
		wantNear(t, "the error there and back", frame.Lift(flat[i]).Sub(p).Len(), 0)
	}
	wantNear(t, "the area", Area(flat), math.Sqrt(3)/2)
	slices.Reverse(flat)
	wantNear(t, "the area clockwise", Area(flat), -math.Sqrt(3)/2)
}

func TestAlong(t *testing.T) {
	cases := []struct {
		name            string
		p, end          Point // of a segment from the origin
		share, distance float64
	}{
		{name: "beside", p: Point{1, 2}, end: Point{4, 0}, share: 0.25, distance: 2},
		{name: "before the start", p: Point{-3, 4}, end: Point{4, 0}, share: 0, distance: 5},
		{name: "past the end", p: Point{7, -4}, end: Point{4, 0}, share: 1, distance: 5},
		{name: "segment of no length", p: Point{3, 4}, share: 0, distance: 5},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			share, distance := Along(c.p, Point{}, c.end)
			wantNear(t, "the share", share, c.share)
			wantNear(t, "the distance", distance, c.distance)
			if !Near(c.p, Point{}, c.end, c.distance) || Near(c.p, Point{}, c.end, 0.99*c.distance) {
				t.Error("Near disagrees")
			}
		})
	}
}

func TestCrossing(t *testing.T) {
	cases := []struct {
		name  string
		c, d  Point // against the segment from (0, 0) to (4, 0)
		s, t  float64
		cross bool
	}{
		{name: "crossing", c: Point{1, -1}, d: Point{1, 1}, s: 0.25, t: 0.5, cross: true},
		{name: "ending on it", c: Point{1, 0}, d: Point{1, 1}},
		{name: "falling short", c: Point{1, 1}, d: Point{1, 2}},
		{name: "parallel", c: Point{0, 1}, d: Point{4, 1}},
		{name: "along it", c: Point{1, 0}, d: Point{3, 0}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			alongAB, alongCD, cross := Crossing(Point{}, Point{4, 0}, c.c, c.d)
			if cross != c.cross || (cross && (alongAB != c.s || alongCD != c.t)) {
				t.Errorf("got %g, %g, %v", alongAB, alongCD, cross)
			}
		})
	}
}

func TestDepthInAnL(t *testing.T) {
	outline := path(0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4)
	cases := []struct {
		name string
		p    Point
		want float64
	}{
		{name: "inside", p: Point{3, 0.5}, want: 0.5},
		{name: "level with an edge", p: Point{0.5, 2}, want: 0.5},
		{name: "in the notch", p: Point{3, 3}, want: -1},
		{name: "off a corner", p: Point{-3, -4}, want: -5},
		{name: "on the outline", p: Point{1, 0}, want: 0},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { wantNear(t, "the depth", SignedDistance(c.p, outline), c.want) })
	}
}

func TestTangled(t *testing.T) {
	cases := []struct {
		name         string
		path         []Point
		closed, want bool
	}{
		{name: "square", path: path(0, 0, 1, 0, 1, 1, 0, 1), closed: true},
		{name: "straight corners", path: path(0, 0, 1, 0, 2, 0, 1, 1), closed: true},
		{name: "open Z", path: path(0, 0, 1, 0, 0, 1, 1, 1)},
		{name: "closed Z", path: path(0, 0, 1, 0, 0, 1, 1, 1), closed: true, want: true},
		{name: "doubling back", path: path(0, 0, 2, 0, 1, 0), want: true},
		{name: "within the margin", path: path(0, 0, 2, 0, 2, 1, 1, 0.005), want: true},
		{name: "clear of the margin", path: path(0, 0, 2, 0, 2, 1, 1, 0.02)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := SelfIntersects(c.path, c.closed, 0.01); got != c.want {
				t.Errorf("tangled is %v", got)
			}
		})
	}
}
