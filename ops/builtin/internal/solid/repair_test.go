package solid_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestRepairs(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "weld a seam",
			Script: "add_cube(); select_faces(); triangulate(); " + opstest.SelectTop + "separate(); select_all(); " +
				"join(); weld()",
			Check: "m.closed, m.volume, m.vertices",
			Want:  "(True, 1, 8)",
		},
		{
			Name:   "turn three faces",
			Script: "add_cube(); select_faces(normal=(1,1,1), within=60); flip(); select_all(); orient_faces()",
			Check:  "m.closed, m.volume",
			Want:   "(True, 1)",
		},
		{
			Name:   "turn a hollow solid",
			Script: "add_cube(); solidify(.25); flip(); orient_faces(); orient_faces()",
			Check:  "abs(m.volume - .875) < 1e-9",
			Want:   "True",
		},
		{
			Name: "fill a large uneven hole",
			Script: "add_uv_sphere(1, 300, 4); select_vertices(near=(1,.7,0)); move((0,.1,0)); " +
				"select_vertices(near=(0,1,0)); delete(); select_all(); fill_holes()",
			Check: "m.closed, m.genus",
			Want:  "(True, 0)",
		},
		{
			Name: "drop scraps",
			Script: "add_cube(); add_cube(.001, at=(2,0,0)); add_polygon([(0,3,0),(5,3,0),(0,9,0)]); select_all(); " +
				"join(); remove_debris()",
			Check: "m.closed, m.volume, m.faces",
			Want:  "(True, 1, 6)",
		},
		{
			Name: "split a shared edge",
			Script: "add_cube(); add_cube(at=(1,1,0)); select_all(); join(); weld(); " +
				"n = measure().nonmanifold_edges; split_nonmanifold()",
			Check: "m.closed, m.volume, n, m.shells",
			Want:  "(True, 2, 1, 2)",
		},
		{
			Name: "drop a face of no area",
			Script: "add_mesh([(0,0,0),(2,0,0),(0,2,0),(0,0,2),(1,0,0)], " +
				"[[0,2,1],[0,3,2],[1,2,3],[0,4,3],[4,1,3],[0,1,4]]); " +
				"remove_debris()",
			Check: "m.closed, m.volume, m.faces",
			Want:  fmt.Sprintf("(True, %.15g, 5)", 4.0/3),
		},
	})
}

func TestRepairMarksWhatItChangedOnlyIfAsked(t *testing.T) {
	for call, want := range map[string]int{"repair()": 0, "repair(show=True)": 1} {
		s := opstest.Run(t, opstest.OpenBox+call)
		selection := s.Scene().Selection()
		if selection.Mode() != scene.ObjectMode || selection.Elements() != want {
			t.Errorf("%s marks %d in %v mode, want %d", call, selection.Elements(), selection.Mode(), want)
		}
		if !strings.HasSuffix(s.LastReport(), ": 1 holes filled; closed") {
			t.Errorf("%s reports %q", call, s.LastReport())
		}
	}
}

func TestRepairLeavesASheetAndSaysSo(t *testing.T) {
	s := opstest.Run(t, opstest.OpenBox+"add_plane(at=(3,0,0)); select_all(); repair()")
	faces := s.Scene().Totals(1, 2).Faces
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "wraps no volume") || faces != 7 {
		t.Errorf("warned %q, and left %d faces", s.Warnings, faces)
	}
}

func TestRepairKeepsRealDesigns(t *testing.T) {
	for _, c := range []struct{ file, holds string }{
		{"wild/x-carriage-back.stl", "abs(m.volume - 12584.97) < 1"},
		{"wild/extruder-cover.stl", "abs(m.volume - 13490.29) < 1"},
		{"wild/Display_Faceplate_Multibody_x1.stl", "abs(m.volume - 8441.91) < 1"},
		{"wild/Hotend_Mount_MicroSwiss_All_Metal.stl", "abs(m.volume - 6789.35) < 1"},
		{"corpus/3mf/featuretype.3MF", "m.shells == 1 and abs(m.area - 34719.6) < 2"},
	} {
		t.Run(c.file, func(t *testing.T) {
			code := fmt.Sprintf(`set_unit("mm"); import_file(%q); repair()`, meshtest.Shared(t, c.file))
			opstest.Expect(t, code, "check(wall=1e-12).printable, "+c.holds, "(True, True)")
		})
	}
}

func damaged(m *mesh.Mesh, random *rand.Rand) *mesh.Mesh {
	e := edit.Begin(m, mgl64.Ident4())
	faces := slices.Collect(m.Faces())
	for _, f := range conform.Some(random, faces, 12) {
		hole := []mesh.Face{f}
		for range random.IntN(3) {
			hole = scene.Part{Verts: scene.Part{Faces: hole}.Vertices(m)}.FacesTouched(m)
		}
		for _, g := range sorted.Where(hole, e.HasFace) {
			e.DeleteFace(g)
		}
	}
	for i, f := range sorted.Where(conform.Some(random, faces, 700), e.HasFace) {
		switch corners := e.CornersOf(f); {
		case i < 30:
			tip := e.AddVertAtOffset(corners[0].Vert, mgl64.Vec3{0.1, 0.2, 0})
			e.AddFace(mesh.NoFace, corners[i%2].Vert, tip, corners[2].Vert)
		case i < 60:
			corner := func() mesh.Vert {
				return e.AddVert(mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()})
			}
			e.AddFace(mesh.NoFace, corner(), corner(), corner())
		case i%2 == 0:
			e.FlipFace(f)
		default:
			for k := range corners[:1+random.IntN(3)] {
				corners[k].Vert = e.AddVertAtOffset(corners[k].Vert, mgl64.Vec3{})
			}
			e.SetCorners(f, corners)
		}
	}
	return e.Commit()
}

func TestDamagedSpotIsRepaired(t *testing.T) {
	path, _ := filepath.Glob(filepath.Join(meshtest.Shared(t, "corpus/obj/spot_triangulated"), "*.obj"))
	spot := opstest.Run(t, fmt.Sprintf("import_file(%q)", path[0])).Scene()
	for seed := range uint64(12) {
		m := damaged(spot.Object(1).Mesh, rand.New(rand.NewPCG(seed, 0)))
		s := opstest.SessionOn(meshtest.Scene(scene.Object{Mesh: m}))
		err := s.Try("select_all(); repair(); print(measure().shells, measure().genus)")
		got := s.Scene().Totals(1)
		if err != nil || !got.Closed() || math.Abs(got.Volume/spot.Totals(1).Volume-1) > 0.01 ||
			s.Printed[0] != "1 0" {
			t.Errorf("seed %d: %+v %v %v (%v)", seed, got, s.Printed, s.Reports, err)
		}
	}
}

func TestRepairClosesARealScan(t *testing.T) {
	opstest.Expect(t, fmt.Sprintf("import_file(%q); before = measure(); repair()",
		meshtest.Shared(t, "corpus/ply/bunny.ply")),
		"before.closed, m.closed, m.shells", "(False, True, 1)")
}
