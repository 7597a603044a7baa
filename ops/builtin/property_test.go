package builtin

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scorp/scorp/internal/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1") // the command line can still ask for another
	os.Exit(m.Run())
}

func randomCall(t *rapid.T, s *scene.Scene) string {
	number := func() float64 { return float64(rapid.IntRange(-20, 20).Draw(t, "number")) / 10 }
	point := func() string { return fmt.Sprintf("(%g, %g, %g)", number(), number(), number()) }
	mode := rapid.SampledFrom([]string{"set", "set", "add", "remove", "toggle"}).Draw(t, "mode")
	calls := []func() string{
		func() string { return "add_cube(at=next_slot())" },
		func() string { return fmt.Sprintf("add_prism(%d, %s)", rapid.IntRange(3, 9).Draw(t, "sides"), point()) },
		func() string { return `add_sphere(levels=1, name='it\'s "odd"\\')` },
		func() string { return fmt.Sprintf("add_polygon([%s, %s, %s, %s])", point(), point(), point(), point()) },
	}
	if solid := existing(s.Handles(), func(h scene.Handle) bool { return s.Totals(h).Faces > 0 }); len(solid) > 0 {
		o := s.Object(rapid.SampledFrom(solid).Draw(t, "object"))
		face := o.Mesh.FaceName(rapid.SampledFrom(slices.Collect(o.Mesh.Faces())).Draw(t, "face"))
		extrude := func() string {
			return fmt.Sprintf("extrude(%g, each=%s)", number(), rapid.SampledFrom([]string{"True", "False"}).Draw(t, "each"))
		}
		calls = append([]func() string{
			extrude,
			func() string { return fmt.Sprintf("select_clicked(%q, %s, %q, mode=%q)", o.Name, point(), face, mode) },
			func() string { return fmt.Sprintf("select_faces(near=%s, mode=%q)", point(), mode) },
			func() string { return "subdivide()" },
			func() string { return fmt.Sprintf("select_faces(normal=%s, within=70, mode=%q)", point(), mode) },
			func() string { return fmt.Sprintf("select_edges(near=%s, mode=%q)", point(), mode) },
			func() string { return fmt.Sprintf("select_vertices(inside=(%s, %s))", point(), point()) },
			func() string { return fmt.Sprintf("select(%q, mode=%q)", o.Name, mode) },
			func() string { return "select_all()" },
			func() string { return "move(" + point() + ")" },
			func() string { return fmt.Sprintf("rotate(%g, %s)", 50*number(), point()) },
			func() string { return "scale(" + point() + ")" },
			func() string { return "delete()" },
			func() string { return "undo()" },
			func() string { return "redo()" },
			extrude,
		}, calls...)
	}
	return rapid.SampledFrom(calls).Draw(t, "call")()
}

func TestAnyRunSavesUndoesRedoesAndReplaysExactly(t *testing.T) {
	succeeded, folder := map[string]int{}, t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		s := newSession()
		dumps := map[int]string{0: meshtest.Dump(s.Scene())}
		for range 40 {
			if s.Scene().Totals(s.Scene().Handles()...).Faces > 1500 {
				break
			}
			call, before := randomCall(t, s.Scene()), s.History.Current()
			err := s.try(call)
			if err != nil && (s.History.Current() != before || strings.Contains(err.Error(), "crashed") || strings.Contains(err.Error(), "promises")) {
				t.Fatalf("%s: %v", call, err)
			}
			if step := s.History.Current(); step != before && !strings.HasSuffix(call, "do()") {
				dumps[step.Number] = meshtest.Dump(step.Scene)
				succeeded[step.Call.Op]++
			}
		}
		for _, o := range s.Scene().Objects() {
			meshtest.Check(t, o.Mesh)
		}
		if rapid.Bool().Draw(t, "reopened") {
			script := fmt.Sprintf("save(%q)\nnew_scene()\nopen(%[1]q)", filepath.Join(folder, "a.scorp"))
			if err := s.try(script); err != nil || meshtest.Dump(s.Scene()) != dumps[s.History.Current().Number] {
				t.Fatalf("it opens as another scene (%v)", err)
			}
		}
		line := s.History.Line()
		for _, move := range []string{"undo()", "redo()"} {
			for range line {
				if err := s.try(move); err != nil || meshtest.Dump(s.Scene()) != dumps[s.History.Current().Number] {
					t.Fatalf("%s to step %d gives another scene (%v)", move, s.History.Current().Number, err)
				}
			}
		}
		var script []string
		for _, step := range line[1:] {
			script = append(script, step.Call.String())
		}
		if replayed := run(t, strings.Join(script, "\n")); meshtest.Dump(replayed.Scene()) != dumps[len(line)-1] {
			t.Fatalf("the recorded calls give another scene:\n%s", strings.Join(script, "\n"))
		}
	})
	for _, op := range []string{"extrude", "subdivide", "move", "rotate", "scale", "delete", "select_clicked"} {
		if succeeded[op] < 20 {
			t.Errorf("%s succeeded only %d times", op, succeeded[op])
		}
	}
}
