package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/scene"
)

// scriptMesh is an object's mesh as a script sees it: in world space, and as of the latest command. Its edits gather in
// a draft, which joins the scene before the next command and when the script ends.
type scriptMesh struct {
	*editor.Mesh
	draft      *edit.Editor
	object     scene.Handle
	name       string
	scene      *scene.Scene // that it was opened in
	isSelected bool
	isFixed    bool // it is of no session, and cannot be edited
}

func (m *scriptMesh) String() string        { return fmt.Sprintf("mesh_of(%q)", m.name) }
func (m *scriptMesh) Type() string          { return "mesh" }
func (m *scriptMesh) Freeze()               {}
func (m *scriptMesh) Truth() starlark.Bool  { return true }
func (m *scriptMesh) Hash() (uint32, error) { return uint32(m.object), nil }
func (m *scriptMesh) AttrNames() []string   { return slices.Sorted(maps.Keys(meshMethods)) }

func (m *scriptMesh) open(s editor.Scene, part scene.Part) {
	m.Mesh = editor.Open(s, part)
	m.draft = m.Inside(inside.Key{})
}

// fixedMesh is one for a print check or a file format to read.
func fixedMesh(s editor.Scene, h scene.Handle) *scriptMesh {
	m := &scriptMesh{object: h, name: s.Object(h).Name, isFixed: true}
	m.open(s, scene.Part{Object: h})
	return m
}

func (run *running) meshOf(args arguments) (starlark.Value, error) {
	var name string
	if err := args.unpack("name??", &name); err != nil {
		return nil, err
	}
	s := run.Session.Scene()
	selected := s.Selection().Len()
	if name == "" && selected == 0 {
		return nil, &command.Error{Command: args.function, Cause: errors.New("nothing is selected")}
	}
	if name == "" && selected > 1 && run.Session.InsideEdit() && !run.hasWarnedOfFirst {
		run.hasWarnedOfFirst = true
		run.Session.Warn(fmt.Sprint("mesh_of() is only the first of ", selected, " selected; meshes() lists all"))
	}
	if name == "" {
		name = s.Object(s.Selection().Parts()[0].Object).Name
	}
	if s.Find(name) == scene.None {
		return nil, &command.Error{Command: args.function, Cause: fmt.Errorf("there is no object named %q", name)}
	}
	return &scriptMesh{object: s.Find(name), name: name}, nil
}

// meshes lists those of the selected objects.
func (run *running) meshes(args arguments) (starlark.Value, error) {
	s := run.Session.Scene()
	var all []starlark.Value
	for _, part := range s.Selection().Parts() {
		m := &scriptMesh{object: part.Object, name: s.Object(part.Object).Name, scene: s, isSelected: true}
		m.open(s, part)
		all = append(all, m)
	}
	return starlark.NewList(all), args.unpack()
}

// Attr gives a method.
func (m *scriptMesh) Attr(name string) (starlark.Value, error) {
	if method, known := meshMethods[name]; known {
		return method.builtin.BindReceiver(m), nil
	}
	return nil, nil
}

// stepsPerMethod is what a call of a mesh's method counts for, besides a step for each item that it returns.
const stepsPerMethod = 20

func (method *meshMethod) call(
	thread *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	m, err := method.receiver(thread, b.Receiver().(*scriptMesh))
	if err != nil {
		return nil, err
	}
	result, err := method.run(m, positional, named)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method.Name, err)
	}
	thread.Steps += uint64(stepsPerMethod + max(0, starlark.Len(result)))
	return result, nil
}

// receiver is the mesh that a call works on.
func (method *meshMethod) receiver(thread *starlark.Thread, m *scriptMesh) (*scriptMesh, error) {
	run, hasSession := thread.Local(runningKey).(*running)
	if method.edits && (m.isFixed || !hasSession || !run.Session.InsideEdit()) {
		return nil, errors.New(method.Name + " works only inside an operation, which makes its edits one step")
	}
	if m.isFixed {
		return m, nil
	}
	if edited := run.edited[m.object]; edited != nil {
		return edited, nil
	}
	if err := m.catchUp(run.Session.Scene()); err != nil {
		return nil, err
	}
	if method.edits {
		run.edited[m.object] = m
	}
	return m, nil
}

func (m *scriptMesh) catchUp(s *scene.Scene) error {
	if !s.Has(m.object) {
		return errors.New(m.name + " is gone")
	}
	if s == m.scene {
		return nil
	}
	parts := s.Selection().Parts()
	at := slices.IndexFunc(parts, func(p scene.Part) bool { return p.Object == m.object })
	part := scene.Part{Object: m.object}
	if at >= 0 {
		part = parts[at]
	}
	m.scene = s
	m.isSelected = at >= 0
	m.open(s, part)
	return nil
}

// commitMeshes puts the edits so far into the scene.
func (run *running) commitMeshes() error {
	if len(run.edited) == 0 {
		return nil
	}
	var edited []*editor.Mesh
	for _, h := range slices.Sorted(maps.Keys(run.edited)) {
		edited = append(edited, run.edited[h].Mesh)
		run.edited[h].scene = nil
	}
	clear(run.edited)
	return run.Revise(func(d *scene.Draft) { editor.Store(inside.Key{}, d, edited...) })
}
