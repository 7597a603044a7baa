package builtin_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1") // the command line can still ask for another
	os.Exit(m.Run())
}

func randomCall(t *rapid.T, s *scene.Scene) string {
	number := func() float64 { return float64(rapid.IntRange(-20, 20).Draw(t, "number")) / 10 }
	point := func() string { return fmt.Sprintf("(%g, %g, %g)", number(), number(), number()) }
	oneOf := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	step := func() int { return rapid.IntRange(1, max(1, s.Step())).Draw(t, "step") }
	mode := oneOf("set", "set", "add", "remove", "toggle")
	calls := []func() string{
		func() string { return "add_cube(at=next_slot())" },
		func() string { return fmt.Sprintf("add_prism(%d, %s)", rapid.IntRange(3, 9).Draw(t, "sides"), point()) },
		func() string { return `add_sphere(levels=1, name='it\'s "odd"\\')` },
		func() string { return fmt.Sprintf("add_polygon([%s, %s, %s, %s])", point(), point(), point(), point()) },
	}
	if solid := sorted.Where(s.Handles(), func(h scene.Handle) bool { return s.Totals(h).Faces > 0 }); len(solid) > 0 {
		o := s.Object(rapid.SampledFrom(solid).Draw(t, "object"))
		face := o.Mesh.FaceName(rapid.SampledFrom(slices.Collect(o.Mesh.Faces())).Draw(t, "face"))
		extrude := func() string {
			return fmt.Sprintf("extrude(%g, each=%s)", number(), oneOf("True", "False"))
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
			func() string {
				return fmt.Sprintf("switch_off(%d)", step())
			},
			func() string {
				return fmt.Sprintf("amend(%d, distance=%g)", step(), number())
			},
			func() string { return `rename("\"'''); fail() # \\ \n\u2028é" + "é"[:1])` },
			func() string {
				return "select_mode(" + oneOf("'edge'", "'face'", "'vertex'") + ")"
			},
			extrude,
		}, calls...)
	}
	return rapid.SampledFrom(calls).Draw(t, "call")()
}

func TestAnyRunSavesUndoesRedoesAndReplaysExactly(t *testing.T) {
	succeeded := map[string]int{}
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		s := opstest.NewSession()
		if rapid.Bool().Draw(t, "from a starter") {
			s.Caller(context.Background()).Prepare("", true, func(caller command.Caller) error {
				return script.Run(caller, script.Source{Text: "add_cube()\nadd_prism(at=next_slot())"})
			})
		}
		dumps := map[*document.Step]string{}
		for range 40 {
			if s.Scene().Totals(s.Scene().Handles()...).Faces > 1500 {
				break
			}
			call := randomCall(t, s.Scene())
			before := s.History.Current()
			err := s.Try(call)
			isFault := errors.Is(err, command.ErrCrashed) || errors.Is(err, command.ErrPromise)
			if isFault || err != nil && s.History.Current() != before {
				t.Fatalf("%s: %v", call, err)
			}
			if step := s.History.Current(); step != before && !strings.HasSuffix(call, "do()") {
				succeeded[call[:strings.Index(call, "(")]]++
			}
			for _, step := range s.History.Line() {
				if _, known := dumps[step]; !known {
					dumps[step] = audit.Dump(step.Scene)
				}
			}
		}
		for _, o := range s.Scene().Objects() {
			meshtest.Check(t, o.Mesh)
		}
		line := s.History.Line()
		want := audit.Dump(s.Scene())
		if rapid.Bool().Draw(t, "reopened") {
			script := fmt.Sprintf("save(%q)\nnew_scene()\nopen(%[1]q)", filepath.Join(folder, "a.scorp"))
			if err := s.Try(script); err != nil || audit.Dump(s.Scene()) != want {
				t.Fatalf("it opens as another scene (%v)", err)
			}
		}
		path := filepath.Join(folder, "a.star")
		err := s.Try(fmt.Sprintf("export_history(%q)", path))
		if script, _ := os.ReadFile(path); err != nil || audit.Dump(opstest.Run(t, string(script)).Scene()) != want {
			t.Fatalf("the exported history gives another scene (%v):\n%s", err, script)
		}
		for _, n := range []int{0, len(line) - 1} {
			for at := s.History.Current().Number; at != n; {
				at += cmp.Compare(n, at)
				err := s.Try(fmt.Sprintf("go_to_step(%d)", at))
				if err != nil || audit.Dump(s.Scene()) != dumps[line[at]] {
					t.Fatalf("going to step %d gives another scene (%v)", at, err)
				}
			}
		}
	})
	for _, op := range strings.Fields("extrude subdivide move rotate scale delete select_clicked switch_off rename") {
		if succeeded[op] < 20 {
			t.Errorf("%s succeeded only %d times", op, succeeded[op])
		}
	}
}
