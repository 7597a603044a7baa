package geom

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func polar(radius, turns float64) vec {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return vec{radius * cos, radius * sin, 0}
}

// largeOutlines give corner i of n.
var largeOutlines = map[string]func(i, n int) vec{
	"circle": func(i, n int) vec { return polar(1, float64(i)/float64(n)) },
	"gear":   func(i, n int) vec { return polar(1+0.1*float64(i/2%2), float64(i)/float64(n)) },
	"spiral": func(i, n int) vec {
		turns := 6 * float64(min(i, n-1-i)) / float64(n)
		return polar(2+turns-0.5*float64(2*i/n), turns)
	},
	"comb": func(i, n int) vec {
		if i < 2 {
			return vec{float64(i * n), -1, 0}
		}
		return vec{float64(n - i), float64(i / 2 % 2 * 10), 0}
	},
	"square with corners along its sides": func(i, n int) vec {
		along := 8*float64(i%(n/4))/float64(n) - 1
		return [4]vec{{along, -1, 0}, {1, along, 0}, {-along, 1, 0}, {-1, -along, 0}}[i/(n/4)]
	},
}

func outlineOf(n int, corner func(i, n int) vec) []vec {
	polygon := make([]vec, n)
	for i := range polygon {
		polygon[i] = corner(i, n)
	}
	return polygon
}

// leastArea is that of the smallest triangle, negative if it is turned over.
func leastArea(polygon []vec, triangles []Triangle) float64 {
	normal := Unit(VectorArea(polygon))
	least := math.Inf(1)
	for _, t := range triangles {
		least = min(least, VectorArea([]vec{polygon[t[0]], polygon[t[1]], polygon[t[2]]}).Dot(normal))
	}
	return least
}

func TestClippingIsNearLinear(t *testing.T) {
	for name, corner := range largeOutlines {
		t.Run(name, func(t *testing.T) {
			work := func(n int) int {
				polygon := outlineOf(n, corner)
				c := newClipper(polygon)
				triangles := c.clipAll(nil)
				if least := leastArea(polygon, triangles); len(triangles) != n-2 || least <= 0 {
					t.Errorf("%d corners gave %d triangles, the least of %g", n, len(triangles), least)
				}
				return c.tests
			}
			if small, large := work(2000), work(20000); large > 25*small {
				t.Errorf("ten times the corners took %d tests, against %d", large, small)
			}
		})
	}
}

func TestCornersInLineButForRoundingMakeNoEar(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		turn := Rotation(360*random.Float64(), Unit(vec{random.Float64(), random.Float64(), 1}))
		polygon := outlineOf(4*(2+random.IntN(6)), largeOutlines["square with corners along its sides"])
		for i, p := range polygon {
			polygon[i] = Doubles(Singles(turn.Mul3x1(p).Add(vec{30, 0, 0})))
		}
		// The corners are on a grid, so a true triangle has half a cell or more.
		spacing := 8 / float64(len(polygon))
		if least := leastArea(polygon, Triangulate(nil, polygon)); least < 0.49*spacing*spacing {
			t.Fatalf("a triangle of %v has an area of %g", polygon, least)
		}
	}
}

func BenchmarkLargePolygon(b *testing.B) {
	for name, corner := range largeOutlines {
		for _, n := range []int{20_000, 200_000} {
			polygon := outlineOf(n, corner)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					Triangulate(nil, polygon)
				}
			})
		}
	}
}
