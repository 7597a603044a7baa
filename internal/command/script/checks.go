package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/scene"
)

// printCheck is the function by which a file declares one.
func (p *Plugin) printCheck(
	_ *starlark.Thread, b *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var function *starlark.Function
	var doc, fix string
	finds := "faces"
	spoils := true
	err := starlark.UnpackArgs(b.Name(), positional, named,
		"function", &function, "finds?", &finds, "doc?", &doc, "fix?", &fix, "spoils?", &spoils)
	if err != nil {
		return nil, err
	}
	read, isKnown := elementReaders[finds]
	if !isKnown {
		return nil, fmt.Errorf(`finds must be "faces", "edges" or "vertices", not %q`, finds)
	}
	if function.NumParams() == 0 {
		return nil, errors.New(function.Name() + " must take a mesh")
	}
	p.Checks = append(p.Checks, check.Check{
		Name:   function.Name(),
		Doc:    cmp.Or(doc, summaryOf(function), "Your own check."),
		Fix:    fix,
		Origin: originOf(function),
		Spoils: func(check.Limits) bool { return spoils },
		Try: func(s check.Subject) (scene.Part, error) {
			d := new(scene.Scene).Edit(0)
			m := fixedMesh(d, d.Add(scene.Object{Name: "part", Mesh: s.Mesh, Transform: s.World}))
			found, err := callAlone(s.Progress, function, m)
			if err != nil || found == starlark.None {
				return scene.Part{}, err
			}
			part, err := read(m, starlark.Tuple{found})
			if err != nil {
				err = fmt.Errorf("%s: it must return a list of %s: %w", originOf(function), finds, err)
			}
			return part, err
		},
	})
	return starlark.None, nil
}

// elementReaders take what a check has found as the methods that select take it.
var elementReaders = map[string]func(*scriptMesh, starlark.Tuple) (scene.Part, error){
	"faces": func(m *scriptMesh, found starlark.Tuple) (scene.Part, error) {
		_, err := meshMethods["select_faces"].run(m, found, nil)
		return scene.Part{Faces: m.SelectedFaces()}, err
	},
	"edges": func(m *scriptMesh, found starlark.Tuple) (scene.Part, error) {
		_, err := meshMethods["select_edges"].run(m, found, nil)
		return scene.Part{Edges: m.SelectedEdges()}, err
	},
	"vertices": func(m *scriptMesh, found starlark.Tuple) (scene.Part, error) {
		_, err := meshMethods["select_vertices"].run(m, found, nil)
		return scene.Part{Verts: m.SelectedVertices()}, err
	},
}

// callAlone calls a function that has no session, from any goroutine. It stops once progress fails.
func callAlone(
	progress func(float64) error, function starlark.Callable, args ...starlark.Value,
) (result starlark.Value, err error) {
	l := &limits{steps: command.DefaultScriptSteps, bytes: command.DefaultScriptMegabytes << 20, isFixed: true}
	l.poll = func() error { return progress(0) }
	err = l.run(context.Background(), func(thread *starlark.Thread) (err error) {
		result, err = starlark.Call(thread, function, args, nil)
		return err
	})
	return result, err
}
