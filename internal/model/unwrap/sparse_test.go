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
	rows := make([][]entry, n)
	points := make([]mgl64.Vec3, n)
	want := make([]complex128, n)
	rightSide := make([]complex128, n)
	for i := range int32(n) {
		points[i] = mgl64.Vec3{random.Float64(), random.Float64(), 0}
		want[i] = number()
		rows[i] = addEntry(rows[i], i, 0.01)
		equation := []entry{{i, number()}, {random.Int32N(n), number()}, {random.Int32N(n), number()}}
		for _, a := range equation {
			for _, b := range equation {
				rows[a.index] = addEntry(rows[a.index], b.index, cmplx.Conj(a.value)*b.value)
			}
		}
	}
	for i, row := range rows {
		for _, each := range row {
			rightSide[i] += each.value * want[each.index]
		}
	}
	solution, err := solve(rows, rightSide, nestedDissection(rows, points), func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range solution {
		if !(cmplx.Abs(got-want[i]) < 1e-9) {
			t.Fatalf("unknown %d is %v, want %v", i, got, want[i])
		}
	}
}
