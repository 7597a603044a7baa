package all

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

const triangleOBJ = "usemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

// changed3MF is the tetrahedron with some of its text replaced.
func changed3MF(pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(fmt.Sprintf(tetrahedron3MF, "", 1))
}

// squarePLY has four vertices, each with some more numbers.
func squarePLY(properties, values, elements, rows string) string {
	return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
		properties + elements + "end_header\n" +
		strings.ReplaceAll("0 0 0 @\n1 0 0 @\n0 1 0 @\n1 1 0 @\n", "@", values) + rows
}

// changedGLTF is a triangle whose UVs are its x and y, with a material and some of its text replaced.
func changedGLTF(material string, pairs ...string) string {
	const texture = `"images":[{"uri":"a.png"}],"textures":[{"source":0,"sampler":0}],"samplers":[{}],`
	text := squareGLTF(4, 3, `"materials":[`+material+`],`+texture, 0, 0, 1, 0, 0, 1)
	text = strings.NewReplacer(`{"POSITION":0}`, `{"POSITION":0,"TEXCOORD_1":1},"material":0`,
		`"VEC3"}`, `"VEC3"},{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}`).Replace(text)
	return strings.NewReplacer(pairs...).Replace(text)
}

func TestCornersCarryWhatTheFileSays(t *testing.T) {
	const face = "element face 1\nproperty list uchar int64 vertex_indices\n"
	const rgb = "property @ red\nproperty @ green\nproperty @ blue\n"
	off := func(word, more string) string {
		return strings.ReplaceAll(word+"\n3 1 0\n0 0 0 @\n1 0 0 @\n0 1 0 @\n3 0 1 2\n", "@", more)
	}
	black := mesh.CornerData{Colour: mesh.Colour{3: 1.0 / 255}}
	orange := mesh.Colour{1, 0.2, 0, 1}
	whole := mesh.CornerData{UV: mesh.UV{0.5, 0.25}, Normal: mesh.Normal{0, 0, 1}, Colour: orange}
	for _, c := range []struct {
		name, text string
		want       mesh.CornerData
	}{
		{"geomview.off", off("STCNOFF", "0 0 1 255 51 0 255 0.5 0.25"), whole},
		{"meshlab.off", off("NCSTOFF", "255 51 0 255 0 0 1 0.5 0.25"), whole},
		{
			"dark.off",
			"OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 1 0 0\n3 2 1 0 255 0 0\n",
			mesh.CornerData{Colour: mesh.Colour{1.0 / 255, 0, 0, 1}},
		},
		{
			"mixed.off",
			"OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 1 0.2 0\n3 2 1 0 255 0 0\n",
			mesh.CornerData{Colour: orange},
		},
		{"black.off", off("COFF", "0 0 0 0"), black},
		{"black.obj", "v 0 0 0 0 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", black},
		{
			"black.ply",
			squarePLY(strings.ReplaceAll(rgb+"property @ alpha\n", "@", "uchar"), "0 0 0 0", face, "3 0 1 2"),
			black,
		},
		{
			"floats.ply",
			squarePLY(strings.ReplaceAll(rgb, "@", "float"), "255 51 0", face, "3 0 1 2"),
			mesh.CornerData{Colour: orange},
		},
		{
			"black.gltf",
			changedGLTF(
				"{}", "TEXCOORD_1", "COLOR_0",
				`{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}`,
				`{"componentType":5126,"count":3,"type":"VEC4"}`),
			black,
		},
		{"emissive.gltf", changedGLTF(`{"emissiveTexture":{"index":0,"texCoord":1,` +
			`"extensions":{"KHR_texture_transform":{"offset":[0.5,0.25]}}}}`), mesh.CornerData{UV: mesh.UV{0.5, 0.75}}},
		{
			"alpha.3mf",
			packaged(changed3MF(
				"basematerials",
				"colorgroup",
				`base name="steel" displaycolor="#CAD1EE00"`,
				`color color="#FF330000"`)),
			mesh.CornerData{Colour: orange},
		},
	} {
		s, _ := load(t, folder(t, c.name, c.text))
		if got := s.Object(s.Handles()[s.Len()-1]).Mesh.CornerData(0); got != c.want {
			t.Errorf("%s gives %v, want %v", c.name, got, c.want)
		}
	}
}

func TestStripsAreCutAtTheirJoins(t *testing.T) {
	for _, strips := range []string{"4 0 1 2 3", "8 0 1 2 -1 2 1 3 -1", "7 0 1 2 2 2 1 3"} {
		const element = "element tristrips 1\nproperty list int int vertex_indices\n"
		s, _ := load(t, folder(t, "a.ply", squarePLY("", "", element, strips)))
		m := s.Object(1).Mesh
		if front := (mgl64.Vec3{0, 0, 1}); m.Counts().Faces != 2 || m.Normal(0) != front || m.Normal(1) != front {
			t.Errorf("%s gives %+v", strips, m.Counts())
		}
	}
}

func TestEachFaceOfAPLYHasItsOwnTexture(t *testing.T) {
	const faces = "comment TextureFile a.png\ncomment TextureFile b.png\n" +
		"element face 2\nproperty list uchar int vertex_indices\nproperty int texnumber\n"
	path := folder(t, "a.ply", squarePLY("", "", faces, "3 0 1 2 1\n3 2 1 3 0"), "a.png", tinyPNG(), "b.png", tinyPNG())
	s, warnings := load(t, path)
	for f, want := range []string{"b.png", "a.png"} {
		m, _ := s.Material(s.Object(1).Mesh.FaceData(mesh.Face(f)).Material)
		if m.ColourMap == nil || m.ColourMap.Name != want || warnings != nil {
			t.Errorf("face %d has %+v, with warnings %q", f, m, warnings)
		}
	}
}

func TestTheFirstLibraryWinsAndOptionsMayFollowAName(t *testing.T) {
	for _, named := range []string{
		"my a.png -bm 0.5", "-colorspace sRGB -o 0 0 1e-3 my a.png", "-mm 0 1 -clamp off my a.png -s 1 1",
	} {
		s, warnings := load(t,
			folder(t,
				"a.obj", "mtllib a.mtl b.mtl\n"+triangleOBJ, "a.mtl",
				"newmtl m\nmap_Kd "+named, "b.mtl", "newmtl m\nKd 1 0 0", "my a.png",
				tinyPNG()))
		if m, _ := s.Material(1); m.ColourMap == nil || m.ColourMap.Data == nil || warnings != nil {
			t.Errorf("%s gives %+v, and warns %q", named, m, warnings)
		}
	}
}

func TestA3MFHoldsOnlyWhatIsPrinted(t *testing.T) {
	const stack = `<x:slicestack id="7"><x:slice ztop="1">` +
		`<x:vertices><x:vertex x="0" y="0"/></x:vertices></x:slice></x:slicestack>`
	const second = `<vertex x="5" y="5" z="5"/><vertex x="6" y="5" z="5"/><vertex x="5" y="6" z="5"/></vertices>`
	for want, files := range map[string][]string{
		"lattices and slices": {changed3MF(
			"</resources>", stack+"</resources>", `<object id="1"`, `<object x:id="a" id="1"`)},
		"modifiers": {
			changed3MF("</vertices>", second, "<triangles>", `<triangles><triangle v1="4" v2="5" v3="6"/>`),
			"Metadata/Slic3r_PE_model.config",
			`<config><object id="1">
<volume firstid="0" lastid="0"><metadata key="volume_type" value="SupportBlocker"/></volume>
<volume firstid="1" lastid="4"><metadata key="volume_type" value="ModelPart"/></volume></object></config>`,
		},
		"marks for support": {
			changed3MF(`<object id="2"><components>`,
				`<object id="3"><components><component objectid="1"/></components></object>`+
					`<object id="2"><components><component objectid="3"/>`),
			"Metadata/model_settings.config", `<config><object id="2"><part id="3" subtype="support_enforcer"/>` +
				`<part id="1" subtype="normal_part"/></object></config>`,
		},
	} {
		s, warnings := load(t, folder(t, "a.3mf", packaged(files[0], files[1:]...)))
		got := totals(s)
		warned := len(warnings) == 1 && strings.Contains(warnings[0], want)
		if got.Triangles != 4 || got.Verts != 4 || !got.Closed() || !warned {
			t.Errorf("with %s it gives %+v, and warns %q", want, got, warnings)
		}
	}
}

func TestAnImportNamesWhatItLeavesOut(t *testing.T) {
	stl := string(bytesOf(t, dressed(), "a.stl", ""))
	for want, files := range map[string][]string{
		"scale and offset of textures": {
			"a.obj", "mtllib a.mtl\n" + triangleOBJ, "a.mtl", "newmtl m\nmap_Kd -s 4 4 a.png",
		},
		"clamping of textures": {
			"a.obj", "mtllib a.mtl\n" + triangleOBJ, "a.mtl", "newmtl m\nmap_Kd -clamp on a.png",
		},
		"left out colours":       {"a.stl", stl[:len(stl)-1] + "\xfc"},
		"the 50 bytes after":     {"a.stl", stl + stl[len(stl)-50:]},
		"colours from a palette": {"a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 7\n"},
		"painted in a slicer":    {"a.3mf", packaged(changed3MF(`v3="1"`, `v3="1" paint_color="8"`))},
		"mirroring of textures": {
			"a.3mf",
			packaged(changed3MF("<resources>", `<resources><texture2d id="8" path="/a.png" tilestylev="mirror"/>`)),
		},
		"points and lines": {"a.gltf", changedGLTF("{}", `"mode":4`, `"mode":1`)},
		`extension "X_a"`:  {"a.gltf", changedGLTF("{}", `{"mesh":0}`, `{"mesh":0,"extensions":{"X_a":{"node":0}}}`)},
	} {
		_, warnings := load(t, folder(t, append(files, "a.png", tinyPNG())...))
		if len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("it warns %q, want %q", warnings, want)
		}
	}
}

func TestAnExportNamesTheColoursThatItLoses(t *testing.T) {
	d := new(scene.Scene).Edit(0)
	cube := shape.Box(mgl64.Vec3{1, 1, 1})
	cube.Colours = slices.Repeat([]mesh.Colour{{1, 0, 0, 0.5}}, len(cube.Corners))
	cube.Colours[0] = mesh.Colour{0, 1, 0, 1}
	cube.Faces = slices.Repeat([]mesh.FaceData{{Material: d.AddMaterial(scene.NewMaterial("m"))}}, 6)
	d.Add(scene.Object{Mesh: meshtest.Build(cube)})
	s := meshtest.Commit(d)
	for name, want := range map[string]string{
		"a.obj": "all but one of the colours",
		"a.3mf": "the materials of faces",
	} {
		var warning string
		options := objio.Options{Warn: func(message string) { warning = message }}
		must(t, objio.Write(filepath.Join(t.TempDir(), name), s, options))
		if !strings.Contains(warning, want) || !strings.Contains(warning, "the alpha of vertex colours") {
			t.Errorf("it warns %q", warning)
		}
	}
}

func TestAnOBJHasNoNormalOfNoLength(t *testing.T) {
	s, _ := load(t, folder(t, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0.6 0.8\nf 1//1 2 3\n"))
	if got := roundTrip(t, s, "a.obj", "").Object(1).Mesh.CornerData(1).Normal; got != (mesh.Normal{0, 0, 1}) {
		t.Errorf("a corner that had no normal is given %v", got)
	}
}

func TestARoundedTurnIsNoShear(t *testing.T) {
	turn := mgl64.HomogRotate3D(1, mgl64.Vec3{1, 2, 3}.Normalize())
	for i, x := range turn {
		turn[i] = math.Round(x*1e6) / 1e6
	}
	turn = mgl64.Translate3D(1, 2, 3).Mul4(turn).Mul4(mgl64.Scale3D(2, -3, 4))
	s := meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube(), Transform: turn}, scene.Object{Mesh: meshtest.Cube(), Parent: 1})
	again := roundTrip(t, s, "a.glb", "")
	got := again.Object(1).Transform
	x, y, z := got.Mat3().Cols()
	skew := math.Abs(x.Dot(y)) + math.Abs(y.Dot(z)) + math.Abs(z.Dot(x))
	if again.Object(2).Parent != 1 || skew > 1e-12 || !got.ApproxEqualThreshold(turn, 1e-4) {
		t.Errorf("the parent comes back at %v, and the child as %+v", got, again.Object(2))
	}
}

func TestAGLTFHasNoEmptyBuffer(t *testing.T) {
	for _, name := range []string{"a.gltf", "a.glb"} {
		data := bytesOf(t, meshtest.Scene(scene.Object{Name: "empty"}), name, "")
		if bytes.Contains(data, []byte("buffers")) || bytes.Contains(data, []byte("BIN")) {
			t.Errorf("%s is %q", name, data)
		}
	}
}

func TestOnlyAnOpen3MFIsWarnedOf(t *testing.T) {
	for m, want := range map[*mesh.Mesh]int{meshtest.Cube(): 0, meshtest.Polygon(0, 0, 1, 0, 0, 1): 1} {
		warnings := 0
		options := objio.Options{Warn: func(string) { warnings++ }}
		must(t, objio.Write(filepath.Join(t.TempDir(), "a.3mf"), meshtest.Scene(scene.Object{Mesh: m}), options))
		if warnings != want {
			t.Errorf("%+v gives %d warnings", m.Counts(), warnings)
		}
	}
}
