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
	frozen := filepath.Join(meshtest.Root(), "app/testdata/format1")
	if err := os.CopyFS(filepath.Join(dir, "scorp", "recovery"), os.DirFS(frozen)); err != nil {
		t.Fatal(err)
	}
	if got := finish(t, scorp(dir, "recover", "-o", "recovered.scorp")); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	for _, file := range []string{filepath.Join(frozen, "everything.scorp"), filepath.Join(dir, "recovered.scorp")} {
		// A box of 20 × 10 × 20, less a pocket of 16 × 16 × 6, and a hole of 4 × 4 through the 4 that are left.
		if got := finish(t, scorp(dir, "run", "-c", script, "-D", "file="+file)); got.stdout != "2400.0 1 512 1\nTrue 26.0\n3152.0\n0\n" {
			t.Errorf("%s gives %+v", file, got)
		}
		opened, _, err := document.Open(file, nil)
		if err != nil {
			t.Fatal(err)
		}
		s := opened.History.Current().Scene
		body, ball, spare := s.Object(s.Find(`bödy "1"`)), s.Object(s.Find("ball")), s.Object(s.Find("spare"))
		wood, _ := s.Material(s.FindMaterial("wood"))
		tinted := s.Object(s.Find("tinted")).Mesh
		marks := slices.Collect(maps.Values(maps.Collect(body.Mesh.MarkedEdges())))
		for what, holds := range map[string]bool{
			"unit":      s.Unit() == "mm",
			"material":  wood.Opacity == 0.75 && wood.Metallic == 0.5 && wood.TwoSided && wood.Alpha == scene.Masked && wood.Cutoff == 0.25,
			"textures":  wood.ColourMap != nil && wood.NormalMap != nil && wood.EmissiveMap != nil && bytes.HasPrefix(wood.ColourMap.Data, []byte("\x89PNG")),
			"UVs":       body.Mesh.HasUVs() && slices.Contains(marks, mesh.EdgeData{Crease: 0.5, Seam: true}),
			"corners":   tinted.CornerData(0).Colour == mesh.Colour{1, 0, 0, 1} && tinted.CornerData(0).Normal == mesh.Normal{0, 1, 0},
			"faces":     tinted.FaceData(0).Smooth && tinted.GroupName(tinted.FaceData(0).Group) == "leaf",
			"bodies":    body.Body.Static && body.Body.Friction == 0.25 && ball.Body.Mass == 2 && ball.Body.Bounce == 0.5,
			"levels":    len(ball.Details.Levels) == 2 && ball.Details.Levels[1].Mesh.Counts().Faces == 128,
			"hierarchy": ball.Parent == s.Find(body.Name) && spare.Hidden && spare.Locked && s.Bounds(s.Find("spare")).Size()[0] == 2,
			"selection": s.Selection().Mode() == scene.VertexMode && s.Selection().Elements() == 1 && s.Softness().Radius == 3,
			"view":      opened.View != nil,
		} {
			if !holds {
				t.Errorf("%s has lost its %s", file, what)
			}
		}
		// The character was read in metres. Its top is lifted by a morph target, and bowed by a bone.
		post := s.Find("post")
		meshtest.Within(t, "swell", meshtest.Posed(t, s, "swell", 1).Bounds(post), mgl64.Vec3{-500, 0, -500}, mgl64.Vec3{500, 3000, 500}, 0.01)
		meshtest.Within(t, "bow", meshtest.Posed(t, s, "bow", 1).Bounds(post), mgl64.Vec3{-1000, 0, -500}, mgl64.Vec3{500, 1500, 500}, 0.01)
	}
}
