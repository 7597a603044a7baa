package obj

import (
	"bytes"
	"fmt"

	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// writeLibrary writes the scene's materials beside the model, and returns the line that names them.
func writeLibrary(target *objio.Target, s *scene.Scene) (string, error) {
	var text bytes.Buffer
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		writeValues(&text, m)
		if err := writeMaps(&text, target, m); err != nil {
			return "", err
		}
		text.WriteString("\n")
		if m.TwoSided {
			target.LeaveOut("which materials are two-sided")
		}
	}
	name, err := target.Beside(".mtl", text.Bytes())
	return "mtllib " + name + "\n", err
}

func writeValues(text *bytes.Buffer, m scene.Material) {
	statement := func(keyword string, values ...float64) {
		line := []byte(keyword)
		for _, x := range values {
			line = words.Append(line, x, 64)
		}
		text.Write(append(line, '\n'))
	}
	statement("newmtl " + words.OneLine(m.Name))
	statement("Ka", m.Ambient[:]...)
	statement("Kd", m.Colour[:]...)
	statement("Ks", m.Specular[:]...)
	statement("Ke", m.Emissive[:]...)
	statement("Ns", m.Shininess)
	statement("d", m.Opacity)
	if m.Metallic > 0 {
		statement("Pm", m.Metallic)
	}
	statement("illum", 2)
}

func writeMaps(text *bytes.Buffer, target *objio.Target, m scene.Material) error {
	var alphaMap *scene.Texture
	if m.Alpha != scene.Ignored {
		alphaMap = m.ColourMap
	}
	for _, each := range []struct {
		keyword string
		texture *scene.Texture
	}{{"map_Kd", m.ColourMap}, {"map_d", alphaMap}, {"map_Bump", m.NormalMap}, {"map_Ke", m.EmissiveMap}} {
		if each.texture == nil {
			continue
		}
		name, err := target.Texture(each.texture)
		if err != nil {
			return err
		}
		fmt.Fprintln(text, each.keyword, name)
	}
	return nil
}
