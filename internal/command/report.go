package command

import (
	"fmt"
	"slices"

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
		for _, p := range after.Selection().Parts() {
			subjects = append(subjects, p.Object)
		}
	}
	return report(verb, after, subjects)
}

// SceneReport sums up a whole scene.
func SceneReport(verb string, s *scene.Scene) string { return report(verb, s, s.Handles()) }

func report(verb string, s *scene.Scene, subjects []scene.Handle) string {
	t := s.Totals(subjects...)
	if t.Objects > 0 && t.Objects < len(subjects) { // bones go without saying
		subjects = slices.DeleteFunc(slices.Clone(subjects), func(h scene.Handle) bool { return s.Totals(h).Objects == 0 })
	}
	return fmt.Sprintf("%s %s %d triangles %d vertices volume %s", verb, NameObjects(s, subjects), t.Triangles, t.Verts, FormatVolume(t.Volume))
}

// NameObjects names one object, or counts several.
func NameObjects(s interface {
	Object(scene.Handle) scene.Object
}, objects []scene.Handle) string {
	switch len(objects) {
	case 0:
		return "nothing"
	case 1:
		return s.Object(objects[0]).Name
	}
	return fmt.Sprintf("%d objects", len(objects))
}

// FormatVolume gives four decimals, and never a minus zero.
func FormatVolume(volume float64) string {
	if text := fmt.Sprintf("%.4f", volume); text != "-0.0000" {
		return text
	}
	return "0.0000"
}
