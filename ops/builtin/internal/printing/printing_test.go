package printing_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

const (
	inMillimetres = `set_unit("mm")` + "\n"
	// boxAndLid leaves the lid's plug 0.2 from the walls.
	boxAndLid = inMillimetres + `
difference(add_cube((60, 30, 40), at=(0, 15, 0), name="box"), add_cube((56, 30, 36), at=(0, 17, 0)))
union(add_cube((60, 2, 40), at=(0, 31.5, 0), name="lid"), add_cube((55.6, 5, 35.6), at=(0, 28.5, 0)))
deselect()
`
	block = inMillimetres + `add_cube((40, 20, 20), name="a")` + "\n"
)

func TestPlacing(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "a lid is turned over, and a box is not",
			Script: boxAndLid + "auto_orient()",
			Check:  `check().overhangs, measure("lid").min[1], measure("box").min[1], clearance("box", "lid")`,
			Want:   "(0, 0, 0, 5)",
		},
		{
			Name:   "the assembly stays as it was designed",
			Script: boxAndLid + "auto_orient(); arrange(gap=12); go_to_assembly()",
			Check:  `clearance("box", "lid"), measure("lid").min, measure("lid").max`,
			Want:   "(0.2, (-30, 26, -20), (30, 32.5, 20))",
		},
		{
			Name:   "and so does the bed",
			Script: boxAndLid + "auto_orient(); arrange(gap=12); go_to_assembly(); go_to_bed()",
			Check:  `check().overhangs, clearance("box", "lid")`,
			Want:   "(0, 12)",
		},
		{
			Name:   "a collision is still found on the bed",
			Script: boxAndLid + `select("lid"); move((1, 0, 0)); arrange()`,
			Check:  "check().collisions, check().assembly_collisions, check(apart=True).printable",
			Want:   "(0, 1, False)",
		},
		{
			Name:   "a slanted face of a mirrored part goes down",
			Script: block + "rotate(33, (1, 2, 3)); scale((-1, 1, 1)); select_faces(near=(99, 0, 0)); lay_flat()",
			Check:  "check().overhangs, m.min[1], m.volume",
			Want:   "(0, 0, 16000)",
		},
		{
			Name:   "what is too long for the bed is marked",
			Script: block + "arrange()",
			Check:  "check(bed=(41, 21, 21)).outside_bed, check(bed=(39, 21, 21)).outside_bed > 0",
			Want:   "(0, True)",
		},
		{
			Name:   "16 cubic centimetres of PLA",
			Script: block + "hide(add_cube(5))",
			Check:  "printer().grams, printer().cost",
			Want:   "(19.84, 0.496)",
		},
	})
}

func TestJointsHaveTheirClearance(t *testing.T) {
	const apart = "; select(objects()[1]); move((%g, 0, 0))"
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "no joint",
			Script: block + "split((3, 0, 0), (1, 0, 0))",
			Check:  `measure("a").volume, m.volume, m.objects`,
			Want:   "(9200, 16000, 2)",
		},
		{
			Name:   "pins, with the halves 1 apart",
			Script: block + "split((0, 0, 0), (1, 0, 0), pins=3, clearance=0.3)" + fmt.Sprintf(apart, 1.0),
			Check:  `0.3 - 1e-9 <= clearance(*objects()) and clearance(*objects()) < 0.33, m.closed`,
			Want:   "(True, True)",
		},
		{
			Name:   "dowel holes are alike in both halves",
			Script: block + `split((0, 0, 0), (1, 0, 0), joint="dowels", size=4)`,
			Check: `abs(2 * measure("a").volume - m.volume) < 1e-6, ` +
				`abs(16000 - m.volume - 2 * 12.4 * math.pi * 2.2 * 2.2) < 5`,
			Want: "(True, True)",
		},
		{
			Name:   "a dovetail holds when it is pulled",
			Script: block + `split((0, 0, 0), (1, 0, 0), joint="dovetail")` + fmt.Sprintf(apart, 1.5),
			Check:  "check().collisions",
			Want:   "1",
		},
		{
			Name:   "and has play until then",
			Script: block + `split((0, 0, 0), (1, 0, 0), joint="dovetail")` + fmt.Sprintf(apart, 0.5),
			Check:  "abs(clearance(*objects()) - (0.2 - 0.5 * math.sin(math.radians(15)))) < 1e-9",
			Want:   "True",
		},
	})
}

// A socket that broke through a wall or into a hole would change the genus.
func TestJointsKeepClearOfWallsAndHoles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, part := range []string{"flange", "bracket", "pulley"} {
		for axis := range 3 {
			normal := [3]float64{}
			normal[axis] = 1
			cut := fmt.Sprintf("import_file(%q, unit='mm'); split([x + %g for x in selection_centre()], (%g, %g, %g)",
				meshtest.Shared(t, "parts/"+part+".stl"), random.Float64(), normal[0], normal[1], normal[2])
			const figures = "; print(measure().genus, measure().shells, measure().closed, check().collisions)"
			plain := opstest.Run(t, cut+")"+figures)
			joined := opstest.Run(t, cut+", pins=2)"+figures)
			if plain.Printed[0] != joined.Printed[0] || !strings.Contains(joined.LastReport(), "with pins: 2") {
				t.Errorf("%s gives %s, and with pins %s: %s", cut, plain.Printed, joined.Printed, joined.LastReport())
			}
		}
	}
}

func TestAThinPartIsSplitWithAWordAboutItsPins(t *testing.T) {
	s := opstest.Run(t, inMillimetres+"add_cube((40, 2, 20)); split((0, 0, 0), (1, 0, 0), pins=2)")
	if s.Scene().Len() != 2 || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "no room for 2 of the 2 pins") {
		t.Errorf("there are %d objects, and it warns %q", s.Scene().Len(), s.Warnings)
	}
}
