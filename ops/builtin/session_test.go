package builtin

import (
	"context"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/meshtest"
	_ "github.com/scorp/scorp/objio/all"
	"github.com/scorp/scorp/scene"
)

// session keeps what its scripts say.
type session struct {
	*command.Session
	printed, reports []string
}

func newSession() *session {
	s := &session{Session: command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)}
	s.Output.Print = func(line string) { s.printed = append(s.printed, line) }
	s.Output.Report = func(line string) { s.reports = append(s.reports, line) }
	return s
}

func (s *session) try(text string) error {
	return script.Run(s.Caller(context.Background()), script.Source{File: "test.star", Text: text})
}

func run(t meshtest.T, text string) *session {
	t.Helper()
	s := newSession()
	if err := s.try(text); err != nil {
		t.Fatalf("%v", err)
	}
	for _, o := range s.Scene().Objects() {
		meshtest.Check(t, o.Mesh)
	}
	return s
}

// agree compares two values, letting numbers differ by rounding.
func agree(got, want starlark.Value) bool {
	if x, ok := starlark.AsFloat(got); ok {
		y, ok := starlark.AsFloat(want)
		return ok && math.Abs(x-y) <= 1e-9*max(1, math.Abs(y))
	}
	a, okA := got.(starlark.Tuple)
	b, okB := want.(starlark.Tuple)
	if !okA || !okB || len(a) != len(b) {
		return got.String() == want.String()
	}
	for i := range a {
		if !agree(a[i], b[i]) {
			return false
		}
	}
	return true
}

// expect runs a code, and compares an expression, in which m is the scene's measure, with a literal.
func expect(t meshtest.T, code, expression, literal string) {
	t.Helper()
	s := run(t, strings.ReplaceAll(code, "; ", "\n")+"\nm = measure()\nprint(repr(("+expression+")))")
	got, _ := command.Literal(s.printed[len(s.printed)-1])
	if want, err := command.Literal(literal); err != nil || !agree(got, want) {
		t.Fatalf("after %s\n%s is %v, want %s", code, expression, got, literal)
	}
}
