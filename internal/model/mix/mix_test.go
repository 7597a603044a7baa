package mix

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scorp/scorp/mesh"
)

func TestCorners(t *testing.T) {
	for _, c := range []struct {
		name       string
		a, b, want mesh.CornerData
		t          float32
	}{
		{
			name: "UV and colour are linear",
			a:    mesh.CornerData{UV: mesh.UV{0, 4}, Colour: mesh.Colour{1, 0, 0, 1}},
			b:    mesh.CornerData{UV: mesh.UV{4, 0}, Colour: mesh.Colour{0, 1, 0, 1}},
			t:    0.25,
			want: mesh.CornerData{UV: mesh.UV{1, 3}, Colour: mesh.Colour{0.75, 0.25, 0, 1}},
		},
		{
			name: "a normal keeps unit length",
			a:    mesh.CornerData{Normal: mesh.Normal{math.Sqrt2 / 2, math.Sqrt2 / 2, 0}},
			b:    mesh.CornerData{Normal: mesh.Normal{-math.Sqrt2 / 2, math.Sqrt2 / 2, 0}},
			t:    0.5,
			want: mesh.CornerData{Normal: mesh.Normal{0, 1, 0}},
		},
		{
			name: "opposite normals leave none",
			a:    mesh.CornerData{Normal: mesh.Normal{0, 1, 0}},
			b:    mesh.CornerData{Normal: mesh.Normal{0, -1, 0}},
			t:    0.5,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := Corners(c.a, c.b, c.t)
			normalError := mgl32.Vec3(got.Normal).Sub(mgl32.Vec3(c.want.Normal)).Len()
			if got.UV != c.want.UV || got.Colour != c.want.Colour || !(normalError < 1e-6) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestWeights(t *testing.T) {
	type (
		bones  = [4]uint16
		shares = [4]float32
	)
	shift := func(x float32) mesh.Shifts { return mesh.ShiftsOf(mesh.Shift{Target: 1, By: [3]float32{x, 0, 0}}) }
	for _, c := range []struct {
		name       string
		a, b, want mesh.Weights
		t          float32
	}{
		{
			name: "the stronger bone comes first",
			a:    mesh.Weights{Bones: bones{1}, Shares: shares{1}},
			b:    mesh.Weights{Bones: bones{2}, Shares: shares{1}},
			t:    0.75,
			want: mesh.Weights{Bones: bones{2, 1}, Shares: shares{0.75, 0.25}},
		},
		{
			name: "a bone of both is listed once",
			a:    mesh.Weights{Bones: bones{1, 2}, Shares: shares{0.5, 0.5}},
			b:    mesh.Weights{Bones: bones{2}, Shares: shares{1}},
			t:    0.5,
			want: mesh.Weights{Bones: bones{2, 1}, Shares: shares{0.75, 0.25}},
		},
		{
			name: "the four strongest share out the whole",
			a:    mesh.Weights{Bones: bones{1, 2, 3, 4}, Shares: shares{0.375, 0.375, 0.125, 0.125}},
			b:    mesh.Weights{Bones: bones{5, 6, 7, 8}, Shares: shares{0.125, 0.125, 0.375, 0.375}},
			t:    0.5,
			want: mesh.Weights{Bones: bones{1, 2, 7, 8}, Shares: shares{0.25, 0.25, 0.25, 0.25}},
		},
		{
			name: "shifts are linear",
			a:    mesh.Weights{Shifts: shift(4)},
			b:    mesh.Weights{Shifts: shift(8)},
			t:    0.25,
			want: mesh.Weights{Shifts: shift(5)},
		},
		{
			name: "a shift of one side fades",
			a:    mesh.Weights{Shifts: shift(4)},
			t:    0.25,
			want: mesh.Weights{Shifts: shift(3)},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Weights(c.a, c.b, c.t); got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}
