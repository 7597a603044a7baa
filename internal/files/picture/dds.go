package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"math/bits"

	"github.com/woozymasta/bcn"
)

const ddsHeader = 128

func decodeDDS(data []byte) (*image.NRGBA, error) {
	const levelsAt, flagsAt, named = 28, 80, 4
	height, width := int(binary.LittleEndian.Uint32(data[12:])), int(binary.LittleEndian.Uint32(data[16:]))
	if err := checkSize(width, height, len(data), 2); err != nil {
		return nil, err
	} else if flags := binary.LittleEndian.Uint32(data[flagsAt:]); flags&named == 0 {
		return decodeMasked(data, width, height, flags)
	}
	// Only the first level is read: the library would allocate for as many as the header claims.
	file, decoded, err := bcn.DecodeDDS(io.MultiReader(bytes.NewReader(data[:levelsAt]), bytes.NewReader([]byte{1, 0, 0, 0}), bytes.NewReader(data[levelsAt+4:])))
	if err == nil && (file.Format == bcn.FormatBC5 || file.Format == bcn.FormatBC5S) {
		completeNormals(decoded)
	}
	return decoded, err
}

// completeNormals works out the z of a normal map that holds only x and y.
func completeNormals(img *image.NRGBA) {
	for i := 0; i < len(img.Pix); i += 4 {
		x := float64(img.Pix[i])/127.5 - 1
		y := float64(img.Pix[i+1])/127.5 - 1
		img.Pix[i+2] = uint8(128 + 127.5*math.Sqrt(max(0, 1-x*x-y*y)))
	}
}

// decodeMasked takes pixels that are not compressed, in which a mask gives the bits of each channel.
func decodeMasked(data []byte, width, height int, flags uint32) (*image.NRGBA, error) {
	const hasAlpha, coloured, grey, sizeAt, masksAt = 1, 0x40, 0x20000, 88, 92
	var masks [4]uint32
	for k := range masks {
		masks[k] = binary.LittleEndian.Uint32(data[masksAt+4*k:])
	}
	if flags&grey != 0 {
		masks[1], masks[2] = masks[0], masks[0]
	}
	size := int(binary.LittleEndian.Uint32(data[sizeAt:]) / 8)
	if flags&(coloured|grey) == 0 || size < 1 || size > 4 {
		return nil, errors.New("its pixels are of an unknown kind")
	} else if len(data) < ddsHeader+width*height*size {
		return nil, errors.New("it is cut short")
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		var stored [4]byte
		copy(stored[:], data[ddsHeader+i*size:][:size])
		pixel := binary.LittleEndian.Uint32(stored[:])
		for k, mask := range masks {
			if k == 3 && (mask == 0 || flags&hasAlpha == 0) {
				img.Pix[4*i+k] = 255
			} else if shift := bits.TrailingZeros32(mask); mask != 0 {
				img.Pix[4*i+k] = uint8(uint64(pixel&mask>>shift) * 255 / uint64(mask>>shift))
			}
		}
	}
	return img, nil
}
