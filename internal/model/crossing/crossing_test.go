package crossing

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestFacesThatCross(t *testing.T) {
	withCubeAt := func(place mgl64.Mat4) *mesh.Mesh { return meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), place) }
	standing := mgl64.Translate3D(0, 0.75, 0).Mul4(mgl64.Scale3D(0.5, 0.5, 0.5))
	for _, c := range []struct {
		name string
		m    *mesh.Mesh
		want int
	}{
		{"a torus", meshtest.Torus(20), 0},
		{"cubes apart", withCubeAt(mgl64.Translate3D(1+1e-12, 0, 0)), 0},
		{"cubes edge to edge", withCubeAt(mgl64.Translate3D(1, 1, 0)), 0},
		{"cubes corner to corner", withCubeAt(mgl64.Translate3D(1, 1, 1)), 0},
		{"cubes through each other's corners", withCubeAt(mgl64.Translate3D(0.5, 0.5, 0.5)), 6},
		{"corners that overlap by a hair", withCubeAt(mgl64.Translate3D(1-1e-12, 1-1e-12, 1-1e-12)), 6},
		{"a cube that stands on another", withCubeAt(standing), 2},
		{"cubes in one place", withCubeAt(mgl64.Ident4()), 12},
	} {
		t.Run(c.name, func(t *testing.T) {
			all, err := Faces(c.m, meshtest.Proceed)
			if err != nil || len(all) != c.want {
				t.Errorf("got %v, want %d faces (%v)", all, c.want, err)
			}
			near, err := Near(c.m, slices.Collect(c.m.Faces()), meshtest.Proceed)
			if err != nil || !slices.Equal(near, all) {
				t.Errorf("near every face it finds %v, and in the whole mesh %v (%v)", near, all, err)
			}
		})
	}
}

func TestNearLooksOnlyAtWhatItIsGiven(t *testing.T) {
	m := meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(0.5, 0.5, 0.5))
	const bottom, top = 2, 3
	if got, _ := Near(m, []mesh.Face{bottom}, meshtest.Proceed); got != nil {
		t.Errorf("the bottom crosses %v", got)
	}
	if got, _ := Near(m, []mesh.Face{top}, meshtest.Proceed); len(got) != 3 {
		t.Errorf("the top and the two faces that it crosses are %v", got)
	}
}

func TestFacesThatWouldShareADiagonalAreFound(t *testing.T) {
	pillow := meshtest.Build(mesh.Data{
		Positions: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		FaceSizes: []int32{4, 4},
		Corners:   []mesh.Vert{0, 1, 2, 3, 0, 3, 2, 1},
	})
	for m, want := range map[*mesh.Mesh][]mesh.Face{pillow: {0, 1}, meshtest.Cube(): nil} {
		if got := sharingDiagonals(m, trimesh.OfFaces(m, slices.Collect(m.Faces()))); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
