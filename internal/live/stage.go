package live

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Stage has the subdivided meshes of a scene. It never changes, and the zero value is that of no scene.
type Stage struct {
	scene    *scene.Scene
	smoothed map[scene.Handle]*smoothed
	failure  error // of an object that stays its cage
}

// Of is the stage of another scene, at a cost that follows how that differs.
func (st Stage) Of(s *scene.Scene) Stage {
	next := Stage{scene: s, smoothed: map[scene.Handle]*smoothed{}}
	maps.Copy(next.smoothed, st.smoothed)
	for _, h := range s.Changed(cmp.Or(st.scene, new(scene.Scene))) {
		delete(next.smoothed, h)
		if !s.Has(h) {
			continue
		}
		o := s.Object(h)
		levels := Of(o).Levels
		if levels == 0 || o.Mesh.Counts().Faces == 0 {
			continue
		}
		if result, err := st.smoothed[h].following(o.Mesh, levels); err != nil {
			next.failure = fmt.Errorf("%s cannot be subdivided: %w", o.Name, err)
		} else {
			next.smoothed[h] = result
		}
	}
	return next
}

// Applied is a scene with each cage replaced by its subdivided mesh.
func Applied(s *scene.Scene) (*scene.Scene, error) {
	st := Stage{}.Of(s)
	if st.failure != nil {
		return nil, st.failure
	}
	if len(st.smoothed) == 0 {
		return s, nil
	}
	d := s.Edit(s.Step())
	d.Select(scene.Selection{})
	for h, each := range st.smoothed {
		o := s.Object(h)
		o.Mesh = each.result
		o = With(o, Settings{Symmetry: Of(o).Symmetry, ClingsTo: Of(o).ClingsTo})
		d.Set(h, o)
	}
	return d.Commit()
}

// Shown is the stage's scene, or a pose of that, as it is drawn. Each object keeps its handle. While elements are being
// selected, the cages are further objects, and have their selection.
func (st Stage) Shown(s *scene.Scene) *scene.Scene {
	if len(st.smoothed) == 0 {
		return s
	}
	d := s.Edit(s.Step())
	mode := s.Selection().Mode()
	parts := s.Selection().Parts()
	for _, h := range slices.Sorted(maps.Keys(st.smoothed)) {
		o := s.Object(h)
		shownPart := scene.Part{Object: h}
		if mode != scene.ObjectMode {
			cage := scene.Object{Name: o.Name + " cage", Parent: h, Mesh: o.Mesh, Hidden: o.Hidden}
			cage.Data, _ = cage.Data.With(inside.StageData, json.RawMessage(inside.Cage))
			o.Data, _ = o.Data.With(inside.StageData, json.RawMessage(inside.Caged))
			shownPart.Object = d.Add(cage)
		}
		for i, part := range parts {
			if part.Object == h && mode == scene.ObjectMode {
				parts[i] = shownPart
			} else if part.Object == h {
				parts[i].Object = shownPart.Object
			}
		}
		o.Mesh = st.smoothed[h].result
		d.Set(h, o)
	}
	d.Select(scene.Select(mode, parts...))
	shown, err := d.Commit()
	if err != nil {
		return s
	}
	return shown
}
