package solid_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestMeasuring(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "empty scene",
			Script: "",
			Check:  "m.objects, m.volume, m.closed, m.min",
			Want:   "0, 0, True, None",
		},
	})
}

func TestHulls(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "two cubes",
			Script: "add_cube(); add_cube(at=(3,0,0)); select_all(); hull()",
			Check:  "m.closed, m.volume, m.faces, m.objects",
			Want:   "(True, 4, 6, 1)",
		},
	})
}
