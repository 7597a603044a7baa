package bake

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
)

// canvas knows which triangle of a surface each pixel of a square map belongs to.
type canvas struct {
	uvs    []planar.Point // of the surface's corners, in pixels from the top left
	owners []int32        // by pixel; none for one that no triangle covers
}

const none = -1

func centreOf(x, y int) planar.Point { return planar.Point{float64(x) + 0.5, float64(y) + 0.5} }

func newCanvas(s *surface, size int) *canvas {
	c := &canvas{owners: slices.Repeat([]int32{none}, size*size)}
	for _, corner := range s.corners {
		uv := s.mesh.CornerData(corner).UV
		c.uvs = append(c.uvs, planar.Point{float64(uv[0]), 1 - float64(uv[1])}.Mul(float64(size)))
	}
	clamp := func(x float64) int { return int(min(max(x, 0), float64(size-1))) }
	for t := range int32(len(c.uvs) / 3) {
		p := c.uvs[3*t:][:3]
		middle := p[0].Add(p[1]).Add(p[2]).Mul(1 / float64(3*size))
		tile := planar.Point{math.Floor(middle[0]), math.Floor(middle[1])}.Mul(float64(size))
		for k := range p { // since a texture repeats
			p[k] = p[k].Sub(tile)
		}
		for y := clamp(min(p[0][1], p[1][1], p[2][1])); y <= clamp(max(p[0][1], p[1][1], p[2][1])); y++ {
			for x := clamp(min(p[0][0], p[1][0], p[2][0])); x <= clamp(max(p[0][0], p[1][0], p[2][0])); x++ {
				const overlap = 1e-9
				if h := c.locate(t, x, y); h.u >= -overlap && h.v >= -overlap && h.u+h.v <= 1+overlap {
					c.owners[y*size+x] = t
				}
			}
		}
	}
	return c
}

// locate gives NaNs for a triangle with no area.
func (c *canvas) locate(triangle int32, x, y int) hit {
	p := c.uvs[3*triangle:]
	first := p[1].Sub(p[0])
	second := p[2].Sub(p[0])
	offset := centreOf(x, y).Sub(p[0])
	area := planar.Cross(first, second)
	return hit{triangle, planar.Cross(offset, second) / area, planar.Cross(first, offset) / area}
}

func pixelOf(v mgl64.Vec3) color.NRGBA {
	level := func(x float64) uint8 { return uint8(math.Round(255 * min(max(x, 0), 1))) }
	return color.NRGBA{level(v[0]), level(v[1]), level(v[2]), 255}
}

// even averages each painted pixel of a grey picture over a square of the side at which the pattern of rays repeats.
func even(img *image.NRGBA) {
	before := slices.Clone(img.Pix)
	size := img.Rect.Dx()
	for i := range size * size {
		if before[4*i+3] == 0 {
			continue
		}
		var sum, count int
		for y := max(0, i/size-patternSide/2); y < min(size, i/size+patternSide/2); y++ {
			for x := max(0, i%size-patternSide/2); x < min(size, i%size+patternSide/2); x++ {
				if at := 4 * (y*size + x); before[at+3] != 0 {
					sum += int(before[at])
					count++
				}
			}
		}
		grey := uint8(sum / count)
		img.SetNRGBA(i%size, i/size, color.NRGBA{grey, grey, grey, 255})
	}
}

// pad spreads the painted pixels outward by some, so that mipmaps show no seams, and fills the rest.
func pad(img *image.NRGBA, pixels int, rest color.NRGBA) {
	var rim []image.Point
	size := img.Rect.Dx()
	for i := range size * size {
		if img.Pix[4*i+3] != 0 {
			rim = append(rim, image.Pt(i%size, i/size))
		}
	}
	for range pixels {
		var next []image.Point
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			for _, from := range rim {
				if to := from.Add(step); to.In(img.Rect) && img.NRGBAAt(to.X, to.Y).A == 0 {
					img.SetNRGBA(to.X, to.Y, img.NRGBAAt(from.X, from.Y))
					next = append(next, to)
				}
			}
		}
		rim = next
	}
	for i := range size * size {
		if img.Pix[4*i+3] == 0 {
			img.SetNRGBA(i%size, i/size, rest)
		}
	}
}
