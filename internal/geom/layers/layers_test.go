package layers

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestLayersAreMixedByName(t *testing.T) {
	a := Of([]Layer{{Name: "uv", Width: 2, Values: [4]float32{4, 8}}, {Name: "heat", Width: 1, Values: [4]float32{8}}})
	b := Of([]Layer{{Name: "uv", Width: 2, Values: [4]float32{8, 0}}})
	want := []Layer{{Name: "heat", Width: 1, Values: [4]float32{6}}, {Name: "uv", Width: 2, Values: [4]float32{5, 6}}}
	if got := slices.Collect(Lerp(a, b, 0.25).All); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAMirrorTurnsOnlyDirections(t *testing.T) {
	values := [4]float32{1, 0, 0, 1}
	s := Of([]Layer{{"a", Plain, 4, values}, {"b", Tangent, 4, values}, {"c", NormalShift, 3, [4]float32{0.5, 1}}})
	want := []Layer{
		{"a", Plain, 4, values},
		{"b", Tangent, 4, [4]float32{-1, 0, 0, -1}},
		{"c", NormalShift, 3, [4]float32{-0.5, 1}},
	}
	if got := slices.Collect(s.Mapped(new(mgl64.Scale3D(-2, 2, 2))).All); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyWholeSetsAreUnpacked(t *testing.T) {
	packed := Of([]Layer{{Name: "uv", Width: 2}}).Packed()
	for n := 1; n <= len(packed); n++ {
		if _, ok := Unpack(packed[:n]); ok != (n == len(packed)) {
			t.Errorf("%d bytes of %d give %t", n, len(packed), ok)
		}
	}
}
