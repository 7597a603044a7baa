package command_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

// edit declares a built-in one.
func edit[P any](name string, run func(*command.Call, P) error) *command.Command {
	return &command.Command{
		Name:   name,
		Doc:    "For a test.",
		Params: command.ParamsOf[P](),
		Run: func(call *command.Call) (starlark.Value, error) {
			return nil, run(call, command.Decode[P](call.Args))
		},
	}
}

// users makes a command the user's.
func users(c *command.Command) *command.Command {
	c.Origin = "mine.star:1"
	return c
}

type boxParams struct {
	Width float64 `default:"1" arg:"positive" help:"along x"`
}

// box adds and selects one whose volume is its width.
func box(call *command.Call, p boxParams) error {
	h := call.Draft.Add(scene.Object{
		Name:      call.Draft.NumberedName("box"),
		Mesh:      meshtest.Cube(),
		Transform: mgl64.Scale3D(p.Width, 1, 1),
	})
	call.Draft.Select(scene.SelectObjects(h))
	return nil
}

type stretchParams struct {
	Name string  `arg:"required" help:"which"`
	By   float64 `default:"2" help:"along x"`
}

// stretch multiplies a volume.
func stretch(call *command.Call, p stretchParams) error {
	h := call.Before.Find(p.Name)
	if h == scene.None {
		return errors.New("no such box")
	}
	call.Draft.SetWorld(h, mgl64.Scale3D(p.By, 1, 1).Mul4(call.Before.World(h)))
	return nil
}

func doNothing(*command.Call, struct{}) error { return nil }

func registryWith(more ...*command.Command) *command.Registry {
	r := new(command.Registry)
	for _, c := range append(more, edit("box", box), edit("stretch", stretch), edit("selected", doNothing)) {
		r.MustAdd(c)
	}
	return r
}

func sessionWith(more ...*command.Command) *command.Session {
	return command.NewSession(registryWith(more...), new(scene.Scene), 1<<30)
}

// parseArguments reads them as a script gives them.
func parseArguments(text string) (positional starlark.Tuple, named []starlark.Tuple) {
	capture := starlark.NewBuiltin("capture", func(
		_ *starlark.Thread, _ *starlark.Builtin, p starlark.Tuple, n []starlark.Tuple,
	) (starlark.Value, error) {
		positional = slices.Clone(p)
		named = n
		return starlark.None, nil
	})
	env := starlark.StringDict{"capture": capture}
	if _, err := starlark.EvalOptions(command.Dialect, new(starlark.Thread), "", "capture("+text+")", env); err != nil {
		panic(err)
	}
	return positional, named
}

// do runs calls such as box(2), up to the first that fails.
func do(caller command.Caller, calls ...string) error {
	for _, call := range calls {
		name, rest, _ := strings.Cut(call, "(")
		positional, named := parseArguments(strings.TrimSuffix(rest, ")"))
		if _, err := caller.BindAndDo(caller.Session.Registry.Find(name), positional, named); err != nil {
			return err
		}
	}
	return nil
}

func mustDo(t *testing.T, s *command.Session, calls ...string) {
	t.Helper()
	if err := do(s.Caller(t.Context()), calls...); err != nil {
		t.Fatal(err)
	}
}

// expectOutcome looks for some text in an error, or with no text for none.
func expectOutcome(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Fatalf("the error is %v, want %q", err, want)
	}
}

func expectScene(t *testing.T, s *command.Session, steps int, volume float64) {
	t.Helper()
	if got := s.History.Current().Number; got != steps {
		t.Errorf("there are %d steps, want %d", got, steps)
	}
	meshtest.Near(t, "the volume", s.Scene().Totals(s.Scene().Handles()...).Volume, volume)
}
