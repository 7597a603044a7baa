package remix_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/scorp/scorp/internal/command"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// plate is 40 by 4 by 20, with a hole of 6 at x = -10.
const plate = `
set_tolerance(0.001)
a = add_cube((40, 4, 20))
difference(a, add_cylinder(3, 9, sides=32, at=(-10, 0, 0)))
`

const (
	hole        = plate + "select_surfaces(kind='cylinder')\n"
	top         = "select_surfaces(near=(10, 2, 5))\n"
	counterbore = plate + "difference(a, add_cylinder(5, 2, sides=32, at=(-10, 2, 0)))\n"
	solid       = "m.closed, m.volume"
	// stepped has a hole of 10 that is 10 deep, and goes on by a chamfer into a blind one of 6, which is selected.
	stepped = `
a = add_cube(20)
difference(a, add_cylinder(5, 10, at=(0, 5, 0)), add_cone(3, 2, top_radius=5, at=(0, -1, 0)))
difference(a, add_cylinder(3, 2, at=(0, -3, 0)))
select_surfaces(diameter=6)
`
)

func TestEditsOfSurfaces(t *testing.T) {
	section := 800 - opstest.PolygonArea(32, 3)
	opstest.RunCases(t, []opstest.Case{
		{Name: "a wider hole", Script: hole + "set_diameter(8)",
			Check: "holes()[0].diameter, abs(m.volume - 3200 + 64 * math.pi) < 0.1", Want: "(8, True)"},
		{Name: "a hole that breaks out", Script: hole + "move_faces((0, 0, 10))",
			Check: "len(holes()), abs(m.volume - 3200 + 18 * math.pi) < 0.5", Want: "(0, True)"},
		{Name: "a moved hole", Script: hole + "move_faces((22, 0, 1))",
			Check: "holes()[0].centre[0], m.volume", Want: fmt.Sprintf("(12, %.15g)", 4*section)},
		{Name: "a removed hole", Script: hole + "remove_faces()", Check: solid, Want: opstest.Closed(3200)},
		{Name: "a removed hole whose chamfer is the floor of a wider one", Script: stepped + "remove_faces()",
			Check: "m.volume", Want: fmt.Sprintf("%.15g", 8000-10*opstest.PolygonArea(32, 5))},
		{Name: "a thicker plate", Script: plate + top + "offset_faces(1)", Check: solid,
			Want: opstest.Closed(5 * section)},
		{Name: "a plate thinned past its counterbore", Script: counterbore + top + "offset_faces(-2)", Check: solid,
			Want: opstest.Closed(2 * section)},
		{Name: "a floor pushed through", Script: counterbore + "select_surfaces(near=(-6, 1, 0)); offset_faces(-9)",
			Check: solid, Want: opstest.Closed(3200 - 4*opstest.PolygonArea(32, 5))},
		{Name: "a longer plate", Script: plate + "stretch(5, (5, 0, 0), (1, 0, 0))", Check: solid,
			Want: opstest.Closed(4*section + 400)},
		{Name: "a rounder hole", Script: plate + "refine()",
			Check: "abs(m.volume - 3200 + 36 * math.pi) < 0.06", Want: "True"},
		{Name: "a tidy box", Script: "add_cube(); subdivide(2); triangulate(); tidy()", Check: "m.faces", Want: "6"},
	})
}

func TestAnEditWithNoSoundResultShowsASurface(t *testing.T) {
	for name, script := range map[string]string{
		"a hole that closes":          hole + "offset_faces(3.5)",
		"a top below the bottom":      plate + top + "offset_faces(-20)",
		"the same with a counterbore": counterbore + top + "offset_faces(-20)",
	} {
		obstacle, is := errors.AsType[*command.Obstacle](opstest.NewSession().Try(script))
		if !is || len(obstacle.Part.Faces) == 0 {
			t.Errorf("%s: %v", name, obstacle)
		}
	}
}

func TestStretchingLeavesASlotAsItIs(t *testing.T) {
	const plate = "a = add_cube((40, 2, 10)); difference(a, add_cube((18, 4, 2), at=(-2, 0, 0))); "
	const rib = "union(a, add_cube((2, 4, 10), at=(14, 2, 0))); "
	opstest.Expect(t, plate+rib+"stretch(5)", "m.volume", "888")
}
