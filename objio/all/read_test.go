package all

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

func TestABinarySTLMayStartWithSolid(t *testing.T) {
	data := bytesOf(t, dressed(), "a.stl", "")
	copy(data, "solid part\nfacet normal 0 0 1\n")
	s, _ := load(t, folder(t, "a.stl", string(data)))
	meshtest.Solid(t, s.Object(1).Mesh, 6, 22)
}

func TestTextFormatsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	want := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()})
	for _, name := range []string{"a.obj", "a.stl", "a.ply", "a.off", "a.gltf"} {
		text := string(bytesOf(t, want, name, "text"))
		for how, saved := range map[string]string{
			"a byte order mark": "\xef\xbb\xbf" + text,
			"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":                strings.ReplaceAll(text, "\n", "\r"),
			"no last line end":  strings.TrimSpace(text),
			"UTF-16":            "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00",
		} {
			s, err := objio.Load(folder(t, name, saved), objio.Options{})
			if err != nil {
				t.Errorf("%s with %s: %v", name, how, err)
			} else {
				meshtest.Solid(t, s.Object(1).Mesh, 1, 6)
			}
		}
	}
}

const tetrahedron3MF = `<model unit="inch" xmlns:x="urn:x" %s><resources>
<basematerials id="9"><base name="steel" displaycolor="#CAD1EE00"/></basematerials>
<object id="1" pid="9" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
<vertex x="0" y="1" z="0"/><vertex x="0" y="0" z="1"/></vertices>
<triangles><triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
<triangle v1="1" v2="2" v3="3"/><triangle v1="2" v2="0" v3="3"/></triangles></mesh></object>
<object id="2"><components><component objectid="%d" transform="1 0 0 0 1 0 0 0 1 0 0 3"/></components></object>
</resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 2 0 0"/></build></model>`

func TestA3MFInInchesScalesItsTranslationsToo(t *testing.T) {
	d := new(scene.Scene).Edit(0)
	d.SetUnit("mm")
	must(t, objio.Read(folder(t, "a.3mf", packaged(fmt.Sprintf(tetrahedron3MF, "", 1))), d, objio.Options{}))
	s := meshtest.Commit(d)
	box := s.Bounds(s.Handles()...)
	low := mgl64.Vec3{2, 3, -1}.Mul(25.4)
	high := mgl64.Vec3{3, 4, 0}.Mul(25.4)
	if box.Min.Sub(low).Len()+box.Max.Sub(high).Len() > 1e-9 {
		t.Errorf("it lies in %v", box)
	}
	if m, _ := s.Material(1); m.Opacity != 1 {
		t.Errorf("an alpha of zero gives an opacity of %v, and hides the part", m.Opacity)
	}
}

func TestSideFilesAreFound(t *testing.T) {
	for _, named := range []string{
		"maps/old oak.png", `maps\old oak.png`, "MAPS/Old Oak.PNG",
		`C:\Users\a\Desktop\maps\old oak.png`, "/home/a/maps/old oak.png",
		"-s 1 1 1 -bm 0.5 maps/old oak.png", "maps/old oak.tga",
	} {
		const model = "mtllib My Looks.mtl\nusemtl old oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
		s, warnings := load(t, folder(t, "a.obj", model,
			"my looks.mtl", "\xef\xbb\xbfnewmtl old oak\nmap_Kd "+named+"\n", "maps/old oak.png", tinyPNG()))
		if m, _ := s.Material(1); m.ColourMap == nil || string(m.ColourMap.Data) != tinyPNG() || warnings != nil {
			t.Errorf("%s gives %+v, and warns %q", named, m, warnings)
		}
	}
}

func TestOnlyImagesAreTakenInAsTextures(t *testing.T) {
	const notes = "my private notes, of some length"
	for _, named := range []string{"gone.png", "notes.png", "notes.tga", "https://example.invalid/a.png"} {
		s, warnings := load(t, folder(t, "a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
			"a.mtl", "newmtl m\nmap_Kd "+named, "notes.png", notes, "notes.tga", notes))
		m, _ := s.Material(1)
		warned := len(warnings) == 1 && strings.Contains(warnings[0], filepath.Base(named))
		if m.ColourMap == nil || m.ColourMap.Data != nil || !warned {
			t.Errorf("%s gives %+v, and warns %q", named, m.ColourMap, warnings)
		}
	}
}

func TestAnEmptyLibraryIsNamed(t *testing.T) {
	const model = "mtllib a.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	_, warnings := load(t, folder(t, "a.obj", model, "a.mtl", ""))
	if len(warnings) != 1 || !strings.Contains(warnings[0], `"oak", which no library has`) {
		t.Errorf("it warns %q", warnings)
	}
}

// squareGLTF draws the four corners of a unit square, in the order of a strip or of a fan.
func squareGLTF(mode, count int, more string, xy ...float32) string {
	var data []byte
	for i := 0; i < len(xy); i += 2 {
		point := []float32{xy[i], xy[i+1], 0, 99} // with a gap, as if interleaved
		data, _ = binary.Append(data, binary.LittleEndian, point)
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},%s"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"mode":%d,"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":%d,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":%d,"byteStride":16}],
"buffers":[{"byteLength":%[4]d,"uri":"data:application/octet-stream;base64,%s"}]}`,
		more, mode, count, len(data), base64.StdEncoding.EncodeToString(data))
}

func TestStripsAndFansFaceOneWay(t *testing.T) {
	strip := squareGLTF(5, 4, "", 0, 0, 1, 0, 0, 1, 1, 1)
	fan := squareGLTF(6, 4, "", 0, 0, 1, 0, 1, 1, 0, 1)
	for _, text := range []string{strip, fan} {
		s, _ := load(t, folder(t, "a.gltf", text))
		m := s.Object(1).Mesh
		front := (mgl64.Vec3{0, 0, 1})
		if m.Counts().Faces != 2 || m.Normal(0) != front || m.Normal(1) != front || areaOf(s) != 1 {
			t.Errorf("%s gives %+v", text, m.Counts())
		}
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	const ply = "ply\nformat ascii 1.0\nelement vertex %s\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 %s\n0 1 0\n3 0 1 %s\n"
	for _, c := range [][3]string{
		{"a.stl", strings.Repeat("\x00", 80) + "\xff\xff\xff\x7f", "promises 2147483647 triangles"},
		{"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 nan\n", "a.stl:4:"},
		{"a.ply", fmt.Sprintf(ply, "4000000000", "0", "2"), "a.ply:3:"},
		{"a.ply", fmt.Sprintf(ply, "3", "inf", "2"), "a.ply:11:"},
		{"a.ply", fmt.Sprintf(ply, "3", "0", "7"), "a.ply:13: face 0 uses vertex 7"},
		{"a.off", "OFF\n2000000000 1 0\n", "a.off:2:"},
		{"a.gltf", "{\n\"asset\": oops", "a.gltf:2:"},
		{"a.gltf", squareGLTF(4, 2e9, "", 0, 0), "count of 2000000000"},
		{
			"a.gltf",
			strings.Replace(squareGLTF(4, 3, `"extensionsRequired":["X_packed"],`, 0, 0, 1, 0, 0, 1),
				`"mode":4`, `"mode":4,"extensions":{"X_packed":{}}`, 1),
			`need the extension "X_packed"`,
		},
		{"a.3mf", packaged(fmt.Sprintf(tetrahedron3MF, `requiredextensions="x"`, 1)), `needs the extension "urn:x"`},
		{"a.3mf", packaged(fmt.Sprintf(tetrahedron3MF, "", 2)), "contain themselves"},
	} {
		_, err := objio.Load(folder(t, c[0], c[1]), objio.Options{})
		if err == nil || !strings.Contains(err.Error(), c[0]) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gives %v, want %q", c[1], err, c[2])
		}
	}
}

// FuzzRead asks that a file is refused, or gives meshes that are whole and can be written.
func FuzzRead(f *testing.F) {
	for i, w := range written {
		f.Add(uint8(i), bytesOf(f, dressed(), w.name, w.encoding))
	}
	f.Add(uint8(len(written)-1), fmt.Appendf(nil, tetrahedron3MF, "", 1))
	f.Add(uint8(7), bytesOf(f, meshtest.Character(), written[7].name, ""))
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		path := filepath.Join(root, written[int(kind)%len(written)].name)
		if strings.HasSuffix(path, ".3mf") && !strings.HasPrefix(string(data), "PK") {
			data = []byte(packaged(string(data)))
		}
		must(t, os.WriteFile(path, data, 0o600))
		if s, err := objio.Load(path, objio.Options{}); err == nil {
			for _, clip := range (rig.Catalogue{}).Of(s).Clips {
				rig.Baked(s, rig.Moment{Clip: clip.Name, Seconds: clip.Seconds / 3})
				objio.Write(filepath.Join(root, "posed.glb"), s, objio.Options{})
			}
			got := totals(roundTrip(t, s, "a.off", "")).Triangles
			if want := totals(s).Triangles; got != want {
				t.Errorf("%d triangles come back as %d", want, got)
			}
		}
	})
}
