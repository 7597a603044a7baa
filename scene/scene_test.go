package scene_test

import (
	"math"
	"slices"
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
		s = meshtest.Scene(scene.Object{Name: "a"}, scene.Object{Name: "a"}, scene.Object{Name: " x\nv 1 2 3"}, scene.Object{})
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
