package unwrap

import (
	"cmp"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

// entry is one non-zero in a row or a column of a sparse matrix.
type entry struct {
	index int32
	value complex128
}

// denseRow is the length from which a row is that of a hub, such as the tip of a cone.
const denseRow = 64

// addEntry does not search all of a dense row, which may therefore have an index more than once.
func addEntry(entries []entry, index int32, value complex128) []entry {
	for i := max(0, len(entries)-denseRow); i < len(entries); i++ {
		if entries[i].index == index {
			entries[i].value += value
			return entries
		}
	}
	return append(entries, entry{index, value})
}

// nestedDissection orders nodes so that the factor of their matrix fills in little: each half of space, and then the
// separator between the two. Hubs go last, since any separator that left one out would need all its neighbours.
func nestedDissection(rows [][]entry, points []mgl64.Vec3) []int32 {
	var ordinary, hubs []int32
	for node, row := range rows {
		if len(row) >= denseRow {
			hubs = append(hubs, int32(node))
		} else {
			ordinary = append(ordinary, int32(node))
		}
	}
	d := dissection{rows: rows, points: points, upperIn: make([]int, len(points))}
	d.dissect(ordinary)
	return append(d.order, hubs...)
}

type dissection struct {
	rows    [][]entry
	points  []mgl64.Vec3
	cuts    int   // made so far
	upperIn []int // per node, the last cut that put it in the upper half
	order   []int32
}

func (d *dissection) dissect(nodes []int32) {
	const leafSize = 16
	if len(nodes) < leafSize {
		d.order = append(d.order, nodes...)
		return
	}
	box := mesh.EmptyBox()
	for _, node := range nodes {
		box.Add(d.points[node])
	}
	size := box.Size()
	longest := slices.Index(size[:], slices.Max(size[:]))
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Compare(d.points[a][longest], d.points[b][longest]) })
	lower := nodes[:len(nodes)/2]
	upper := nodes[len(nodes)/2:]

	d.cuts++
	for _, node := range upper {
		d.upperIn[node] = d.cuts
	}
	isUpper := func(e entry) bool { return d.upperIn[e.index] == d.cuts }
	var interior, separator []int32
	for _, node := range lower {
		if slices.ContainsFunc(d.rows[node], isUpper) {
			separator = append(separator, node)
		} else {
			interior = append(interior, node)
		}
	}
	d.dissect(interior)
	d.dissect(upper)
	d.order = append(d.order, separator...)
}

// solve takes a Hermitian matrix that is positive semi-definite, and eliminates its unknowns in the given order. One
// that nothing determines is zero. It calls poll now and then, and stops at an error from it.
func solve(rows [][]entry, rightSide []complex128, order []int32, poll func() error) ([]complex128, error) {
	f, err := factorise(rows, order, poll)
	if err != nil {
		return nil, err
	}
	return f.solve(rightSide), nil
}

// factorise is the part of solve that serves any right side.
func factorise(rows [][]entry, order []int32, poll func() error) (*factorisation, error) {
	const rowsPerPoll = 256
	f := newFactorisation(order)
	for k, node := range order {
		if k%rowsPerPoll == 0 {
			if err := poll(); err != nil {
				return nil, err
			}
		}
		f.scatterRow(int32(k), rows[node])
		f.eliminateRow(int32(k))
	}
	return f, nil
}

func (f *factorisation) solve(rightSide []complex128) []complex128 {
	for node, k := range f.rank {
		f.x[k] = rightSide[node]
	}
	for k, column := range f.columns {
		for _, e := range column {
			f.x[e.index] -= e.value * f.x[k]
		}
	}
	f.substituteBack()
	solution := make([]complex128, len(f.rank))
	for node, k := range f.rank {
		solution[node] = f.x[k]
	}
	return solution
}

// factorisation is L D L*, made a row at a time. All but rank is indexed in the order of elimination.
type factorisation struct {
	rank     []int32      // per node, its place in that order
	columns  [][]entry    // of L, below the diagonal
	inverseD []complex128 // zero for an unknown that nothing determines
	x        []complex128 // the right side as it is substituted forward, and at last the solution

	parent    []int32      // in the elimination tree, or none
	visitedBy []int32      // the last row whose pattern had it, or none
	pattern   []int32      // the columns in which the current row of L has entries
	row       []complex128 // the current row, dense; all zero between rows
}

const none = -1

func newFactorisation(order []int32) *factorisation {
	n := len(order)
	f := &factorisation{
		rank:      make([]int32, n),
		columns:   make([][]entry, n),
		inverseD:  make([]complex128, n),
		x:         make([]complex128, n),
		parent:    slices.Repeat([]int32{none}, n),
		visitedBy: slices.Repeat([]int32{none}, n),
		row:       make([]complex128, n),
	}
	for k, node := range order {
		f.rank[node] = int32(k)
	}
	return f
}

// scatterRow loads row k of the matrix, and finds the pattern of that row of L: it has an entry wherever the
// elimination tree leads from an entry of the matrix.
func (f *factorisation) scatterRow(k int32, entries []entry) {
	f.pattern = f.pattern[:0]
	f.visitedBy[k] = k
	for _, e := range entries {
		column := f.rank[e.index]
		if column > k {
			continue
		}
		f.row[column] += cmplx.Conj(e.value)
		for i := column; f.visitedBy[i] != k; i = f.parent[i] {
			f.pattern = append(f.pattern, i)
			f.visitedBy[i] = k
			if f.parent[i] == none {
				f.parent[i] = k
			}
		}
	}
	slices.Sort(f.pattern)
}

// eliminateRow turns the loaded row into row k of L and of D.
func (f *factorisation) eliminateRow(k int32) {
	const singular = 1e-14 // the pivot, over the diagonal that it started as
	row := f.row
	diagonal := real(row[k])
	row[k] = 0
	pivot := diagonal
	for _, i := range f.pattern {
		z := row[i]
		row[i] = 0
		for _, e := range f.columns[i] {
			row[e.index] -= e.value * z
		}
		value := cmplx.Conj(z) * f.inverseD[i]
		f.columns[i] = append(f.columns[i], entry{k, value})
		pivot -= real(value * z)
	}
	if pivot > singular*diagonal {
		f.inverseD[k] = complex(1/pivot, 0)
	}
}

func (f *factorisation) substituteBack() {
	for k := len(f.x) - 1; k >= 0; k-- {
		f.x[k] *= f.inverseD[k]
		for _, e := range f.columns[k] {
			f.x[k] -= cmplx.Conj(e.value) * f.x[e.index]
		}
	}
}
