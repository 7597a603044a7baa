package scene_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/audit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestChildrenFollowTheirParentAndOutliveIt(t *testing.T) {
	s := meshtest.Scene(
		scene.Object{Name: "arm", Transform: mgl64.Translate3D(5, 0, 0).Mul4(mgl64.Scale3D(2, 2, 2))},
		scene.Object{Name: "hand", Parent: 1, Transform: mgl64.Translate3D(0, 1, 0), Mesh: meshtest.Cube()},
	)
	want := mesh.Box{Min: mgl64.Vec3{4, 1, -1}, Max: mgl64.Vec3{6, 3, 1}}
	d := s.Edit(1)
	d.Select(scene.SelectObjects(1, 2))
	d.Delete(1)
	after := meshtest.Commit(d)
	if s.Bounds(2) != want || after.Bounds(2) != want || after.Object(2).Parent != scene.None {
		t.Errorf("the hand is in %v, then %v, want %v", s.Bounds(2), after.Bounds(2), want)
	}
	if s.Len() != 2 || after.Len() != 1 || after.Find("arm") != scene.None || after.Selection().Len() != 1 {
		t.Errorf("left: %s", audit.Dump(after))
	}
}

func TestNamesAreUniqueLinesAndIDsFollowTheStep(t *testing.T) {
	build := func() (names []string, s *scene.Scene) {
		objects := []scene.Object{{Name: "a"}, {Name: "a"}, {Name: " x\nv 1 2 3"}, {}}
		s = meshtest.Scene(objects...)
		for _, o := range s.Objects() {
			names = append(names, o.Name)
		}
		return names, s
	}
	names, s := build()
	_, again := build()
	if !slices.Equal(names, []string{"a", "a_2", "x v 1 2 3", "object"}) {
		t.Errorf("names are %q", names)
	}
	if s.Object(2).ID != again.Object(2).ID || s.Object(1).ID == s.Object(2).ID {
		t.Error("IDs must differ between objects and agree between runs")
	}
}

func TestCommitRefusesABrokenScene(t *testing.T) {
	for name, spoil := range map[string]func(*scene.Draft){
		"flat":     func(d *scene.Draft) { d.SetWorld(1, mgl64.Scale3D(1, 0, 1)) },
		"far away": func(d *scene.Draft) { d.SetWorld(1, mgl64.Translate3D(1e300, 0, 0)) },
		"NaN vertex": func(d *scene.Draft) {
			m := d.Object(1).Mesh.Edit()
			m.SetPosition(5, mgl64.Vec3{math.NaN(), 0, 0})
			d.SetMesh(1, m.Commit())
		},
		"no such face": func(d *scene.Draft) {
			d.Select(scene.Select(scene.FaceMode, scene.Part{Object: 1, Faces: []mesh.Face{6}}))
		},
	} {
		d := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()}).Edit(1)
		spoil(d)
		if _, err := d.Commit(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestCommitChecksThePartsOfAnObject(t *testing.T) {
	clip := scene.Clip{Name: "walk", Seconds: 1, Rate: 30}
	moving := func(clip scene.Clip, move scene.Track) scene.Object {
		rest := scene.Posture{Turn: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
		motion := &scene.Motion{Clip: clip, Move: move}
		return scene.Object{Animation: &scene.Animation{Rest: rest, Motions: []*scene.Motion{motion}}}
	}
	track := func(curve scene.Curve, numbers int, times ...float64) scene.Track {
		return scene.Track{Curve: curve, Times: times, Values: make([]float64, numbers)}
	}
	cases := []struct {
		name    string
		object  scene.Object
		refusal string // empty if it is accepted
	}{
		{name: "linear keys", object: moving(clip, track(scene.Linear, 6, 0, 1))},
		{name: "cubic keys", object: moving(clip, track(scene.Cubic, 18, 0, 1))},
		{name: "cubic keys with no slopes", object: moving(clip, track(scene.Cubic, 6, 0, 1)), refusal: "wrong size"},
		{name: "keys backwards", object: moving(clip, track(scene.Linear, 6, 1, 0)), refusal: "out of order"},
		{name: "endless key", object: moving(clip, track(scene.Step, 3, math.Inf(1))), refusal: "not finite"},
		{name: "clip with no rate", object: moving(scene.Clip{Name: "walk"}, scene.Track{}), refusal: "a rate of"},
		{name: "body", object: scene.Object{Body: &scene.Body{Shape: scene.BoxShape, Mass: 1}}},
		{name: "body with no mass", object: scene.Object{Body: &scene.Body{Shape: scene.BoxShape}}, refusal: "a mass"},
		{name: "rest with no bone", object: scene.Object{Skin: &scene.Skin{Rests: []mgl64.Mat4{{}}}}, refusal: "skin"},
		{
			name: "level with no mesh", object: scene.Object{Details: &scene.Details{Levels: []scene.Level{{}}}},
			refusal: "levels of detail",
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := new(scene.Scene).Edit(1)
			d.Add(c.object)
			_, err := d.Commit()
			if c.refusal == "" && err != nil {
				t.Error(err)
			}
			if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
				t.Errorf("the error is %v, want one with %q", err, c.refusal)
			}
		})
	}
}

func TestSelectKeepsOnlyWhatFitsTheMode(t *testing.T) {
	given := scene.Part{Object: 2, Faces: []mesh.Face{3, 1, 3}, Edges: []mesh.Edge{{A: 0, B: 1}}, Verts: []mesh.Vert{4}}
	cases := []struct {
		mode  scene.Mode
		want  scene.Part
		words string
	}{
		{mode: scene.FaceMode, want: scene.Part{Object: 2, Faces: []mesh.Face{1, 3}}, words: "2 faces"},
		{mode: scene.EdgeMode, want: scene.Part{Object: 2, Edges: given.Edges}, words: "1 edge"},
		{mode: scene.VertexMode, want: scene.Part{Object: 2, Verts: given.Verts}, words: "1 vertex"},
	}
	for _, c := range cases {
		t.Run(c.mode.String(), func(t *testing.T) {
			s := scene.Select(c.mode, given, scene.Part{Object: 1}, given)
			if want := []scene.Part{c.want, {Object: 1}}; !reflect.DeepEqual(s.Parts(), want) {
				t.Errorf("the parts are %v, want %v", s.Parts(), want)
			}
			if words := c.mode.Count(s.Elements()); words != c.words {
				t.Errorf("that is %s, want %s", words, c.words)
			}
		})
	}
}

func TestObjectsShareAMeshUntilOneIsEdited(t *testing.T) {
	cube := meshtest.Cube()
	details := &scene.Details{Levels: []scene.Level{{Mesh: cube, Share: 0.1}}}
	s := meshtest.Scene(scene.Object{Mesh: cube, Details: details}, scene.Object{Mesh: cube})
	if s.Object(1).Mesh != s.Object(2).Mesh || s.Object(1).Details.Stale {
		t.Fatal("the objects do not share a mesh, or the levels of detail start stale")
	}
	d := s.Edit(1)
	d.SetMesh(1, meshtest.Torus(4))
	edited := meshtest.Commit(d)
	if !edited.Object(1).Details.Stale || details.Stale {
		t.Error("only the new scene's levels of detail should be stale")
	}
	if changed := edited.Changed(s); !slices.Equal(changed, []scene.Handle{1}) {
		t.Errorf("objects %v changed", changed)
	}
	if faces := edited.Totals(1, 2).Faces; faces != 16+6 {
		t.Errorf("there are %d faces", faces)
	}
}

func TestMaterialsAreNamedApartAndBroughtIntoRange(t *testing.T) {
	wild := scene.NewMaterial("paint")
	wild.Colour = mgl64.Vec3{-1, math.NaN(), 7}
	wild.SetShininess(5000)
	d := new(scene.Scene).Edit(1)
	d.AddMaterial(scene.NewMaterial("paint"))
	d.AddMaterial(wild)
	s := meshtest.Commit(d)
	got, ok := s.Material(s.FindMaterial("paint_2"))
	if !ok || got.Colour != (mgl64.Vec3{0, 0, 1}) || got.Shininess != 1000 || got.Roughness != 0 {
		t.Errorf("the second material is %+v", got)
	}
}
