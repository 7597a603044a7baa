package bake

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// floor is a unit square at y = 0, which takes the left half of its texture.
var floor = Placed{World: mgl64.Ident4(), Mesh: meshtest.Build(mesh.Data{
	Positions: []mgl64.Vec3{{0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 0, 0}},
	FaceSizes: []int32{4},
	Corners:   []mesh.Vert{0, 1, 2, 3},
	UVs:       []mesh.UV{{0, 0}, {0.5, 0}, {0.5, 1}, {0, 1}},
})}

func baked(t *testing.T, j Job) *image.NRGBA {
	img, missed, err := j.Run(meshtest.Proceed)
	if err != nil || missed > 0 {
		t.Fatalf("it missed %v: %v", missed, err)
	}
	return img
}

// Within a reach R, a wall at the distance d hides (θ − sin θ cos θ) / π of the light, where cos θ = d / R.
func TestAWallHidesWhatTheFormulaSays(t *testing.T) {
	room := meshtest.Build(mesh.Data{
		Positions: []mgl64.Vec3{{0, 0, 9}, {9, 0, 9}, {9, 0, -9}, {0, 0, -9}, {0, 9, 9}, {0, 9, -9}},
		FaceSizes: []int32{4, 4},
		Corners:   []mesh.Vert{0, 1, 2, 3, 4, 0, 3, 5},
	})
	img := baked(t, Job{Kind: Occlusion, Target: floor, Source: Placed{Mesh: room, World: mgl64.Ident4()}, Size: 256})
	for x := 4; x < 124; x += 8 {
		sin, cos := math.Sincos(math.Acos(min(1, float64(x)/128/math.Sqrt(0.5))))
		want := 1 - (math.Acos(cos)-sin*cos)/math.Pi
		if got := float64(img.NRGBAAt(x, 100).R) / 255; math.Abs(got-want) > 0.03 {
			t.Errorf("at %d it has %.3f, want %.3f", x, got, want)
		}
	}
}

func TestColourIsTheTextureTimesTheMaterialAndIsPadded(t *testing.T) {
	texture := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(texture.Pix, []byte{255, 255, 0, 255, 0, 255, 255, 255})
	paints := map[int32]Paint{0: {Colour: mgl64.Vec3{1, 0, 1}, Texture: texture}}
	above := Placed{Mesh: floor.Mesh, World: mgl64.Translate3D(0, 0.1, 0)}
	img := baked(t, Job{Kind: Colour, Target: floor, Source: above, Paints: paints, Size: 66, Padding: 4})
	for at, want := range map[image.Point]mgl64.Vec3{
		{10, 16}: {1, 0, 0}, {10, 49}: {0, 0, 1}, {36, 16}: {1, 0, 0}, {37, 16}: Colour.neutral,
	} {
		if got := img.NRGBAAt(at.X, at.Y); got != pixelOf(want) {
			t.Errorf("at %v it has %v, want %v", at, got, want)
		}
	}
}

func TestASourceOutOfReachIsRefused(t *testing.T) {
	far := Placed{Mesh: floor.Mesh, World: mgl64.Translate3D(0, 5, 0)}
	if _, _, err := (Job{Kind: Normal, Target: floor, Source: far, Size: 8}).Run(meshtest.Proceed); err == nil {
		t.Error("it passes")
	}
}
