package panels

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
)

// materials is the panel that assigns and edits them. Every change is a call of set_material.
type materials struct {
	shown  bool
	chosen int32
	of     scene.Material // that args were taken from
	args   command.Args
	edited int // the parameter that is being dragged, or zero
}

// argumentsOf are those with which set_material would make m.
func argumentsOf(c *command.Command, m scene.Material) command.Args {
	colour := func(c mgl64.Vec3) starlark.Value { return command.Value(picture.Each(picture.SRGB, c)) }
	name := func(t *scene.Texture) starlark.Value { return starlark.String(cmp.Or(t, new(scene.Texture)).Name) }
	values := map[string]starlark.Value{
		"name": starlark.String(m.Name), "colour": colour(m.Colour), "specular": colour(m.Specular), "ambient": colour(m.Ambient), "emissive": colour(m.Emissive),
		"opacity": starlark.Float(m.Opacity), "metallic": starlark.Float(m.Metallic), "roughness": starlark.Float(m.Roughness), "shininess": starlark.Float(m.Shininess),
		"two_sided": starlark.Bool(m.TwoSided), "cutoff": starlark.Float(m.Cutoff), "texture": name(m.ColourMap), "normal_map": name(m.NormalMap), "emissive_map": name(m.EmissiveMap),
	}
	args := make(command.Args, len(c.Params))
	for i, p := range c.Params {
		args[i] = values[p.Name]
		if p.Choices != nil {
			args[i] = starlark.String(p.Choices[m.Alpha])
		}
	}
	return args
}

func (p *Panels) materialsPanel() {
	l := &p.materials
	s := p.bench.Scene()
	area := p.layout.view
	imgui.SetNextWindowSizeConstraints(xy(0, 0), xy(float32(area.Dx()), float32(area.Dy())-p.px(20)))
	floating("materials", xy(float32(area.Max.X)-p.px(10), float32(area.Min.Y)+p.px(10)), xy(1, 0), 0, func() {
		p.cover()
		l.chosen = min(max(l.chosen, 1), s.Materials())
		m, exists := s.Material(l.chosen)
		p.materialButtons(m, exists)
		if imgui.BeginChildStrV("list", xy(p.px(materialLabel+formValue), float32(min(max(1, s.Materials()), 4))*imgui.TextLineHeightWithSpacing()), 0, 0) {
			if !exists {
				say(dimInk, "There are no materials yet.")
			}
			rows(int(s.Materials()), func(i int) {
				if each, _ := s.Material(int32(i + 1)); (row{text: each.Name, selected: int32(i+1) == l.chosen, indent: p.px(4)}).draw() {
					l.chosen = int32(i + 1)
				}
			})
		}
		imgui.EndChild()
		if exists {
			imgui.Separator()
			p.materialFields(m)
		}
	})
}

func (p *Panels) materialButtons(m scene.Material, exists bool) {
	w := p.bench
	if imgui.Button("New") {
		n := w.Scene().Materials() + 1
		for p.materials.chosen = n; w.Scene().FindMaterial(fmt.Sprint("material", n)) != 0; n++ {
		}
		p.do(func() { w.Named("set_material", starlark.String(fmt.Sprint("material", n))) })
	}
	p.explain("Make a material.")
	for i, name := range []string{m.Name, ""} {
		imgui.SameLine()
		imgui.BeginDisabledV(!exists || w.Find("assign_material").Needs.Check(w.Scene()) != nil)
		if imgui.Button([]string{"Assign", "Unassign"}[i]) {
			p.do(func() { w.Named("assign_material", starlark.String(name)) })
		}
		imgui.EndDisabled()
		p.explain([]string{"Give the selected faces or objects this material.", "Take their material from the selected faces or objects."}[i])
	}
	imgui.SameLine()
	if imgui.Button("Close") {
		p.materials.shown = false
	}
}

const materialLabel = 100 // points

func (p *Panels) materialFields(m scene.Material) {
	l := &p.materials
	c := p.bench.Find("set_material")
	if l.args == nil || m != l.of || l.edited == 0 && p.bench.Runner.Busy() == nil {
		l.of = m
		l.args = argumentsOf(c, m)
	}
	set := func(i int, value starlark.Value, result edit) {
		args := c.Defaults()
		args[0], args[i] = starlark.String(m.Name), value
		p.apply(result, c, func() command.Args { return args })
	}
	for i := 1; i < len(c.Params); i++ {
		param := &c.Params[i]
		imgui.PushIDInt(int32(i))
		p.caption(command.Title(param.Name), p.px(materialLabel))
		if param.Unit == "image" {
			p.textureButtons(param, command.As[string](l.args[i]), func(path string) { set(i, starlark.String(path), changed) })
		} else if result := p.value(param, &l.args[i], p.px(formValue)); result != untouched {
			l.edited = i * oneIf(result == changing)
			set(i, l.args[i], result)
		}
		imgui.PopID()
	}
}

func (p *Panels) textureButtons(param *command.Param, name string, set func(path string)) {
	if imgui.ButtonV(label(fitted(cmp.Or(name, "Choose…"), p.px(formValue-70)))+"###choose", p.pair(formValue-58, 0)) {
		b := &browser{title: "Choose", extensions: picture.Extensions, focus: true, reply: func(path string) {
			if path != "" {
				set(path)
				p.bench.Wake()
			}
		}}
		b.start(p.folder)
		p.open(b)
	}
	p.explain(command.Sentence(param.Help) + ".")
	imgui.SameLineV(0, p.px(2))
	imgui.BeginDisabledV(name == "")
	if imgui.ButtonV("Clear", p.pair(56, 0)) {
		set("")
	}
	imgui.EndDisabled()
}
