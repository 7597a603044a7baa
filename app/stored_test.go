package app

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// The files in testdata/format1 are as the first release wrote them. Every later one must open them whole.
func TestWhatTheFirstReleaseStoredOpens(t *testing.T) {
	const script = `
open(param("file"))
body = "bödy \"1\""
print(measure(body).volume, measure(body).genus, measure("ball").faces, len(branches()))
export("all.glb")
print(redo(), measure("ball").max[1])
amend(9, distance=-3)
print(measure(body).volume)
while undo():
    pass
print(measure().objects)
`
	dir := t.TempDir()
	for _, file := range frozenDocuments(t, dir, "format1") {
		// A box of 20 × 10 × 20, less a pocket of 16 × 16 × 6, and a hole of 4 × 4 through the 4 that are left.
		got := finish(t, scorp(dir, "run", "-c", script, "-D", "file="+file))
		if got.stdout != "2400.0 1 512 1\nTrue 26.0\n3152.0\n0\n" {
			t.Errorf("%s gives %+v", file, got)
		}
		opened, has := openFrozen(t, file)
		has("view", opened.View != nil)
		expectFormat1(t, opened.History.Current().Scene, has)
	}
}

// frozenDocuments gives the document of a format, and what its journal is recovered as.
func frozenDocuments(t *testing.T, dir, format string) []string {
	frozen := filepath.Join(meshtest.Root(), "app", "testdata", format)
	if err := os.CopyFS(filepath.Join(dir, "scorp", "recovery"), os.DirFS(frozen)); err != nil {
		t.Fatal(err)
	}
	if got := finish(t, scorp(dir, "recover", "-o", "recovered.scorp")); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	return []string{filepath.Join(frozen, "everything.scorp"), filepath.Join(dir, "recovered.scorp")}
}

// expectation fails a test unless all the facts about some part of a document hold.
type expectation func(what string, facts ...bool)

func openFrozen(t *testing.T, file string) (document.Document, expectation) {
	opened, _, err := document.Open(file, nil)
	if err != nil {
		t.Fatal(err)
	}
	return opened, func(what string, facts ...bool) {
		t.Helper()
		if slices.Contains(facts, false) {
			t.Errorf("%s has lost its %s: %v", file, what, facts)
		}
	}
}

// expectFormat1 looks in a scene for all that testdata/format1/everything.star made.
func expectFormat1(t *testing.T, s *scene.Scene, has expectation) {
	has("unit", s.Unit() == "mm")
	has("selection", s.Selection().Mode() == scene.VertexMode, s.Selection().Elements() == 1, s.Softness().Radius == 3)

	wood, _ := s.Material(s.FindMaterial("wood"))
	has("material", wood.Opacity == 0.75, wood.Metallic == 0.5, wood.TwoSided)
	has("mask", wood.Alpha == scene.Masked, wood.Cutoff == 0.25)
	has("colour map", wood.ColourMap != nil && bytes.HasPrefix(wood.ColourMap.Data, []byte("\x89PNG")))
	has("other maps", wood.NormalMap != nil, wood.EmissiveMap != nil)

	body := s.Object(s.Find(`bödy "1"`))
	ball := s.Object(s.Find("ball"))
	spare := s.Object(s.Find("spare"))
	marks := slices.Collect(maps.Values(maps.Collect(body.Mesh.MarkedEdges())))
	has("UVs", body.Mesh.HasUVs(), slices.Contains(marks, mesh.EdgeData{Crease: 0.5, Seam: true}))
	has("bodies", body.Body.Static, body.Body.Friction == 0.25, ball.Body.Mass == 2, ball.Body.Bounce == 0.5)
	has("levels", len(ball.Details.Levels) == 2 && ball.Details.Levels[1].Mesh.Counts().Faces == 128)
	has("hierarchy", ball.Parent == s.Find(body.Name))
	has("spare", spare.Hidden, spare.Locked, s.Bounds(s.Find("spare")).Size()[0] == 2)

	tinted := s.Object(s.Find("tinted")).Mesh
	corner := tinted.CornerData(0)
	face := tinted.FaceData(0)
	has("corners", corner.Colour == mesh.Colour{1, 0, 0, 1}, corner.Normal == mesh.Normal{0, 1, 0})
	has("faces", face.Smooth, tinted.GroupName(face.Group) == "leaf")

	// The character was read in metres. Its top is lifted by a morph target, and bowed by a bone.
	swollen := meshtest.Posed(t, s, "swell", 1).Bounds(s.Find("post"))
	bowed := meshtest.Posed(t, s, "bow", 1).Bounds(s.Find("post"))
	meshtest.Within(t, "swell", swollen, mgl64.Vec3{-500, 0, -500}, mgl64.Vec3{500, 3000, 500}, 0.01)
	meshtest.Within(t, "bow", bowed, mgl64.Vec3{-1000, 0, -500}, mgl64.Vec3{500, 1500, 500}, 0.01)
}
