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
	for text, want := range map[string][]int{
		"אבג":        {2, 1, 0},
		"a אב b":     {0, 1, 3, 2, 4, 5},
		"אב 12":      {3, 4, 2, 1, 0},
		"a א 12 ב":   {0, 1, 7, 6, 4, 5, 3, 2},
		"a א 12 b":   {0, 1, 4, 5, 3, 2, 6, 7},
		"a א 12.5 b": {0, 1, 4, 5, 6, 7, 3, 2, 8, 9},
		"א a 12 ב":   {7, 6, 2, 3, 4, 5, 1, 0},
		"":           nil,
	} {
		var order []int
		for _, g := range s.glyphs([]rune(text), fixed.I(2048)) {
			order = append(order, g.TextIndex())
		}
		if !slices.Equal(order, want) {
			t.Errorf("%q is set in the order %v, want %v", text, order, want)
		}
	}
}
