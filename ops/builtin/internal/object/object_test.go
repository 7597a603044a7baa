package object_test

import (
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestDeleting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "a face",
			Script: opstest.CubeTop + "delete()",
			Check:  "m.faces, m.boundary_edges, m.vertices",
			Want:   "5, 4, 8",
		},
		{
			Name:   "a vertex",
			Script: "add_cube(); select_vertices(near=(1,1,1)); delete()",
			Check:  "m.faces, m.vertices",
			Want:   "3, 7",
		},
		{
			Name:   "parallel edges",
			Script: "add_cube(); select_edges(direction=(0,-1,0)); delete()",
			Check:  "m.faces, m.shells",
			Want:   "2, 2",
		},
		{
			Name:   "every face",
			Script: "add_cube(); select_faces(); delete()",
			Check:  "m.objects",
			Want:   "0",
		},
		{
			Name:   "two of three objects",
			Script: "a = add_cube(); b = add_cube(2); add_cube(3); select(a, b); delete()",
			Check:  "m.volume",
			Want:   "27",
		},
	})
}

func TestCopying(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "duplicate and repeat",
			Script: "add_cube(); duplicate((2,0,0)); repeat(2)",
			Check:  "m.objects, m.max[0], step()",
			Want:   "(4, 6.5, 4)",
		},
		{
			Name:   "radial array",
			Script: "add_cube(at=(2,0,0)); radial_array(4)",
			Check:  "m.objects, m.min",
			Want:   "(4, (-2.5, -0.5, -2.5))",
		},
	})
}

func TestParting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "loose parts",
			Script: "add_cube(at=(2,0,0)); mirror((1,0,0), copy=True); join(); separate()",
			Check:  "m.closed, m.volume, m.objects, m.min[0]",
			Want:   "(True, 2, 2, -2.5)",
		},
		{
			Name:   "selected faces",
			Script: "add_cube(); " + opstest.SelectTop + "separate()",
			Check:  "m.objects, measure(selected()[0]).area",
			Want:   "(2, 1)",
		},
	})
}

func TestParenting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "origin and transform leave a child in place",
			Script: "a = add_cube(at=(1,2,3)); b = add_cube(); set_parent(a); select(a); scale((-2,1,1)); " +
				"set_origin('bottom'); apply_transform()",
			Check: "m.closed, m.volume, measure(b).max",
			Want:  "(True, 4, (4, 0.5, 0.5))",
		},
		{
			Name:   "child of a hidden parent",
			Script: opstest.TwoCubes + "set_parent(b, [a]); hide(b); reveal(); select_all(); move((0,1,0))",
			Check:  "measure(a).min",
			Want:   "(-0.5,0.5,-0.5)",
		},
		{
			Name:   "child stays when freed",
			Script: opstest.TwoCubes + "set_parent(b, [a]); select(b); scale(2); clear_parent(a)",
			Check:  "measure(a).min",
			Want:   "(-6,-1,-1)",
		},
	})
}

func TestAParentCannotCarryItsChildOutOfRange(t *testing.T) {
	s := opstest.Run(t, "add_cube(name='a')\nadd_cube(name='b', at=(1e14, 0, 0))\nset_parent('a')\nselect('a')")
	if err := s.Try("scale(100)"); err == nil || !strings.Contains(err.Error(), "b would have a point") {
		t.Error(err)
	}
}

func TestAnObjectCannotGoUnderItself(t *testing.T) {
	err := opstest.Run(t, opstest.TwoCubes+"set_parent(b, [a])").Try("set_parent('cube1', ['cube2'])")
	if err == nil || !strings.Contains(err.Error(), "under itself") {
		t.Errorf("a cycle gives %v", err)
	}
}

func TestHidingFaces(t *testing.T) {
	for code, hidden := range map[string]int{
		"hide_selected()":         1,
		"isolate()":               5,
		"isolate(); reveal()":     0,
		"hide_selected(); undo()": 0,
		"isolate(); subdivide(1)": 5,
	} {
		s := opstest.Run(t, opstest.CubeTop+code).Scene()
		cube := s.Object(s.Find("cube1"))
		count := 0
		for f := range cube.Mesh.Faces() {
			if cube.Mesh.FaceData(f).Hidden {
				count++
			}
		}
		if count != hidden || cube.Hidden || !cube.Mesh.Counts().Closed() {
			t.Errorf("%s hides %d faces, want %d of a cube that is whole and on show", code, count, hidden)
		}
	}
}

func TestIsolatingAnObjectKeepsItsParentOnShow(t *testing.T) {
	s := opstest.Run(t, opstest.TwoCubes+"add_cube(); select(b); set_parent(a); select(b); isolate()").Scene()
	for name, visible := range map[string]bool{"cube1": true, "cube2": true, "cube3": false} {
		if s.Visible(s.Find(name)) != visible {
			t.Errorf("%s is not as it should be", name)
		}
	}
}
