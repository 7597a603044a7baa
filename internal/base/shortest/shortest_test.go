package shortest

import (
	"slices"
	"testing"
)

func TestManyShortStepsBeatOneLongOne(t *testing.T) {
	links := func(from int, visit func(int, float64)) {
		if from < 6 {
			visit(from+1, 1)
			visit(from+3, 3.5)
		}
	}
	if got := Path([]int{0}, links, func(n int) bool { return n == 3 }); !slices.Equal(got, []int{3, 2, 1, 0}) {
		t.Errorf("it takes %v", got)
	}
	if got := Path([]int{0}, links, func(n int) bool { return n < 0 }); got != nil {
		t.Errorf("it finds %v", got)
	}
}
