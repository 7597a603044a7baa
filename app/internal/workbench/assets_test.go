package workbench

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/verify/meshtest"
)

func TestEditingAnInstanceAsksAboutTheOthers(t *testing.T) {
	for choice, want := range map[string]float64{"link": 6, "decline": 4} {
		b := newBench(t, "")
		b.Guides = true
		t.Chdir(b.dir)
		b.enter(`select_all(); duplicate((3, 0, 0)); export("a.glb"); save("a.scorp")`)
		b.Commands.RunBuiltin("open", starlark.String("a.glb"))
		b.finish()
		b.enter(`select("cube1"); select_faces(near=(0, 9, 0), normal=(0, 1, 0)); select_coplanar(); extrude(1)`)
		b.take(choice)
		b.enter(`extrude(1)`)
		meshtest.Near(t, choice, volumeOf(b.Scene()), want)
	}
}

func TestATextureReloadsWhenItsFileChanges(t *testing.T) {
	b := newBench(t, "")
	t.Chdir(b.dir)
	paint := func(side int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		writeFile(t, "paint.png", file.String())
		return file.Bytes()
	}
	paint(1)
	b.enter(`set_material("paint", texture="paint.png")`)
	want := paint(2)
	b.until("it has reloaded", func() bool {
		m, _ := b.Scene().Material(1)
		return bytes.Equal(m.ColourMap.Data, want)
	})
}
