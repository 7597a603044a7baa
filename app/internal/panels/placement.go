package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

// vectorRow is a row of three numbers. When they change, it previews or commits the call that args gives.
func (p *Panels) vectorRow(param *command.Param, value *mgl64.Vec3, c *command.Command, args func() command.Args) {
	p.caption(command.Title(param.Name), p.px(propertyLabel))
	result := p.vector(param, value, imgui.ContentRegionAvail().X)
	p.apply(result, c, args)
}

// apply previews a command while a field is dragged, and runs it when that ends.
func (p *Panels) apply(result edit, c *command.Command, args func() command.Args) {
	if result == untouched {
		return
	}
	given := args()
	p.do(func() {
		if result == changed {
			p.bench.Commit(c, given)
		} else {
			p.bench.Preview(c, given)
		}
	})
}

// transformFields edits one object's transform. Its size is along its own axes, and in world units.
func (p *Panels) transformFields(h scene.Handle) {
	s := &p.properties
	c := p.bench.Find("set_transform")
	o := p.properties.of.Object(h)
	pose := geom.PoseOf(o.Transform)
	world := s.of.World(h)
	var size mgl64.Vec3
	for k := 0; k < 3 && !o.Mesh.Box().Empty(); k++ {
		size[k] = o.Mesh.Box().Size()[k] * world.Col(k).Len()
	}
	if p.field.dragging == 0 {
		s.pose, s.size = pose, size
	}
	setting := func(i int, value mgl64.Vec3) command.Args {
		args := command.Args{starlark.String(o.Name), starlark.None, starlark.None, starlark.None}
		args[i] = command.Value(value)
		return args
	}
	for i, value := range []*mgl64.Vec3{&s.pose.Position, &s.pose.Rotation, &s.pose.Scale} {
		p.vectorRow(&c.Params[i+1], value, c, func() command.Args { return setting(i+1, *value) })
	}
	param := command.Param{Name: "size", Help: "its size along its own axes", Unit: "length", Type: c.Params[3].Type, Positive: true, Max: math.Inf(1)}
	p.vectorRow(&param, &s.size, c, func() command.Args {
		for k := range size {
			if size[k] > 0 {
				pose.Scale[k] *= s.size[k] / size[k]
			}
		}
		return setting(3, pose.Scale)
	})
}

// elementFields shows where the selected elements are, and moves them.
func (p *Panels) elementFields() {
	s := &p.properties
	c := p.bench.Find("move")
	box := p.bench.View.Focus.Box
	if p.field.dragging == 0 {
		s.centre = box.Centre()
	}
	param := c.Params[0]
	param.Name, param.Help = "centre", "the middle of the selection, in the world"
	p.vectorRow(&param, &s.centre, c, func() command.Args {
		return command.Args{command.Value(s.centre.Sub(p.bench.Runner.Committed.Focus.Box.Centre()))}
	})
	if selection := s.of.Selection(); selection.Mode() == scene.EdgeMode && selection.Elements() == 1 {
		p.fact("Length", quantity.Format(box.Size().Len()), ink)
	} else if box.Size().Len() > 0 {
		p.fact("Extent", dimensions(box.Size()), ink)
	}
}
