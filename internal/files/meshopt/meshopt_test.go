package meshopt

import (
	"slices"
	"strings"
	"testing"
)

const (
	// Each index is the zigzag of its step, doubled, with the low bit choosing one of two baselines.
	someIndices = "\xd1" + "\x00\x04\x04\x02\x15" + "\x00\x00\x00\x00"
	// Three new vertices, and one more on the latest edge.
	twoTriangles = "\xe1" + "\xf0\x00" + "\x00\x76\x87\x56\x67\x78\xa9\x86\x65\x89\x68\x98\x01\x69\x00\x00"
)

// sameElements has no steps in any of its four channels, and then the tail, which ends with the first element.
var sameElements = "\xa0" + "\x00\x00\x00\x00" + strings.Repeat("\x00", 28) + "\x01\x02\x03\x04"

func TestEachMode(t *testing.T) {
	for _, c := range []struct {
		mode, data    string
		count, stride int
		want          []byte
	}{
		{"INDICES", someIndices, 5, 2, []byte{0, 0, 1, 0, 2, 0, 1, 0, 5, 0}},
		{"TRIANGLES", twoTriangles, 6, 2, []byte{0, 0, 1, 0, 2, 0, 0, 0, 2, 0, 3, 0}},
		{"ATTRIBUTES", sameElements, 2, 4, []byte{1, 2, 3, 4, 1, 2, 3, 4}},
	} {
		got, err := Modes[c.mode]([]byte(c.data), c.count, c.stride)
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s gives %v and %v, want %v", c.mode, got, err, c.want)
		}
		if _, err := Modes[c.mode]([]byte(c.data[:len(c.data)-2]), c.count, c.stride); err == nil {
			t.Errorf("%s passes when it is cut short", c.mode)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(someIndices), uint8(5), uint8(2))
	f.Add([]byte(twoTriangles), uint8(6), uint8(2))
	f.Add([]byte(sameElements), uint8(2), uint8(4))
	f.Fuzz(func(t *testing.T, data []byte, count, stride uint8) {
		for mode, decode := range Modes {
			out, err := decode(data, int(count), int(stride))
			if err != nil {
				continue
			}
			if len(out) != int(count)*int(stride) {
				t.Fatalf("%s gives %d bytes for %d of %d", mode, len(out), count, stride)
			}
			for _, filter := range []string{"OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"} {
				_ = Filter(filter, out, int(stride)) // which may refuse the stride
			}
		}
	})
}
