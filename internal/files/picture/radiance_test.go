package picture

import (
	"slices"
	"testing"
)

const (
	radianceHeader = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
	plainRadiance  = radianceHeader + "-Y 1 +X 2\n" + "\x80\x40\x00\x81" + "\x00\x00\x80\x83"
	// Red is a run, green is spelled out, blue is two runs, and the exponent is a run.
	packedRadiance = radianceHeader + "-Y 1 +X 8\n\x02\x02\x00\x08" +
		"\x88\x80" + "\x08\x00\x10\x20\x30\x40\x50\x60\x70" + "\x84\x00\x84\x40" + "\x88\x81"
)

func TestRadiance(t *testing.T) {
	plain, err := DecodeRadiance([]byte(plainRadiance))
	if err != nil || !slices.Equal(plain.Pixels, [][3]float32{{1, 0.5, 0}, {0, 0, 4}}) {
		t.Errorf("plain pixels give %v, %v", plain, err)
	}
	packed, err := DecodeRadiance([]byte(packedRadiance))
	if err != nil || packed.Pixels[1] != [3]float32{1, 0.125, 0} || packed.Pixels[7] != [3]float32{1, 0.875, 0.5} {
		t.Errorf("runs give %v, %v", packed, err)
	}
	for _, bad := range []string{packedRadiance[:len(packedRadiance)-1], radianceHeader + "-Y 9000 +X 9000\n\x02\x02"} {
		if _, err := DecodeRadiance([]byte(bad)); err == nil {
			t.Errorf("%q passes", bad)
		}
	}
}

func FuzzRadiance(f *testing.F) {
	f.Add([]byte(plainRadiance))
	f.Add([]byte(packedRadiance))
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, err := DecodeRadiance(data); err == nil && len(l.Pixels) != l.Width*l.Height {
			t.Errorf("%d by %d has %d pixels", l.Width, l.Height, len(l.Pixels))
		}
	})
}
