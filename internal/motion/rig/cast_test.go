package rig_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestFindAClip(t *testing.T) {
	cast := rig.Catalogue{Clips: []scene.Clip{{Name: "Walk"}, {Name: "walk"}, {Name: "Run"}}}
	for _, c := range []struct {
		name               string
		cast               rig.Catalogue
		asked, want, fault string
	}{
		{name: "no name", cast: cast, want: "Walk"},
		{name: "the exact case first", cast: cast, asked: "walk", want: "walk"},
		{name: "any case", cast: cast, asked: "RUN", want: "Run"},
		{name: "unknown", cast: cast, asked: "x", fault: `there is no clip named "x"; there are ["Walk" "walk" "Run"]`},
		{name: "no clips", fault: "the scene has no clips"},
	} {
		clip, err := c.cast.Find(c.asked)
		fault := ""
		if err != nil {
			fault = err.Error()
		}
		if clip.Name != c.want || fault != c.fault {
			t.Errorf("%s: found %q, with the error %v", c.name, clip.Name, err)
		}
	}
}

func TestLastFrame(t *testing.T) {
	for _, c := range []struct {
		name    string
		seconds float64
		want    int
	}{
		{name: "a whole number of frames", seconds: 2, want: 20},
		{name: "part of another", seconds: 2.05, want: 21},
		{name: "rounded up by single precision", seconds: float64(float32(0.1)), want: 1},
	} {
		if got := rig.LastFrame(scene.Clip{Seconds: c.seconds, Rate: 10}); got != c.want {
			t.Errorf("%s: the last frame is %d, want %d", c.name, got, c.want)
		}
	}
}

func TestALentClipIsGained(t *testing.T) {
	before := meshtest.Character()
	nod := &scene.Animation{Motions: []*scene.Motion{{
		Clip: scene.Clip{Name: "nod", Seconds: 1, Rate: 10},
		Move: scene.Track{Times: []float64{0}, Values: []float64{0, 1, 0}},
	}}}
	d := before.Edit(1)
	if rig.AddMotions(d, "nobody", nod) || rig.AddMotions(d, "knee", nil) || !rig.AddMotions(d, "knee", nod) {
		t.Fatal("lending needs both an object and motions")
	}
	after := meshtest.Commit(d)
	if gained := rig.NewClips(before, after); !slices.Equal(gained, []string{"nod"}) {
		t.Errorf("%q were gained", gained)
	}
	names := rig.Catalogue{}.Of(before).Of(after).Names()
	slices.Sort(names)
	if !slices.Equal(names, []string{"bow", "nod", "swell"}) {
		t.Errorf("the clips are %q", names)
	}
}

func TestBlend(t *testing.T) {
	bones := []mgl64.Mat4{mgl64.Translate3D(4, 0, 0), mgl64.Translate3D(8, 0, 0)}
	for _, c := range []struct {
		name    string
		weights mesh.Weights
		x       float64
	}{
		{name: "no bone", x: 0},
		{
			name:    "shares that add up to 4",
			weights: mesh.Weights{Bones: [4]uint16{0, 1}, Shares: [4]float32{1, 3}},
			x:       7,
		},
		{name: "a negative share", weights: mesh.Weights{Bones: [4]uint16{0, 1}, Shares: [4]float32{1, -3}}, x: 4},
		{name: "a missing bone", weights: mesh.Weights{Bones: [4]uint16{0, 9}, Shares: [4]float32{1, 1}}, x: 2},
	} {
		meshtest.Near(t, c.name, rig.Blend(bones, c.weights).At(0, 3), c.x)
	}
}
