package instances

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestOnlyLinkedObjectsFollowAnEditInPlace(t *testing.T) {
	cube := scene.Object{Mesh: meshtest.Cube()}
	before := meshtest.Scene(With(cube, Linked), With(cube, Linked), With(cube, Undecided), cube)
	for place, want := range map[mgl64.Mat4][4]int{
		mgl64.Ident4():             {9, 9, 6, 6},
		mgl64.Translate3D(1, 0, 0): {9, 6, 6, 6},
	} {
		d := before.Edit(1)
		d.SetMesh(1, meshtest.Torus(3))
		d.SetWorld(1, place)
		after, err := Follow(before, meshtest.Commit(d))
		if err != nil {
			t.Fatal(err)
		}
		var got [4]int
		for h, o := range after.Objects() {
			got[h-1] = o.Mesh.Counts().Faces
		}
		if got != want {
			t.Errorf("at %v they have %v faces, want %v", place.Col(3), got, want)
		}
	}
}
