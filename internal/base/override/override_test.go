package override

import (
	"slices"
	"testing"
)

func TestScorpsOwnCodeHasNoOrigin(t *testing.T) {
	register := func() string { return Origin() }
	if got := register(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestANoteIsKeptUntilItIsAskedFor(t *testing.T) {
	Record(Note("mine.go:3", "check walls", "that is builtin.walls"))
	want := "mine.go:3: your check walls takes the place of the built-in one; that is builtin.walls"
	if !slices.Contains(Recorded(), want) {
		t.Errorf("got %q", Recorded())
	}
}
