package panels

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// recipe is the dialog that turns steps of the history into an operation.
type recipe struct {
	operation, doc string
	steps          []recipeStep
	parameters     map[string]bool // the arguments that are ticked, as make_operation names them
}

type recipeStep struct {
	*document.Step
	title  string
	ticked bool
}

func recipeOfLatestSteps(w *workbench.Workbench) *recipe {
	const few = 6
	return recipeFrom(w, w.Session().History.Current().Number-few+1)
}

// recipeFrom offers the steps from a number on. One that only selects starts unticked, unless it follows a ticked step
// and is no click.
func recipeFrom(w *workbench.Workbench, first int) *recipe {
	const mostSteps = 200
	registry := w.Config.Registry
	r := &recipe{parameters: map[string]bool{}}
	previousTicked := false
	for _, step := range w.Session().History.Taken()[1:] {
		c := registry.FindInvoked(step.Invocation)
		if c == nil || step.Off || step.Number < first || len(r.steps) == mostSteps {
			previousTicked = false
			continue
		}
		ticked := !c.Traits.Has(command.Selects) || previousTicked && !c.Unlisted
		r.steps = append(r.steps, recipeStep{step, workbench.StepTitle(registry, step), ticked})
		previousTicked = ticked
	}
	return r
}

func (*recipe) name() string { return "recipe" }

func (r *recipe) draw(u *ui) (done bool) {
	room := u.dialogWidth(480)
	showWrapped(ink, "Tick the steps of the new operation, and the values that it should ask for.", room)
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	imgui.InputTextWithHint("##name", "Its name, such as raised_panel", &r.operation, 0, nil)
	u.controls.name("name")
	imgui.SetNextItemWidth(room)
	imgui.InputTextWithHint("##doc", "One sentence of help", &r.doc, 0, nil)
	u.controls.name("doc")
	numbers, parameters := r.drawSteps(u, room)

	name := strings.Join(strings.Fields(r.operation), "_")
	complete := name != "" && numbers != nil
	imgui.BeginDisabledV(!complete)
	confirmed := u.defaultButton("Add it to the config") && complete
	imgui.EndDisabled()
	if confirmed {
		u.runBuiltin("make_operation",
			starlark.String(name), command.Value(numbers), command.Value(parameters), starlark.String(r.doc))
	}
	return u.cancelButton("Cancel") || confirmed
}

// drawSteps returns what is ticked.
func (r *recipe) drawSteps(u *ui, room float32) (numbers []int, parameters []string) {
	scrolling("steps", xy(room, u.listHeight(14)), func() {
		for i := range r.steps {
			step := &r.steps[i]
			number := strconv.Itoa(step.Number)
			imgui.PushIDInt(int32(step.Number))
			imgui.Checkbox(label(number+"  "+fitted(step.title, room-u.px(80))), &step.ticked)
			u.controls.name(number)
			if step.ticked {
				numbers = append(numbers, step.Number)
				parameters = append(parameters, r.drawArguments(u, step.Step, room)...)
			}
			imgui.PopID()
		}
	})
	return numbers, parameters
}

// drawArguments offers those of a step, and returns the ones that are ticked.
func (r *recipe) drawArguments(u *ui, step *document.Step, room float32) (parameters []string) {
	c, args, err := u.bench.Config.Registry.Recall(step.Invocation)
	if err != nil {
		return nil
	}
	imgui.IndentV(u.px(30))
	defer imgui.UnindentV(u.px(30))
	for i, param := range c.Params {
		if param.Pointed || args[i] == starlark.None {
			continue
		}
		key := fmt.Sprint(step.Number, ".", param.Name)
		ticked := r.parameters[key]
		imgui.Checkbox(label(fitted(param.Name+" = "+args[i].String(), room-u.px(90))), &ticked)
		u.controls.name(key)
		r.parameters[key] = ticked
		if ticked {
			parameters = append(parameters, key)
		}
	}
	return parameters
}
