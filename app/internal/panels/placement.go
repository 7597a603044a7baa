package panels

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// The places of set_transform's parameters, after the object's name.
const (
	positionParam = iota + 1
	rotationParam
	scaleParam
)

// placement is the fields that place the selection. While one is dragged, they hold on to their own numbers.
type placement struct {
	pose         geom.Pose
	size, centre mgl64.Vec3
	diameter     float64
}

func vectorRow(u *ui, param *command.Param, value *mgl64.Vec3) (starlark.Value, edit) {
	caption(command.Title(param.Name), u.px(propertyLabel))
	return u.fields.vector(param, value, roomLeft())
}

// sizeAlongOwnAxes is in world units.
func sizeAlongOwnAxes(s *scene.Scene, h scene.Handle) (size mgl64.Vec3) {
	box := s.Object(h).Mesh.Box()
	if box.Empty() {
		return size
	}
	world := s.World(h)
	for k := range size {
		size[k] = box.Size()[k] * world.Col(k).Len()
	}
	return size
}

// drawObject edits one object's transform.
func (p *placement) drawObject(u *ui, s *scene.Scene, h scene.Handle) {
	object := s.Object(h)
	pose := geom.PoseOf(object.Transform)
	size := sizeAlongOwnAxes(s, h)
	if !u.fields.isDragging() {
		p.pose = pose
		p.size = size
	}
	setTransform := u.bench.Builtin("set_transform")
	set := func(result edit, param int, value starlark.Value) {
		args := command.Args{starlark.String(object.Name), starlark.None, starlark.None, starlark.None}
		args[param] = value
		u.fields.apply(result, setTransform, args)
	}
	drawRow := func(param int, value *mgl64.Vec3) {
		if written, result := vectorRow(u, &setTransform.Params[param], value); result != untouched {
			set(result, param, written)
		}
	}
	drawRow(positionParam, &p.pose.Position)
	drawRow(rotationParam, &p.pose.Rotation)
	drawRow(scaleParam, &p.pose.Scale)

	if object.Picture != nil {
		return
	}
	sizeParam := command.Param{
		Name:     "size",
		Help:     "its size along its own axes; a part is stretched, so its holes and walls keep theirs",
		Unit:     command.Length,
		Type:     setTransform.Params[scaleParam].Type,
		Positive: true,
		Max:      math.Inf(1),
	}
	axisRow(u, &sizeParam, &p.size, u.bench.Builtin("set_size"))
}

// axisRow is three fields, each of which runs a command that takes its number, or its formula, and its axis.
func axisRow(u *ui, param *command.Param, value *mgl64.Vec3, c *command.Command) {
	written, result := vectorRow(u, param, value)
	if result == untouched {
		return
	}
	axis := u.fields.latestAxis
	args := c.Defaults()
	args[0] = written.(starlark.Tuple)[axis]
	args[1] = starlark.String(axisNames[axis])
	u.fields.apply(result, c, args)
}

// drawElements shows where the selected elements are, and moves them.
func (p *placement) drawElements(u *ui, selection scene.Selection) {
	box := u.bench.View.Focus.Box
	if !u.fields.isDragging() {
		p.centre = box.Centre()
	}
	centreParam := u.bench.Builtin("move").Params[0]
	centreParam.Name = "centre"
	centreParam.Help = "the middle of the selection, in the world"
	axisRow(u, &centreParam, &p.centre, u.bench.Builtin("set_centre"))
	if selection.Mode() == scene.EdgeMode && selection.Elements() == 1 {
		drawFact(u, "Length", quantity.Format(box.Size().Len()), ink)
	} else if box.Size().Len() > 0 {
		drawFact(u, "Extent", dimensions(box.Size(), roomLeft()/5), ink)
	}
}

// drawSurfaces names the selected surfaces, and edits their diameter.
func (p *placement) drawSurfaces(u *ui, chosen tool.Chosen) {
	showWrapped(ink, chosen.Title, 0)
	u.controls.name("surface", chosen.Title)
	if chosen.Diameter > 0 {
		caption("Diameter", u.px(propertyLabel))
		p.drawDiameter(u, chosen, roomLeft())
	}
}

func (p *placement) drawDiameter(u *ui, chosen tool.Chosen, width float32) {
	if !u.fields.isDragging() {
		p.diameter = chosen.Diameter
	}
	setDiameter := u.bench.Builtin("set_diameter")
	typed := quantity.Typed{Value: p.diameter}
	result := u.fields.term("diameter", &setDiameter.Params[0], &typed, width, transparent)
	u.controls.name("diameter")
	p.diameter = typed.Value
	if result != untouched {
		u.fields.apply(result, setDiameter, command.Args{typed.Argument()})
	}
}
