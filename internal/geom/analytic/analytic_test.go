package analytic

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scorp/scorp/internal/geom"
)

var slanted = geom.Unit(vec{1, 2, 2})

var curved = []Shape{
	{Kind: Cylinder, Point: vec{3, 1, 2}, Axis: slanted, Radius: 2},
	{Kind: Cylinder, Point: vec{3, 1, 2}, Axis: slanted, Radius: 2, Concave: true},
	{Kind: Cone, Point: vec{3, 1, 2}, Axis: slanted, Radius: 3, Angle: 0.5},
	{Kind: Sphere, Point: vec{3, 1, 2}, Axis: slanted, Radius: 2},
	{Kind: Torus, Point: vec{3, 1, 2}, Axis: slanted, Radius: 1, Ring: 4},
}

// patchOf scatters points over a part of a shape.
func patchOf(s Shape, random *rand.Rand) (points []vec, facets []Facet) {
	for range 40 {
		p := s.Closest(s.PointAt(2*random.Float64()-1, s.Radius+s.Ring, 1.5*random.Float64()))
		points = append(points, p)
		facets = append(facets, Facet{p, s.Normal(p)})
	}
	return points, facets
}

func TestAFitFindsTheShapeOfItsPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, want := range curved {
		points, facets := patchOf(want, random)
		guess, ok := Guess(want.Kind, points, facets)
		guess.Radius *= 1.01
		got, worst := Fit(guess, points, 1e-9)
		if !ok || worst > 1e-9 {
			t.Errorf("the %v misses by %g", want.Kind, worst)
		}
		elsewhere := vec{7, -2, 1}
		if math.Abs(got.Distance(elsewhere)-want.Distance(elsewhere)) > 1e-6 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAnOffsetIsThatFarEverywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, s := range curved {
		points, _ := patchOf(s.Offset(0.3), random)
		for _, p := range points {
			if math.Abs(s.Distance(p)-0.3) > 1e-12 {
				t.Fatalf("the %v's offset is %g away", s.Kind, s.Distance(p))
			}
		}
	}
}

func TestShapesMeet(t *testing.T) {
	ball := Shape{Kind: Sphere, Radius: 13}
	level := Shape{Kind: Plane, Point: vec{0, 12, 0}, Axis: vec{0, 1, 0}}
	wall := Shape{Kind: Plane, Point: vec{4, 0, 0}, Axis: vec{1, 0, 0}}
	if at, _ := Meet(vec{3, 10, 5}, 1e-12, ball, level, wall); at.Sub(vec{4, 12, 3}).Len() > 1e-9 {
		t.Errorf("they meet at %v", at)
	}
	if _, miss := Meet(vec{3, 10, 5}, 1e-12, ball, level.Offset(2)); miss < 0.49 {
		t.Errorf("a plane that is 1 above a ball misses it by %g", miss)
	}
}
