package shape_test

import (
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

const fork = "a = add_cube((30, 20, 10)); difference(a, add_cube((10, 20, 20), at=(0, 10, 0))); "

func TestPullingUnitesWithWhatItMeets(t *testing.T) {
	const inner = fork + "select_faces(normal=(1,0,0), near=(-5,5,0)); "
	const sound = "m.volume, m.area, check().self_intersections"
	opstest.RunCases(t, []opstest.Case{
		{Name: "short of the other prong", Script: inner + "extrude(4)", Check: sound, Want: "5400, 2280, 0"},
		{Name: "up to it", Script: inner + "extrude(10)", Check: sound, Want: "6000, 2200, 0"},
		{Name: "into it", Script: inner + "extrude(15)", Check: sound, Want: "6000, 2200, 0"},
		{Name: "through, and on", Script: inner + "extrude(25); extrude(1)", Check: sound, Want: "6600, 2440, 0"},
		{
			Name:   "the floor of a pocket",
			Script: opstest.CubeTop + "inset(0.25); extrude(-0.5); extrude(0.25)",
			Check:  sound,
			Want:   "0.9375, 6.5, 0",
		},
		{
			Name:   "neighbours each by itself stay apart",
			Script: "add_cube(); subdivide(); " + opstest.SelectTop + "extrude(1, each=True)",
			Check:  "m.volume, m.faces",
			Want:   "2, 40",
		},
		{
			Name: "each by itself, along a wall",
			Script: "add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); extrude(1); " +
				"select_faces(normal=(0,1,0), near=(1.5,1,0.5)); extrude(0.5, each=True)",
			Check: sound,
			Want:  "3.5, 15, 0",
		},
	})
}

func TestAnEditThatMakesASolidCrossItselfWarnsOnce(t *testing.T) {
	s := opstest.Run(t, fork+"select_faces(normal=(1,0,0), near=(-5,5,0)); inset(2); extrude(1); move((3,0,0))")
	if s.Warnings != nil {
		t.Fatalf("a sound edit warns %q", s.Warnings)
	}
	if err := s.Try("move((8,0,0)); move((1,0,0))"); err != nil {
		t.Fatal(err)
	}
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "cube1 now passes through itself, at the face") {
		t.Errorf("it warns %q", s.Warnings)
	}
}
