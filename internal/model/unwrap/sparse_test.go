package unwrap

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestSolveFindsTheUnknownsThatMadeTheRightSide(t *testing.T) {
	const n = 300
	random := rand.New(rand.NewPCG(1, 2))
	number := func() complex128 { return complex(random.NormFloat64(), random.NormFloat64()) }
	rows, points, want, known := make([][]term, n), make([]mgl64.Vec3, n), make([]complex128, n), make([]complex128, n)
	for i := range int32(n) {
		points[i], want[i] = mgl64.Vec3{random.Float64(), random.Float64(), 0}, number()
		rows[i] = addTerm(rows[i], i, 0.01)
		equation := []term{{i, number()}, {random.Int32N(n), number()}, {random.Int32N(n), number()}}
		for _, a := range equation {
			for _, b := range equation {
				rows[a.at] = addTerm(rows[a.at], b.at, cmplx.Conj(a.value)*b.value)
			}
		}
	}
	for i, row := range rows {
		for _, each := range row {
			known[i] += each.value * want[each.at]
		}
	}
	for i, got := range solve(rows, known, dissect(rows, points), func() bool { return false }) {
		if !(cmplx.Abs(got-want[i]) < 1e-9) {
			t.Fatalf("unknown %d is %v, want %v", i, got, want[i])
		}
	}
}
