package document

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

// twice is a document that has a call in its prologue, and again as its one step.
func twice(call Invocation) Document {
	empty := new(scene.Scene)
	h := Begin(empty, 1<<30).Commit(call, empty, "").RestartAfter(empty)
	return Document{History: h.Commit(call, empty, "")}
}

func expectOwn(t *testing.T, d Document, want bool) {
	t.Helper()
	step := d.History.Current()
	if got := step.Invocation.Own; got != want {
		t.Errorf("Own is %v in the step, want %v", got, want)
	}
	if got := step.Parent.Prologue[0].Own; got != want {
		t.Errorf("Own is %v in the prologue, want %v", got, want)
	}
}

// asFormat1 relabels a document's file. With no Own in it, that is just what the first release wrote.
func asFormat1(d Document) *bytes.Reader {
	records, seal := unframed(encoded(d))
	return bytes.NewReader(framedAs(1, records, seal))
}

func TestAFileSaysWhoseOperationAStepRan(t *testing.T) {
	for name, call := range map[string]Invocation{
		"a built-in":                     {Op: "crease"},
		"the user's, of the same name":   {Op: "crease", Own: true},
		"a built-in that format 1 lacks": {Op: "fillet"},
		"the user's, of another name":    {Op: "fillet", Own: true},
	} {
		t.Run(name, func(t *testing.T) { expectOwn(t, reread(t, twice(call)), call.Own) })
	}
}

func TestInFormat1TheNameSaysWhoseOperationAStepRan(t *testing.T) {
	for _, c := range []struct {
		name, op string
		own      bool
	}{
		{name: "first built-in", op: "add_cone"},
		{name: "last built-in", op: "zoom_out"},
		{name: "not built in at the time", op: "fillet", own: true},
		{name: "start of a built-in's name", op: "add", own: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, err := Read(asFormat1(twice(Invocation{Op: c.op})))
			if err != nil {
				t.Fatal(err)
			}
			expectOwn(t, d, c.own)
			expectOwn(t, reread(t, d), c.own)
		})
	}
}

func TestFormat1CannotHoldOwn(t *testing.T) {
	_, err := Read(asFormat1(twice(Invocation{Op: "crease", Own: true})))
	if err == nil || !strings.Contains(err.Error(), "does not belong") {
		t.Errorf("got %v", err)
	}
}

func TestTheBuiltinsOfFormat1AreFrozen(t *testing.T) {
	if len(format1Builtins) != 235 || !slices.IsSorted(format1Builtins) {
		t.Errorf("there are %d, or they are not sorted", len(format1Builtins))
	}
}

func TestTheStepsOfTheFirstReleasesSampleAreAllBuiltIn(t *testing.T) {
	d, _, err := Open(filepath.Join(meshtest.Root(), "app/testdata/format1/everything.scorp"), nil)
	if err != nil {
		t.Fatal(err)
	}
	steps := d.History.Line()[1:]
	if len(steps) < 24 { // its script switches off step 24
		t.Fatalf("it has %d steps", len(steps))
	}
	for _, step := range steps {
		if step.Invocation.Own {
			t.Errorf("%s is taken for the user's", step.Invocation.Op)
		}
	}
}
