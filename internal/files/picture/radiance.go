package picture

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// Light is a picture of linear colours that may pass 1. Its first row is its top.
type Light struct {
	Width, Height int
	Pixels        [][3]float32
}

var errCutShort = errors.New("it is cut short")

// DecodeRadiance reads an .hdr file.
func DecodeRadiance(data []byte) (*Light, error) {
	header, rest, _ := bytes.Cut(data, []byte("\n\n"))
	if !bytes.HasPrefix(header, []byte("#?")) || bytes.Contains(header, []byte("xyze")) {
		return nil, errors.New("it is not a Radiance picture of red, green and blue")
	}
	line, rest, _ := bytes.Cut(rest, []byte("\n"))
	l := new(Light)
	if _, err := fmt.Sscanf(string(line), "-Y %d +X %d", &l.Height, &l.Width); err != nil {
		return nil, errors.New("its rows do not run from the top left")
	}
	const pixelsPerByte = 16 // a run of 127 takes two bytes in each of four channels
	if err := checkSize(l.Width, l.Height, len(rest), pixelsPerByte); err != nil {
		return nil, err
	}
	row := make([][4]byte, l.Width)
	for range l.Height {
		var err error
		if rest, err = readScanline(row, rest); err != nil {
			return nil, err
		}
		for _, p := range row {
			scale := float32(math.Ldexp(1, int(p[3])-136))
			l.Pixels = append(l.Pixels, [3]float32{scale * float32(p[0]), scale * float32(p[1]), scale * float32(p[2])})
		}
	}
	return l, nil
}

// readScanline reads plain pixels, or else each channel by itself, in runs.
func readScanline(row [][4]byte, data []byte) (rest []byte, err error) {
	if !bytes.HasPrefix(data, []byte{2, 2, byte(len(row) >> 8), byte(len(row))}) {
		if len(data) < 4*len(row) {
			return nil, errCutShort
		}
		for x := range row {
			row[x] = [4]byte(data[4*x:])
		}
		return data[4*len(row):], nil
	}
	data = data[4:]
	for channel := range 4 {
		for x := 0; x < len(row); {
			if len(data) < 2 {
				return nil, errCutShort
			}
			count := int(data[0])
			size := count
			if count > 128 {
				count -= 128
				size = 1
			}
			if count == 0 || x+count > len(row) || size >= len(data) {
				return nil, errCutShort
			}
			for i := range count {
				row[x+i][channel] = data[1+i%size]
			}
			x += count
			data = data[1+size:]
		}
	}
	return data, nil
}
