package app

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/empties"
	"github.com/scorp/scorp/internal/instances"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// The files in testdata/format2 are as the second release wrote them. Between them they have every field.
func TestWhatTheSecondReleaseStoredOpens(t *testing.T) {
	const script = `
open(param("file"))
print(parameters(), data("maker", name="plate"), len(branches()), redo(), undo())
print(sorted([s.kind for s in surfaces("plate") if s.kind != "plane"]), measure("cage").faces)
set_parameter("length", 50)
print([math.round(10 * h.diameter) for h in holes("plate")], math.round(measure("plate").max[0]))
select("cage")
print(colour_at((0, 6, 150)), colour_at((4, 4, 154)))
export("all.gltf")
go_to_bed()
print(math.round(measure("bead").min[1]), math.round(measure("bead").min[2]) != 46)
switch_branch([b.operations for b in branches()].index(["import_file"]))
export("unitless.stl")
`
	const want = `{"length": 40, "bore": 8, "facets": 5} {"batch": 7} 3 True True
["cone", "cylinder", "cylinder", "torus"] 40
[100.0, 34.0] 150.0
(1.0, 0.0, 0.0) (0.2, 0.4, 0.6)
0.0 True
`
	dir := t.TempDir()
	config := write(t, dir, "own.toml", "[ops.crease]\nrun = 'move((0, 0, 1))'")
	for _, file := range frozenDocuments(t, dir, "format2") {
		got := finish(t, scorp(dir, "run", "-c", script, "-D", "file="+file, "--config", config))
		if got.stdout != want || !strings.Contains(got.stderr, "were read as m ") {
			t.Errorf("%s gives %+v", file, got)
		}
		opened, has := openFrozen(t, file)
		const lastOfFormat1 = 29
		expectFormat1(t, opened.History.Line()[lastOfFormat1].Scene, has)
		expectFormat2(opened.History.Current().Scene, has)
		expectStepsAndView(opened, has)
		expectKeptGLTF(t, readIn(t, dir, "all.gltf"), has)
	}
}

func expectFormat2(s *scene.Scene, has expectation) {
	object := func(name string) scene.Object { return s.Object(s.Find(name)) }
	has("settings", s.Tolerance() == 0.02, s.BySurface())
	has("reference", object("blue").Picture != nil)
	has("empties", empties.KindOf(object("eye")) == empties.Camera, empties.KindOf(object("lamp")) == empties.Light)
	has("instances", instances.StateOf(object("twin")) == instances.Linked, object("twin").Mesh == object("flag").Mesh)

	cage := object("cage")
	has("live settings", live.Of(cage) == live.Settings{Symmetry: "x", Levels: 1, ClingsTo: object("rock").ID.String()})
	has("pins", len(uvs.PinsIn(cage.Data.Value(uvs.PinsName))) == 2)

	washer, _ := sketch.FigureIn(object("washer").Data.Value(sketch.DataName))
	isCircle := len(washer.Curves) == 2 && washer.Curves[0].Sweep == 2*math.Pi && washer.Curves[0].Centre[0] == 300
	has("sketch", isCircle, len(washer.Guides) == 1, len(washer.Points) == 1, len(washer.Holes) > 0)
	has("sketch's state", washer.Free == 9, washer.Plane != "")

	cone := object("late").Mesh
	var faces []mesh.FaceData
	for f := range cone.Faces() {
		faces = append(faces, cone.FaceData(f))
	}
	marks := slices.Collect(maps.Values(maps.Collect(cone.MarkedEdges())))
	has("shading", slices.Contains(faces, mesh.FaceData{Smooth: true, SmoothUpTo: 40}))
	has("hidden face", slices.Contains(faces, mesh.FaceData{Flat: true, Hidden: true}))
	has("sharp edge", slices.Contains(marks, mesh.EdgeData{Sharp: true}))

	skin, _ := s.Material(s.FindMaterial("skin"))
	has("painted texture", skin.Unlit, skin.ColourMap != nil)
}

func expectStepsAndView(d document.Document, has expectation) {
	line := d.History.Line()
	for _, step := range d.History.Line() {
		for old := step.Replaces; old != nil; old = old.Parent {
			line = append(line, old)
		}
	}
	some := func(holds func(*document.Step) bool) bool { return slices.ContainsFunc(line, holds) }
	has("doubt", some(func(s *document.Step) bool { return strings.Contains(s.Doubt, "has turned") }))
	has("own operation", some(func(s *document.Step) bool { return s.Invocation.Op == "crease" && s.Invocation.Own }))
	has("identities", some(func(s *document.Step) bool { return s.ID != s.Number }))
	length := d.History.Parameters()[0]
	has("parameters", length.Min == 20, length.Max == 100, d.History.Parameters()[1].Formula == "length / 5")

	v := d.View
	has("view", v.Matcap == "steel", v.Environment == "night")
	has("camera", len(v.Cameras) == 1 && v.Cameras[0].Name == "above" && v.Cameras[0].Orthographic)
}

// expectKeptGLTF takes an export of the scene, which must have all that the imported file had.
func expectKeptGLTF(t *testing.T, text string, has expectation) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(text)); err != nil {
		t.Fatal(err)
	}
	for _, piece := range []string{
		`"copyright":"the authors of scorp"`, `"asset":1`, `"team":"red"`, `"name":"Stage"`, `"name":"Cloth"`,
		`"name":"Night"`, `"variants":[0]`, `"intensity":7`, `"yfov":0.7`, `"visible":false`, `"name":"appear"`,
		`"magFilter":9728`, `"wrapS":33071`, `"wrapT":33648`, `"scale":[2,2]`, `"strength":0.5`, `"texCoord":1`,
		`"clearcoatTexture"`, `"metallicRoughnessTexture"`, `"emissiveStrength":3`,
		`"TANGENT"`, `"TEXCOORD_1"`, `"COLOR_1"`,
	} {
		has(piece, strings.Contains(compact.String(), piece))
	}
}

func TestTheSecondReleasesFirstScenesOpen(t *testing.T) {
	frozen := filepath.Join(meshtest.Root(), "app", "testdata", "format2")
	starter, has := openFrozen(t, filepath.Join(frozen, "starter.scorp"))
	first := starter.History.Line()[0]
	has("prologue", len(first.Prologue) == 3, first.Scene.HasFloor(), first.Scene.Len() == 3)

	bare, has := openFrozen(t, filepath.Join(frozen, "bare.scorp"))
	first = bare.History.Line()[0]
	has("number", first.Number == 1, first.Scene.Len() == 4)
}
