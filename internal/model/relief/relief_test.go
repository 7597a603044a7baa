package relief

import (
	"testing"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
)

// frame is 4 by 2, less a hole of 1 by 1, so its area is 7.
func frame(scale, degrees float64) []curve.Segment {
	return Centred([][]planar.Point{{{0, 0}, {4, 0}, {4, 2}, {0, 2}}, {{1, 0.5}, {1, 1.5}, {2, 1.5}, {2, 0.5}}},
		scale, degrees)
}

var front = planar.Upright(vec{0, 0, 1}, 0)

func TestAFlatReliefIsAPrismAboutTheOrigin(t *testing.T) {
	m, err := Solid(frame(2, 90), Flat(front), -1, 2)
	if err != nil {
		t.Fatal(err)
	}
	meshtest.Solid(t, m, 28*3, 2*28+32*3)
	meshtest.Within(t, "the box", m.Box(), vec{-2, -4, -1}, vec{2, 4, 2}, 1e-9)
}

func TestAWrappedReliefHasTheVolumeOfARing(t *testing.T) {
	lines := frame(1, 0)
	for name, radius := range map[string]float64{"on a rod": 3, "in a bore": -3} {
		t.Run(name, func(t *testing.T) {
			ground, err := Wrapped(front, vec{0, 1, 0}, radius, 0, 1e-4, curve.BoxOf(lines...))
			if err != nil {
				t.Fatal(err)
			}
			m, err := Solid(lines, ground, 0, 1)
			if err != nil {
				t.Fatal(err)
			}
			solidtest.Sound(t, m, 1, 7*(radius+0.5)/radius, 1e-3)
		})
	}
	if _, err := Wrapped(front, vec{0, 1, 0}, 0.6, 0, 1e-4, curve.BoxOf(lines...)); err == nil {
		t.Error("a length of 4 goes round a radius of 0.6")
	}
}

func TestADrapedReliefKeepsItsVolumeAndMustFit(t *testing.T) {
	lines := frame(1, 0)
	slope := func(reach float64) Ground {
		return Draped(front, curve.BoxOf(lines...), func(p planar.Point) (float64, bool) {
			return p[0] / 2, p.Len() < reach
		})
	}
	m, err := Solid(lines, slope(3), 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	solidtest.Sound(t, m, 1, 7, 1e-9)
	meshtest.Within(t, "the box", m.Box(), vec{-2, -1, -1}, vec{2, 1, 2}, 1e-9)
	if _, err := Solid(lines, slope(2), 0, 1); err == nil {
		t.Error("it hangs over the edge of its ground")
	}
}
