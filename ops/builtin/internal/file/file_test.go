package file_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
	"github.com/scorp/scorp/scene"
)

func TestSavingAndOpening(t *testing.T) {
	t.Chdir(t.TempDir()) // each case may read what those before it wrote
	const part = `add_cube(name="a"); select_faces(normal=(0,1,0)); extrude(1); `
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "open replaces the scene",
			Script: part + `save("p.scorp"); add_sphere(); open("p.scorp")`,
			Check:  "m.volume, m.objects, step()",
			Want:   "(2, 1, 3)",
		},
		{
			Name:   "go on editing",
			Script: `open("p.scorp"); extrude(1)`,
			Check:  "m.volume, step()",
			Want:   "(3, 4)",
		},
		{
			Name:   "undo after opening",
			Script: `open("p.scorp"); undo()`,
			Check:  "m.volume",
			Want:   "1",
		},
		{
			Name:   "redo after opening",
			Script: `open("p.scorp"); undo(); save(); open("p.scorp"); redo()`,
			Check:  "m.volume",
			Want:   "2",
		},
		{
			Name:   "without the history",
			Script: part + `save("bare", history=False); open("bare.scorp")`,
			Check:  "undo(), m.volume",
			Want:   "(False, 2)",
		},
		{
			Name:   "import a document twice",
			Script: part + `import_file("bare.scorp"); import_file("bare.scorp"); save("p.scorp"); open("p.scorp")`,
			Check:  "m.volume, m.objects",
			Want:   "(6, 3)",
		},
		{
			Name:   "export a document",
			Script: part + `export("e.scorp", verify=True); export("e.obj"); open("e.scorp"); add_cube()`,
			Check:  "m.volume",
			Want:   "3",
		},
		{
			Name:   "open a model",
			Script: `add_sphere(); open("e.obj")`,
			Check:  "m.volume, step()",
			Want:   "(2, 0)",
		},
		{
			Name:   "new scene",
			Script: part + "new_scene()",
			Check:  "m.objects, undo()",
			Want:   "(0, False)",
		},
	})
}

func TestAHistoryThatStartsFromAFileIsExportedWithItsStart(t *testing.T) {
	t.Chdir(t.TempDir())
	want := opstest.Run(t, "add_cube()\nexport('a.obj')\nopen('a.obj')\n"+
		"select_clicked('cube1', (0,0,0), '0:face3')\nextrude()\nexport('a.obj')\nexport_history('made')")
	script, _ := os.ReadFile("made.star")
	got := opstest.Run(t, string(script))
	if audit.Dump(got.Scene()) != audit.Dump(want.Scene()) ||
		!strings.HasSuffix(string(script), "face3\")\nextrude()\n") {
		t.Errorf("this gives another scene:\n%s", script)
	}
}

func TestFilesGoOutAndComeBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), `a "b".obj`)
	if runtime.GOOS == "windows" {
		path = strings.ReplaceAll(path, `"`, "'")
	}
	s := opstest.Run(t, fmt.Sprintf("add_cube()\nadd_sphere(at=(3,0,0))\n"+
		"export(%q, verify=True)\nprint(import_file(%[1]q))\nmove((0,5,0))", path))
	want := []string{
		"wrote " + path + ": 74 vertices, 140 triangles, volume 1.4772",
		"read " + path + ": 74 vertices, 140 triangles, volume 1.4772 ok",
		"imported 2 objects 140 triangles 74 vertices volume 1.4772",
		"moved 2 objects 140 triangles 74 vertices volume 1.4772",
	}
	if !slices.Equal(s.Reports[2:], want) || s.Printed[0] != `["cube1_2", "sphere2_2"]` {
		t.Errorf("reported %q and printed %q", s.Reports, s.Printed)
	}
	const broken = "o good\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no bad\nf 1 2 9\n"
	if err := os.WriteFile(path, []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	before := audit.Dump(s.Scene())
	if err := s.Try(fmt.Sprintf("import_file(%q)", path)); err == nil || audit.Dump(s.Scene()) != before {
		t.Errorf("a broken file gives %v, and must add nothing", err)
	}
}

func TestADocumentHoldsItsTexturesAndTheirHistory(t *testing.T) {
	image, document := filepath.Join(t.TempDir(), "planks.png"), filepath.Join(t.TempDir(), "a.scorp")
	data, _ := os.ReadFile(filepath.Join(meshtest.Root(), "examples", "planks.png"))
	if err := os.WriteFile(image, data, 0o600); err != nil {
		t.Fatal(err)
	}
	first := fmt.Sprintf("add_cube()\n"+
		"set_material('wood', texture=%q, alpha='masked', two_sided=True)\nassign_material('wood')\n", image)
	before := opstest.Run(t, first).Scene()
	saved := opstest.Run(t, first+fmt.Sprintf("set_material('wood', colour=(1,0,0), texture='')\n"+
		"save(%q)", document)).Scene()
	os.Remove(image)
	if audit.Dump(opstest.Run(t, fmt.Sprintf("open(%q)", document)).Scene()) != audit.Dump(saved) {
		t.Error("it opens as something else")
	}
	undone := opstest.Run(t, fmt.Sprintf("open(%q)\nundo()", document)).Scene()
	m, _ := undone.Material(1)
	if audit.Dump(undone) != audit.Dump(before) || string(m.ColourMap.Data) != string(data) {
		t.Error("undoing does not bring the texture back")
	}
}

func TestImportedFacesKeepTheirMaterialsBesideThoseOfTheScene(t *testing.T) {
	for _, name := range []string{"a.scorp", "a.obj", "a.glb", "a.3mf"} {
		path := filepath.Join(t.TempDir(), name)
		opstest.Run(t, fmt.Sprintf("add_cube()\nset_material('paint', colour=(1,0,0))\n"+
			"assign_material('paint')\nexport(%q)", path))
		s := opstest.Run(t, fmt.Sprintf("add_cube()\nset_material('paint', colour=(0,1,0))\n"+
			"assign_material('paint')\nimport_file(%q)", path)).Scene()
		for i, want := range []mgl64.Vec3{{0, 1, 0}, {1, 0, 0}} {
			if m, _ := s.Material(s.Object(s.Handles()[i]).Mesh.FaceData(0).Material); m.Colour.Sub(want).Len() > 1e-9 {
				t.Errorf("with %s, object %d is %v, want %v", name, i, m.Colour, want)
			}
		}
	}
}

func TestAnExportSaysWhenPrecisionOpensAMesh(t *testing.T) {
	s := opstest.Run(t, "add_torus(at=(3e7,0,0))")
	warnings := ""
	s.Output.Warn = func(message string) { warnings += message }
	err := s.Try(fmt.Sprintf("print(export(%q, verify=True))", filepath.Join(t.TempDir(), "a.stl")))
	if err != nil || s.Printed[0] != "False" || !strings.Contains(warnings, "no longer closed") {
		t.Errorf("it gives %v and %v, and warns %q", s.Printed, err, warnings)
	}
}

func TestOpeningClipsAddsThem(t *testing.T) {
	path := func(name string) string { return meshtest.Shared(t, "corpus/w3d/"+name+".w3d") }
	opstest.Expect(t, fmt.Sprintf("open(%q); open(%q); open(%q); both = clips(); undo()",
		path("arm_skn"), path("arm_wave"), path("arm_delta")),
		"m.objects, m.triangles, len(both), both[1].name, both[1].frames, len(clips())", "1, 68, 2, 'ARM_DELTA', 40, 1")
	opstest.Expect(t, fmt.Sprintf("open(%q); open(%q)", path("arm_skn"), path("tank_anim")), "m.triangles", "52")
}

func TestOpeningAScriptKeepsItsSteps(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("part.star", []byte(opstest.CubeTop+"extrude(1)"), 0o600); err != nil {
		t.Fatal(err)
	}
	opstest.Expect(t, "add_sphere(); open('part.star'); amend(3, distance=4)", "m.objects, m.volume", "1, 5")
}

func TestAReferencePictureIsSavedAndNeverExported(t *testing.T) {
	t.Chdir(t.TempDir())
	var encoded bytes.Buffer
	png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 8, 2)))
	if err := os.WriteFile("plan.png", encoded.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, extension := range []string{"scorp", "obj", "stl", "ply", "glb", "3mf"} {
		code := fmt.Sprintf("add_cube(); add_reference('plan.png'); export('a.%s'); open('a.%[1]s')", extension)
		s := opstest.Run(t, code).Scene()
		plan := s.Find("plan")
		isKept := plan != scene.None && s.Object(plan).Picture != nil
		if extension == "scorp" && !isKept || extension != "scorp" && s.Len() != 1 {
			t.Errorf("from %s come %d objects", extension, s.Len())
		}
	}
}
