package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// scriptMesh is an object's mesh as a script sees it: in world space, and as of the latest command. Its edits gather in
// a draft, which joins the scene before the next command and when the script ends.
type scriptMesh struct {
	object         scene.Handle
	name           string
	of             *scene.Scene
	draft          *mesh.Draft
	world, toLocal mgl64.Mat4
	like           map[mesh.Vert]mesh.CornerData // of new vertices
}

func (m *scriptMesh) String() string        { return fmt.Sprintf("mesh_of(%q)", m.name) }
func (m *scriptMesh) Type() string          { return "mesh" }
func (m *scriptMesh) Freeze()               {}
func (m *scriptMesh) Truth() starlark.Bool  { return true }
func (m *scriptMesh) Hash() (uint32, error) { return uint32(m.object), nil }
func (m *scriptMesh) AttrNames() []string   { return slices.Sorted(maps.Keys(meshMethods)) }

func (s running) meshOf(b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	name := ""
	now := s.Scene()
	if err := starlark.UnpackArgs(b.Name(), positional, named, "name??", &name); err != nil {
		return nil, err
	} else if name == "" && now.Selection().Len() > 0 {
		name = now.Object(now.Selection().Parts()[0].Object).Name
	} else if name == "" {
		return nil, &Error{b.Name(), errors.New("nothing is selected")}
	}
	if now.Find(name) == scene.None {
		return nil, &Error{b.Name(), fmt.Errorf("there is no object named %q", name)}
	}
	return &scriptMesh{object: now.Find(name), name: name}, nil
}

// Attr gives a method.
func (m *scriptMesh) Attr(name string) (starlark.Value, error) {
	method, known := meshMethods[name]
	if !known {
		return nil, nil
	}
	return builtin(name, func(s running, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		edited := slices.IndexFunc(*s.meshes, func(other *scriptMesh) bool { return other.object == m.object })
		switch now := s.Scene(); {
		case edited >= 0:
			m = (*s.meshes)[edited]
		case !now.Has(m.object):
			return nil, errors.New(m.name + " is gone")
		case now != m.of:
			m.of = now
			m.draft = now.Object(m.object).Mesh.Edit()
			m.world = now.World(m.object)
			m.like = map[mesh.Vert]mesh.CornerData{}
			m.toLocal = geom.Inverse(&m.world)
		}
		if method.edits && s.working == nil {
			return nil, errors.New(name + " works only inside an operation, which makes its edits one step")
		} else if method.edits && edited < 0 {
			*s.meshes = append(*s.meshes, m)
		}
		args, err := method.Bind(positional, named)
		if err == nil {
			var result starlark.Value
			if result, err = method.run(m, args); err == nil {
				s.thread.Steps += uint64(20 + max(0, starlark.Len(result)))
				return result, nil
			}
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}), nil
}

// settleMeshes puts the edits so far into the scene, and deselects what they have removed.
func (s running) settleMeshes() error {
	if len(*s.meshes) == 0 {
		return nil
	}
	d := s.working.Edit(s.nextStep())
	parts := s.working.Selection().Parts()
	for _, m := range *s.meshes {
		edited := m.draft.Commit()
		d.SetMesh(m.object, edited)
		for i, p := range parts {
			if p.Object == m.object {
				parts[i] = scene.Part{Object: p.Object, Faces: sorted.Where(p.Faces, edited.HasFace), Edges: sorted.Where(p.Edges, edited.HasEdge), Verts: sorted.Where(p.Verts, edited.HasVert)}
			}
		}
		m.of = nil
	}
	d.Select(scene.Select(s.working.Selection().Mode(), parts...))
	after, err := d.Commit()
	s.working = cmp.Or(after, s.working)
	*s.meshes = nil
	return err
}
