package document

import (
	"runtime"
	"testing"
	"weak"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func replaceMesh(h History) History {
	d := h.Current().Scene.Edit(h.Current().Number + 1)
	d.SetMesh(1, meshtest.Torus(30))
	return h.Commit(Invocation{Op: "torus"}, meshtest.Commit(d), "")
}

func TestOldScenesAreFreedPastTheLimit(t *testing.T) {
	const limit = 1 << 20
	h := Begin(meshtest.Scene(scene.Object{}), limit)
	var made []weak.Pointer[mesh.Mesh]
	for i := range 100 {
		h = replaceMesh(h)
		if h.Bytes() > limit {
			t.Fatalf("holds %d bytes after %d steps", h.Bytes(), i+1)
		}
		made = append(made, weak.Make(h.Current().Scene.Object(1).Mesh))
		if i%10 == 0 {
			h, _ = h.Undo()
		}
	}
	runtime.GC()
	alive := 0
	for _, m := range made {
		if m := m.Value(); m != nil {
			alive += m.Inside(inside.Key{}).BytesOver(nil)
		}
	}
	steps := len(h.Line()) - 1
	undone := 0
	for ok := true; ok; undone++ {
		h, ok = h.Undo()
	}
	if alive > limit+limit/10 || alive < limit/2 || steps != 90 || undone < 8 || undone > 15 {
		t.Errorf("%d bytes of meshes are alive; %d calls are kept and %d can be undone", alive, steps, undone-1)
	}
}

func TestOneUndoSurvivesAnyLimit(t *testing.T) {
	h := replaceMesh(replaceMesh(replaceMesh(Begin(meshtest.Scene(scene.Object{}), 1))))
	h, first := h.Undo()
	_, second := h.Undo()
	if !first || second || h.Current().Number != 2 {
		t.Errorf("undo gives %v, then %v, at step %d", first, second, h.Current().Number)
	}
}

func TestAnEditAfterAnUndoKeepsTheOtherBranch(t *testing.T) {
	h := replaceMesh(Begin(meshtest.Scene(scene.Object{}), 1<<30))
	left := h.Current()
	h, _ = h.Undo()
	h = replaceMesh(h)
	if _, ok := h.Redo(); ok || h.abandoned.top.top != left || h.Current().Parent != left.Parent {
		t.Error("the two steps must be siblings, with nothing to redo")
	}
}
