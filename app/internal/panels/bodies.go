package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/motion/collider"
	"github.com/scorp/scorp/scene"
)

// The places of set_body's first parameters.
const (
	bodyKindParam = iota
	bodyShapeParam
)

// bodyFields is the arguments of set_body for the first selected object.
type bodyFields struct {
	args      command.Args
	colliders collider.Cache
}

func bodyArguments(setBody *command.Command, body *scene.Body) command.Args {
	if body == nil {
		args := setBody.Defaults()
		args[bodyKindParam] = starlark.String("none")
		return args
	}
	kind := "dynamic"
	if body.Static {
		kind = "static"
	}
	return command.Args{
		starlark.String(kind),
		starlark.String(body.Shape),
		starlark.Float(body.Mass),
		starlark.Float(body.Friction),
		starlark.Float(body.Bounce),
	}
}

func (b *bodyFields) draw(u *ui) {
	s := u.bench.Scene()
	if s.Selection().Empty() || s.Selection().Mode() != scene.ObjectMode {
		return
	}
	setBody := u.bench.Builtin("set_body")
	h := s.Selection().Parts()[0].Object
	object := s.Object(h)
	if !u.fields.isDragging() || b.args == nil {
		b.args = bodyArguments(setBody, object.Body)
	}
	b.drawRow(u, setBody, bodyKindParam, "Body", 0)
	if object.Body == nil {
		return
	}
	for i := bodyShapeParam; i < len(setBody.Params); i++ {
		title := command.Title(setBody.Params[i].Name)
		if i == bodyShapeParam && showsFittedShape(object) {
			b.drawRow(u, setBody, i, title, u.px(80))
			b.drawFittedShape(s, h)
		} else {
			b.drawRow(u, setBody, i, title, 0)
		}
	}
}

// drawRow leaves some room free on the right.
func (b *bodyFields) drawRow(u *ui, setBody *command.Command, i int, title string, reserved float32) {
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	caption(title, u.px(propertyLabel))
	if result := u.fields.value(&setBody.Params[i], &b.args[i], roomLeft()-reserved); result != untouched {
		u.fields.apply(result, setBody, slices.Clone(b.args))
	}
}

// showsFittedShape reports an object whose shape is left to scorp, and is quick to work out.
func showsFittedShape(object scene.Object) bool {
	const mostFaces = 5000
	faces := object.Mesh.Counts().Faces
	return object.Body.Shape == scene.AutoShape && faces > 0 && faces < mostFaces
}

func (b *bodyFields) drawFittedShape(s *scene.Scene, h scene.Handle) {
	fit, _ := b.colliders.Of(s, h, s.Object(h).Body)
	b.colliders.Sweep()
	imgui.SameLine()
	showText(dimInk, string(fit.Shape))
}
