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
		Name: "blame", Doc: "Give the number of the step that made what is selected, or a defect.", Kind: command.Query, Unlisted: true, Params: command.ParamsOf[blameParams](),
		Run: func(call *command.Call) (starlark.Value, error) {
			step, err := blame(call)
			return starlark.MakeInt(step.Number), err
		},
	})
	command.Builtin.MustAdd(&command.Command{
		Name: "go_to_cause", Doc: "Go back to the step that made what is selected, or a defect. Redo returns.", Group: "Edit", Kind: command.Host, Last: true, Params: command.ParamsOf[blameParams](),
		Run: func(call *command.Call) (starlark.Value, error) {
			step, err := blame(call)
			if err != nil {
				return nil, err
			} else if step.Parent == nil {
				call.Reports = []string{"it was there from the start"}
				return nil, nil
			}
			call.Reports = []string{fmt.Sprintf("step %d made it: %s", step.Number, step.Invocation.Op)}
			_, err = call.Session.Travel(func(h document.History) (document.History, bool) { return h.GoTo(step.Number) })
			return nil, err
		},
	})
}

// blame gives the latest step, if several made parts of it.
func blame(call *command.Call) (*document.Step, error) {
	step := call.Session.History.Current()
	s := call.Before
	made := func(step *document.Step) bool { return madeSelection(s.Selection(), step) }
	if name := command.Decode[blameParams](call.Args).Check; name != nil {
		chosen, err := check.Named(*name)
		if err != nil {
			return step, err
		}
		limits := check.LimitsFor(s, nil, nil)
		faulty := kit.ObjectsOf(chosen.Run(s, s.Handles(), limits, call.Progress).Selection.Parts())
		if len(faulty) == 0 {
			return step, errors.New(*name + " finds nothing")
		}
		count := func(s *scene.Scene, h scene.Handle) int {
			return chosen.Run(s, sorted.Where([]scene.Handle{h}, s.Has), limits, call.Progress).Count()
		}
		made = func(step *document.Step) bool {
			return slices.ContainsFunc(step.Scene.Changed(step.Parent.Scene), func(h scene.Handle) bool {
				return slices.Contains(faulty, h) && count(step.Parent.Scene, h) == 0 && count(step.Scene, h) > 0
			})
		}
	} else if s.Selection().Empty() {
		return step, errors.New("nothing is selected")
	}
	for ; step.Parent != nil; step = step.Parent {
		if step.Parent.Scene == nil {
			return step, fmt.Errorf("it is older than step %d, before which the scenes are no longer kept", step.Number)
		} else if made(step) {
			break
		}
	}
	return step, call.Progress(1)
}

// madeSelection reports whether a step made an object or a face of it, or changed which faces meet at an edge or a vertex.
func madeSelection(selection scene.Selection, step *document.Step) bool {
	return slices.ContainsFunc(selection.Parts(), func(p scene.Part) bool {
		if !step.Scene.Has(p.Object) || !step.Parent.Scene.Has(p.Object) {
			return true
		}
		now := step.Scene.Object(p.Object).Mesh
		was := step.Parent.Scene.Object(p.Object).Mesh
		if now == was || p.Len() == 0 {
			return false
		}
		_, related := now.ChangedFaces(was)
		return !related || slices.ContainsFunc(p.Faces, func(f mesh.Face) bool { return !was.HasFace(f) }) || !slices.Equal(p.FacesTouched(now), p.FacesTouched(was))
	})
}
