package budget

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestASharedTextureCountsOnceAndEachInstanceIsDrawn(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 96, 32))); err != nil {
		t.Fatal(err)
	}
	texture := &scene.Texture{Name: "a.png", Data: file.Bytes()}
	d := new(scene.Scene).Edit(0)
	cube := meshtest.Cube().Edit()
	for f, name := range []string{"a", "b"} {
		m := scene.NewMaterial(name)
		m.ColourMap = texture
		cube.SetFaceData(mesh.Face(f), mesh.FaceData{Material: d.AddMaterial(m)})
	}
	shared := cube.Commit()
	d.Add(scene.Object{Mesh: shared})
	d.Add(scene.Object{Mesh: shared})
	s := meshtest.Commit(d)
	want := Cost{DrawCalls: 6, Textures: 1, TextureBytes: 96 * 32 * 4 * 4 / 3}
	if got := Of(s, s.Handles()); got != want {
		t.Errorf("it costs %+v, want %+v", got, want)
	}
}
