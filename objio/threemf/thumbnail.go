package threemf

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// In pixels. The picture is drawn twice as large, for smooth edges.
const thumbnailSide, canvasSide = 256, 512

// canvas has y down, and z toward the viewer.
type canvas struct {
	*image.RGBA
	depths []float64
}

// thumbnail is drawn here, so that an export needs no graphics device.
func thumbnail(s *scene.Scene) image.Image {
	c := canvas{
		image.NewRGBA(image.Rect(0, 0, canvasSide, canvasSide)),
		slices.Repeat([]float64{math.Inf(-1)}, canvasSide*canvasSide),
	}
	light := geom.Unit(mgl64.Vec3{-0.25, -0.75, 0.6})
	for o := range soup.Objects(s, framing(s)) {
		for f, corners := range o.Triangles {
			t := [3]mgl64.Vec3{o.At(corners[0]), o.At(corners[1]), o.At(corners[2])}
			shade := func() color.RGBA {
				lit := 0.4 + 0.6*max(0, geom.Unit(geom.VectorArea(t[:])).Dot(light))
				rgb := geom.Singles(colourOf(s, o, f, corners[0]).Mul(lit))
				return color.RGBA{soup.Byte(rgb[0]), soup.Byte(rgb[1]), soup.Byte(rgb[2]), 255}
			}
			c.fill(t, shade)
		}
	}
	small := image.NewRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	draw.ApproxBiLinear.Scale(small, small.Rect, c.RGBA, c.Rect, draw.Src, nil)
	return small
}

// framing takes the world to the canvas, as it is seen from above the front right corner.
func framing(s *scene.Scene) mgl64.Mat4 {
	turn := mgl64.Scale3D(1, -1, 1).Mul4(mgl64.HomogRotate3DX(0.55)).Mul4(mgl64.HomogRotate3DY(-0.6))
	box := mesh.EmptyBox()
	for o := range soup.Objects(s, turn) {
		box = box.Join(o.Bounds(o.World))
	}
	scale := 0.92 * canvasSide / max(box.Size()[0], box.Size()[1], math.SmallestNonzeroFloat32)
	toMiddle := geom.Translation(mgl64.Vec3{canvasSide / 2, canvasSide / 2, 0})
	return toMiddle.Mul4(mgl64.Scale3D(scale, scale, scale)).Mul4(geom.Translation(box.Centre().Mul(-1))).Mul4(turn)
}

// colourOf is in sRGB.
func colourOf(s *scene.Scene, o *soup.Placed, f mesh.Face, c mesh.Corner) mgl64.Vec3 {
	if painted := o.CornerData(c).Colour; painted != (mesh.Colour{}) {
		return geom.Doubles([3]float32(painted[:3]))
	}
	if m, has := s.Material(o.FaceData(f).Material); has {
		return picture.Each(picture.SRGB, m.Colour)
	}
	return mgl64.Vec3{0.77, 0.78, 0.82}
}

// fill asks for the colour only if it has a pixel to give it to.
func (c canvas) fill(t [3]mgl64.Vec3, shade func() color.RGBA) {
	a, b, d := t[0].Vec2(), t[1].Vec2(), t[2].Vec2()
	area := planar.Cross(b.Sub(a), d.Sub(a))
	if !(math.Abs(area) > 0) {
		return
	}
	reach := image.Rect(
		int(math.Ceil(min(a[0], b[0], d[0]))), int(math.Ceil(min(a[1], b[1], d[1]))),
		int(max(a[0], b[0], d[0]))+1, int(max(a[1], b[1], d[1]))+1,
	).Intersect(c.Rect)
	var colour color.RGBA
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		for x := reach.Min.X; x < reach.Max.X; x++ {
			p := planar.Point{float64(x), float64(y)}.Sub(a)
			u := planar.Cross(p, d.Sub(a)) / area
			v := planar.Cross(b.Sub(a), p) / area
			depth := (1-u-v)*t[0][2] + u*t[1][2] + v*t[2][2]
			if u < 0 || v < 0 || u+v > 1 || depth <= c.depths[y*canvasSide+x] {
				continue
			}
			if colour.A == 0 {
				colour = shade()
			}
			c.depths[y*canvasSide+x] = depth
			c.SetRGBA(x, y, colour)
		}
	}
}
