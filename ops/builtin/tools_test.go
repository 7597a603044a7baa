package builtin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestUVsAreInterpolatedAndUntouchedCornersKeepTheirs(t *testing.T) {
	for _, script := range []string{
		opstest.SelectTop + "inset(0.2)", "select_edges(); bevel(0.2)",
		"select_edges(); loop_cut(2, 0.3)",
		"knife([(-1,0,0), (0,0,.2), (1,0,0)])",
		"draw_circle((0,.5,0))", "bisect((0,0,0), (1,2,3), 'both', False)",
		"triangulate()", "select_edges(near=(.5,0,.5)); loop_cut(); slide(0.4)",
	} {
		s := opstest.SessionOn(meshtest.Scene(scene.Object{Mesh: conform.Painted(meshtest.Cube())}))
		if err := s.Try("select_all(); " + script); err != nil {
			t.Fatal(err)
		}
		m := s.Scene().Object(1).Mesh
		for f := range m.Faces() {
			for c := range m.Corners(f) {
				got := m.CornerData(c).UV
				want := conform.PaintedUV(m.Position(m.VertOf(c)))
				off := max(got[0]-want[0], want[0]-got[0], got[1]-want[1], want[1]-got[1])
				slanted := strings.Contains(script, "bevel") && f >= 6
				if m.VertOf(c) < 8 && got != want || off > 1e-5 && !slanted {
					t.Fatalf("after %s face %d has %v, want %v", script, f, got, want)
				}
			}
		}
	}
}

func TestALocalToolCopiesLittleOfALargeMesh(t *testing.T) {
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(400)})
	const face, edge = "select_faces(near=(1.4,0.001,-0.001)); ", "select_edges(near=(1.4,0.003,0)); "
	for _, script := range []string{
		face + "inset(0.001)", edge + "bevel(0.001, 3)", edge + "collapse()", edge + "dissolve()",
		edge + "flip()", face + "triangulate()", face + "smooth()", face + "smooth_subdivide()",
	} {
		s := opstest.SessionOn(start)
		if err := s.Try("select_all(); " + script); err != nil || s.History.Bytes() > 150_000 {
			t.Errorf("%s copies %d bytes (%v)", script, s.History.Bytes(), err)
		}
	}
}

func TestTheExamplesAreSolids(t *testing.T) {
	for name, genus := range map[string]string{"mug": "1", "chair": "3", "crate": "0", "enclosure": "2"} {
		t.Chdir(filepath.Join(meshtest.Root(), "examples"))
		script, _ := os.ReadFile(name + ".star")
		opstest.Expect(t, string(script), "m.closed, m.genus", "(True, "+genus+")")
	}
}
