package command_test

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

func TestAdd(t *testing.T) {
	for _, c := range []struct {
		name    string
		command *command.Command
		want    string
	}{
		{"a new name", edit("fresh", doNothing), ""},
		{"the user's over a built-in", users(edit("box", doNothing)), ""},
		{"a built-in under the user's", edit("mine", doNothing), ""},
		{"two built-ins", edit("box", doNothing), "already declared at scorp"},
		{"two of the user's", users(edit("mine", doNothing)), "already declared at mine.star:1"},
		{"a keyword", edit("for", doNothing), "cannot be a name"},
		{"Starlark's own", edit("len", doNothing), "part of the script language"},
		{"a helper", users(edit("param", doNothing)), "part of the script language"},
		{"no doc", &command.Command{Name: "bare"}, "needs a doc"},
	} {
		t.Run(c.name, func(t *testing.T) {
			expectOutcome(t, registryWith(users(edit("mine", doNothing))).Add(c.command), c.want)
		})
	}
}

func TestTheUsersCommandWinsInEitherOrder(t *testing.T) {
	builtin := edit("box", box)
	own := users(edit("box", doNothing))
	for name, order := range map[string][]*command.Command{"first": {own, builtin}, "last": {builtin, own}} {
		t.Run(name, func(t *testing.T) {
			r := new(command.Registry)
			r.MustAdd(order[0])
			before := r.Clone()
			r.MustAdd(order[1])
			if r.Find("box") != own || r.Find("builtin.box") != builtin || r.OnlyBuiltins().Find("box") != builtin {
				t.Error("a name finds the wrong command")
			}
			if r.ScriptName(own) != "box" || r.ScriptName(builtin) != "builtin.box" {
				t.Errorf("they are spelt %s and %s", r.ScriptName(own), r.ScriptName(builtin))
			}
			if len(r.Notes()) != 1 || len(before.Notes()) != 0 {
				t.Errorf("the notes are %q, and those of an earlier clone %q", r.Notes(), before.Notes())
			}
		})
	}
}

type variedParams struct {
	Count int        `arg:"required" min:"1" max:"9" help:"how many"`
	Size  mgl64.Vec3 `default:"1" arg:"spread,positive" help:"h"`
	Axis  mgl64.Vec3 `default:"(0, 1, 0)" unit:"direction" help:"h"`
	Style string     `default:"plain" choices:"plain,fancy" help:"h"`
	Limit *float64   `help:"h"`
}

type restParams struct {
	Names []string `arg:"rest" help:"h"`
	Add   bool     `help:"h"`
}

func TestBindRecordAndRecall(t *testing.T) {
	varied := edit("f", func(*command.Call, variedParams) error { return nil })
	rest := edit("g", func(*command.Call, restParams) error { return nil })
	r := registryWith(varied, rest)
	for _, c := range []struct {
		name                          string
		command                       *command.Command
		arguments, statement, refusal string
	}{
		{"defaults", varied, "3", "f(count=3)", ""},
		{"a whole float", varied, "3.0, style='plain'", "f(count=3)", ""},
		{"spread", varied, "1, 2", "f(count=1, size=(2.0, 2.0, 2.0))", ""},
		{"optional", varied, "1, limit=-0.5", "f(count=1, limit=-0.5)", ""},
		{"rest", rest, `'a', 'b"', add=True`, `g("a", "b\"", add=True)`, ""},
		{"rest as a list", rest, "['a', 'b']", `g("a", "b")`, ""},
		{"missing", varied, "", "", "count is missing: how many"},
		{"twice", varied, "1, count=2", "", "count is given twice"},
		{"too many", varied, "1, 2, 3, 4, 5, 6", "", "too many arguments"},
		{"mistyped", varied, "cuont=1", "", `did you mean "count"?`},
		{"a fraction", varied, "1.5", "", "count must be a whole number"},
		{"too small", varied, "0", "", "at least 1"},
		{"too large", varied, "10", "", "at most 9"},
		{"not positive", varied, "1, (1, 0, 1)", "", "more than 0"},
		{"no direction", varied, "1, axis=(0, 0, 0)", "", "cannot be zero"},
		{"no such choice", varied, "1, style='fancey'", "", `did you mean "fancy"?`},
		{"not finite", varied, "1, limit=float('nan')", "", "a finite number"},
	} {
		t.Run(c.name, func(t *testing.T) {
			args, err := c.command.Bind(parseArguments(c.arguments))
			expectOutcome(t, err, c.refusal)
			if err != nil {
				return
			}
			recalled, again, err := r.Recall(c.command.Record(args))
			expectOutcome(t, err, "")
			for _, got := range []string{r.Statement(c.command, args), r.Statement(recalled, again)} {
				if got != c.statement {
					t.Errorf("it is written as %s, want %s", got, c.statement)
				}
			}
		})
	}
}

func TestRecallRefuses(t *testing.T) {
	query := edit("ask", doNothing)
	query.Kind = command.Query
	broken := users(edit("broken", doNothing))
	broken.Fault = errors.New("a syntax error")
	r := registryWith(query, broken, users(edit("mine", doNothing)))
	code := []document.Arg{{Name: "width", Value: "len('ab')"}}
	for _, c := range []struct {
		name       string
		invocation document.Invocation
		want       string
	}{
		{"the user's is gone", document.Invocation{Op: "box", Own: true}, "only the built-in one is here"},
		{"the built-in is absent", document.Invocation{Op: "mine"}, `no operation "mine"`},
		{"not an edit", document.Invocation{Op: "ask"}, `no operation "ask"`},
		{"a broken file", document.Invocation{Op: "broken", Own: true}, "a syntax error"},
		{"code", document.Invocation{Op: "box", Args: code}, "not a plain value"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := r.Recall(c.invocation)
			expectOutcome(t, err, c.want)
		})
	}
}
