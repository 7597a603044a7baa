package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// recipe turns steps of the history into an operation.
type recipe struct {
	name, doc  string
	steps      []*document.Step
	chosen     map[int]bool
	parameters map[string]bool
}

func init() {
	ownDialogs["make_operation"] = func(w *workbench.Workbench) dialog { return recipeFrom(w, 0) }
}

// recipeFrom offers the steps from a number on, or with zero the latest few. Those that only select start unticked.
func recipeFrom(w *workbench.Workbench, first int) *recipe {
	const few, most = 6, 200
	line := w.Session().History.Taken()[1:]
	r := &recipe{chosen: map[int]bool{}, parameters: map[string]bool{}}
	for i, step := range line {
		if c := w.Find(step.Invocation.Op); c != nil && !step.Off && len(r.steps) < most && (step.Number >= first && first > 0 || first == 0 && i >= len(line)-few) {
			r.steps = append(r.steps, step)
			r.chosen[step.Number] = !c.Traits.Has(command.Selects) || r.chosen[step.Number-1] && !c.Unlisted
		}
	}
	return r
}

func (r *recipe) draw(p *Panels) bool {
	room := p.dialogWidth(480)
	sayWrapped(ink, "Tick the steps of the new operation, and the values that it should ask for.", room)
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	imgui.InputTextWithHint("##name", "Its name, such as raised_panel", &r.name, 0, nil)
	imgui.SetNextItemWidth(room)
	imgui.InputTextWithHint("##doc", "One sentence of help", &r.doc, 0, nil)
	var numbers []int
	var parameters []string
	if imgui.BeginChildStrV("steps", xy(room, p.listHeight(14)), 0, 0) {
		for _, step := range r.steps {
			imgui.PushIDInt(int32(step.Number))
			if tick(r.chosen, step.Number, fmt.Sprint(step.Number, "  ", fitted(stepTitle(step), room-p.px(80)))) {
				numbers, parameters = append(numbers, step.Number), append(parameters, r.values(p, step, room)...)
			}
			imgui.PopID()
		}
	}
	imgui.EndChild()
	name := strings.Join(strings.Fields(r.name), "_")
	imgui.BeginDisabledV(name == "" || numbers == nil)
	done := (toggleButton("Add it to the config", true) || pressed(imgui.KeyEnter)) && name != "" && numbers != nil
	imgui.EndDisabled()
	if done {
		p.do(func() {
			p.bench.Named("make_operation", starlark.String(name), command.Value(numbers), command.Value(parameters), starlark.String(r.doc))
		})
	}
	imgui.SameLine()
	return imgui.Button("Cancel") || done
}

func tick[K comparable](ticked map[K]bool, key K, text string) bool {
	on := ticked[key]
	imgui.Checkbox(label(text), &on)
	ticked[key] = on
	return on
}

// values offers the arguments of a step, and returns those that are ticked.
func (r *recipe) values(p *Panels, step *document.Step, room float32) (ticked []string) {
	c, args, err := p.bench.Config.Registry.Recall(step.Invocation)
	imgui.IndentV(p.px(30))
	defer imgui.UnindentV(p.px(30))
	for i := 0; err == nil && i < len(args); i++ {
		param := c.Params[i]
		key := fmt.Sprint(step.Number, ".", c.Params[i].Name)
		if !param.Pointed && args[i] != starlark.None && tick(r.parameters, key, fitted(param.Name+" = "+args[i].String(), room-p.px(90))) {
			ticked = append(ticked, key)
		}
	}
	return ticked
}
