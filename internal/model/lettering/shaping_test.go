package lettering

import (
	"slices"
	"testing"

	"golang.org/x/image/math/fixed"
)

// The order does not depend on the font's having the letters.
func TestHebrewRunsFromTheRight(t *testing.T) {
	f, _ := Find("regular")
	s, _ := f.shaper()
	for text, want := range map[string][]int{"אבג": {2, 1, 0}, "a אב b": {0, 1, 3, 2, 4, 5}, "אב 12": {3, 4, 2, 1, 0}} {
		var order []int
		for _, g := range s.glyphs([]rune(text), fixed.I(2048)) {
			order = append(order, g.TextIndex())
		}
		if !slices.Equal(order, want) {
			t.Errorf("%q is set in the order %v, want %v", text, order, want)
		}
	}
}
