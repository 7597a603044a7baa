// Package picture decodes the images that textures come in, and converts colours.
package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg"
	"image/png"
	"math"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	_ "golang.org/x/image/webp"
)

// LargestSide bounds an image, and with it what a header can make us allocate.
const LargestSide = 16384

// Extensions are those of the files that Decode takes.
var Extensions = []string{".png", ".jpg", ".jpeg", ".tga", ".dds", ".webp"}

// MediaType is that of a PNG or a JPEG, and empty for anything else.
func MediaType(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")):
		return "image/png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return "image/jpeg"
	}
	return ""
}

// The media types of images that only extensions of glTF allow.
const (
	WebP = "image/webp"
	KTX2 = "image/ktx2"
	AVIF = "image/avif"
)

// RarerType is one of those, or empty. Of them, only WebP can be decoded.
func RarerType(data []byte) string {
	holds := func(at int, text string) bool { return bytes.HasPrefix(data[min(at, len(data)):], []byte(text)) }
	switch {
	case holds(0, "RIFF") && holds(8, "WEBP"):
		return WebP
	case holds(0, "\xabKTX 20\xbb"):
		return KTX2
	case holds(4, "ftypavif"):
		return AVIF
	}
	return ""
}

// IsSealed reports an image that is passed on whole, but cannot be shown.
func IsSealed(data []byte) bool { return RarerType(data) == KTX2 || RarerType(data) == AVIF }

// checkSize refuses more pixels than the bytes could hold, at the most that a format packs into each.
func checkSize(width, height, bytes, perByte int) error {
	if min(width, height) < 1 || max(width, height) > LargestSide {
		return fmt.Errorf("its size, %dx%d, is past the limit of %d a side", width, height, LargestSide)
	}
	if width*height > bytes*perByte {
		return errors.New("it is cut short")
	}
	return nil
}

// Decode goes by the content, but for TGA, which has no signature and so goes by the name.
func Decode(name string, data []byte) (*image.NRGBA, error) {
	switch {
	case MediaType(data) != "" || RarerType(data) == WebP:
		return decodeCommon(data)
	case bytes.HasPrefix(data, []byte("DDS ")) && len(data) > ddsHeader:
		return decodeDDS(data)
	case strings.EqualFold(filepath.Ext(name), ".tga"):
		return decodeTGA(data)
	}
	return nil, errors.New("it is not a PNG, JPEG, WebP, TGA or DDS image")
}

// SizeOf reads only the header, where it can. It is zero for what is no image.
func SizeOf(name string, data []byte) image.Point {
	const ktxSizeAt = 20
	if RarerType(data) == KTX2 && len(data) >= ktxSizeAt+8 {
		side := func(at int) int { return min(LargestSide, int(binary.LittleEndian.Uint32(data[at:]))) }
		return image.Pt(side(ktxSizeAt), side(ktxSizeAt+4))
	}
	if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return image.Pt(config.Width, config.Height)
	}
	if decoded, err := Decode(name, data); err == nil {
		return decoded.Rect.Size()
	}
	return image.Point{}
}

func decodeCommon(data []byte) (*image.NRGBA, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	const pixelsPerByte = 8500 // one bit each, and deflate packs a little over 1,000 to 1
	size := len(data)
	if RarerType(data) == WebP { // in which a plain image of any size is a few bytes
		size = max(size, 4096*4096/pixelsPerByte+1)
	}
	if err := checkSize(config.Width, config.Height, size, pixelsPerByte); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if RarerType(data) == WebP {
		return fromWebP(decoded), nil
	}
	return toNRGBA(decoded), nil
}

// fromWebP converts a lossy one by BT.601, in which black is 16 and white 235. Go's own conversion is JPEG's, which
// uses the whole byte.
func fromWebP(img image.Image) *image.NRGBA {
	planes, _ := img.(*image.YCbCr)
	withAlpha, _ := img.(*image.NYCbCrA)
	if withAlpha != nil {
		planes = &withAlpha.YCbCr
	}
	if planes == nil {
		return toNRGBA(img)
	}
	rounded := func(x float64) uint8 { return uint8(min(max(x, 0), 255) + 0.5) }
	converted := image.NewNRGBA(planes.Rect)
	for y := range planes.Rect.Dy() {
		for x := range planes.Rect.Dx() {
			p := planes.YCbCrAt(x, y)
			luma := 1.1644 * (float64(p.Y) - 16)
			blue := float64(p.Cb) - 128
			red := float64(p.Cr) - 128
			c := color.NRGBA{
				R: rounded(luma + 1.596*red),
				G: rounded(luma - 0.813*red - 0.3918*blue),
				B: rounded(luma + 2.0172*blue),
				A: 255,
			}
			if withAlpha != nil {
				c.A = withAlpha.A[withAlpha.AOffset(x, y)]
			}
			converted.SetNRGBA(x, y, c)
		}
	}
	return converted
}

func toNRGBA(img image.Image) *image.NRGBA {
	if straight, ok := img.(*image.NRGBA); ok {
		return straight
	}
	converted := image.NewNRGBA(img.Bounds())
	var canvas draw.Image = converted
	if solid, ok := img.(interface{ Opaque() bool }); ok && solid.Opaque() {
		// Without alpha the two layouts are the same, and drawing to RGBA has a fast path.
		canvas = &image.RGBA{Pix: converted.Pix, Stride: converted.Stride, Rect: converted.Rect}
	}
	draw.Draw(canvas, converted.Rect, img, image.Point{}, draw.Src)
	return converted
}

// Portable returns an image as a PNG or a JPEG, which every program reads.
func Portable(name string, data []byte) ([]byte, error) {
	if MediaType(data) != "" {
		return data, nil
	}
	decoded, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	return PNG(decoded), nil
}

// PNG encodes an image, which must have pixels.
func PNG(img *image.NRGBA) []byte {
	var file bytes.Buffer
	(&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	return file.Bytes()
}

// Mipmaps returns an image, halved again and again down to one pixel, without those that are larger than a side.
func Mipmaps(level *image.NRGBA, side int) (levels []*image.NRGBA) {
	for {
		size := level.Rect.Size()
		if max(size.X, size.Y) <= side {
			levels = append(levels, level)
		}
		if size == image.Pt(1, 1) {
			return levels
		}
		level = halve(level)
	}
}

func halve(img *image.NRGBA) *image.NRGBA {
	size := img.Rect.Size()
	half := image.NewNRGBA(image.Rect(0, 0, max(1, size.X/2), max(1, size.Y/2)))
	HalveInto(half, img, img.Rect)
	return half
}

// HalveInto averages each square of four pixels in an area of one level into the next. It returns the area there.
func HalveInto(half, img *image.NRGBA, area image.Rectangle) image.Rectangle {
	size := img.Rect.Size()
	area = image.Rectangle{area.Min.Div(2), area.Max.Add(image.Pt(1, 1)).Div(2)}.Intersect(half.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		upper := img.Pix[2*y*img.Stride:]
		lower := img.Pix[min(2*y+1, size.Y-1)*img.Stride:]
		out := half.Pix[y*half.Stride:]
		for i := 4 * area.Min.X; i < 4*area.Max.X; i++ {
			x := i / 4
			channel := i % 4
			left := 4*(2*x) + channel
			right := 4*min(2*x+1, size.X-1) + channel
			out[i] = uint8((int(upper[left]) + int(upper[right]) + int(lower[left]) + int(lower[right]) + 2) / 4)
		}
	}
	return area
}

// Linear undoes the sRGB curve.
func Linear(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

// SRGB is the inverse of Linear.
func SRGB(x float64) float64 {
	if x <= 0.0031308 {
		return x * 12.92
	}
	return min(1, 1.055*math.Pow(x, 1/2.4)-0.055+1e-15)
}

// Each applies Linear or SRGB to a colour.
func Each(curve func(float64) float64, c mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{curve(c[0]), curve(c[1]), curve(c[2])}
}
