package picture

import (
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"
)

var (
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)

// tga is two pixels square.
func tga(kind, bits, flags byte, body ...byte) []byte {
	return append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, bits, flags}, body...)
}

// paletted is a TGA of two pixels square, whose entries 5 and 6 are red and blue.
func paletted(entries ...byte) []byte {
	data := tga(1, 8, 32, append([]byte{0, 0, 255, 255, 0, 0}, entries...)...)
	copy(data[1:], []byte{1, 1, 5, 0, 2, 0, 24})
	return data
}

// dds is one block.
func dds(kind string, block ...byte) []byte {
	head := make([]byte, 128)
	fields := map[int]uint32{4: 124, 8: 0x81007, 12: 4, 16: 4, 20: uint32(len(block)), 76: 32, 80: 4, 108: 0x1000}
	for at, x := range fields {
		binary.LittleEndian.PutUint32(head[at:], x)
	}
	copy(head, "DDS ")
	copy(head[84:], kind)
	return append(head, block...)
}

// masked is sixteen of one pixel, not compressed.
func masked(flags uint32, masks [4]uint32, pixel ...byte) []byte {
	data := dds("", slices.Repeat(pixel, 16)...)
	binary.Encode(data[80:], binary.LittleEndian, append([]uint32{flags, 0, 8 * uint32(len(pixel))}, masks[:]...))
	return data
}

// Its first row is red, blue, red, blue, and the others are blue.
var colours = []byte{0x00, 0xf8, 0x1f, 0x00, 0x44, 0x55, 0x55, 0x55}

func TestPixelsAreWhereTheFormatsPutThem(t *testing.T) {
	faint := func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, 0x88} }
	all := func(c color.NRGBA) [4]color.NRGBA { return [4]color.NRGBA{c, c, c, c} }
	for name, c := range map[string]struct {
		data []byte
		want [4]color.NRGBA
	}{
		"bottom up.tga": {
			tga(2, 24, 0, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0, 0), [4]color.NRGBA{blue, blue, red, green},
		},
		"palette.tga":      {paletted(5, 6, 6, 5), [4]color.NRGBA{red, blue, blue, red}},
		"runs.tga":         {tga(10, 24, 32, 0x82, 0, 0, 255, 0, 0, 255, 0), [4]color.NRGBA{red, red, red, green}},
		"alpha.tga":        {tga(10, 32, 8, 0x83, 0, 0, 255, 0x88), all(faint(red))},
		"unused alpha.TGA": {tga(10, 32, 0, 0x83, 0, 0, 255, 0), [4]color.NRGBA{red, red, red, red}},
		"one bit.tga":      {tga(10, 16, 33, 0x82, 0, 0xfc, 0, 31, 0), [4]color.NRGBA{red, red, red, {0, 0, 255, 0}}},
		"xrgb.dds":         {masked(0x40, [4]uint32{0xff0000, 0xff00, 0xff}, 0, 0, 255, 0), all(red)},
		"argb.dds": {
			masked(0x41, [4]uint32{0xff0000, 0xff00, 0xff, 0xff000000}, 255, 0, 0, 0x88), all(faint(blue)),
		},
		"565.dds":  {masked(0x40, [4]uint32{0xf800, 0x7e0, 0x1f}, 0xe0, 7), all(green)},
		"4444.dds": {masked(0x41, [4]uint32{0xf00, 0xf0, 0xf, 0xf000}, 0, 0x8f), all(faint(red))},
		"grey.dds": {masked(0x20000, [4]uint32{0xff}, 9), all(color.NRGBA{9, 9, 9, 255})},
		"bc5.dds": {
			dds("ATI2", slices.Repeat([]byte{128, 0, 0, 0, 0, 0, 0, 0}, 2)...), all(color.NRGBA{128, 128, 255, 255}),
		},
		"bc1.dds": {dds("DXT1", colours...), [4]color.NRGBA{red, blue, blue, blue}},
		"bc2.dds": {
			dds("DXT3", append(slices.Repeat([]byte{0x88}, 8), colours...)...),
			[4]color.NRGBA{faint(red), faint(blue), faint(blue), faint(blue)},
		},
		"bc3.dds": {
			dds("DXT5", append([]byte{0x88, 0, 0, 0, 0, 0, 0, 0}, colours...)...),
			[4]color.NRGBA{faint(red), faint(blue), faint(blue), faint(blue)},
		},
	} {
		portable, err := Portable(name, c.data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		img, _ := Decode("", portable)
		got := [4]color.NRGBA{img.NRGBAAt(0, 0), img.NRGBAAt(1, 0), img.NRGBAAt(0, 1), img.NRGBAAt(1, 1)}
		if got != c.want {
			t.Errorf("%s starts %v, want %v", name, got, c.want)
		}
		for n := range len(c.data) {
			if _, err := Decode(name, c.data[:n]); err == nil {
				t.Errorf("%s decodes when cut to %d bytes", name, n)
			}
		}
	}
}

func TestMipmapsAverageDownToOnePixel(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 8, 2))
	for x := range 8 {
		img.SetNRGBA(x, 0, red)
		img.SetNRGBA(x, 1, blue)
	}
	if levels := Mipmaps(img, 4); len(levels) != 3 || levels[2].NRGBAAt(0, 0) != (color.NRGBA{128, 0, 128, 255}) {
		t.Errorf("the levels are %v", levels)
	}
}

func TestTheCountsInAHeaderAreNotTrusted(t *testing.T) {
	data := dds("DXT1", colours...)
	binary.LittleEndian.PutUint32(data[28:], 4e9)
	if img, err := Decode("a.dds", data); err != nil || img.NRGBAAt(0, 0) != red {
		t.Errorf("with 4,000,000,000 levels it gives %v", err)
	}
	binary.LittleEndian.PutUint32(data[12:], LargestSide)
	if _, err := Decode("a.dds", data); err == nil {
		t.Error("one block passes for a tall image")
	}
}

// redWebP is two pixels square, and lossless.
const redWebP = "RIFF\x1c\x00\x00\x00WEBPVP\x38L\x0f\x00\x00\x00\x2f\x01" +
	"\x40\x00\x00\x07\x10\xfd\x8f\xfe\x07\x22\xa2\xff\x01\x00"

func TestWebP(t *testing.T) {
	img, err := Decode("a.webp", []byte(redWebP))
	if err != nil || img.Rect.Dx() != 2 || img.NRGBAAt(1, 1) != (color.NRGBA{255, 0, 0, 255}) {
		t.Errorf("it gives %v, %v", img, err)
	}
}

// The colour is that which libwebp decodes them to.
func TestLossyWebPHasItsWholeRange(t *testing.T) {
	for alpha, text := range map[uint8]string{
		255: "UklGRkAAAABXRUJQVlA4IDQAAAAQAgCdASoCAAIAAIAIJaACdLoB+AH6AAPIAP74X3//vxBTikqf/f7H//RErOOC7//6HQAA",
		127: "UklGRmAAAABXRUJQVlA4WAoAAAAQAAAAAQAAAQAAQUxQSAUAAAAAf39/fwBWUDggNAAAABACAJ0BKgIAAgAAgAgloAJ0ugH4AfoA" +
			"A8gA/vhff/+/EFOKSp/9/sf/9ESs44Lv//odAAA=",
	} {
		data, _ := base64.StdEncoding.DecodeString(text)
		img, err := Decode("a.webp", data)
		if err != nil || img.NRGBAAt(1, 1) != (color.NRGBA{255, 40, 1, alpha}) {
			t.Errorf("it gives %v, %v", img, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(redWebP))
	f.Add(tga(10, 24, 32, 0x82, 0, 0, 255, 0, 0, 255, 0))
	f.Add(dds("DXT1", colours...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if img, err := Decode("a.tga", data); err == nil && len(Mipmaps(img, 1)) != 1 {
			t.Error("it has no smallest level")
		}
	})
}
