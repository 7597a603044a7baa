package document

import (
	"strings"
	"testing"

	"github.com/scorp/scorp/scene"
)

// taking adds a step for each of some operations.
func taking(h History, ops ...string) History {
	for _, op := range ops {
		h = h.Commit(Invocation{Op: op}, new(scene.Scene), "")
	}
	return h
}

// outline gives the line of steps, with a bar after the current one, and then the ends of each branch.
func outline(h History) string {
	var parts []string
	for _, step := range h.Line() {
		parts = append(parts, step.Invocation.Op)
		if step == h.Current() {
			parts = append(parts, "|")
		}
	}
	for _, b := range h.Branches() {
		parts = append(parts, "("+b.First.Invocation.Op+"-"+b.Last.Invocation.Op+")")
	}
	return strings.Join(parts, "")
}

func TestMovingAboutTheTree(t *testing.T) {
	moved := func(h History, _ bool) History { return h }
	abc := taking(Begin(new(scene.Scene), 1<<30), "a", "b", "c")
	atA := moved(abc.GoTo(1))
	forked := taking(atA, "x")
	amended := abc.Amended(taking(abc.Rewound(atA.Current(), nil), "B", "C"))
	for _, c := range []struct {
		name string
		h    History
		want string
	}{
		{"the first is unchanged", abc, "abc|"},
		{"undo", moved(abc.Undo()), "ab|c"},
		{"go back", atA, "a|bc"},
		{"go forward", moved(atA.GoTo(3)), "abc|"},
		{"go too far", moved(atA.GoTo(4)), "a|bc"},
		{"redo", moved(atA.Redo()), "ab|c"},
		{"drop", moved(abc.Drop()), "ab|"},
		{"edit after undo", forked, "ax|(b-c)"},
		{"switch", forked.Switch(forked.Branches()[0]), "abc|(x-x)"},
		{"amend", amended, "aBC|"},
		{"undo an amendment", moved(amended.Undo()), "abc|"},
		{"redo an amendment", moved(moved(amended.Undo()).Redo()), "aBC|"},
	} {
		if got := outline(c.h); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		if got := outline(reread(t, Document{History: c.h}).History); got != c.want {
			t.Errorf("%s: it reads back as %s, want %s", c.name, got, c.want)
		}
	}
}
