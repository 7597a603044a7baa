package file

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// output is a file that an export is to write.
type output struct {
	path  string
	scene func() (*scene.Scene, error)
}

const onlySelected = "selected"

// choosers list the objects that each choice of only stands for.
var choosers = map[string]func(*scene.Scene) []scene.Handle{
	"all": (*scene.Scene).Handles,
	"visible": func(s *scene.Scene) []scene.Handle {
		return sorted.Where(s.Handles(), func(h scene.Handle) bool {
			return s.Visible(h) || s.Object(h).Animation != nil // a clip may show what is hidden at rest
		})
	},
	onlySelected: func(s *scene.Scene) []scene.Handle { return withMembers(s, kit.ObjectsOf(s.Selection().Parts())) },
}

// withMembers adds what can be seen under those objects that are only groups.
func withMembers(s *scene.Scene, objects []scene.Handle) []scene.Handle {
	objects = sorted.Set(objects)
	return sorted.Where(s.Handles(), func(h scene.Handle) bool {
		for above := h; above != scene.None; above = s.Object(above).Parent {
			isGroup := s.Object(above).Mesh.Counts().Faces == 0
			if sorted.Has(objects, above) && (above == h || isGroup && s.Visible(h)) {
				return true
			}
		}
		return false
	})
}

func chosenObjects(s *scene.Scene, p exportParams) ([]scene.Handle, error) {
	if len(p.Objects) == 0 {
		return choosers[p.Only](s), nil
	}
	var named []scene.Handle
	for _, name := range p.Objects {
		h := s.Find(name)
		if h == scene.None {
			return nil, fmt.Errorf("there is no object named %q", name)
		}
		named = append(named, h)
	}
	return withMembers(s, named), nil
}

func filesOf(call *command.Call, p exportParams) ([]output, error) {
	s := call.Before
	objects, err := chosenObjects(s, p)
	switch {
	case err != nil:
		return nil, err
	case s.Totals(s.Handles()...).Faces == 0:
		return nil, errors.New("the scene has no faces to write")
	case s.Totals(objects...).Faces == 0:
		return nil, fmt.Errorf("nothing with faces is %s", p.Only)
	}
	if s, err = only(s, objects); err != nil {
		return nil, err
	}
	s = withoutSketches(call, s, p.Path)
	if !document.IsNative(p.Path) {
		if s, err = live.Applied(s); err != nil {
			return nil, err
		}
	}
	if !p.Each {
		return []output{{p.Path, func() (*scene.Scene, error) { return s, nil }}}, nil
	}

	var files []output
	taken := map[string]bool{}
	extension := filepath.Ext(p.Path)
	for h, o := range s.Objects() {
		if o.Mesh.Counts().Faces == 0 {
			continue
		}
		const longestName = 100 // bytes
		name := cmp.Or(safefile.PlainName(o.Name), "object")
		name = strings.ToValidUTF8(name[:min(len(name), longestName)], "")
		stem := strings.TrimSuffix(p.Path, extension) + "_" + name
		path := stem + extension
		for n := 2; taken[strings.ToLower(path)]; n++ { // since many disks ignore case
			path = fmt.Sprint(stem, "_", n, extension)
		}
		taken[strings.ToLower(path)] = true
		files = append(files, output{path, func() (*scene.Scene, error) { return only(s, []scene.Handle{h}) }})
	}
	return files, nil
}

// only is a scene with no faces but those of some objects, which are sorted. What they hang from stays, emptied.
func only(s *scene.Scene, objects []scene.Handle) (*scene.Scene, error) {
	if len(objects) == s.Len() {
		return s, nil
	}
	needed := map[scene.Handle]bool{}
	for _, h := range objects {
		holders := []scene.Handle{h}
		if skin := s.Object(h).Skin; skin != nil {
			holders = append(holders, skin.Bones...)
		}
		for _, above := range holders {
			for ; s.Has(above) && !needed[above]; above = s.Object(above).Parent {
				needed[above] = true
			}
		}
	}
	d := s.Edit(s.Step())
	d.Select(scene.Selection{})
	for _, h := range slices.Backward(s.Handles()) {
		switch o := d.Object(h); {
		case !needed[h]:
			d.Delete(h)
		case !sorted.Has(objects, h):
			o.Mesh, o.Skin, o.Details, o.Body = nil, nil, nil, nil
			d.Set(h, o)
		}
	}
	return d.Commit()
}
