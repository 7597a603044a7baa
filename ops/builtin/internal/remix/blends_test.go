package remix_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

const upright = "add_cube(10); select_chains(near=(5, 0, 5))\n"

func TestBlendsAndOffsets(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{Name: "a fillet that is taken off again", Script: upright + "fillet(2); remove_faces()", Check: solid,
			Want: opstest.Closed(1000)},
		{Name: "a chamfer of a chamfer", Script: upright + "chamfer(4); chamfer(0.5)",
			Check: "len(surfaces()), m.closed", Want: "(11, True)"},
		{Name: "a fillet over a fillet", Script: upright + "fillet(3); select_faces(normal=(0, 1, 0)); fillet(1)",
			Check: "len([s for s in surfaces() if s.kind == 'torus'])", Want: "1"},
		{Name: "a stretched object", Script: "add_cube(); scale((10, 4, 2)); select_chains(near=(0, 2, 1)); chamfer(1)",
			Check: solid, Want: opstest.Closed(75)},
		{Name: "a mirrored object", Script: "add_cube(4); scale((-1, 1, 1)); offset(1, corners='sharp')",
			Check: solid, Want: opstest.Closed(216)},
		{Name: "a skin outside", Script: "add_cube(4); add_cube(4, at=(5, 0, 0)); select_all(); join(); solidify(-1)",
			Check: solid, Want: opstest.Closed(11*36 - 128)},
	})
}

func TestAFilletWithNoRoomShowsItsEdges(t *testing.T) {
	obstacle, is := errors.AsType[*command.Obstacle](opstest.NewSession().Try("add_cube(10); fillet(8)"))
	if !is || len(obstacle.Part.Edges) == 0 || obstacle.Fits != 5 || !strings.HasSuffix(obstacle.Message, "fits is 5") {
		t.Errorf("got %+v", obstacle)
	}
}
