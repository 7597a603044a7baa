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

// The size of a DDS header, and where its fields are.
const (
	ddsHeader   = 128
	ddsHeightAt = 12
	ddsWidthAt  = 16
	ddsLevelsAt = 28
	ddsFlagsAt  = 80
	ddsBitsAt   = 88
	ddsMasksAt  = 92
)

// The flags of its pixel format.
const (
	ddsAlpha     = 0x1
	ddsFourCC    = 0x4
	ddsRGB       = 0x40
	ddsLuminance = 0x20000
)

func decodeDDS(data []byte) (*image.NRGBA, error) {
	const pixelsPerByte = 2 // as in BC1
	height := int(binary.LittleEndian.Uint32(data[ddsHeightAt:]))
	width := int(binary.LittleEndian.Uint32(data[ddsWidthAt:]))
	if err := checkSize(width, height, len(data), pixelsPerByte); err != nil {
		return nil, err
	}
	if flags := binary.LittleEndian.Uint32(data[ddsFlagsAt:]); flags&ddsFourCC == 0 {
		return decodeMasked(data, width, height, flags)
	}
	// Only the first level is read: the library would allocate for as many as the header claims.
	oneLevel := io.MultiReader(
		bytes.NewReader(data[:ddsLevelsAt]),
		bytes.NewReader([]byte{1, 0, 0, 0}),
		bytes.NewReader(data[ddsLevelsAt+4:]))
	file, decoded, err := bcn.DecodeDDS(oneLevel)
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
	var masks [4]uint32
	for k := range masks {
		masks[k] = binary.LittleEndian.Uint32(data[ddsMasksAt+4*k:])
	}
	if flags&ddsLuminance != 0 {
		masks[1], masks[2] = masks[0], masks[0]
	}
	size := int(binary.LittleEndian.Uint32(data[ddsBitsAt:]) / 8)
	if flags&(ddsRGB|ddsLuminance) == 0 || size < 1 || size > 4 {
		return nil, errors.New("its pixels are of an unknown kind")
	}
	if len(data) < ddsHeader+width*height*size {
		return nil, errors.New("it is cut short")
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		var stored [4]byte
		copy(stored[:], data[ddsHeader+i*size:][:size])
		pixel := binary.LittleEndian.Uint32(stored[:])
		for k, mask := range masks {
			if k == 3 && (mask == 0 || flags&ddsAlpha == 0) {
				img.Pix[4*i+k] = 255
			} else if mask != 0 {
				shift := bits.TrailingZeros32(mask)
				img.Pix[4*i+k] = uint8(uint64(pixel&mask>>shift) * 255 / uint64(mask>>shift))
			}
		}
	}
	return img, nil
}
