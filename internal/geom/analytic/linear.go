package analytic

import "math"

// mostUnknowns is the number that a torus has.
const mostUnknowns = 7

type row = [mostUnknowns]float64

// LeastSquares gathers linear equations in up to seven unknowns. It allocates nothing, since a large mesh needs
// millions of these.
type LeastSquares struct {
	Unknowns int
	normal   [mostUnknowns]row // its lower half
	right    row
}

// Add takes the equation that the unknowns, times some factors, sum to a value.
func (l *LeastSquares) Add(value float64, factors ...float64) {
	for i, factor := range factors {
		l.right[i] += factor * value
		for j := range i + 1 {
			l.normal[i][j] += factor * factors[j]
		}
	}
}

// Solve minimises the squared errors plus damping times the squared unknowns, by Cholesky's method. An unknown that
// the equations leave open comes out near zero.
func (l *LeastSquares) Solve(damping float64) (x [mostUnknowns]float64) {
	n := l.Unknowns
	lower := l.normal
	for i := range n {
		for j := range i + 1 {
			sum := lower[i][j]
			for k := range j {
				sum -= lower[i][k] * lower[j][k]
			}
			if j < i {
				lower[i][j] = sum / lower[j][j]
			} else {
				lower[i][i] = math.Sqrt(max(sum+damping, damping, 1e-300))
			}
		}
	}
	for i := range n {
		x[i] = l.right[i]
		for k := range i {
			x[i] -= lower[i][k] * x[k]
		}
		x[i] /= lower[i][i]
	}
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			x[i] -= lower[k][i] * x[k]
		}
		x[i] /= lower[i][i]
	}
	return x
}
