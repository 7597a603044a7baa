package brush

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
)

// Reach is the triangles that some dabs touch at once, such as one and its mirror image, or that a fill covers.
type Reach struct {
	mesh      *mesh.Mesh
	triangles []reached
}

type reached struct {
	nearest.Triangle
	dab *Dab // nil for all of it
}

func (t *reached) weight(p vec) float64 {
	if t.dab == nil {
		return 1
	}
	return t.dab.weight(p)
}

// Dabbed is what some dabs reach. mask, unless it is empty, has the only faces that they may.
func Dabbed(s *nearest.Placed, mask []mesh.Face, dabs ...Dab) Reach {
	r := Reach{mesh: s.Mesh}
	for i := range dabs {
		dabs[i].triangles(s, mask, func(t *nearest.Triangle) {
			r.triangles = append(r.triangles, reached{*t, &dabs[i]})
		})
	}
	return r
}

// Filled is all of some faces.
func Filled(s *nearest.Placed, faces []mesh.Face) Reach {
	r := Reach{mesh: s.Mesh}
	var scratch mesh.Polygon
	for _, f := range faces {
		s.Triangles(f, &scratch, func(t *nearest.Triangle) { r.triangles = append(r.triangles, reached{*t, nil}) })
	}
	return r
}

// ByMaterial parts it.
func (r Reach) ByMaterial() map[int32]Reach {
	parts := map[int32]Reach{}
	for _, t := range r.triangles {
		n := r.mesh.FaceData(t.Face).Material
		parts[n] = Reach{r.mesh, append(parts[n].triangles, t)}
	}
	return parts
}

// PaintCorners blends a colour, in sRGB, into theirs. It returns the very same mesh if it reaches none.
func (r Reach) PaintCorners(colour vec) *mesh.Mesh {
	weights := map[mesh.Corner]float64{}
	for _, t := range r.triangles {
		for k, c := range t.Corners {
			if weight := t.weight(t.Points[k]); weight > weights[c] {
				weights[c] = weight
			}
		}
	}
	if len(weights) == 0 {
		return r.mesh
	}
	d := r.mesh.Edit()
	for c, weight := range weights {
		data := d.CornerData(c)
		data.Colour = cmp.Or(data.Colour, mesh.Colour{1, 1, 1, 1})
		for k, x := range colour {
			data.Colour[k] += float32(weight * (x - float64(data.Colour[k])))
		}
		d.SetCornerData(c, data)
	}
	return d.Commit()
}

// Canvas is a texture, as a material reads it.
type Canvas struct {
	Size image.Point
	// Place takes a UV to pixels from the top left, and Wrap takes any pixel to one of the texture.
	Place func(planar.Point) planar.Point
	Wrap  func(image.Point) image.Point
	Pixel func(image.Point) []byte
}

// PaintPixels blends a colour, in sRGB, into those of the triangles, and a few beyond the edges of their islands, which
// filtering reads. Their alpha stays.
func (r Reach) PaintPixels(c *Canvas, colour vec) {
	blend := func(at image.Point, weight float64) {
		pixel := c.Pixel(at)
		for k, x := range colour {
			pixel[k] = uint8(math.Round(float64(pixel[k]) + weight*(255*x-float64(pixel[k]))))
		}
	}
	var weights coverage // so that a pixel of several triangles is blended once
	for i := range r.triangles {
		r.cover(c, &r.triangles[i], &weights)
	}
	weights.each(blend)
}

// mostRepeats bounds the work for a triangle that covers its texture many times.
const mostRepeats = 3

func (r Reach) cover(c *Canvas, t *reached, weights *coverage) {
	var p [3]planar.Point
	for k, corner := range t.Corners {
		p[k] = c.Place(uvs.At(r.mesh, corner))
	}
	area := planar.Cross(p[1].Sub(p[0]), p[2].Sub(p[0]))
	if !(math.Abs(area) > 0) {
		return
	}
	// The share of corner k is zero along the side across from it, and may be a little less beyond an island's edge.
	bleed := max(2, float64(max(c.Size.X, c.Size.Y))/512)
	least := vec{-1e-9, -1e-9, -1e-9}
	for k := range 3 {
		from, to := t.Corners[(k+1)%3], t.Corners[(k+2)%3]
		if r.mesh.Next(from) == to && uvs.IsBorder(r.mesh, from) {
			least[k] = -bleed * p[(k+2)%3].Sub(p[(k+1)%3]).Len() / math.Abs(area)
		}
	}
	box := t.pixelBox(&p, bleed)
	box.Max = box.Min.Add(image.Pt(min(box.Dx(), mostRepeats*c.Size.X), min(box.Dy(), mostRepeats*c.Size.Y)))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			offset := planar.Point{float64(x) + 0.5, float64(y) + 0.5}.Sub(p[0])
			u := planar.Cross(offset, p[2].Sub(p[0])) / area
			v := planar.Cross(p[1].Sub(p[0]), offset) / area
			if 1-u-v < least[0] || u < least[1] || v < least[2] {
				continue
			}
			at := t.Points[0].Mul(1 - u - v).Add(t.Points[1].Mul(u)).Add(t.Points[2].Mul(v))
			if weight := t.weight(at); weight > 0 {
				weights.raise(c.Wrap(image.Pt(x, y)), weight)
			}
		}
	}
}

// pixelBox holds what may be painted of a triangle whose corners are at some pixels.
func (t *reached) pixelBox(p *[3]planar.Point, bleed float64) image.Rectangle {
	const farthest = 1 << 30
	var bounds [2][2]int
	first, second := t.Points[1].Sub(t.Points[0]), t.Points[2].Sub(t.Points[0])
	normal := first.Cross(second)
	for axis := range 2 {
		low := min(p[0][axis], p[1][axis], p[2][axis]) - bleed
		high := max(p[0][axis], p[1][axis], p[2][axis]) + bleed
		if t.dab != nil && normal.LenSqr() > 0 {
			gradient := second.Cross(normal).Mul(p[1][axis] - p[0][axis]).
				Add(normal.Cross(first).Mul(p[2][axis] - p[0][axis])).Mul(1 / normal.LenSqr())
			middle := p[0][axis] + gradient.Dot(t.dab.Centre.Sub(t.Points[0]))
			low = max(low, middle-t.dab.Radius*gradient.Len())
			high = min(high, middle+t.dab.Radius*gradient.Len())
		}
		bounds[axis][0] = int(mgl64.Clamp(math.Floor(low), -farthest, farthest))
		bounds[axis][1] = int(mgl64.Clamp(math.Ceil(high), -farthest, farthest))
	}
	return image.Rectangle{image.Pt(bounds[0][0], bounds[1][0]), image.Pt(bounds[0][1], bounds[1][1])}
}

// coverage is a weight for each of some pixels, in blocks.
type coverage struct {
	blocks map[image.Point]*block
	latest *block
}

const blockSide = 32

type block struct {
	corner  image.Point
	weights [blockSide * blockSide]float32
}

func (c *coverage) raise(at image.Point, weight float64) {
	corner := at.Div(blockSide).Mul(blockSide)
	if c.latest == nil || c.latest.corner != corner {
		if c.blocks == nil {
			c.blocks = map[image.Point]*block{}
		}
		if c.blocks[corner] == nil {
			c.blocks[corner] = &block{corner: corner}
		}
		c.latest = c.blocks[corner]
	}
	own := &c.latest.weights[at.Y%blockSide*blockSide+at.X%blockSide]
	*own = max(*own, float32(weight))
}

func (c *coverage) each(visit func(image.Point, float64)) {
	for corner, b := range c.blocks {
		for i, weight := range b.weights {
			if weight > 0 {
				visit(corner.Add(image.Pt(i%blockSide, i/blockSide)), float64(weight))
			}
		}
	}
}

// Sample gives the UV and the colour, in sRGB, of a point of a triangle.
func Sample(m *mesh.Mesh, t *nearest.Triangle, at vec) (uv planar.Point, colour vec) {
	whole := geom.VectorArea(t.Points[:]).Len()
	for k, c := range t.Corners {
		share := 1.0 / 3
		if whole > 0 {
			share = geom.VectorArea([]vec{at, t.Points[(k+1)%3], t.Points[(k+2)%3]}).Len() / whole
		}
		tint := cmp.Or(m.CornerData(c).Colour, mesh.Colour{1, 1, 1, 1})
		uv = uv.Add(uvs.At(m, c).Mul(share))
		colour = colour.Add(geom.Doubles([3]float32(tint[:3])).Mul(share))
	}
	return uv, colour
}
