// Package tiles keeps paint over a picture as square tiles, which are copied on write.
package tiles

import (
	"image"
	"image/draw"
	"sync"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/files/picture"
)

// Side is that of a tile, in pixels.
const Side = 64

// Tile is rows of straight RGBA. Where it hangs over the picture's edge it is zero.
type Tile [4 * Side * Side]byte

// Paint is a picture, some of whose tiles have been replaced. It never changes.
type Paint struct {
	Size  image.Point
	under func() (*image.NRGBA, error)
	tiles paged.Column[*Tile] // by rows; nil where the picture shows
}

// Over starts to paint over the image in a file, which is decoded when it is first needed.
func Over(name string, data []byte) *Paint {
	decode := func() (*image.NRGBA, error) { return picture.Decode(name, data) }
	return &Paint{Size: picture.SizeOf(name, data), under: sync.OnceValues(decode)}
}

func (p *Paint) columns() int { return (p.Size.X + Side - 1) / Side }

// Count is how many tiles there could be.
func (p *Paint) Count() int { return p.columns() * ((p.Size.Y + Side - 1) / Side) }

// Area is the pixels of a tile that are in the picture.
func (p *Paint) Area(i int) image.Rectangle {
	corner := image.Pt(i%p.columns(), i/p.columns()).Mul(Side)
	return image.Rectangle{corner, corner.Add(image.Pt(Side, Side))}.Intersect(image.Rectangle{Max: p.Size})
}

// Tile is nil for one that has not been painted.
func (p *Paint) Tile(i int) *Tile { return p.tiles.At(i) }

// Changed lists the tiles that differ in other paint over the same picture, or for nil those that are painted.
func (p *Paint) Changed(other *Paint) (changed []int) {
	if other == nil {
		other = new(Paint)
	}
	p.tiles.Changed(&other.tiles, func(i int) { changed = append(changed, i) })
	return changed
}

func (p *Paint) view(i int, t *Tile) *image.NRGBA {
	return &image.NRGBA{Pix: t[:], Stride: 4 * Side, Rect: p.Area(i)}
}

// Draw copies some tiles, painted or not, into an image of the picture's size.
func (p *Paint) Draw(to *image.NRGBA, tiles []int) error {
	under, err := p.under()
	if err != nil {
		return err
	}
	for _, i := range tiles {
		from := under
		if t := p.Tile(i); t != nil {
			from = p.view(i, t)
		}
		draw.Draw(to, p.Area(i), from, p.Area(i).Min, draw.Src)
	}
	return nil
}

// Merged is a copy of the picture, with the paint on it.
func (p *Paint) Merged() (*image.NRGBA, error) {
	under, err := p.under()
	if err != nil {
		return nil, err
	}
	merged := image.NewNRGBA(under.Rect)
	draw.Draw(merged, merged.Rect, under, image.Point{}, draw.Src)
	return merged, p.Draw(merged, p.Changed(nil))
}

// With is the paint with some tiles replaced. A nil one shows the picture again.
func (p *Paint) With(tiles map[int]*Tile) *Paint {
	next := *p
	for i, t := range tiles {
		next.tiles.Set(&p.tiles, i, t)
	}
	return &next
}

// Draft is paint that is being changed.
type Draft struct {
	base    *Paint
	under   *image.NRGBA
	written map[int]*Tile
}

// Edit fails if the picture cannot be decoded.
func (p *Paint) Edit() (*Draft, error) {
	under, err := p.under()
	return &Draft{base: p, under: under, written: map[int]*Tile{}}, err
}

// Size is that of the picture.
func (d *Draft) Size() image.Point { return d.base.Size }

// Pixel is the four bytes of one, to read or write.
func (d *Draft) Pixel(at image.Point) []byte {
	i := at.Y/Side*d.base.columns() + at.X/Side
	t := d.written[i]
	if t == nil {
		t = new(Tile)
		d.written[i] = t
		if old := d.base.Tile(i); old != nil {
			*t = *old
		} else {
			draw.Draw(d.base.view(i, t), d.base.Area(i), d.under, d.base.Area(i).Min, draw.Src)
		}
	}
	return t[4*(at.Y%Side*Side+at.X%Side):][:4]
}

// Commit ends the draft.
func (d *Draft) Commit() *Paint { return d.base.With(d.written) }
