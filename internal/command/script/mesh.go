package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// scriptMesh is an object's mesh as a script sees it: in world space, and as of the latest command. Its edits gather in
// a draft, which joins the scene before the next command and when the script ends.
type scriptMesh struct {
	object         scene.Handle
	name           string
	scene          *scene.Scene
	draft          *mesh.Draft
	world, toLocal mgl64.Mat4
	cornerData     map[mesh.Vert]mesh.CornerData // for vertices that have no corner to take it from
}

func (m *scriptMesh) String() string        { return fmt.Sprintf("mesh_of(%q)", m.name) }
func (m *scriptMesh) Type() string          { return "mesh" }
func (m *scriptMesh) Freeze()               {}
func (m *scriptMesh) Truth() starlark.Bool  { return true }
func (m *scriptMesh) Hash() (uint32, error) { return uint32(m.object), nil }
func (m *scriptMesh) AttrNames() []string   { return slices.Sorted(maps.Keys(meshMethods)) }

func (run *running) meshOf(args arguments) (starlark.Value, error) {
	var name string
	if err := args.unpack("name??", &name); err != nil {
		return nil, err
	}
	s := run.Session.Scene()
	if name == "" && s.Selection().Len() == 0 {
		return nil, &command.Error{Command: args.function, Cause: errors.New("nothing is selected")}
	}
	if name == "" {
		name = s.Object(s.Selection().Parts()[0].Object).Name
	}
	if s.Find(name) == scene.None {
		return nil, &command.Error{Command: args.function, Cause: fmt.Errorf("there is no object named %q", name)}
	}
	return &scriptMesh{object: s.Find(name), name: name}, nil
}

// Attr gives a method.
func (m *scriptMesh) Attr(name string) (starlark.Value, error) {
	method, known := meshMethods[name]
	if !known {
		return nil, nil
	}
	return function(name, func(run *running, args arguments) (starlark.Value, error) {
		return run.callMethod(m, method, args)
	}), nil
}

// stepsPerMethod is what a call of a mesh's method counts for, besides a step for each item that it returns.
const stepsPerMethod = 20

func (run *running) callMethod(m *scriptMesh, method *meshMethod, given arguments) (starlark.Value, error) {
	m, err := run.current(m)
	if err != nil {
		return nil, err
	}
	if method.edits && !run.Session.InsideEdit() {
		return nil, errors.New(method.Name + " works only inside an operation, which makes its edits one step")
	}
	if method.edits && !slices.Contains(run.edited, m) {
		run.edited = append(run.edited, m)
	}
	args, err := method.Bind(given.positional, given.named)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method.Name, err)
	}
	result, err := method.run(m, args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method.Name, err)
	}
	run.thread.Steps += uint64(stepsPerMethod + max(0, starlark.Len(result)))
	return result, nil
}

// current returns the mesh of m's object that has edits, or else m, brought up to date.
func (run *running) current(m *scriptMesh) (*scriptMesh, error) {
	for _, edited := range run.edited {
		if edited.object == m.object {
			return edited, nil
		}
	}
	s := run.Session.Scene()
	if !s.Has(m.object) {
		return nil, errors.New(m.name + " is gone")
	}
	if s != m.scene {
		m.scene = s
		m.draft = s.Object(m.object).Mesh.Edit()
		m.world = s.World(m.object)
		m.toLocal = geom.Inverse(&m.world)
		m.cornerData = map[mesh.Vert]mesh.CornerData{}
	}
	return m, nil
}

// commitMeshes puts the edits so far into the scene, and deselects what they have removed.
func (run *running) commitMeshes() error {
	if len(run.edited) == 0 {
		return nil
	}
	edited := run.edited
	run.edited = nil
	return run.Revise(func(d *scene.Draft) {
		parts := d.Selection().Parts()
		for _, m := range edited {
			committed := m.draft.Commit()
			d.SetMesh(m.object, committed)
			m.scene = nil
			for i := range parts {
				if p := &parts[i]; p.Object == m.object {
					p.Faces = sorted.Where(p.Faces, committed.HasFace)
					p.Edges = sorted.Where(p.Edges, committed.HasEdge)
					p.Verts = sorted.Where(p.Verts, committed.HasVert)
				}
			}
		}
		d.Select(scene.Select(d.Selection().Mode(), parts...))
	})
}
