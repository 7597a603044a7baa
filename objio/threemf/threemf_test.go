package threemf

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"io/fs"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/formattest"
	"github.com/scorp/scorp/scene"
)

const tetrahedron = `<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<resources>
<object id="1" name="corner"><mesh><vertices>
<vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/><vertex x="0" y="0" z="1"/>
</vertices><triangles>
<triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
<triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/>
</triangles></mesh></object>
</resources>
<build><item objectid="1"/></build>
</model>`

const mainPart = "3D/3dmodel.model"

func zipped(parts map[string]string) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for name, text := range parts {
		part, _ := archive.Create(name)
		io.WriteString(part, text)
	}
	archive.Close()
	return b.String()
}

// changed is a package of the tetrahedron, with some of its text replaced.
func changed(t *testing.T, pairs ...string) string {
	return zipped(map[string]string{mainPart: formattest.Replaced(t, tetrahedron, pairs...)})
}

func TestRead(t *testing.T) {
	const item = `<item objectid="1"/>`
	const moved = `<item objectid="1" transform="1 0 0 0 1 0 0 0 1 5 6 7"/>`
	const flat = `<item objectid="1" transform="0 0 0 0 1 0 0 0 1 0 0 0"/>`
	const relations = `<Relationships><Relationship Target="/My%20Part.model"
Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>`
	const assembly = `<model xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"><resources>
<object id="1"><components><component p:path="/3D/b.model" objectid="1"/></components></object>
</resources><build><item objectid="1"/></build></model>`
	one := formattest.Tetrahedron
	two := formattest.Figures{Verts: 8, Faces: 8, Area: 2 * one.Area, Volume: 2 * one.Volume, Max: mgl64.Vec3{6, 7, 8}}
	turned := one // a quarter about z
	turned.Min = mgl64.Vec3{-1, 0, 0}
	turned.Max = mgl64.Vec3{0, 1, 1}
	formattest.Read(t, "a.3mf", []formattest.Case{
		{Name: "plain", File: changed(t), Want: one},
		{Name: "placed twice", File: changed(t, item, item+moved), Want: two},
		{
			Name: "turned",
			File: changed(t, item, `<item objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>`),
			Want: turned,
		},
		{
			Name: "named by a relationship",
			File: zipped(map[string]string{"_rels/.rels": relations, "my part.model": tetrahedron}),
			Want: one,
		},
		{
			Name: "component in another part",
			File: zipped(map[string]string{mainPart: assembly, "3D/b.model": tetrahedron}),
			Want: one,
		},
		{
			Name: "another part in another unit",
			File: zipped(map[string]string{
				mainPart: assembly,
				"3D/b.model": formattest.Replaced(t, tetrahedron, "millimeter", "micron", `"1" y`, `"1000" y`,
					`y="1"`, `y="1000"`, `z="1"`, `z="1000"`),
			}),
			Want: one,
		},
		{
			Name:    "scaled to nothing",
			File:    changed(t, item, item+flat),
			Want:    one,
			Warning: "left out objects that are scaled to nothing",
		},
	})
}

func TestAnEmptySceneTakesTheUnitOfTheFile(t *testing.T) {
	for name, want := range map[string]scene.Unit{"micron": "um", "inch": "in", "meter": "m", "": "mm"} {
		if s, _ := formattest.Load(t, "a.3mf", changed(t, "millimeter", name)); s.Unit() != want {
			t.Errorf("%q gives %q, want %q", name, s.Unit(), want)
		}
	}
}

func TestATriangleMayHaveAMaterialOrColoursOfItsOwn(t *testing.T) {
	const groups = `<resources>
<basematerials id="7"><base name="red" displaycolor="#FF0000"/><base name="blue" displaycolor="#0000FF"/>
</basematerials><colorgroup id="8"><color color="#000000"/><color color="#00FF33"/></colorgroup>`
	s, _ := formattest.Load(t, "a.3mf", changed(t,
		"<resources>", groups,
		`name="corner"`, `pid="7" pindex="0"`,
		`v3="1"`, `v3="1" p1="1"`,
		`v3="2"`, `v3="2" pid="8" p1="0" p2="1" p3="0"`))
	m := s.Object(1).Mesh
	for f, want := range []string{"blue", "red", "", "red"} {
		if got, _ := s.Material(m.FaceData(mesh.Face(f)).Material); got.Name != want {
			t.Errorf("face %d is %q, want %q", f, got.Name, want)
		}
	}
	for k, want := range []mesh.Colour{{0, 0, 0, 1}, {0, 1, 0.2, 1}, {0, 0, 0, 1}} {
		if got := m.CornerData(m.FirstCorner(2) + mesh.Corner(k)).Colour; got != want {
			t.Errorf("corner %d is %v, want %v", k, got, want)
		}
	}
}

func TestTwoColoursOfThreeAreNoGradient(t *testing.T) {
	const group = `<resources><colorgroup id="8"><color color="#FF0000"/><color color="#00FF00"/></colorgroup>`
	s, _ := formattest.Load(t, "a.3mf", changed(t, "<resources>", group, `v3="1"`, `v3="1" pid="8" p1="0" p2="1"`))
	m := s.Object(1).Mesh
	if got := m.CornerData(m.FirstCorner(0) + 1).Colour; got != (mesh.Colour{1, 0, 0, 1}) {
		t.Errorf("its second corner is %v", got)
	}
}

func TestAnAssemblyHasNoTypeOfItsOwn(t *testing.T) {
	const assembly = `<object id="2" type="support"><components><component objectid="1"/></components></object>`
	s, _ := formattest.Load(t, "a.3mf", changed(t, `<item objectid="1"`, `<item objectid="2"`,
		"</resources>", assembly+"</resources>"))
	if !s.Visible(2) {
		t.Error("its model is hidden")
	}
}

func TestATextureKeepsItsFilter(t *testing.T) {
	const group = `<resources><texture2d id="6" path="/a.png" filter="nearest"/>
<texture2dgroup id="7" texid="6"><tex2coord u="0" v="0"/></texture2dgroup>`
	s, _ := formattest.Load(t, "a.3mf", changed(t, "<resources>", group, `name="corner"`, `pid="7" pindex="0"`))
	if m, _ := s.Material(1); !m.Sampling[0].Nearest {
		t.Errorf("it has %+v", m.Sampling[0])
	}
}

func TestRefusals(t *testing.T) {
	const group = `<resources><colorgroup id="8"><color color="#000000"/></colorgroup>`
	formattest.Refuse(t, "a.3mf", []formattest.Refusal{
		{Name: "not zipped", File: tetrahedron, Error: "not a 3MF package"},
		{Name: "no model", File: zipped(map[string]string{"a.txt": ""}), Error: `has no "/3D/3dmodel.model"`},
		{Name: "nothing built", File: changed(t, `<item objectid="1"/>`, ""), Error: "holds no faces"},
		{Name: "unknown unit", File: changed(t, "millimeter", "ell"), Error: `line 1: "ell" is not a unit of 3MF`},
		{Name: "no such object", File: changed(t, `objectid="1"`, `objectid="2"`), Error: "has no object 2"},
		{Name: "no such vertex", File: changed(t, `v3="1"`, `v3="4"`), Error: "object 1: "},
		{Name: "missing index", File: changed(t, `v3="1"`, ""), Error: `line 6: v3 is "", which is not a whole number`},
		{Name: "infinite", File: changed(t, `x="1"`, `x="1e999"`), Error: "which is not a finite number"},
		{
			Name:  "short transform",
			File:  changed(t, `<item`, `<item transform="1 2"`),
			Error: "needs 12 numbers, and this has 2",
		},
		{
			Name:  "no such colour",
			File:  changed(t, "<resources>", group, `v3="1"`, `v3="1" pid="8" p1="1"`),
			Error: "triangle 0 uses entry 1 of group 8",
		},
	})
}

func TestWrite(t *testing.T) {
	data := formattest.Written(t, "a.3mf", formattest.Triangle(t), "")
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"[Content_Types].xml": `Extension="model"`,
		"_rels/.rels":         `Target="/3D/3dmodel.model"`,
		mainPart: `<object id="3" type="model" name="sail">
<mesh>
<vertices>
<vertex x="0" y="0" z="0"/>
<vertex x="2" y="0" z="0"/>
<vertex x="0" y="0.5" z="0"/>
</vertices>
<triangles>
<triangle v1="0" v2="1" v3="2"/>
</triangles>
</mesh>
</object>
</resources>
<build>
<item objectid="3"/>
</build>`,
	} {
		if got, err := fs.ReadFile(archive, name); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s is %q (%v), want it to hold %q", name, got, err, want)
		}
	}
}
