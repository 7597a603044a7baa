package viewport

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
)

var (
	boundsColour      = color.NRGBA{235, 215, 110, 255}
	dynamicBodyColour = color.NRGBA{120, 240, 110, 255}
)

// Guides returns a new overlay with whichever are on of the section, the axes, the bounds, the bodies and the bones.
func (v *Viewport) Guides(through *view.View) *view.Overlay {
	o := new(view.Overlay)
	if v.Section.On {
		v.addCaps(o)
	}
	if v.Axes {
		v.addAxes(o, through)
	}
	if v.Bounds {
		v.addBounds(o)
	}
	if v.Bodies {
		v.addBodies(o)
	}
	for limb := range v.Limbs {
		o.Through = limb.Outline(o.Through, boneColour)
	}
	return o
}

// addAxes fades each axis out from its point nearest to the target, as the grid does.
func (v *Viewport) addAxes(o *view.Overlay, through *view.View) {
	for axis := range 3 {
		var middle, reach mgl64.Vec3
		middle[axis] = v.Camera.Target[axis]
		reach[axis] = through.GridReach()
		if axis == 1 {
			reach[axis] /= 8 // y has no grid to lie in, and would cut across the whole view
		}
		strong := view.AxisColour[axis]
		faint := strong
		strong.A, faint.A = 110, 0
		o.Lines = append(o.Lines,
			view.Vertex{At: middle, Colour: strong}, view.Vertex{At: middle.Add(reach), Colour: faint},
			view.Vertex{At: middle, Colour: strong}, view.Vertex{At: middle.Sub(reach), Colour: faint})
	}
}

func (v *Viewport) addBounds(o *view.Overlay) {
	s := v.Seen().Index.Scene()
	for h, object := range s.Objects() {
		box := object.Mesh.Box()
		if box.Empty() || !s.Visible(h) {
			continue
		}
		// A corner's number has a bit for each axis, so an edge joins two that differ in one bit.
		world := s.World(h)
		for corner := range 8 {
			for axis := range 3 {
				if other := corner | 1<<axis; other != corner {
					from, to := geom.Point(&world, box.Corner(corner)), geom.Point(&world, box.Corner(other))
					o.Lines = view.AppendLine(o.Lines, from, to, boundsColour)
				}
			}
		}
	}
}

func (v *Viewport) addBodies(o *view.Overlay) {
	s := v.Scene()
	for h, object := range s.Objects() {
		if object.Body == nil || object.Mesh.Counts().Faces == 0 || !s.Visible(h) {
			continue
		}
		shape, place := v.Colliders.Of(s, h, object.Body)
		colour := dynamicBodyColour
		if object.Body.Static {
			colour = view.Hover
		}
		for _, p := range shape.Outline() {
			o.Lines = append(o.Lines, view.Vertex{At: geom.Point(&place, p), Colour: colour})
		}
	}
	v.Colliders.Sweep()
}
