package tool

import (
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// takeHandle starts a drag of selected surfaces from their handle.
func (d *Drag) takeHandle(e *Env) {
	means := d.command.Params[0].Means
	chosen := e.Surfaces.Chosen()
	switch {
	case !chosen.Exists():
	case means == command.MeansDiameter:
		d.Anchor, d.Normal = chosen.grip(e)
		d.diameter = chosen.Diameter
	case means == command.MeansOutward:
		d.Anchor, d.Normal = chosen.point, chosen.normal
	}
}

// resize sets a diameter, so that the wall follows the pointer.
func (d *Drag) resize(e *Env) {
	d.Constraint = Constraint{}
	d.guide = mgl64.Vec3{}
	value := d.diameter
	if travel := d.travelAlong(e, d.Normal); travel != 0 || d.exact != nil {
		fine := e.pixelStep(d.Anchor)
		value = d.typedOrRounded(e, max(10*fine, d.diameter+2*travel), fine, 10*fine)
	}
	d.args[0] = starlark.Float(value)
	d.shown = "Ø" + quantity.Format(value)
}

// offset sets a distance along the normal of the selected surfaces.
func (d *Drag) offset(e *Env) {
	d.Constraint = Constraint{}
	d.guide = d.Normal
	if d.guide == (mgl64.Vec3{}) {
		d.slide(e)
		return
	}
	distance := d.pushedDistance(e)
	d.args[0] = starlark.Float(distance)
	d.shown = quantity.Format(distance)
}

// stretch is push, of all that lies beyond a plane which misses the holes.
func (d *Drag) stretch(e *Env) {
	box := e.Base.Focus.Box
	parts := e.Base.Index.Scene().Selection().Parts()
	if d.Normal == (mgl64.Vec3{}) || len(parts[0].Faces) == 0 {
		d.Normal = mgl64.Vec3{}
		d.Normal[trimesh.DominantAxis(box.Size())] = 1
	}
	d.push(e)
	d.setDirection(d.guide)
	found := e.Surfaces.Of(parts[0].Object)
	if found == nil {
		return
	}
	shortening := min(0, command.As[float64](d.args[0]))
	if d.section == nil || d.section.normal != d.guide || d.section.shortening != shortening {
		point := found.ToWorld(found.StretchPlane(found.Direction(d.guide), shortening))
		whole := found.Mesh.Box().Transformed(e.Base.Index.Scene().World(found.Object))
		d.section = &section{point, d.guide, shortening, whole}
	}
	d.args[d.command.ParamMeaning(command.MeansSection)] = command.Value(d.section.point)
}

// section is the plane of a stretch, across a box.
type section struct {
	point, normal mgl64.Vec3
	shortening    float64
	box           mesh.Box
}

func (c *section) sketch(e *Env, s *Sketch) {
	if c != nil {
		sketchPlane(e, s, geom.Plane{Point: c.point, Normal: c.normal}, c.box, 50)
	}
}
