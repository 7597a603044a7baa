// Package opstest runs scripts for the tests of the built-in operations.
package opstest

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/verify/meshtest"
	_ "github.com/scorp/scorp/objio/all"
	_ "github.com/scorp/scorp/ops/builtin"
	"github.com/scorp/scorp/scene"
)

// These start many scripts.
const (
	SelectTop = "select_faces(normal=(0,1,0)); "
	CubeTop   = "add_cube(); " + SelectTop
	OpenBox   = "a = add_cube(); " + SelectTop + "delete(); select(a); "
	Ell       = "add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); "
	Tile      = "add_polygon([(-.5,0,.5),(.5,0,.5),(.5,0,-.5),(-.5,0,-.5)]); "
	Tube      = "add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); revolve(steps=4); "
	TwoCubes  = "a = add_cube(); b = add_cube(2, at=(5,0,0)); "
)

// Session keeps what its scripts say.
type Session struct {
	*command.Session
	Printed, Reports, Warnings []string
}

// NewSession starts one on an empty scene.
func NewSession() *Session { return SessionOn(new(scene.Scene)) }

// SessionOn starts one on a scene.
func SessionOn(start *scene.Scene) *Session {
	s := &Session{Session: command.NewSession(&command.Builtin, start, 1<<30)}
	s.Output.Print = func(line string) { s.Printed = append(s.Printed, line) }
	s.Output.Report = func(line string) { s.Reports = append(s.Reports, line) }
	s.Output.Warn = func(line string) { s.Warnings = append(s.Warnings, line) }
	return s
}

// Try runs a script.
func (s *Session) Try(code string) error {
	return script.Run(s.Caller(context.Background()), script.Source{File: "test.star", Text: code})
}

// LastReport is that of the latest command.
func (s *Session) LastReport() string { return s.Reports[len(s.Reports)-1] }

// Run runs a script on an empty scene. It must succeed, and leave meshes that pass a recount.
func Run(t meshtest.T, code string) *Session {
	t.Helper()
	s := NewSession()
	if err := s.Try(code); err != nil {
		t.Fatalf("%v", err)
	}
	for _, o := range s.Scene().Objects() {
		meshtest.Check(t, o.Mesh)
	}
	return s
}

// Case is a script whose result is known.
type Case struct {
	Name   string
	Script string
	Check  string // an expression, in which m is the scene's measure afterwards
	Want   string // its value, as a literal; numbers may differ by rounding
}

// RunCases runs each as a subtest, in order.
func RunCases(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) { Expect(t, c.Script, c.Check, c.Want) })
	}
}

// Expect runs one case.
func Expect(t meshtest.T, code, expression, literal string) {
	t.Helper()
	s := Run(t, code+"\nm = measure()\nprint(repr(("+expression+")))")
	got, _ := command.Literal(s.Printed[len(s.Printed)-1])
	want, err := command.Literal(literal)
	if err != nil || !agree(got, want) {
		t.Fatalf("after %s\n%s is %v, want %s", code, expression, got, literal)
	}
}

func agree(got, want starlark.Value) bool {
	if x, ok := starlark.AsFloat(got); ok {
		y, ok := starlark.AsFloat(want)
		return ok && math.Abs(x-y) <= 1e-9*max(1, math.Abs(y))
	}
	gotItems, gotTuple := got.(starlark.Tuple)
	wantItems, wantTuple := want.(starlark.Tuple)
	if !gotTuple || !wantTuple {
		return got.String() == want.String()
	}
	return slices.EqualFunc(gotItems, wantItems, agree)
}

// Closed is what "m.closed, m.volume" gives for a solid.
func Closed(volume float64) string { return fmt.Sprintf("(True, %.15g)", volume) }

// PolygonArea is that of a regular one, with a radius to its corners.
func PolygonArea(sides, radius float64) float64 {
	return sides / 2 * radius * radius * math.Sin(2*math.Pi/sides)
}
