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

const materialLabel = 108 // points

// materialsPanel assigns and edits materials. Every change is a call of set_material.
type materialsPanel struct {
	shown    bool
	chosen   int32          // counted from 1, as the scene does
	material scene.Material // that args were taken from
	args     command.Args
	changing bool // one of args is being dragged
	swatch   swatch
}

// alphaNames is set_material's words for a material's Alpha, in the order of its values.
var alphaNames = []string{"ignored", "masked", "blended"}

// wrapNames is likewise for a Wrap.
var wrapNames = []string{"repeat", "clamp", "mirror"}

// materialArguments is those with which set_material would make m, in the order of its parameters.
func materialArguments(m scene.Material) command.Args {
	colour := func(c mgl64.Vec3) starlark.Value { return command.Value(picture.Each(picture.SRGB, c)) }
	return command.Args{
		starlark.String(m.Name),
		colour(m.Colour),
		starlark.Float(m.Opacity),
		starlark.Float(m.Metallic),
		starlark.Float(m.Roughness),
		starlark.Float(m.Shininess),
		colour(m.Specular),
		colour(m.Ambient),
		colour(m.Emissive),
		starlark.Bool(m.TwoSided),
		starlark.String(alphaNames[m.Alpha]),
		starlark.Float(m.Cutoff),
		textureName(m.ColourMap),
		textureName(m.NormalMap),
		textureName(m.EmissiveMap),
		textureName(m.RoughnessMap),
		textureName(m.OcclusionMap),
		starlark.Bool(m.Unlit),
		starlark.Bool(m.Sampling[0].Nearest),
		starlark.String(wrapNames[m.Sampling[0].Wrap[0]]),
	}
}

func textureName(t *scene.Texture) starlark.String {
	if t == nil {
		return ""
	}
	return starlark.String(t.Name)
}

func (p *materialsPanel) draw(u *ui) {
	s := u.bench.Scene()
	p.chosen = min(max(p.chosen, 1), s.Materials())
	m, exists := s.Material(p.chosen)
	p.drawButtons(u, m, exists)
	p.drawList(u, s)
	if exists {
		p.drawHead(u, m)
		p.drawFields(u, m)
	}
}

// drawHead has the preview, the name, and the way to delete it.
func (p *materialsPanel) drawHead(u *ui, m scene.Material) {
	start := imgui.CursorPosX()
	p.swatch.draw(u, m, u.px(64))
	imgui.SameLine()
	imgui.SetCursorPosX(start + u.px(materialLabel))
	imgui.BeginGroup()
	defer imgui.EndGroup()
	rename := u.bench.Builtin("rename_material")
	var name starlark.Value = starlark.String(m.Name)
	if u.fields.value(&rename.Params[1], &name, roomLeft()) == changed {
		u.run(rename, starlark.Tuple{starlark.String(m.Name), name})
	}
	if u.button("delete", "Delete") {
		u.runBuiltin("delete_material", starlark.String(m.Name))
	}
	u.explain(u.bench.Builtin("delete_material").Doc)
}

func (p *materialsPanel) drawButtons(u *ui, m scene.Material, exists bool) {
	s := u.bench.Scene()
	if u.button("new", "New") {
		p.chosen = s.Materials() + 1
		u.runBuiltin("set_material", starlark.String(unusedMaterialName(s)))
	}
	u.explain("Make a material.")

	assign := u.bench.Builtin("assign_material")
	assignButton := func(name, title, material, help string) {
		imgui.SameLine()
		imgui.BeginDisabledV(!exists || assign.Needs.Check(s) != nil)
		if u.button(name, title) {
			u.run(assign, starlark.Tuple{starlark.String(material)})
		}
		imgui.EndDisabled()
		u.explain(help)
	}
	assignButton("assign", "Assign", m.Name, "Give the selected faces or objects this material.")
	assignButton("unassign", "Unassign", "", "Take their material from the selected faces or objects.")

}

func unusedMaterialName(s *scene.Scene) string {
	for n := s.Materials() + 1; ; n++ {
		if name := fmt.Sprint("material", n); s.FindMaterial(name) == 0 {
			return name
		}
	}
}

func (p *materialsPanel) drawList(u *ui, s *scene.Scene) {
	const mostLines = 4
	lines := float32(min(max(1, s.Materials()), mostLines))
	scrolling("list", xy(0, lines*rowHeight()), func() {
		if s.Materials() == 0 {
			showText(dimInk, "There are no materials yet.")
		}
		rows(int(s.Materials()), func(i int) {
			number := int32(i + 1)
			m, _ := s.Material(number)
			r := row{text: m.Name, selected: number == p.chosen, icon: "circle"}
			if r.draw() {
				p.chosen = number
			}
			u.controls.name("list", m.Name)
		})
	})
}

func (p *materialsPanel) drawFields(u *ui, m scene.Material) {
	if p.args == nil || m != p.material || !p.changing && u.bench.Runner.Busy() == nil {
		p.material = m
		p.args = materialArguments(m)
	}
	setMaterial := u.bench.Builtin("set_material")
	set := func(i int, value starlark.Value, result edit) {
		args := setMaterial.Defaults()
		args[0] = starlark.String(m.Name)
		args[i] = value
		u.fields.apply(result, setMaterial, args)
	}
	for i := 1; i < len(p.args); i++ { // the first is the name
		param := &setMaterial.Params[i]
		imgui.PushIDInt(int32(i))
		caption(command.Title(param.Name), u.px(materialLabel))
		if param.Unit == command.Image {
			setImage := func(path string) { set(i, starlark.String(path), changed) }
			drawTextureButtons(u, param, command.As[string](p.args[i]), setImage)
		} else if result := u.fields.value(param, &p.args[i], roomLeft()); result != untouched {
			p.changing = result == changing
			set(i, p.args[i], result)
		}
		imgui.PopID()
	}
}

func drawTextureButtons(u *ui, param *command.Param, texture string, set func(path string)) {
	const clearWidth = 56 // points
	chooseWidth := roomLeft() - u.px(clearWidth+fieldGap)
	title := label(fitted(cmp.Or(texture, "Choose…"), chooseWidth-u.px(16)))
	if imgui.ButtonV(title+"###choose", xy(chooseWidth, 0)) {
		b := &browser{title: "Choose", extensions: picture.Extensions}
		b.reply = func(path string) {
			if path != "" {
				set(path)
				u.bench.Wake() // for the tick after which that is run
			}
		}
		b.start(u.folder)
		u.browse(b)
	}
	u.controls.name(param.Name)
	u.explainParam(param)
	u.sameLine(fieldGap)
	imgui.BeginDisabledV(texture == "")
	if imgui.ButtonV("Clear", u.pair(clearWidth, 0)) {
		set("")
	}
	u.controls.name(param.Name, "clear")
	imgui.EndDisabled()
}
