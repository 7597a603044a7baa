package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
)

var errTGA = errors.New("it is not a TGA image, or is cut short")

const tgaHeader = 18

// The types of image, and the bit that says that one is run-length encoded.
const (
	tgaMapped  = 1
	tgaGrey    = 3
	tgaEncoded = 8
)

// The parts of the header's last byte.
const (
	tgaAlphaBits = 0x0f
	tgaFromRight = 0x10
	tgaFromTop   = 0x20
)

// tgaReader gives the pixels of a file in the order in which they are stored.
type tgaReader struct {
	kind, flags   byte
	encoded       bool
	width, height int
	pixelSize     int

	palette               []byte
	firstEntry, entrySize int

	rest    []byte
	left    int         // pixels in this packet
	repeats bool        // they are all the same
	pixel   color.NRGBA // the latest
}

// decodeTGA takes true-colour, grey and colour-mapped images, plain or run-length encoded.
func decodeTGA(data []byte) (*image.NRGBA, error) {
	const pixelsPerByte = 128 // the longest run
	r, ok := newTGAReader(data)
	if !ok {
		return nil, errTGA
	}
	if err := checkSize(r.width, r.height, len(data), pixelsPerByte); err != nil {
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, r.width, r.height))
	anyVisible := false
	for i := range r.width * r.height {
		if !r.next() {
			return nil, errTGA
		}
		x := i % r.width
		y := i / r.width
		if r.flags&tgaFromRight != 0 {
			x = r.width - 1 - x
		}
		if r.flags&tgaFromTop == 0 {
			y = r.height - 1 - y
		}
		img.SetNRGBA(x, y, r.pixel)
		anyVisible = anyVisible || r.pixel.A > 0
	}
	if !anyVisible { // many writers leave an alpha that they do not use at zero
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
	}
	return img, nil
}

func newTGAReader(data []byte) (r *tgaReader, ok bool) {
	if len(data) < tgaHeader {
		return nil, false
	}
	short := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	r = &tgaReader{
		kind:       data[2] &^ tgaEncoded,
		encoded:    data[2]&tgaEncoded != 0,
		firstEntry: short(3),
		entrySize:  (int(data[7]) + 7) / 8,
		width:      short(12),
		height:     short(14),
		pixelSize:  (int(data[16]) + 7) / 8,
		flags:      data[17],
	}
	palettes := int(data[1])
	start := tgaHeader + int(data[0])
	end := start + palettes*short(5)*r.entrySize
	switch {
	case palettes > 1, end > len(data), r.kind < tgaMapped, r.kind > tgaGrey, r.pixelSize < 1, r.pixelSize > 4:
		return nil, false
	case r.kind == tgaMapped && (r.pixelSize > 2 || r.entrySize < 2 || r.entrySize > 4):
		return nil, false
	}
	r.palette = data[start:end]
	r.rest = data[end:]
	return r, true
}

// next moves r.pixel on, and reports whether the file had another.
func (r *tgaReader) next() bool {
	if r.left > 0 {
		r.left--
		return r.repeats || r.readPixel()
	}
	if r.encoded && len(r.rest) > 0 {
		r.left = int(r.rest[0] & 0x7f)
		r.repeats = r.rest[0]&0x80 != 0
		r.rest = r.rest[1:]
	}
	return r.readPixel()
}

func (r *tgaReader) readPixel() bool {
	if len(r.rest) < r.pixelSize {
		return false
	}
	stored := r.rest[:r.pixelSize]
	r.rest = r.rest[r.pixelSize:]
	if r.kind == tgaMapped {
		entry := int(stored[0])
		if r.pixelSize == 2 {
			entry = int(binary.LittleEndian.Uint16(stored))
		}
		at := (entry - r.firstEntry) * r.entrySize
		if at < 0 || at+r.entrySize > len(r.palette) {
			return false
		}
		stored = r.palette[at : at+r.entrySize]
	}
	r.pixel = tgaPixel(stored, r.kind == tgaGrey)
	oneBitAlpha := len(stored) == 2 && r.kind != tgaGrey && r.flags&tgaAlphaBits == 1
	if oneBitAlpha && stored[1]&0x80 == 0 {
		r.pixel.A = 0
	}
	return true
}

func tgaPixel(b []byte, grey bool) color.NRGBA {
	switch {
	case len(b) == 1:
		return color.NRGBA{b[0], b[0], b[0], 255}
	case len(b) == 2 && grey:
		return color.NRGBA{b[0], b[0], b[0], b[1]}
	case len(b) == 2:
		packed := int(binary.LittleEndian.Uint16(b))
		channel := func(shift int) uint8 { return uint8((packed >> shift & 31) * 255 / 31) }
		return color.NRGBA{channel(10), channel(5), channel(0), 255}
	case len(b) == 3:
		return color.NRGBA{b[2], b[1], b[0], 255}
	}
	return color.NRGBA{b[2], b[1], b[0], b[3]}
}
