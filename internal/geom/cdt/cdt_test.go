package cdt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/exact"
)

// Points on a small grid are often in line and on one circle.
func TestTrianglesTileTheOutlineAndHoldEachConstraint(t *testing.T) {
	const side = 12
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		places := []mgl64.Vec2{{0, 0}, {side, 0}, {0, side}}
		for range 40 {
			p := mgl64.Vec2{float64(random.IntN(side)), float64(random.IntN(side))}
			if p[0]+p[1] <= side && !slices.Contains(places, p) {
				places = append(places, p)
			}
		}
		orient := func(a, b, c int32) int { return exact.Orient2D(places[a], places[b], places[c]) }
		triangulation := New(places, orient, [][3]int32{{0, 1, 2}})
		for p := int32(3); int(p) < len(places); p++ {
			triangulation.Insert(p)
		}

		var constraints []edge
		for range 10 {
			e := edge{random.Int32N(int32(len(places))), random.Int32N(int32(len(places)))}
			crosses := func(f edge) bool {
				return orient(e[0], e[1], f[0])*orient(e[0], e[1], f[1]) < 0 &&
					orient(f[0], f[1], e[0])*orient(f[0], f[1], e[1]) < 0
			}
			if !slices.ContainsFunc(constraints, crosses) {
				constraints = append(constraints, e)
				triangulation.Constrain(e[0], e[1])
			}
		}

		area := 0.0
		for _, c := range triangulation.Triangles() {
			if orient(c[0], c[1], c[2]) <= 0 {
				t.Fatalf("seed %d: %v is flat or inverted", seed, c)
			}
			u, v := places[c[1]].Sub(places[c[0]]), places[c[2]].Sub(places[c[0]])
			area += (u[0]*v[1] - u[1]*v[0]) / 2
		}
		if area != side*side/2 {
			t.Fatalf("seed %d: the area is %g", seed, area)
		}
		for _, e := range constraints {
			got := triangulation.fixedLength(e)
			want := places[e[0]].Sub(places[e[1]]).Len()
			if math.Abs(got-want) > 1e-9 {
				t.Fatalf("seed %d: edges cover %g of a constraint of %g", seed, got, want)
			}
		}
	}
}

// fixedLength adds up the fixed edges that lie within a segment.
func (t *Triangulation) fixedLength(segment edge) float64 {
	isWithin := func(p int32) bool {
		toEnds := t.places[segment[0]].Sub(t.places[p]).Dot(t.places[segment[1]].Sub(t.places[p]))
		return t.orient(segment[0], segment[1], p) == 0 && toEnds <= 0
	}
	length := 0.0
	for e := range t.fixed {
		_, forward := t.apex[e]
		_, back := t.apex[e.reversed()]
		if e[0] < e[1] && (forward || back) && isWithin(e[0]) && isWithin(e[1]) {
			length += t.places[e[0]].Sub(t.places[e[1]]).Len()
		}
	}
	return length
}

func TestImproveTakesTheShortDiagonalOfAThinRhombus(t *testing.T) {
	places := []mgl64.Vec2{{-5, 0}, {0, -1}, {5, 0}, {0, 1}}
	orient := func(a, b, c int32) int { return exact.Orient2D(places[a], places[b], places[c]) }
	triangulation := New(places, orient, [][3]int32{{0, 1, 2}, {0, 2, 3}})
	triangulation.Improve()
	got := triangulation.Triangles()
	want := [][3]int32{{0, 1, 3}, {1, 2, 3}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
