package builtin

import (
	"context"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/conform"
)

var trialsEach = flag.Int("trials", 8, "conformance trials of each operation on each mesh")

func TestEveryOperationConforms(t *testing.T) {
	suite, err := conform.NewSuite(newSession().Session)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range command.Builtin.All() {
		if !conform.Applies(c) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			each := *trialsEach
			if slices.Contains([]string{"inset", "extrude", "bevel"}, c.Name) {
				each *= 4
			} else if c.Needs == 0 || c.Group == "Select" {
				each /= 4
			}
			r := suite.Try(context.Background(), c, each)
			for _, fault := range slices.Concat(r.Faults, r.Lost) {
				t.Error(fault)
			}
			for i := 0; i < len(r.Unlike) && !fixedSize(c); i++ {
				t.Error(r.Unlike[i])
			}
			t.Logf("refused %d of %d, and on solids %d of %d", r.Refused, r.Tried, r.RefusedOnSolids, r.TriedOnSolids)
			if each > *trialsEach && r.RefusedOnSolids*100 > r.TriedOnSolids {
				t.Error("it must succeed 99% of the time")
			} else if r.Refused == r.Tried && !slices.Contains(needsTwoObjects, c.Name) {
				t.Error("it never succeeds")
			}
		})
	}
}

var needsTwoObjects = strings.Fields("align set_parent difference intersection")

// fixedSize reports an operation that adds something whose size is not a parameter.
func fixedSize(c *command.Command) bool { return c.Name == "add_prism" }

func TestNoOperationCrashesOnAnObjectWithNoFaces(t *testing.T) {
	for _, c := range command.Builtin.All() {
		if c.Kind != command.Edit {
			continue
		}
		s := run(t, "a = add_cube(); difference(a, add_cube()); duplicate(); select_all()")
		if _, err := s.Caller(context.Background()).Do(c, c.Defaults()); err != nil && strings.Contains(err.Error(), "crashed") {
			t.Error(err)
		}
	}
}
