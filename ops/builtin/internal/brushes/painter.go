package brushes

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/files/tiles"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/brush"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// painter lays one colour on vertices and textures. The textures reach the scene when it stores them.
type painter struct {
	c      *ops.Context
	colour vec
	onto   string
	size   int // of a new texture
	drafts map[*scene.Texture]*tiles.Draft
	seen   map[scene.Handle]live.Seen // which keeps them from being worked out again
}

var white = vec{1, 1, 1}

func newPainter(c *ops.Context, colour vec, onto string, size int) *painter {
	return &painter{c, colour, onto, size, map[*scene.Texture]*tiles.Draft{}, map[scene.Handle]live.Seen{}}
}

func (p *painter) usesTexture(h scene.Handle) bool {
	return p.onto == "texture" || p.onto == "auto" && p.c.Object(h).Mesh.HasUVs()
}

// meshOf is the one that takes the paint: a texture lies on the smooth mesh, and vertex colours on the cage.
func (p *painter) meshOf(h scene.Handle) (_ *mesh.Mesh, err error) {
	if !p.usesTexture(h) {
		return p.c.Object(h).Mesh, nil
	}
	p.seen[h], err = live.SeenOf(p.c.Object(h))
	return p.seen[h].Mesh, err
}

// apply paints what reachOf finds of some faces of an object's cage, and reports whether that is anything.
func (p *painter) apply(
	h scene.Handle, faces []mesh.Face, reachOf func(*nearest.Placed, []mesh.Face) brush.Reach,
) (bool, error) {
	o := p.c.Object(h)
	m, err := p.meshOf(h)
	if err != nil {
		return false, err
	}
	placed := &nearest.Placed{Mesh: m, World: p.c.World(h)}
	if !p.usesTexture(h) {
		painted := reachOf(placed, faces).PaintCorners(p.colour)
		if painted != m {
			p.c.SetMesh(h, painted)
		}
		return painted != m, nil
	}
	if !m.HasUVs() {
		return false, fmt.Errorf("%s has no UVs; unwrap gives it some", o.Name)
	}
	parts := reachOf(placed, p.seen[h].Pieces(faces)).ByMaterial()
	for n := range parts {
		if material, _ := p.c.Material(n); material.ColourMap == nil {
			kit.OwnMaterials(p.c, h)
			if p.c.Object(h).Mesh != o.Mesh {
				return p.apply(h, faces, reachOf)
			}
		}
	}
	for _, n := range slices.Sorted(maps.Keys(parts)) {
		canvas, err := p.canvasOf(n)
		if err != nil {
			return false, err
		}
		parts[n].PaintPixels(canvas, p.colour)
	}
	return len(parts) > 0, nil
}

// canvasOf first moves a material's own colour into its texture, or that would tint the paint.
func (p *painter) canvasOf(n int32) (*brush.Canvas, error) {
	m, _ := p.c.Material(n)
	if m.Sampling[0].SecondUVs {
		return nil, fmt.Errorf("the texture of %s lies on a second set of UVs, which cannot be painted", m.Name)
	}
	if m.ColourMap == nil || m.Colour != white {
		tinted, err := tintedPixels(&m, p.size)
		if err != nil {
			return nil, err
		}
		m.ColourMap = &scene.Texture{Name: safefile.PlainName(m.Name) + "_colour.png", Data: picture.PNG(tinted)}
		m.Colour = white
		p.c.SetMaterial(n, m)
	}
	if p.drafts[m.ColourMap] == nil {
		draft, err := m.ColourMap.Inside(inside.Key{}).Paint().Edit()
		if err != nil {
			return nil, fmt.Errorf("the texture %q: %w", m.ColourMap.Name, err)
		}
		p.drafts[m.ColourMap] = draft
	}
	return canvasOn(p.drafts[m.ColourMap], m.Sampling[0]), nil
}

func tintedPixels(m *scene.Material, size int) (pixels *image.NRGBA, err error) {
	if m.ColourMap == nil {
		pixels = image.NewNRGBA(image.Rect(0, 0, size, size))
		draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	} else if pixels, err = m.ColourMap.Inside(inside.Key{}).Pixels(); err != nil {
		return nil, fmt.Errorf("the texture %q: %w", m.ColourMap.Name, err)
	}
	for k, factor := range m.Colour {
		var tinted [256]uint8
		for level := range tinted {
			tinted[level] = uint8(math.Round(255 * picture.SRGB(factor*picture.Linear(float64(level)/255))))
		}
		for i := k; i < len(pixels.Pix); i += 4 {
			pixels.Pix[i] = tinted[pixels.Pix[i]]
		}
	}
	return pixels, nil
}

func canvasOn(draft *tiles.Draft, s scene.Sampling) *brush.Canvas {
	size := draft.Size()
	transform := cmp.Or(s.Transform, mgl64.Ident3())
	return &brush.Canvas{
		Size:  size,
		Pixel: draft.Pixel,
		Place: func(uv planar.Point) planar.Point {
			at := transform.Mul3x1(vec{uv[0], 1 - uv[1], 1})
			return planar.Point{at[0] * float64(size.X), at[1] * float64(size.Y)}
		},
		Wrap: func(at image.Point) image.Point {
			return image.Pt(wrapped(at.X, size.X, s.Wrap[0]), wrapped(at.Y, size.Y, s.Wrap[1]))
		},
	}
}

func wrapped(x, size int, how scene.Wrap) int {
	if how == scene.Clamp || x >= 0 && x < size {
		return min(max(x, 0), size-1)
	}
	x = (x%(2*size) + 2*size) % (2 * size)
	if how == scene.Mirror {
		return min(x, 2*size-1-x)
	}
	return x % size
}

// store gives the paint to every material that has a painted texture for its colour.
func (p *painter) store() {
	painted := map[*scene.Texture]*scene.Texture{}
	for texture, draft := range p.drafts {
		painted[texture] = texture.Inside(inside.Key{}).Painted(draft.Commit())
	}
	for n := range p.c.Materials() {
		if m, _ := p.c.Material(n + 1); painted[m.ColourMap] != nil {
			m.ColourMap = painted[m.ColourMap]
			p.c.SetMaterial(n+1, m)
		}
	}
}

// texelAt is in sRGB.
func texelAt(m *scene.Material, uv planar.Point) (vec, error) {
	if m.ColourMap == nil {
		return white, nil
	}
	draft, err := m.ColourMap.Inside(inside.Key{}).Paint().Edit()
	if err != nil {
		return vec{}, fmt.Errorf("the texture %q: %w", m.ColourMap.Name, err)
	}
	canvas := canvasOn(draft, m.Sampling[0])
	at := canvas.Place(uv)
	pixel := canvas.Pixel(canvas.Wrap(image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1])))))
	return vec{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}.Mul(1.0 / 255), nil
}
