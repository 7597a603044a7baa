package script_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

type cubesParams struct {
	Count int `default:"1" min:"1" help:"how many"`
}

// addCubes selects the last.
func addCubes(call *command.Call) (starlark.Value, error) {
	for range command.Decode[cubesParams](call.Args).Count {
		h := call.Draft.Add(scene.Object{Name: call.Draft.NumberedName("cube"), Mesh: meshtest.Cube()})
		call.Draft.Select(scene.SelectObjects(h))
	}
	return nil, nil
}

// fixture is a session whose one built-in is cubes(count=1).
type fixture struct {
	*command.Session
	printed []string
}

func newFixture() *fixture {
	r := new(command.Registry)
	r.MustAdd(&command.Command{Name: "cubes", Doc: "Add some.", Params: command.ParamsOf[cubesParams](), Run: addCubes})
	f := &fixture{Session: command.NewSession(r, new(scene.Scene), 1<<30)}
	f.ScriptSteps = 100_000
	f.Defines = command.NewDefines(map[string]string{"n": "3", "word": "007"})
	f.Output.Print = func(line string) { f.printed = append(f.printed, line) }
	return f
}

func (f *fixture) install(text string) error {
	plugin, err := script.LoadPlugin(f.Registry, script.Source{File: "p.star", Text: text})
	if err != nil {
		return err
	}
	for _, c := range plugin.Commands {
		f.Registry.MustAdd(c)
	}
	return plugin.Link(f.Registry)
}

func (f *fixture) expect(t *testing.T, steps int, volume float64) {
	t.Helper()
	if got := f.History.Current().Number; got != steps {
		t.Errorf("there are %d steps, want %d", got, steps)
	}
	meshtest.Near(t, "the volume", f.Scene().Totals(f.Scene().Handles()...).Volume, volume)
}

// expectOutcome looks for some text in an error, or with no text for none.
func expectOutcome(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Fatalf("the error is %v, want %q", err, want)
	}
}

const meshPlugin = `
def double():
    m = mesh_of()
    for v in m.vertices():
        x, y, z = m.position(v)
        m.set_position(v, (2 * x, y, z))

def spike(height=3):
    m = mesh_of()
    ring = m.corners(3)
    tip = m.add_vertex((0, 0.5 + height, 0))
    m.delete_face(3)
    for i in range(4):
        m.add_face([ring[i], ring[(i + 1) % 4], tip])
`

func TestRun(t *testing.T) {
	const threefold = "def cubes(count=1): builtin.cubes(3 * count)"
	for _, c := range []struct {
		name, plugin, code string
		steps              int
		volume             float64
		printed, failure   string
	}{
		{name: "each call is a step", code: "cubes(); cubes(2)", steps: 2, volume: 3},
		{name: "steps outlast a failure", code: "cubes()\ncubes(0)", steps: 1, volume: 1, failure: "a.star:2: cubes:"},
		{name: "names are checked first", code: "cubes()\ncubs()", failure: `a.star:2: unknown name "cubs"; did you`},
		{name: "syntax", code: "\n1 +* 2", failure: "a.star:2: syntax error"},
		{name: "an endless loop", code: "while True: pass", failure: "the limit of 100000 steps"},
		{name: "a huge list", code: "list(range(1 << 40))", failure: "more than the limit"},
		{name: "defines", code: "print(param('n', 1.0), param('word', ''), param('x', 7))", printed: "3.0 007 7"},
		{name: "a missing define", code: "param('x')", failure: "give it with -D x=VALUE"},
		{name: "a start", code: "history_starts(lambda: cubes(2)); cubes()", steps: 1, volume: 3},
		{name: "a late start", code: "cubes(); history_starts(cubes)", steps: 1, volume: 1, failure: "before every"},
		{name: "a plugin is one step", plugin: "def two():\n  cubes()\n  cubes()", code: "two()", steps: 1, volume: 2},
		{name: "a plugin's result", plugin: "def twice(n=1): return 2 * n", code: "print(twice(4))", printed: "8"},
		{name: "a failing plugin", plugin: "def bad():\n  cubes()\n  fail('no')", code: "bad()", failure: "p.star:3"},
		{name: "a private function", plugin: "def _aid(): pass", code: "_aid()", failure: "unknown name"},
		{name: "the user's wins", plugin: threefold, code: "cubes(2)", steps: 1, volume: 6},
		{name: "the built-in stays", plugin: threefold, code: "builtin.cubes(2)", steps: 1, volume: 2},
		{name: "a command named builtin", plugin: "def builtin(): cubes(4)", code: "builtin()", steps: 1, volume: 4},
		{name: "moving vertices", plugin: meshPlugin, code: "cubes(); double()", steps: 2, volume: 2},
		{name: "a pyramid of faces", plugin: meshPlugin, code: "cubes(); spike(6)", steps: 2, volume: 1 + 6.0/3},
		{name: "a stray edit", code: "cubes(); mesh_of().delete_face(0)", steps: 1, volume: 1, failure: "only inside"},
		{name: "a bad handle", code: "cubes(); mesh_of().corners(6)", steps: 1, volume: 1, failure: "no face 6"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture()
			expectOutcome(t, f.install(c.plugin), "")
			expectOutcome(t, script.Run(f.Caller(t.Context()), script.Source{File: "a.star", Text: c.code}), c.failure)
			f.expect(t, c.steps, c.volume)
			if got := strings.Join(f.printed, "\n"); got != c.printed {
				t.Errorf("it printed %q, want %q", got, c.printed)
			}
		})
	}
}

func TestScorpsOwnScriptsRunTheBuiltins(t *testing.T) {
	f := newFixture()
	expectOutcome(t, f.install("def cubes(): fail('mine')"), "")
	expectOutcome(t, script.RunOwn(f.Caller(t.Context()), script.Source{Text: "cubes(2)"}), "")
	f.expect(t, 1, 2)
}

func TestCancellingStopsALoop(t *testing.T) {
	f := newFixture()
	f.ScriptSteps = 1 << 60
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f.Output.Print = func(string) { cancel() }
	if err := script.Exec(ctx, f.Session, "print()\nwhile True: pass"); !errors.Is(err, command.ErrCancelled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAPluginIsRefused(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a command at top level", "cubes()", "p.star:1: cubes cannot run while the file loads"},
		{"an unknown name at top level", "x = y", `p.star:1: unknown name "y"`},
		{"no default", "def f(x): pass", "f needs a default for x"},
		{"varargs", "def f(*x): pass", "cannot take *args"},
		{"a wrong argument", "def f():\n  cubes(cuont=1)", `p.star:2: cubes: there is no parameter "cuont"`},
		{"an unknown setting", "def f(): pass\noperation(f, trait='soft')", `did you mean "traits"?`},
		{"a default out of bounds", "def f(n=1): pass\noperation(f, params={'n': {'min': 2}})", "at least 2"},
	} {
		t.Run(c.name, func(t *testing.T) { expectOutcome(t, newFixture().install(c.text), c.want) })
	}
}

func TestCompileBinding(t *testing.T) {
	for _, c := range []struct {
		name, text          string
		oneCall, argsAreSet bool
		refusal             string
	}{
		{"a bare name", " cubes ", true, true, ""},
		{"a qualified name", "builtin.cubes", true, true, ""},
		{"constants", "cubes(4 / 2)", true, true, ""},
		{"a computed argument", "cubes(len('ab'))", true, false, ""},
		{"two calls", "cubes(); cubes()", false, false, ""},
		{"a function of its own", "def cubes(x): pass\ncubes(0)", false, false, ""},
		{"a bad constant", "cubes(0)", false, false, "at least 1"},
		{"no such built-in", "builtin.cones", false, false, "there is no command builtin.cones"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, err := script.CompileBinding(newFixture().Registry, script.Source{Text: c.text})
			expectOutcome(t, err, c.refusal)
			if err == nil && ((s.Command != nil) != c.oneCall || (s.Args != nil) != c.argsAreSet) {
				t.Errorf("it calls %v with %v", s.Command, s.Args)
			}
		})
	}
}

func TestAMacroMayAssignToItsParameters(t *testing.T) {
	f := newFixture()
	declared := command.Declared("more", "config.toml:1")
	declared.Params = command.ParamsOf[cubesParams]()
	macro := script.NewMacro(declared)
	f.Registry.MustAdd(&macro.Command)
	source := script.Source{File: "config.toml", Line: 5, Text: "count += 1\ncubes(count)\ncubes(4 - count)"}
	expectOutcome(t, macro.Compile(f.Registry, source), "")
	expectOutcome(t, script.Exec(t.Context(), f.Session, "more(2)"), "")
	expectOutcome(t, script.Exec(t.Context(), f.Session, "more(3)"), "config.toml:7: cubes:")
	f.expect(t, 1, 4)
}

func TestTheConsoleKeepsVariablesAndNotCommands(t *testing.T) {
	f := newFixture()
	var console script.Console
	for _, line := range []string{"n = 2", "cubes", "n + 1"} {
		expectOutcome(t, console.Enter(f.Caller(t.Context()), line), "")
	}
	expectOutcome(t, f.install("def cubes(): builtin.cubes(10)"), "")
	for _, line := range []string{"cubes", "builtin.cubes(n)"} {
		expectOutcome(t, console.Enter(f.Caller(t.Context()), line), "")
	}
	f.expect(t, 3, 1+10+2)
	if !slices.Equal(f.printed, []string{"3"}) {
		t.Errorf("it printed %q", f.printed)
	}
}

func TestLikelyOperations(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"public functions", "def a(:\ndef _b():\n  def c():\ndef d", "a d"},
		{"those that are declared", "def a():\ndef b():\noperation(b, ", "b"},
		{"none", "1 +", ""},
	} {
		if got := strings.Join(script.LikelyOperations(c.text), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
