package main

import (
	"errors"
	"testing"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

func TestEveryJobRunsAtASmallSize(t *testing.T) {
	const scale = 0.002
	t.Chdir(t.TempDir())
	if err := errors.Join(writeTorus(scale), writeSTL(scale), writeProps(scale)); err != nil {
		t.Fatal(err)
	}
	for name, j := range jobs {
		s := command.NewSession(&command.Builtin, new(scene.Scene), 1<<30)
		if _, err := j.run(s, scale); err != nil || !s.Scene().Totals(s.Scene().Handles()...).Closed() {
			t.Errorf("%s leaves no solid (%v)", name, err)
		}
	}
}

func TestARowSaysWhenItsTargetIsMissed(t *testing.T) {
	for target, want := range map[float64]string{0: "", 0.25: "0.25", 0.2: "0.2 MISSED"} {
		c := contest{key: "r", title: "read", peer: "other", target: target}
		if got := c.row(figures{"r": 2, "r-cpu": 3}, figures{"r": 8}); got != "read\t2 (3)\tother\t8\t0.25\t"+want {
			t.Errorf("with a target of %v the row is %q", target, got)
		}
	}
}
