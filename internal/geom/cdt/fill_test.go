package cdt

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

var frame = []mgl64.Vec2{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 1}, {1, 2}, {2, 2}, {2, 1}}

func loop(points ...int32) (edges [][2]int32) {
	for i, p := range points {
		edges = append(edges, [2]int32{p, points[(i+1)%len(points)]})
	}
	return edges
}

func TestFillLeavesAHoleOpen(t *testing.T) {
	triangles, ok := Fill(frame, append(loop(0, 1, 2, 3), loop(4, 5, 6, 7)...))
	area := 0.0
	for _, corners := range triangles {
		u := frame[corners[1]].Sub(frame[corners[0]])
		v := frame[corners[2]].Sub(frame[corners[0]])
		area += (u[0]*v[1] - u[1]*v[0]) / 2
	}
	if !ok || len(triangles) != 8 || area != 15 {
		t.Errorf("%d triangles cover %g, want 8 and 15", len(triangles), area)
	}
}

func TestFillRefusesWhatBoundsNothing(t *testing.T) {
	for name, edges := range map[string][][2]int32{
		"edges that cross":    loop(0, 1, 3, 2),
		"a loop inside out":   loop(3, 2, 1, 0),
		"an area wound twice": append(loop(0, 1, 2, 3), loop(7, 6, 5, 4)...),
	} {
		if _, ok := Fill(frame, edges); ok {
			t.Errorf("it fills %s", name)
		}
	}
}
