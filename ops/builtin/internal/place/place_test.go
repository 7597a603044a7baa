package place_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestTransforms(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "turn about the origin",
			Script: "add_cube(at=(2,0,0)); rotate(90, about=(0,0,0))",
			Check:  "m.min, m.max",
			Want:   "(-0.5,-0.5,-2.5), (0.5,0.5,-1.5)",
		},
		{
			Name:   "turn about a long axis",
			Script: "add_cube(at=(2,0,0)); rotate(45, axis=(0,0,7))",
			Check:  "m.max",
			Want:   "(2.7071067811865475, 0.7071067811865475, 0.5)",
		},
		{
			Name:   "scale two about their centre",
			Script: "add_cube(); add_cube(at=(2,0,0)); select_all(); scale(2)",
			Check:  "m.volume, m.min, m.max",
			Want:   "16, (-2,-1,-1), (4,1,1)",
		},
		{
			Name:   "stretch a turned cube and mirror it",
			Script: "add_cube(); rotate(45); scale((2,1,1)); scale((-1,1,1))",
			Check:  "m.volume",
			Want:   "2",
		},
		{
			Name:   "scale along given axes",
			Script: "add_cube(); rotate(45); scale((3,1,1), axes=[(1,0,-1),(0,1,0),(1,0,1)])",
			Check:  "m.volume, m.area",
			Want:   "3, 14",
		},
		{
			Name:   "mirror all vertices",
			Script: "add_cube(); select_vertices(); scale((-2,1,1))",
			Check:  "m.volume",
			Want:   "2",
		},
		{
			Name:   "move a face",
			Script: opstest.CubeTop + "move((0,1,0))",
			Check:  "m.volume, m.vertices",
			Want:   "2, 8",
		},
		{
			Name:   "shrink a face",
			Script: opstest.CubeTop + "scale(0.5)",
			Check:  "m.volume",
			Want:   "7/12",
		},
		{
			Name:   "move an edge of a scaled cube",
			Script: "add_cube(); scale(3); select_edges(near=(1.5,1.5,0)); move((0,-1,0))",
			Check:  "m.volume",
			Want:   "22.5",
		},
		{
			Name:   "move vertices in a box given backwards",
			Script: "add_cube(); select_vertices(inside=((1,1,1),(-1,0,-1))); move((0,2,0))",
			Check:  "m.volume",
			Want:   "3",
		},
		{
			Name: "soft selection",
			Script: "add_plane(4, 4, 4); soft_selection(2, 'linear'); select_vertices(near=(0,0,0)); " +
				"move((0,1,0)); select_vertices(near=(1,.5,0))",
			Check: "selection_centre()",
			Want:  "(1, 0.5, 0)",
		},
		{
			Name:   "set all three parts",
			Script: opstest.TwoCubes + "set_transform(a, (0,9,0), (0,0,90), (4,1,2))",
			Check:  "measure(a).max",
			Want:   "(0.5,11,1)",
		},
	})
}

func TestMirroring(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "weld through a face",
			Script: "add_cube(at=(.5,0,0)); mirror((1,0,0), copy=True)",
			Check:  "m.closed, m.volume, m.area, m.shells",
			Want:   "(True, 2, 10, 1)",
		},
		{
			Name:   "weld along open edges",
			Script: opstest.OpenBox + "mirror((0,1,0), (0,.5,0), True)",
			Check:  "m.closed, m.volume, m.objects",
			Want:   "(True, 2, 1)",
		},
	})
}

func TestAligning(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "align and drop",
			Script: "add_cube(); add_cube(2, at=(5,5,5)); select_all(); align('x', 'max'); drop_to_floor()",
			Check:  "m.min, m.max",
			Want:   "((-1.5, 0, -0.5), (0.5, 2, 6))",
		},
	})
}

func TestAPoseGoesBackTogether(t *testing.T) {
	for _, script := range []string{
		"rotate(120)", "rotate(90); rotate(30, (0,0,1))", "rotate(37, (1,2,3)); scale((-2,1,3)); move((1,2,3))",
	} {
		m := opstest.Run(t, "add_cube()\n"+script).Scene().World(1)
		pose := geom.PoseOf(m)
		again := pose.Matrix()
		if !again.ApproxFuncEqual(m, func(a, b float64) bool { return mgl64.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s: %v becomes %v", script, m, again)
		}
		if script == "rotate(120)" && pose.Rotation.Sub(mgl64.Vec3{0, 120, 0}).Len() > 1e-9 {
			t.Errorf("a turn about y reads as %v", pose.Rotation)
		}
	}
}
