package editor

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestLeaveKeepsWholeObjectsSelected(t *testing.T) {
	cube, _ := mesh.Build(shape.Box(mgl64.Vec3{1, 1, 1}))
	for _, c := range []struct {
		from, asked, want scene.Mode
		faces             []mesh.Face
	}{
		{scene.ObjectMode, scene.FaceMode, scene.ObjectMode, nil},
		{scene.ObjectMode, scene.ObjectMode, scene.ObjectMode, []mesh.Face{2}},
		{scene.EdgeMode, scene.FaceMode, scene.FaceMode, []mesh.Face{2}},
	} {
		d := new(scene.Scene).Edit(1)
		part := scene.Part{Object: d.Add(scene.Object{Mesh: cube})}
		d.Select(scene.Select(c.from, part))
		m := Open(d, part)
		m.Leave(c.asked, scene.Part{Faces: []mesh.Face{2}})
		Store(inside.Key{}, d, m)
		if got := d.Selection(); got.Mode() != c.want || !slices.Equal(got.Parts()[0].Faces, c.faces) {
			t.Errorf("%+v leaves %v and %v", c, got.Mode(), got.Parts())
		}
	}
}
