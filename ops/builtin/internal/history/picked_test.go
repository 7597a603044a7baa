package history_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// Each design is built at one size and amended to another, and must then be what it is when built at that.
func TestWhatWasPickedFollows(t *testing.T) {
	const part = "add_cube((L, T, 30), anchor='corner', name='part')\n"
	const hole = "draw_circle((L / 2, T, 15), 4); extrude(-1, through=True); select('part')\n"
	const pin = "add_cube(4, at=(-20, 0, 0), anchor='corner', name='pin')\n"
	const free = "(1, 0, 0), (0, 1, 0), (0, 0, 1)"
	cases := []struct{ name, script string }{
		{"a mirror on an end", "mirror((1, 0, 0), (L, 1, 7), copy=True)"},
		{"a mirror on another object", pin + "mirror((1, 0, 0), (L, 1, 7)); union('part', 'pin')"},
		{"a cut through the middle", "bisect(selection_centre(), (1, 0, 0))"},
		{"a cut across the middle of an edge", "bisect((L / 2, T, 0), (1, 0, 0))"},
		{"copies round a hole", hole + pin + "radial_array(3, axis=(0, 1, 0), about=(L / 2, T / 2, 15))"},
		{"a turn about an edge", "rotate(30, axis=(0, 0, 1), about=(L, T, 11))"},
		{"lettering on the top", "add_text('I', size=5, at=(10, T, 10), normal=(0, 1, 0))"},
		{"a stretch beside a hole", hole + "stretch(10, (0.75 * L + 2, 0, 0), (1, 0, 0))"},
		{"a move to a corner", pin + "move((L + 20, T, 30), snap=[(-20, 0, 0), (L, T, 30), " + free + "])"},
		{"a move along x to a corner", pin + "move((L + 16, 0, 0), snap=[(-16, 0, 0), (L, T, 30), (1, 0, 0)])"},
		{"a move to the centre of a hole",
			hole + pin + "move((L / 2 + 20, T, 15), snap=[(-20, 0, 0), (L / 2, T, 15), " + free + "])"},
		{"a pull up to a face", pin + "select_faces(normal=(1, 0, 0))\n" +
			"extrude(L + 16, snap=[(-16, 2, 2), (L, 1, 20), (1, 0, 0)])"},
		{"a sheet drawn from a corner", "draw_rectangle((L, 0, 30), (120, 0, 50), normal=(0, 1, 0)); extrude(2)"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			design := func(length, thick int) string {
				return fmt.Sprintf("L = %d; T = %d\n", length, thick) + part + c.script
			}
			direct := opstest.Run(t, design(100, 9)+summary)
			amended := opstest.Run(t, design(40, 5)+"\namend(1, size=(100, 9, 30))"+summary)
			if amended.Printed[0] != direct.Printed[0] || len(amended.Warnings) > 0 {
				t.Errorf("it is %s, want %s; warnings %q", amended.Printed, direct.Printed, amended.Warnings)
			}
		})
	}
}

// summary prints the volume, and the bounds of each object and the places of the holes.
const summary = `
def near(x): return int(math.round(x * 1e5))
select_all()
boxes = [[near(x) for x in measure(name).min + measure(name).max] for name in selected()]
print(near(measure().volume), boxes, [near(h.centre[0]) for h in holes()])
`

func TestAMoveWhoseDistanceWasChangedLetsGoOfItsSnap(t *testing.T) {
	opstest.Expect(t, `
add_cube(10, anchor='corner'); b = add_cube(2, at=(-5, 0, 0), anchor='corner')
move((15, 0, 0), snap=[(-5, 0, 0), (10, 0, 0), (1, 0, 0)])
amend(3, by=(30, 0, 0)); amend(1, size=20)`, "measure(b).min[0]", "25")
}

func TestAStepSaysThatWhatItWasSnappedToIsGone(t *testing.T) {
	s := opstest.Run(t, `
add_cube(10, anchor='corner', name='base'); add_cube(2, at=(-5, 0, 0), anchor='corner', name='lid')
move((15, 0, 0), snap=[(-5, 0, 0), (10, 0, 0), (1, 0, 0)])`)
	if err := s.Try("switch_off(1)"); err == nil || !strings.Contains(err.Error(), "base is gone") {
		t.Errorf("got %v", err)
	}
}

func TestAStepKeepsItsIdentity(t *testing.T) {
	path := filepath.Join(t.TempDir(), "part.scorp")
	opstest.Expect(t, fmt.Sprintf(`
add_cube(); add_sphere(at=(3, 0, 0)); ball = step_id(); add_cone(at=(6, 0, 0)); cone = step_id()
roll_back(1); add_torus(at=(9, 0, 0)); ring = step_id(); resume()
amend(step(ball), radius=1); delete_step(1); move_step(step(cone), 1)
save(%q); open(%[1]q); add_cube()`, path),
		"step(cone), step(ring), step(ball), step_id() in (ball, cone, ring, 1)", "(1, 2, 3, False)")
}

func TestASizeAndACentreKeepTheirFormulas(t *testing.T) {
	opstest.Expect(t, `
set_unit('mm'); set_parameter('length', 60)
a = add_cube((40, 4, 20), anchor='corner'); difference(a, add_cylinder(3, 9, at=(10, 0, 10)))
set_size('length'); select_surfaces(kind='cylinder'); set_centre('length / 2')
amend(2, size=(50, 4, 20)); set_parameter('length', 90)`,
		"m.max[0], holes()[0].centre[0], holes()[0].diameter", "(90, 45, 6)")
}
