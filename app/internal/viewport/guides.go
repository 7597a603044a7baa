package viewport

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
)

// Guides returns a new overlay with the axes, the bounds, the bodies and the bones, if those are on.
func (v *Viewport) Guides(through *view.View) *view.Overlay {
	o := new(view.Overlay)
	for axis := 0; axis < 3 && v.Axes; axis++ {
		// Each axis fades out from the point nearest to the target, as the grid does.
		var middle, reach mgl64.Vec3
		middle[axis] = v.Camera.Target[axis]
		reach[axis] = through.GridReach()
		if axis == 1 {
			reach[axis] /= 8 // it has no grid to lie in, and would cut across the whole view
		}
		strong := view.AxisColour[axis]
		faint := strong
		strong.A, faint.A = 190, 0
		o.Lines = append(o.Lines,
			view.Vertex{At: middle, Colour: strong}, view.Vertex{At: middle.Add(reach), Colour: faint},
			view.Vertex{At: middle, Colour: strong}, view.Vertex{At: middle.Sub(reach), Colour: faint})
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

func (v *Viewport) addBounds(o *view.Overlay) {
	yellow := color.NRGBA{235, 215, 110, 255}
	s := v.Seen().Index.Scene()
	for h, object := range s.Objects() {
		box := object.Mesh.Box()
		world := s.World(h)
		for i := 0; i < 24 && !box.Empty() && s.Visible(h); i++ {
			if corner, bit := i/3, 1<<(i%3); corner&bit == 0 {
				o.Lines = append(o.Lines,
					view.Vertex{At: geom.Point(&world, box.Corner(corner)), Colour: yellow},
					view.Vertex{At: geom.Point(&world, box.Corner(corner|bit)), Colour: yellow})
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
		colour := map[bool]color.NRGBA{false: {120, 240, 110, 255}, true: view.Hover}[object.Body.Static]
		for _, p := range shape.Outline() {
			o.Lines = append(o.Lines, view.Vertex{At: geom.Point(&place, p), Colour: colour})
		}
	}
	v.Colliders.Sweep()
}
