package vk

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// screenBox is the pixels that a box may cover.
func screenBox(v *view.View, box mesh.Box, world *mgl64.Mat4) (area image.Rectangle) {
	whole := image.Rectangle{Max: v.Size}
	for i := range 8 {
		at, ok := v.Project(geom.Point(world, box.Corner(i)))
		if !ok {
			return whole
		}
		x := int(mgl64.Clamp(at[0], 0, float64(v.Size.X)))
		y := int(mgl64.Clamp(at[1], 0, float64(v.Size.Y)))
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	return area
}

// frustum is the planes round a view, in some object's space. The first measures depth beyond the near plane.
type frustum struct {
	planes [5]mgl64.Vec4
	near   float64
}

func frustumOf(v *view.View, world mgl64.Mat4) frustum {
	modelView := v.ModelView(world)
	x, y, _, w := v.Projection.Mul4(modelView).Rows()
	depth := modelView.Row(2).Mul(-1)
	depth[3] -= v.Near
	return frustum{[5]mgl64.Vec4{depth, w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)}, v.Near}
}

// depthOf is the depth of the middle of a box, or +Inf if it is out of sight.
func (f *frustum) depthOf(box *mesh.Box) float64 {
	if box.Empty() {
		return math.Inf(1)
	}
	low, high := geom.Of(&box.Min), geom.Of(&box.Max)
	centre, half := low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)
	height := func(p *mgl64.Vec4) float64 { return p[0]*centre.X + p[1]*centre.Y + p[2]*centre.Z + p[3] }
	for i := range f.planes {
		p := &f.planes[i]
		if height(p)+math.Abs(p[0])*half.X+math.Abs(p[1])*half.Y+math.Abs(p[2])*half.Z < 0 {
			return math.Inf(1)
		}
	}
	return height(&f.planes[0]) + f.near
}

// nearest is the least depth in a box.
func (f *frustum) nearest(box *mesh.Box) float64 {
	plane := &f.planes[0]
	depth := plane[3] + f.near
	for k := range 3 {
		depth += min(plane[k]*box.Min[k], plane[k]*box.Max[k])
	}
	return depth
}
