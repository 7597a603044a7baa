package builtin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func download(t *testing.T, name string) string {
	return fmt.Sprintf("import_file(%q, unit='mm')\n", meshtest.Shared(t, "wild/"+name))
}

// At 3.6 the hole keeps its faces, and at 4.2 it is cut anew.
func TestAStepFollowsAHoleThatIsCutAnew(t *testing.T) {
	const hole = "select_surfaces(kind='cylinder', near=(87.48, -21.56, -125.12))\n"
	steps := func(diameter string) string {
		return download(t, "Hotend_Mount_MicroSwiss_All_Metal.stl") + "repair()\n" +
			hole + "select_same_size(); set_diameter(" + diameter + "); sized = step()\n" +
			hole + "remove_faces()\n"
	}
	direct := opstest.Run(t, steps("4.2")).Scene()
	amended := opstest.Run(t, steps("3.6")+"amend(sized, diameter=4.2)").Scene()
	meshtest.Near(t, "the volume", amended.Totals(1).Volume, direct.Totals(1).Volume)
}

func TestALetterIsRemovedByItsFloor(t *testing.T) {
	script := download(t, "y-belt-tensioner.stl") + `before = measure().volume
select_surfaces(near=(-8.98, 0.41, -0.75), normal=(0, 0, 1))
floor = 0
for f in mesh_of().selected_faces():
    floor += mesh_of().area(f)
remove_faces()`
	opstest.Expect(t, script, "math.round(1000 * (m.volume - before) / floor)", "750") // it was 0.75 deep
}

func TestABossIsRemovedByItsTopButNoPlateIs(t *testing.T) {
	const plate = "union(add_cube((9, 1, 9)), add_cube(2, at=(0, 1, 0)))\n"
	opstest.Expect(t, plate+"select_surfaces(near=(0, 2, 0)); remove_faces()", "m.volume", "81")
	if opstest.NewSession().Try(plate+"select_surfaces(near=(3, 0.5, 3)); remove_faces()") == nil {
		t.Error("the top of the plate was removed")
	}
}

func TestLetteringThatRunsOffItsFaceIsToldOf(t *testing.T) {
	for size, want := range map[int]bool{3: false, 10: true} {
		for _, depth := range []float64{0.5, -0.5} {
			s := opstest.Run(t, fmt.Sprintf(`add_cube(16); emboss("HH", (0, 8, 0), %g, %d)`, depth, size))
			isBeyond := func(warning string) bool { return strings.Contains(warning, "beyond the face") }
			if slices.ContainsFunc(s.Warnings, isBeyond) != want {
				t.Errorf("at a size of %d and a depth of %g it warns of %q", size, depth, s.Warnings)
			}
		}
	}
}
