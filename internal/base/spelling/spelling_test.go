package spelling

import (
	"strings"
	"testing"
)

func TestHint(t *testing.T) {
	names := []string{"bevel", "extrude", "extrude_edges", "smooth_shading", "x"}
	cases := []struct{ name, typed, meant string }{
		{name: "a letter missing", typed: "extrde", meant: "extrude"},
		{name: "letters swapped", typed: "bevle", meant: "bevel"},
		{name: "capitals", typed: "BEVEL", meant: "bevel"},
		{name: "part of a name", typed: "shading", meant: "smooth_shading"},
		{name: "nothing near", typed: "triangulate"},
		{name: "short, with nothing in common", typed: "q"},
		{name: "too long to compare", typed: strings.Repeat("bevel", 30)},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := ""
			if c.meant != "" {
				want = `; did you mean "` + c.meant + `"?`
			}
			if got := Hint(c.typed, names); got != want {
				t.Errorf("the hint is %q, want %q", got, want)
			}
		})
	}
}
