package command_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// nesting is an edit that makes some calls.
func nesting(name string, calls ...string) *command.Command {
	return edit(name, func(call *command.Call, _ struct{}) error {
		defer call.AdoptNested()
		return do(call.Caller, calls...)
	})
}

func promising(keeps command.Promise, c *command.Command) *command.Command {
	c.Keeps = keeps
	return c
}

func TestAnEditIsOneStepOrNone(t *testing.T) {
	puncture := edit("op", func(call *command.Call, _ struct{}) error {
		d := call.Draft.Object(1).Mesh.Edit()
		d.DeleteFace(0)
		call.Draft.SetMesh(1, d.Commit())
		return nil
	})
	needy := edit("op", doNothing)
	needy.Needs = command.Edges | command.Vertices
	for _, c := range []struct {
		name    string
		op      *command.Command
		steps   int
		volume  float64
		refusal string
	}{
		{"nested calls", nesting("op", "box(2)", "stretch('box2', 3)"), 2, 7, ""},
		{"no nested calls", nesting("op"), 1, 1, ""},
		{"a nested failure", nesting("op", "box()", "stretch('x')"), 1, 1, "op: stretch: no such box"},
		{"recursion", nesting("op", "op()"), 1, 1, "more than 64 deep"},
		{"a panic", edit("op", func(*command.Call, struct{}) error { panic("oops") }), 1, 1, "it crashed"},
		{"an unmet need", needy, 1, 1, "select edges or vertices first"},
		{"closed is kept", promising(command.Closed, nesting("op", "stretch('box1')")), 2, 2, ""},
		{"closed is broken", promising(command.Closed, puncture), 1, 1, "would leave box1 with 4 open"},
		{"volume is kept", promising(command.Volume, nesting("op", "box(2)")), 2, 3, ""},
		{"volume is broken", promising(command.Volume, nesting("op", "stretch('box1')")), 1, 1, "from 1 to 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := sessionWith(c.op)
			mustDo(t, s, "box()")
			reports := 0
			s.Output.Report = func(string) { reports++ }
			expectOutcome(t, do(s.Caller(t.Context()), "op()"), c.refusal)
			expectScene(t, s, c.steps, c.volume)
			if reports != c.steps-1 || s.InsideEdit() {
				t.Errorf("it made %d reports; still inside an edit: %v", reports, s.InsideEdit())
			}
		})
	}
}

func TestOptionsHoldForOneCallAndThoseInsideIt(t *testing.T) {
	var ran []command.Options
	host := edit("host", func(call *command.Call, _ struct{}) error {
		ran = append(ran, call.Options)
		return nil
	})
	host.Kind = command.Host
	s := sessionWith(host, nesting("outer", "host()", "box()"))
	for _, options := range []command.Options{{Preview: true}, {SaveInBackground: true}, {}} {
		caller := s.Caller(t.Context())
		caller.Options = options
		expectOutcome(t, do(caller, "outer()"), "")
	}
	if want := []command.Options{{SaveInBackground: true}, {}}; !slices.Equal(ran, want) {
		t.Errorf("the host command ran with %+v, want %+v", ran, want)
	}
	expectScene(t, s, 3, 3)
}

func TestACancelledEditChangesNothing(t *testing.T) {
	s := sessionWith()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := do(s.Caller(ctx), "box()"); !errors.Is(err, command.ErrCancelled) {
		t.Errorf("the error is %v", err)
	}
	expectScene(t, s, 0, 0)
}

func TestWhatIsPreparedIsStepZero(t *testing.T) {
	s := sessionWith()
	err := s.Caller(t.Context()).Prepare("", true, func(c command.Caller) error { return do(c, "box(2)", "box(3)") })
	expectOutcome(t, err, "")
	expectScene(t, s, 0, 5)
	if s.Unsaved() || !s.Scene().HasFloor() || !s.Scene().Selection().Empty() {
		t.Error("the start is unsaved, lacks its floor or has a selection")
	}
}

func TestAtomicallyTakesStepsBack(t *testing.T) {
	s := sessionWith()
	err := s.Atomically(func() error { return do(s.Caller(t.Context()), "box()", "stretch('x')") })
	expectOutcome(t, err, "were taken back")
	expectScene(t, s, 0, 0)
}

func changing(arguments string) command.Amendment {
	return command.Amendment{Args: func(c *command.Command, args command.Args) (command.Args, error) {
		_, named := parseArguments(arguments)
		return c.With(args, named)
	}}
}

func TestAmend(t *testing.T) {
	off := command.Amendment{Off: true}
	for _, c := range []struct {
		name      string
		step      int
		amendment command.Amendment
		volume    float64 // 1 + 2 × 3 if nothing changes
		refusal   string
	}{
		{"later steps follow", 2, changing("width=5"), 16, ""},
		{"the last step", 3, changing("by=10"), 21, ""},
		{"off keeps later names", 1, off, 6, ""},
		{"a later step fails", 2, off, 7, "step 3 (stretch) no longer applies"},
		{"a bad argument", 1, changing("width=0"), 7, "step 1 (box): width must be more than 0"},
		{"the start", 0, off, 7, "not among the steps"},
		{"the future", 4, off, 7, "not among the steps"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := sessionWith()
			mustDo(t, s, "box()", "box(2)", "stretch('box2', 3)")
			s.Registry.MustAdd(users(edit("box", doNothing))) // which the steps did not run
			call := &command.Call{Caller: s.Caller(t.Context())}
			expectOutcome(t, call.Amend(c.step, c.amendment), c.refusal)
			expectScene(t, s, 3, c.volume)
		})
	}
}

func TestGeneralise(t *testing.T) {
	const named = "made_1 = selected()[0]\n"
	for _, c := range []struct {
		name, op                 string
		steps                    []int
		parameters               []string
		signature, code, refusal string
	}{
		{
			name: "what was added is a variable", op: "mine", steps: []int{3, 2}, parameters: []string{"3.by"},
			signature: "mine(by=3.0)", code: "box(width=2.0)\n" + named + "stretch(name=made_1, by=by)\n",
		},
		{
			name: "parameters of one name", op: "mine", steps: []int{1, 2}, parameters: []string{"1.width", "2.width"},
			signature: "mine(width=1.0, width2=2.0)", code: "box(width=width)\n" + named + "box(width=width2)\n",
		},
		{name: "the name of a built-in", op: "box", steps: []int{1}, signature: "box()", code: "builtin.box()\n"},
		{name: "no steps", op: "mine", refusal: "choose some steps"},
		{name: "no such step", op: "mine", steps: []int{4}, refusal: "not among the steps"},
		{name: "no such argument", op: "mine", steps: []int{1}, parameters: []string{"1.by"}, refusal: `"1.by" is not`},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := sessionWith()
			mustDo(t, s, "box()", "box(2)", "stretch('box2', 3)")
			op := users(edit(c.op, doNothing))
			s.Registry.MustAdd(op)
			code, err := s.Registry.Generalise(op, s.History, c.steps, c.parameters)
			expectOutcome(t, err, c.refusal)
			if err == nil && (code != c.code || op.Signature() != c.signature) {
				t.Errorf("%s is\n%s\nwant %s:\n%s", op.Signature(), code, c.signature, c.code)
			}
		})
	}
}

func TestAParameterTakesTheTypeOfItsDefault(t *testing.T) {
	for literal, want := range map[string]string{
		"1":           "a finite number",
		"True":        "True or False",
		"(1, 2, 3)":   "three finite numbers",
		"[1, 2]":      "a list of numbers",
		"['a']":       "a list of names",
		"[(1, 2, 3)]": "a list of points, each three finite numbers",
	} {
		usual, _ := command.Literal(literal)
		if p, err := command.ParamLike("p", usual); err != nil || p.TypeName() != want {
			t.Errorf("%s gives %v (%v), want %s", literal, p.Type, err, want)
		}
	}
	_, err := command.ParamLike("p", starlark.None)
	expectOutcome(t, err, "p must be its default")
}
