package analytic

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
)

// Meet moves a point, by the shortest way, to where some shapes meet, and says how far from the farthest of them it
// ends. It is Newton's method, damped so that a point between shapes that are tangent stays where it is. A miss of up
// to slack counts as a hit.
func Meet(p vec, slack float64, shapes ...Shape) (at vec, miss float64) {
	const (
		mostSteps = 60
		damping   = 2e-5 // shapes that cross at under a quarter of a degree are taken for tangent
	)
	before := math.Inf(1)
	for step := 0; ; step++ {
		equations := LeastSquares{Unknowns: 3}
		miss = 0
		for i := range shapes {
			distance, normal := shapes[i].Measure(p)
			equations.Add(-distance, normal[:]...)
			miss = max(miss, math.Abs(distance))
		}
		if miss == 0 || miss <= slack && miss > before/2 || step == mostSteps {
			return p, miss
		}
		before = miss
		move := equations.Solve(damping)
		next := p.Add(vec(move[:3]))
		if !geom.Finite(next) {
			return p, miss
		}
		p = next
	}
}
