package sketch

import (
	"math"
	"slices"
)

// system is the equations of a sketch, in an order that keeps their normal matrix near its diagonal. Each step is the
// least change that meets them to first order, so what is free stays where it is.
type system struct {
	unknowns  []*float64
	mobility  []float64
	columns   map[*float64]int
	equations []equation
	size      float64
}

type equation struct {
	gap     gap
	columns []int
	slopes  []float64
	// lag is what of the gap is allowed for now, on the way from where things were.
	lag float64

	first       int       // the earliest equation that shares an unknown
	factor      []float64 // its row of the Cholesky factor, from first to itself
	isDependent bool      // on those before it
}

// numbersOf lists those of an entity that can change.
func (s *Sketch) numbersOf(e *Entity) (numbers []*float64) {
	if e.Kind == Dot && !e.IsPinned() {
		return []*float64{&e.At[0], &e.At[1]}
	}
	if e.Kind == Circle {
		numbers = append(numbers, &e.Radius)
	}
	for _, p := range e.Points {
		numbers = append(numbers, s.numbersOf(s.Get(p))...)
	}
	return numbers
}

func (s *Sketch) system() *system {
	sys := &system{columns: map[*float64]int{}, size: s.Size()}
	for _, e := range s.Entities {
		for _, x := range s.numbersOf(e) {
			if _, isKnown := sys.columns[x]; !isKnown {
				sys.columns[x] = len(sys.unknowns)
				sys.unknowns = append(sys.unknowns, x)
				sys.mobility = append(sys.mobility, 1)
			}
		}
	}
	add := func(g gap, on ...*Entity) {
		eq := equation{gap: g}
		for _, e := range on {
			for _, x := range s.numbersOf(e) {
				if !slices.Contains(eq.columns, sys.columns[x]) {
					eq.columns = append(eq.columns, sys.columns[x])
				}
			}
		}
		eq.slopes = make([]float64, len(eq.columns))
		sys.equations = append(sys.equations, eq)
	}
	for _, e := range s.Entities {
		if e.Kind == Arc {
			add(func() float64 { return s.At(e.Points[2]).Sub(s.centreOf(e)).Len() - s.radiusOf(e) }, e)
		}
	}
	for _, r := range s.Rules {
		f, entities, _ := s.formFor(r.Relation, r.On)
		weight := 1.0
		if r.IsAngle {
			weight = sys.size / 180
		}
		for _, g := range f.gaps(s, entities) {
			add(func() float64 { return weight * (g() - r.Value) }, entities...)
		}
	}
	sys.order()
	return sys
}

// order is reverse Cuthill-McKee, which also keeps parts that share nothing apart.
func (sys *system) order() {
	users := make([][]int, len(sys.unknowns))
	for i, eq := range sys.equations {
		for _, c := range eq.columns {
			users[c] = append(users[c], i)
		}
	}
	seen := make([]bool, len(sys.equations))
	var ordered []equation
	for start := range sys.equations {
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			if seen[queue[0]] {
				continue
			}
			seen[queue[0]] = true
			ordered = append(ordered, sys.equations[queue[0]])
			for _, c := range sys.equations[queue[0]].columns {
				queue = append(queue, users[c]...)
				users[c] = nil
			}
		}
	}
	slices.Reverse(ordered)
	firstUser := slices.Repeat([]int{len(ordered)}, len(sys.unknowns))
	for i := range ordered {
		eq := &ordered[i]
		eq.first = i
		for _, c := range eq.columns {
			firstUser[c] = min(firstUser[c], i)
			eq.first = min(eq.first, firstUser[c])
		}
		eq.factor = make([]float64, i-eq.first+1)
	}
	sys.equations = ordered
}

// factorise takes the slopes where things are, and gives the rank.
func (sys *system) factorise() (rank int) {
	const leastPivot = 1e-11 // as a share of the diagonal
	step := 1e-6 * sys.size
	row := make([]float64, len(sys.unknowns))
	for i := range sys.equations {
		eq := &sys.equations[i]
		for k, c := range eq.columns {
			x := sys.unknowns[c]
			was := *x
			*x = was + step
			ahead := eq.gap()
			*x = was - step
			eq.slopes[k] = (ahead - eq.gap()) / (2 * step) * sys.mobility[c]
			*x = was
			row[c] = eq.slopes[k]
		}
		for j := eq.first; j <= i; j++ {
			other := &sys.equations[j]
			product := 0.0
			for k, c := range other.columns {
				product += other.slopes[k] * row[c]
			}
			rest := product
			for k := max(eq.first, other.first); k < j; k++ {
				rest -= eq.factor[k-eq.first] * other.factor[k-other.first]
			}
			if j < i {
				eq.factor[j-eq.first] = other.divided(rest)
			} else {
				eq.isDependent = !(rest > leastPivot*product && product > 1e-16)
				eq.factor[j-eq.first] = math.Sqrt(max(rest, 0))
			}
		}
		for _, c := range eq.columns {
			row[c] = 0
		}
		if !eq.isDependent {
			rank++
		}
	}
	return rank
}

// divided by its pivot, or zero for an equation that is left out.
func (eq *equation) divided(x float64) float64 {
	if eq.isDependent {
		return 0
	}
	return x / eq.factor[len(eq.factor)-1]
}

// forward solves by the factor, in place.
func (sys *system) forward(b []float64) {
	for i := range sys.equations {
		eq := &sys.equations[i]
		for k, l := range eq.factor[:i-eq.first] {
			b[i] -= l * b[eq.first+k]
		}
		b[i] = eq.divided(b[i])
	}
}

// converge is Newton's method.
func (sys *system) converge(within float64) bool {
	const mostSteps = 30
	b := make([]float64, len(sys.equations))
	for range mostSteps {
		worst := 0.0
		for i, eq := range sys.equations {
			b[i] = eq.gap() - eq.lag
			worst = max(worst, math.Abs(b[i]))
		}
		if !(worst > within*sys.size) {
			return !math.IsNaN(worst)
		}
		sys.factorise()
		sys.forward(b)
		moves := make([]float64, len(sys.unknowns))
		longest := 0.0
		for i := len(b) - 1; i >= 0; i-- {
			eq := &sys.equations[i]
			b[i] = eq.divided(b[i])
			for k, l := range eq.factor[:i-eq.first] {
				b[eq.first+k] -= l * b[i]
			}
			for k, c := range eq.columns {
				moves[c] -= eq.slopes[k] * b[i] * sys.mobility[c]
				longest = max(longest, math.Abs(eq.slopes[k]*b[i]))
			}
		}
		if longest == 0 {
			return false
		}
		for c, move := range moves {
			*sys.unknowns[c] += move
		}
	}
	return false
}

// free reports, for each unknown, whether the equations let it move. They must be factorised.
func (sys *system) free() []bool {
	columns := make([][]float64, len(sys.unknowns))
	for c := range columns {
		columns[c] = make([]float64, len(sys.equations))
	}
	for i, eq := range sys.equations {
		for k, c := range eq.columns {
			columns[c][i] = eq.slopes[k]
		}
	}
	free := make([]bool, len(columns))
	for c, b := range columns {
		sys.forward(b)
		held := 0.0
		for _, x := range b {
			held += x * x
		}
		free[c] = held < 1-1e-6
	}
	return free
}
