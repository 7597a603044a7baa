package exact

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func rationalOrient(a, b, c, d mgl64.Vec3) int {
	det := new(big.Rat)
	for i, order := range permutations {
		term := big.NewRat(1, 1)
		for row, p := range [3]mgl64.Vec3{b, c, d} {
			k := order[row]
			term.Mul(term, new(big.Rat).Sub(new(big.Rat).SetFloat64(p[k]), new(big.Rat).SetFloat64(a[k])))
		}
		if i >= 3 {
			term.Neg(term)
		}
		det.Add(det, term)
	}
	return det.Sign()
}

func TestOrientationsAgreeWithRationalArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	signs := map[int]int{}
	for i := range 3000 {
		point := func() mgl64.Vec3 {
			if i%3 == 0 {
				return mgl64.Vec3{float64(random.IntN(4)), float64(random.IntN(4)), float64(random.IntN(4))}
			}
			return mgl64.Vec3{random.NormFloat64(), 100 * random.NormFloat64(), 1e-3 * random.NormFloat64()}
		}
		a, b, c := point(), point(), point()
		inPlane := a.Add(b.Sub(a).Mul(0.25)).Add(c.Sub(a).Mul(1.5))
		got := Orient3D(&a, &b, &c, &inPlane)
		signs[got]++
		if want := rationalOrient(a, b, c, inPlane); got != want {
			t.Fatalf("%v %v %v %v: got %d, want %d", a, b, c, inPlane, got, want)
		}
		inLine := a.Add(b.Sub(a).Mul(0.75))
		a[2], b[2], inLine[2] = 0, 0, 0
		want := rationalOrient(a, b, inLine, mgl64.Vec3{0, 0, 1})
		if got := Orient2D(a.Vec2(), b.Vec2(), inLine.Vec2()); got != want {
			t.Fatalf("%v %v %v: got %d, want %d", a, b, inLine, got, want)
		}
	}
	if min(signs[-1], signs[0], signs[1]) < 300 {
		t.Errorf("the signs were %v, and each should be common", signs)
	}
}

func TestTheFrontOfATriangleIsWhereItTurnsCounterClockwise(t *testing.T) {
	if got := Orient3D(&mgl64.Vec3{}, &mgl64.Vec3{1, 0, 0}, &mgl64.Vec3{0, 1, 0}, &mgl64.Vec3{0, 0, 1}); got != 1 {
		t.Errorf("got %d", got)
	}
}
