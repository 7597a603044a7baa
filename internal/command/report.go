package command

import (
	"fmt"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// standardReport sums up the objects that changed, or else those that are selected.
func standardReport(verb string, before, after *scene.Scene) string {
	var subjects []scene.Handle
	for _, h := range after.Changed(before) {
		if after.Has(h) {
			subjects = append(subjects, h)
		}
	}
	if subjects == nil {
		subjects = SelectedObjects(after)
	}
	return report(verb, after, subjects)
}

// SceneReport sums up a whole scene.
func SceneReport(verb string, s *scene.Scene) string { return report(verb, s, s.Handles()) }

func report(verb string, s *scene.Scene, subjects []scene.Handle) string {
	t := s.Totals(subjects...)
	if t.Objects > 0 && t.Objects < len(subjects) { // bones go without saying
		subjects = sorted.Where(subjects, func(h scene.Handle) bool { return s.Totals(h).Objects > 0 })
	}
	return fmt.Sprintf("%s %s %d triangles %d vertices volume %s",
		verb, NameObjects(s, subjects), t.Triangles, t.Verts, FormatVolume(t.Volume))
}

// Scene is what a scene and a draft of one can both tell.
type Scene interface {
	Object(scene.Handle) scene.Object
	Selection() scene.Selection
}

// NameObjects names one object, or counts several.
func NameObjects(s Scene, objects []scene.Handle) string {
	switch len(objects) {
	case 0:
		return "nothing"
	case 1:
		return s.Object(objects[0]).Name
	}
	return fmt.Sprintf("%d objects", len(objects))
}

// DescribeSelection says what is selected, as in "cube1 (2 faces)".
func DescribeSelection(s Scene) string {
	selection := s.Selection()
	mode := selection.Mode()
	count := selection.Elements()
	parts := selection.Parts()
	if mode != scene.ObjectMode && count > 0 {
		parts = slices.DeleteFunc(parts, func(p scene.Part) bool { return p.Len() == 0 })
	}
	var objects []scene.Handle
	for _, p := range parts {
		objects = append(objects, p.Object)
	}
	names := NameObjects(s, objects)
	switch {
	case mode != scene.ObjectMode && len(parts) == 0:
		return fmt.Sprintf("%s (%s mode)", names, mode)
	case mode != scene.ObjectMode:
		return fmt.Sprintf("%s (%s)", names, mode.Count(count))
	case count == 1 && len(parts) == 1:
		return fmt.Sprintf("%s (face %d)", names, parts[0].Faces[0])
	case count > 1 && len(parts) == 1:
		return fmt.Sprintf("%s (face %d and %d more in its plane)", names, parts[0].Faces[0], count-1)
	}
	return names
}

// BadEdges counts what keeps a mesh from being closed.
func BadEdges(c mesh.Counts) string {
	return fmt.Sprintf("%d open, %d non-manifold and %d flipped edges",
		c.BoundaryEdges, c.NonManifoldEdges, c.FlippedEdges)
}

// FormatVolume gives four decimals, and never a minus zero.
func FormatVolume(volume float64) string {
	if text := fmt.Sprintf("%.4f", volume); text != "-0.0000" {
		return text
	}
	return "0.0000"
}
