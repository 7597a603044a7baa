package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
)

var errTGA = errors.New("it is not a TGA image, or is cut short")

// decodeTGA takes true-colour, grey and colour-mapped images, plain or run-length encoded.
func decodeTGA(data []byte) (*image.NRGBA, error) {
	const headerSize, mapped, grey, encoded, alphaBits, fromRight, fromTop = 18, 1, 3, 8, 15, 1 << 4, 1 << 5
	if len(data) < headerSize {
		return nil, errTGA
	}
	short := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	kind := data[2] &^ encoded
	width := short(12)
	height := short(14)
	size := (int(data[16]) + 7) / 8
	flags := data[17]
	entrySize := (int(data[7]) + 7) / 8
	start := headerSize + int(data[0])
	end := start + int(data[1])*short(5)*entrySize
	if data[1] > 1 || kind < mapped || kind > grey || size < 1 || size > 4 || end > len(data) || kind == mapped && (size > 2 || entrySize < 2 || entrySize > 4) {
		return nil, errTGA
	} else if err := checkSize(width, height, len(data), 128); err != nil {
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	palette := data[start:end]
	rest := data[end:]
	var pixel color.NRGBA
	left, repeats, seen := 0, false, false
	for i := range width * height {
		fresh := !repeats
		if left == 0 && data[2]&encoded != 0 && len(rest) > 0 {
			left = int(rest[0]&0x7f) + 1
			repeats = rest[0] > 0x7f
			rest = rest[1:]
			fresh = true
		} else if left == 0 {
			left, fresh = 1, true
		}
		left--
		if fresh && len(rest) < size {
			return nil, errTGA
		} else if fresh {
			stored := rest[:size]
			rest = rest[size:]
			if kind == mapped {
				at := (int(stored[0]) + int(stored[size-1])*(size-1)<<8 - short(3)) * entrySize
				if at < 0 || at+entrySize > len(palette) {
					return nil, errTGA
				}
				stored = palette[at : at+entrySize]
			}
			pixel = tgaPixel(stored, kind == grey)
			if len(stored) == 2 && kind != grey && flags&alphaBits == 1 {
				pixel.A = stored[1] >> 7 * 255
			}
		}
		x, y := i%width, height-1-i/width
		if flags&fromRight != 0 {
			x = width - 1 - x
		}
		if flags&fromTop != 0 {
			y = height - 1 - y
		}
		img.SetNRGBA(x, y, pixel)
		seen = seen || pixel.A > 0
	}
	for i := 3; i < len(img.Pix) && !seen; i += 4 { // many writers leave an alpha that they do not use at zero
		img.Pix[i] = 255
	}
	return img, nil
}

func tgaPixel(b []byte, grey bool) color.NRGBA {
	switch {
	case len(b) == 1:
		return color.NRGBA{b[0], b[0], b[0], 255}
	case len(b) == 2 && grey:
		return color.NRGBA{b[0], b[0], b[0], b[1]}
	case len(b) == 2:
		channel := func(shift int) uint8 { return uint8(int(binary.LittleEndian.Uint16(b)) >> shift & 31 * 255 / 31) }
		return color.NRGBA{channel(10), channel(5), channel(0), 255}
	case len(b) == 3:
		return color.NRGBA{b[2], b[1], b[0], 255}
	}
	return color.NRGBA{b[2], b[1], b[0], b[3]}
}
