package scene

import (
	"bytes"
	"image"
	"path/filepath"
	"strings"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/tiles"
	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/inside"
)

// Texture is an image, as its file had it. It never changes. What has been painted on it is in Data only in a scene
// that is being exported.
type Texture struct {
	Name string // of its file, without the folder
	Data []byte // PNG, JPEG, WebP, TGA, DDS, or KTX2 or AVIF, which are not shown; nil if it could not be found
	Path string // absolute, if it was a file of its own

	paint *tiles.Paint
	under *Texture // with no paint; nil if this has none
}

// Inside is for scorp's own packages, and is no promise to plugins.
func (t *Texture) Inside(inside.Key) textureInternals { return textureInternals{t} }

type textureInternals struct{ t *Texture }

// IsPainted may be called on no texture.
func (in textureInternals) IsPainted() bool { return in.t != nil && in.t.paint != nil }

// Paint is blank for a texture that has none.
func (in textureInternals) Paint() *tiles.Paint {
	if in.t.paint == nil {
		return tiles.Over(in.t.Name, in.t.Data)
	}
	return in.t.paint
}

// Unpainted is the same for a texture and for all that are painted over it.
func (in textureInternals) Unpainted() *Texture { return in.t.unpainted() }

// Painted is the texture with an edit of its Paint. It no longer follows a file.
func (in textureInternals) Painted(p *tiles.Paint) *Texture { return in.t.painted(p) }

// Pixels decodes it, paint and all.
func (in textureInternals) Pixels() (*image.NRGBA, error) {
	if in.t.paint == nil {
		return picture.Decode(in.t.Name, in.t.Data)
	}
	return in.t.paint.Merged()
}

// Merged is a plain PNG of it.
func (in textureInternals) Merged() (*Texture, error) {
	pixels, err := in.Pixels()
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(in.t.Name, filepath.Ext(in.t.Name))
	return &Texture{Name: stem + ".png", Data: picture.PNG(pixels)}, nil
}

func (t *Texture) unpainted() *Texture {
	if t == nil || t.under == nil {
		return t
	}
	return t.under
}

func (t *Texture) painted(p *tiles.Paint) *Texture {
	return &Texture{Name: t.Name, Data: t.Data, paint: p, under: t.unpainted()}
}

// nearestBase is another texture if this is painted over the same image, and else that image.
func (t *Texture) nearestBase(other *Texture) *Texture {
	if other.unpainted() == t.unpainted() {
		return other
	}
	return t.unpainted()
}

func (t *Texture) bytesOver(was *Texture) (bytes int) {
	if t == nil || t == was {
		return 0
	}
	if was.unpainted() != t.unpainted() {
		bytes = len(t.Data)
	}
	if t.paint != nil {
		bytes += len(t.paint.Changed(t.nearestBase(was).paint)) * len(tiles.Tile{})
	}
	return bytes
}

// The fields of a stored texture. One that is painted has only the last two.
const (
	tagTextureName wire.Tag = iota + 1
	tagTextureData
	tagTexturePath
	tagTextureBase
	tagTiles
)

// The fields of each of its tiles.
const (
	tagTileNumber wire.Tag = iota + 1
	tagTilePixels
)

func init() {
	wire.Declare(wire.Kind[Texture]{Code: wire.TextureCode, Write: writeTexture, Read: readTexture})
}

func writeTexture(r *wire.Record, t, like *Texture) {
	if t.paint == nil {
		r.Text(tagTextureName, t.Name)
		r.Bytes(tagTextureData, t.Data)
		r.Text(tagTexturePath, t.Path)
		return
	}
	base := t.nearestBase(like)
	wire.Put(r, tagTextureBase, base, nil)
	wire.List(r, tagTiles, t.paint.Changed(base.paint), func(r *wire.Record, i int) {
		r.Int(tagTileNumber, i)
		if tile := t.paint.Tile(i); tile != nil {
			r.Bytes(tagTilePixels, tile[:])
		}
	})
}

func readTexture(f *wire.Fields) *Texture {
	base := wire.Get[Texture](f, tagTextureBase)
	if base == nil {
		data := bytes.Clone(f.Bytes(tagTextureData))
		return &Texture{Name: f.Text(tagTextureName), Data: data, Path: f.Text(tagTexturePath)}
	}
	paint := textureInternals{base}.Paint()
	wire.Need(paint.Count() > 0, "what is painted on is no image")
	changed := map[int]*tiles.Tile{}
	f.Each(tagTiles, func(f *wire.Fields) {
		var tile *tiles.Tile
		if pixels := f.Bytes(tagTilePixels); len(pixels) > 0 {
			wire.Need(len(pixels) == len(tiles.Tile{}), "a tile is of the wrong size")
			tile = new(tiles.Tile(pixels))
		}
		changed[f.Int(tagTileNumber, paint.Count()-1)] = tile
	})
	return base.painted(paint.With(changed))
}
