package unwrap

import (
	"cmp"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

// term is one entry in a row or a column of a sparse matrix.
type term struct {
	at    int32
	value complex128
}

func addTerm(terms []term, at int32, value complex128) []term {
	for i := range terms {
		if terms[i].at == at {
			terms[i].value += value
			return terms
		}
	}
	return append(terms, term{at, value})
}

// dissect orders nodes so that their matrix fills in little: each half of space, and then the line between the two.
func dissect(rows [][]term, points []mgl64.Vec3) (order []int32) {
	all := make([]int32, len(points))
	side := make([]int, len(points))
	stamp := 0
	for i := range all {
		all[i] = int32(i)
	}
	var split func(nodes []int32)
	split = func(nodes []int32) {
		if len(nodes) < 16 {
			order = append(order, nodes...)
			return
		}
		box := mesh.EmptyBox()
		for _, node := range nodes {
			box.Add(points[node])
		}
		size := box.Size()
		axis := slices.Index(size[:], slices.Max(size[:]))
		slices.SortFunc(nodes, func(a, b int32) int { return cmp.Compare(points[a][axis], points[b][axis]) })
		stamp++
		for _, node := range nodes[len(nodes)/2:] {
			side[node] = stamp
		}
		var near, between []int32
		for _, node := range nodes[:len(nodes)/2] {
			if slices.ContainsFunc(rows[node], func(t term) bool { return side[t.at] == stamp }) {
				between = append(between, node)
			} else {
				near = append(near, node)
			}
		}
		split(near)
		split(nodes[len(nodes)/2:])
		order = append(order, between...)
	}
	split(all)
	return order
}

// solve takes a Hermitian matrix that is not negative, and factors it as L D L*, a row at a time, in the given order.
// An unknown that nothing determines is zero, as they all are if it is stopped.
func solve(rows [][]term, known []complex128, order []int32, stopped func() bool) []complex128 {
	n := len(order)
	place := make([]int32, n)
	parent := slices.Repeat([]int32{-1}, n)
	seen := slices.Repeat([]int32{-1}, n)
	for i, node := range order {
		place[node] = int32(i)
	}
	columns, inverse, work, y, x := make([][]term, n), make([]complex128, n), make([]complex128, n), make([]complex128, n), make([]complex128, n)
	var reached []int32
	for k := range int32(n) {
		if k%256 == 0 && stopped() {
			return x
		}
		// The row of L has an entry wherever the elimination tree leads from an entry of the matrix.
		reached, seen[k] = reached[:0], k
		for _, t := range rows[order[k]] {
			if i := place[t.at]; i <= k {
				for work[i] = cmplx.Conj(t.value); seen[i] != k; i = parent[i] {
					reached = append(reached, i)
					seen[i] = k
					if parent[i] < 0 {
						parent[i] = k
					}
				}
			}
		}
		slices.Sort(reached)
		diagonal := real(work[k])
		pivot := diagonal
		y[k], work[k] = known[order[k]], 0
		for _, i := range reached {
			z := work[i]
			for _, t := range columns[i] {
				work[t.at] -= t.value * z
			}
			entry := cmplx.Conj(z) * inverse[i]
			columns[i] = append(columns[i], term{k, entry})
			work[i] = 0
			pivot = pivot - real(entry*z)
			y[k] = y[k] - entry*y[i]
		}
		if pivot > 1e-14*diagonal {
			inverse[k] = complex(1/pivot, 0)
		}
	}
	for k := n - 1; k >= 0; k-- {
		y[k] *= inverse[k]
		for _, t := range columns[k] {
			y[k] -= cmplx.Conj(t.value) * y[t.at]
		}
		x[order[k]] = y[k]
	}
	return x
}
