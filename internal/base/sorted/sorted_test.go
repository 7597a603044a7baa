package sorted

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetMatchesAMap(t *testing.T) {
	cases := []struct {
		name      string
		n, spread int
	}{
		{name: "empty", n: 0, spread: 1},
		{name: "short", n: 50, spread: 30},
		{name: "long and dense", n: 3000, spread: 5000},
		{name: "long and sparse", n: 3000, spread: 1 << 30},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			values := make([]int32, c.n)
			seen := map[int32]bool{}
			for i := range values {
				values[i] = int32(random.IntN(c.spread) - c.spread/2)
				seen[values[i]] = true
			}
			set := Set(values)
			if !slices.Equal(set, slices.Sorted(maps.Keys(seen))) {
				t.Errorf("the set is %v", set)
			}
			for v := int32(-20); v < 20; v++ {
				if Has(set, v) != seen[v] {
					t.Errorf("it has %d: %v", v, !seen[v])
				}
			}
		})
	}
}

func TestMerge(t *testing.T) {
	cases := []struct {
		name string
		keep func(inA, inB bool) bool
		want []int
	}{
		{name: "union", keep: func(a, b bool) bool { return a || b }, want: []int{1, 2, 3, 4, 8, 9}},
		{name: "intersection", keep: func(a, b bool) bool { return a && b }, want: []int{2, 4}},
		{name: "difference", keep: func(a, b bool) bool { return a && !b }, want: []int{1}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := Merge([]int{1, 2, 4}, []int{2, 3, 4, 8, 9}, c.keep, cmp.Compare); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestWhereCopiesAndIdenticalTellsACopy(t *testing.T) {
	s := []int{1, 2, 3}
	odd := Where(s, func(v int) bool { return v%2 == 1 })
	if !slices.Equal(odd, []int{1, 3}) || !slices.Equal(s, []int{1, 2, 3}) {
		t.Errorf("got %v, and left %v", odd, s)
	}
	if !Identical(s, s[:3]) || Identical(s, s[:2]) || Identical(s, slices.Clone(s)) {
		t.Error("only the same memory, at the same length, is identical")
	}
}
