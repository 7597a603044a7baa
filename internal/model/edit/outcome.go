package edit

import (
	"fmt"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// CheckOutcome refuses an edit of a named object that has lost every face, or gained one with no area among sound ones.
func CheckOutcome(name string, old, m *mesh.Mesh) error {
	if m.Counts().Faces == 0 {
		return fmt.Errorf("nothing would be left of %s", name)
	}
	if gainsSliver(old, m) {
		return fmt.Errorf("it would leave %s with a face of no area", name)
	}
	return nil
}

// gainsSliver reports whether an edit made a face of no area, where there was none.
func gainsSliver(old, m *mesh.Mesh) bool {
	changed, related := m.ChangedFaces(old)
	before := changed
	if !related {
		changed, before = slices.Collect(m.Faces()), slices.Collect(old.Faces())
	}
	slivers := func(m *mesh.Mesh, faces []mesh.Face) bool {
		return slices.ContainsFunc(faces, func(f mesh.Face) bool { return m.HasFace(f) && IsSliver(m, f) })
	}
	return slivers(m, changed) && !slivers(old, before)
}
