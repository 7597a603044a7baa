package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/scene"
)

// bodyFields is the arguments of set_body for the first selected object.
type bodyFields struct {
	args      command.Args
	colliders collider.Cache
}

func (p *Panels) bodyRows() {
	s := p.bench.Scene()
	c := p.bench.Find("set_body")
	l := &p.body
	if s.Selection().Empty() || s.Selection().Mode() != scene.ObjectMode {
		return
	}
	h := s.Selection().Parts()[0].Object
	o := s.Object(h)
	if p.field.dragging == 0 || l.args == nil {
		l.args = c.Defaults()
		l.args[0] = starlark.String("none")
		if o.Body != nil {
			kind := map[bool]starlark.String{false: "dynamic", true: "static"}[o.Body.Static]
			l.args = command.Args{kind, starlark.String(o.Body.Shape), starlark.Float(o.Body.Mass), starlark.Float(o.Body.Friction), starlark.Float(o.Body.Bounce)}
		}
	}
	for i := 0; i < len(c.Params) && (i == 0 || o.Body != nil); i++ {
		title := command.Title(c.Params[i].Name)
		room := float32(0)
		if i == 0 {
			title = "Body"
		}
		const quickToFit = 5000 // faces
		guessed := i == 1 && o.Body.Shape == scene.AutoShape && o.Mesh.Counts().Faces > 0 && o.Mesh.Counts().Faces < quickToFit
		if guessed {
			room = p.px(80)
		}
		imgui.PushIDInt(int32(i))
		p.caption(title, p.px(propertyLabel))
		p.apply(p.value(&c.Params[i], &l.args[i], imgui.ContentRegionAvail().X-room), c, func() command.Args { return slices.Clone(l.args) })
		imgui.PopID()
		if guessed {
			shape, _ := l.colliders.Of(s, h, o.Body)
			l.colliders.Sweep()
			imgui.SameLine()
			say(dimInk, string(shape.Shape))
		}
	}
}

// playPanel has the controls of play mode.
func (p *Panels) playPanel() {
	if area := p.layout.view; p.bench.Game != nil {
		floating("play", xy(float32(area.Min.X+area.Max.X)/2, float32(area.Max.Y)-p.px(10)), xy(0.5, 1), 0, func() {
			p.cover()
			for _, button := range [][2]string{{"pause_play", "Pause"}, {"step_play", "Step"}, {"reset_play", "Reset"}, {"show_bodies", "Shapes"}, {"keep_play", "Keep"}} {
				p.switchButton(button[0], button[1])
				imgui.SameLine()
			}
			p.button(p.bench.Find("play_mode"), "Leave", "", false)
		})
	}
}
