package all

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

func boundsAt(t *testing.T, s *scene.Scene, name string, frame float64) mesh.Box {
	t.Helper()
	clip, err := rig.Catalogue{}.Of(s).Find(name)
	must(t, err)
	return meshtest.Posed(t, s, clip.Name, frame/clip.Rate).Bounds(s.Handles()...)
}

func TestAnimatedCorpus(t *testing.T) {
	for _, row := range meshtest.Table(t, "corpus/animated.tsv") {
		for _, files := range [][]string{{row[4], row[0]}, {row[0], row[4]}} {
			d := new(scene.Scene).Edit(0)
			for _, name := range slices.Compact(files) {
				must(t, objio.Read(meshtest.Shared(t, "corpus/"+name), d, objio.Options{}))
			}
			s := meshtest.Commit(d)
			low := meshtest.Numbers(row[2])
			high := meshtest.Numbers(row[3])
			frame := meshtest.Numbers(row[1])[0]
			// The table has z up.
			from := mgl64.Vec3{low[0], low[2], -high[1]}
			to := mgl64.Vec3{high[0], high[2], -low[1]}
			for _, s := range []*scene.Scene{s, roundTrip(t, s, "a.glb", "")} {
				meshtest.Within(t, fmt.Sprint(files, row[1]), boundsAt(t, s, "", frame), from, to, 1e-3)
			}
		}
	}
}

// Blender 3.4 gave these. tools/posecheck compares every clip and vertex.
func TestGLTFPosesAreBlenders(t *testing.T) {
	for _, c := range []struct {
		path, clip string
		frame      float64
		low, high  mgl64.Vec3
	}{
		{"Fox/Fox.gltf", "Walk", 6, mgl64.Vec3{-12.3171, -0.463115, -92.4817}, mgl64.Vec3{12.8676, 75.8191, 69.9613}},
		{"Fox/Fox.gltf", "Run", 12, mgl64.Vec3{-13.1452, -1.25171, -95.9886}, mgl64.Vec3{14.0621, 73.8171, 68.2067}},
		{
			"03_skinned_cylinder/03_skinned_cylinder.gltf",
			"", 18, mgl64.Vec3{-1, -1.00338, -4.09662},
			mgl64.Vec3{1, 1.18301, 1.34359e-07},
		},
		{"simple_skin.gltf", "", 24, mgl64.Vec3{-1, 0, -0}, mgl64.Vec3{0.5, 1.5, -0}},
		{"AnimatedMorphCube/AnimatedMorphCube.gltf", "", 48, mgl64.Vec3{-1, -1, -1}, mgl64.Vec3{1, 1, -0.525121}},
		{"CesiumMilkTruck.glb", "", 6, mgl64.Vec3{-2.43091, 0.00163029, -1.396}, mgl64.Vec3{2.438, 2.58437, 1.396}},
		{
			"InterpolationTest/InterpolationTest.gltf",
			"CubicSpline Translation", 9,
			mgl64.Vec3{-4.38678, -2.15946, -1},
			mgl64.Vec3{4.34834, 10.9059, 1.00894},
		},
	} {
		s, _ := load(t, meshtest.Shared(t, "corpus/gltf/"+c.path))
		for _, s := range []*scene.Scene{s, roundTrip(t, s, "a.glb", "")} {
			tolerance := 1e-4 * c.high.Sub(c.low).Len()
			meshtest.Within(t, c.path+" "+c.clip, boundsAt(t, s, c.clip, c.frame), c.low, c.high, tolerance)
		}
	}
}

func TestARigSurvivesGLTF(t *testing.T) {
	for name, change := range map[string]func(*scene.Draft){
		"as it is":       func(*scene.Draft) {},
		"in millimetres": func(d *scene.Draft) { d.SetUnit("mm") },
		"mirrored": func(d *scene.Draft) {
			d.SetWorld(d.Find("root"), mgl64.Translate3D(5, 0, 1).Mul4(mgl64.Scale3D(-2, 2, 2)))
		},
		"a bone moved": func(d *scene.Draft) {
			d.SetWorld(d.Find("knee"), mgl64.Translate3D(0, 0.5, 0).Mul4(mgl64.HomogRotate3DY(1)))
		},
		"a bone gone": func(d *scene.Draft) { d.Delete(d.Find("hip")) },
		"no root": func(d *scene.Draft) {
			d.Delete(d.Find("root"))
			d.Delete(d.Find("hip"))
		},
	} {
		d := meshtest.Character().Edit(1)
		change(d)
		s := meshtest.Commit(d)
		again := roundTrip(t, s, "a.gltf", "")
		scale := cmp.Or(s.Unit().Millimetres()/1000, 1)
		for _, clip := range []string{"bow", "swell"} {
			want := boundsAt(t, s, clip, 7)
			got := boundsAt(t, again, clip, 7)
			meshtest.Within(t, name+", "+clip, got, want.Min.Mul(scale), want.Max.Mul(scale), 1e-5*scale)
		}
		top := again.Find("cap")
		vanishes := again.Visible(top) && !meshtest.Posed(t, again, "bow", 1).Visible(top)
		if !vanishes || again.Object(again.Find("post")).Animation.Morphs[0].Name != "tall" {
			t.Errorf("%s: the cap must vanish, and the morph target keep its name", name)
		}
	}
}

// altered is the character as a glTF file, with some of its text replaced.
func altered(t *testing.T, pairs ...string) string {
	text := strings.Join(strings.Fields(string(bytesOf(t, meshtest.Character(), "a.gltf", ""))), "")
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("%s is not in %s", pairs[i], text)
		}
	}
	return folder(t, "a.gltf", strings.NewReplacer(pairs...).Replace(text))
}

func TestGLTFRestPoses(t *testing.T) {
	s, _ := load(t, altered(t, `"skin":0`, `"skin":0,"translation":[9,9,9]`, `"weights":[0]`, `"weights":[0.25]`))
	meshtest.Within(t,
		"a post that starts swollen", s.Bounds(s.Find("post")),
		mgl64.Vec3{-0.5, 0, -0.5}, mgl64.Vec3{0.5, 2.25, 0.5}, 1e-6)
	atEnd := boundsAt(t, roundTrip(t, s, "a.glb", ""), "swell", 10)
	meshtest.Near(t, "its height when the clip ends", math.Round(atEnd.Max[1]*1e5), 3e5)

	s, _ = load(t, altered(t, `"name":"knee"`, `"name":"knee","scale":[0,0,0]`))
	if s.Totals(s.Find("cap")).Volume > 1e-12 {
		t.Error("an object that a clip may yet show is not scaled to nothing")
	}
	if _, err := objio.Load(altered(t, `"path":"rotation"`, `"path":"scale"`), objio.Options{}); err == nil {
		t.Error("a track of the wrong type is taken")
	}
}

func TestVerticesThatMoveApartAreNotWelded(t *testing.T) {
	lips := mesh.Data{
		Positions: []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {}, {1, 0, 0}, {0, -1, 0}},
		FaceSizes: []int32{3, 3},
		Corners:   []mesh.Vert{0, 1, 2, 4, 3, 5},
		Weights:   make([]mesh.Weights, 6),
	}
	lips.Weights[3].Shifts = mesh.ShiftsOf(mesh.Shift{By: [3]float32{0, -1, 0}})
	opens := &scene.Animation{Morphs: []scene.Morph{{Name: "open"}}}
	s := meshtest.Scene(scene.Object{Mesh: meshtest.Build(lips), Animation: opens})
	if got := totals(roundTrip(t, s, "a.glb", "")).Verts; got != 5 {
		t.Errorf("%d vertices come back, want 5", got)
	}
}
