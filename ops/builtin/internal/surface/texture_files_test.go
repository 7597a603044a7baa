package surface_test

import (
	"bytes"
	"image"
	"os"
	"testing"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestAnAmendmentNeedsNoneOfTheImagesThatLaterStepsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name string, side int) []byte {
		data := picture.PNG(image.NewNRGBA(image.Rect(0, 0, side, side)))
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return data
	}
	write("wood.png", 1)
	bumps := write("rosewood.png", 2)
	s := opstest.Run(t, `add_cube(); scale(2); add_reference("wood.png")
set_material("a", texture="wood.png", normal_map="rosewood.png")`)
	repainted := write("wood.png", 3)
	if err := s.Try(`reload_texture("wood.png")`); err != nil {
		t.Fatal(err)
	}

	t.Chdir(t.TempDir())
	if err := s.Try("amend(1, size=3); delete_step(2)"); err != nil {
		t.Fatal(err)
	}
	m, _ := s.Scene().Material(1)
	if !bytes.Equal(m.ColourMap.Data, repainted) || !bytes.Equal(m.NormalMap.Data, bumps) {
		t.Error("the material has other images")
	}
}
