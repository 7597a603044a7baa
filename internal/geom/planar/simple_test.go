package planar

import (
	"math/rand/v2"
	"testing"
)

func TestSelfIntersectsAgreesWithTryingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[bool]int{}
	for range 500 {
		path := make([]Point, 2+random.IntN(20))
		for i := range path {
			path[i] = Point{float64(i) + 2*random.Float64(), random.Float64()}
		}
		want := false
		for i := range len(path) - 1 {
			for j := range i {
				want = want || segmentsMeet(path, i, j, 0.01)
			}
		}
		if got := SelfIntersects(path, false, 0.01); got != want {
			t.Fatalf("%v: got %v", path, got)
		}
		outcomes[want]++
	}
	if min(outcomes[true], outcomes[false]) < 50 {
		t.Errorf("the outcomes were %v, and each should be common", outcomes)
	}
}

func TestAnUprightZigzagTakesLinearWork(t *testing.T) {
	path := make([]Point, 10_000)
	for i := range path {
		path[i] = Point{float64(i % 2), float64(i)}
	}
	tree := newStretches(path, len(path)-1, 1e-6)
	if meets := tree.meetWithin(0); meets || tree.tests > 10*len(path) {
		t.Errorf("got %v after %d tests", meets, tree.tests)
	}
}
