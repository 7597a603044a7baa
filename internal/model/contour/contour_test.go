package contour

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
)

func TestOnlyTheSeededBallIsFollowed(t *testing.T) {
	grid := New(Field{
		Origin:  vec{-3.013, -3.027, -3.031},
		Spacing: 0.1,
		Depth:   func(p vec) float64 { return 2 - min(p.Len(), p.Sub(vec{9, 0, 0}).Len()) },
		Locate: func(solid, empty Sample) vec {
			return solid.At.Add(empty.At.Sub(solid.At).Mul(solid.Depth / (solid.Depth - empty.Depth)))
		},
	})
	grid.Seed(vec{2, 0, 0})
	data, err := grid.Surface(meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	solidtest.Sound(t, meshtest.Build(data), 1, 32*math.Pi/3, 0.06)
}
