package history

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type blameParams struct {
	Check *string `help:"the name of a print check, to ask about what it finds and not about the selection"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "blame",
		Doc:      "Give the number of the step that made what is selected, or a defect.",
		Kind:     command.Query,
		Unlisted: true,
		Params:   command.ParamsOf[blameParams](),
		Run:      runBlame,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:    "go_to_cause",
		Doc:     "Go back to the step that made what is selected, or a defect. Redo returns.",
		Group:   "Edit",
		Icon:    "flag",
		Aliases: []string{"blame"},
		Kind:    command.Host,
		Last:    true,
		Params:  command.ParamsOf[blameParams](),
		Run:     goToCause,
	})
}

func runBlame(call *command.Call) (starlark.Value, error) {
	step, err := blame(call)
	if err != nil {
		return nil, err
	}
	return starlark.MakeInt(step.Number), nil
}

func goToCause(call *command.Call) (starlark.Value, error) {
	step, err := blame(call)
	if err != nil {
		return nil, err
	}
	if step.Parent == nil {
		call.Report("it was there from the start")
		return nil, nil
	}
	call.Report(fmt.Sprintf("step %d made it: %s", step.Number, step.Invocation.Op))
	return nil, travelTo(call, step.Number)
}

// blame gives the latest step, if several made parts of it.
func blame(call *command.Call) (*document.Step, error) {
	isCause, err := causeTest(call)
	if err != nil {
		return nil, err
	}
	step := call.Session.History.Current()
	for ; step.Parent != nil; step = step.Parent {
		if step.Parent.Scene == nil {
			return nil, fmt.Errorf("it is older than step %d, before which the scenes are no longer kept", step.Number)
		}
		if isCause(step) {
			break
		}
	}
	return step, call.Progress(1)
}

// causeTest returns the test for a step that made what is asked about.
func causeTest(call *command.Call) (func(*document.Step) bool, error) {
	if name := command.Decode[blameParams](call.Args).Check; name != nil {
		return defectTest(call, *name)
	}
	selection := call.Before.Selection()
	if selection.Empty() {
		return nil, errors.New("nothing is selected")
	}
	return func(step *document.Step) bool {
		return slices.ContainsFunc(selection.Parts(), func(p scene.Part) bool { return madePart(step, p) })
	}, nil
}

func defectTest(call *command.Call, name string) (func(*document.Step) bool, error) {
	chosen, err := check.Named(name)
	if err != nil {
		return nil, err
	}
	now := call.Before
	limits := check.LimitsFor(now, nil, nil)
	found := chosen.Run(now, now.Handles(), limits, call.Progress)
	if found.Failure != nil {
		return nil, found.Failure
	}
	faulty := kit.ObjectsOf(found.Selection.Parts())
	if len(faulty) == 0 {
		return nil, errors.New(name + " finds nothing")
	}
	hasDefect := func(s *scene.Scene, h scene.Handle) bool {
		objects := []scene.Handle{h}
		if found.Overlaps != nil {
			objects = sorted.Where(faulty, s.Has)
		}
		return s.Has(h) && chosen.Run(s, objects, limits, call.Progress).Count() > 0
	}
	return func(step *document.Step) bool {
		return slices.ContainsFunc(step.Scene.Changed(step.Parent.Scene), func(h scene.Handle) bool {
			return slices.Contains(faulty, h) && !hasDefect(step.Parent.Scene, h) && hasDefect(step.Scene, h)
		})
	}, nil
}

// madePart reports whether a step made an object or a face of it, or changed which faces meet at an edge or a vertex.
func madePart(step *document.Step, p scene.Part) bool {
	if !step.Scene.Has(p.Object) || !step.Parent.Scene.Has(p.Object) {
		return true
	}
	now := step.Scene.Object(p.Object).Mesh
	was := step.Parent.Scene.Object(p.Object).Mesh
	if now == was || p.Len() == 0 {
		return false
	}
	if _, related := now.ChangedFaces(was); !related {
		return true
	}
	isNew := func(f mesh.Face) bool { return !was.HasFace(f) }
	return slices.ContainsFunc(p.Faces, isNew) || !slices.Equal(p.FacesTouched(now), p.FacesTouched(was))
}
