package known

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
)

func ball() *List {
	var empty *List
	return empty.With([]Shape{{Shape: analytic.Shape{Kind: analytic.Sphere, Radius: 2}, Reach: 2}}, mgl64.Ident4())
}

func TestAShapeIsReadOnlyWhereItIsNotStretched(t *testing.T) {
	var empty *List
	squeezed := empty.Joined(ball(), mgl64.Translate3D(1, 0, 0).Mul4(mgl64.Scale3D(0.5, 1, 1)))
	if got := squeezed.In(mgl64.Ident4(), 10); len(got) != 0 {
		t.Errorf("a squeezed ball reads as %v", got)
	}
	got := squeezed.In(mgl64.Scale3D(6, 3, 3), 10)
	if len(got) != 1 || got[0].Radius != 6 || got[0].Point != (mgl64.Vec3{6, 0, 0}) {
		t.Errorf("stretched back, it reads as %v", got)
	}
}

func TestJoiningAListToItselfStaysCheap(t *testing.T) {
	same, doubled := ball(), ball()
	for i := range 100 {
		same = same.Joined(same.Joined(same, mgl64.Ident4()), mgl64.Ident4())
		doubled = doubled.Joined(doubled, mgl64.Translate3D(float64(i*i), 1, 0))
	}
	if got := len(same.In(mgl64.Ident4(), 1000)); got != 1 {
		t.Errorf("one ball reads as %d", got)
	}
	if got := len(doubled.In(mgl64.Ident4(), 1000)); got == 0 || got > 1000 {
		t.Errorf("asked for at most 1000, it gave %d", got)
	}
}
