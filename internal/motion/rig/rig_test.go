package rig_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func TestCurves(t *testing.T) {
	// x³, with its slopes.
	cubed := scene.Track{Curve: scene.Cubic, Times: []float64{1, 3}, Values: []float64{9, 1, 3, 27, 27, 9}}
	ramp := func(curve scene.Curve, from, to float64) scene.Track {
		return scene.Track{Curve: curve, Times: []float64{from, to}, Values: []float64{10, 20}}
	}
	for _, c := range []struct {
		name     string
		track    scene.Track
		at, want float64
	}{
		{name: "cubic, early", track: cubed, at: 1.5, want: 3.375},
		{name: "cubic, late", track: cubed, at: 2.5, want: 15.625},
		{name: "before the first key", track: cubed, at: 0, want: 1},
		{name: "after the last key", track: cubed, at: 4, want: 27},
		{name: "linear", track: ramp(scene.Linear, 1, 3), at: 1.5, want: 12.5},
		{name: "just before a step", track: ramp(scene.Step, 1, 3), at: 2.99, want: 10},
		{name: "a key in single precision", track: ramp(scene.Step, 0, float64(float32(0.1))), at: 0.1, want: 20},
		{name: "two keys at one time", track: ramp(scene.Linear, 1, 1), at: 1, want: 20},
	} {
		meshtest.Near(t, c.name, rig.Sample(nil, &c.track, c.at)[0], c.want)
	}
	longWay := scene.Track{Times: []float64{0, 1}, Values: []float64{0, 0, 0, 1, 0, 0, -math.Sin(1), -math.Cos(1)}}
	turned := rig.SampleTurn(&longWay, 0.25).Rotate(mgl64.Vec3{1, 0, 0})
	meshtest.Near(t, "a quarter of a turn of 2 radians", turned[1], math.Sin(0.5))
}

func TestPoses(t *testing.T) {
	s := meshtest.Character()
	post, top := s.Find("post"), s.Find("cap")
	bowed, swollen := meshtest.Posed(t, s, "bow", 1), meshtest.Posed(t, s, "swell", 0.5)
	meshtest.Within(t, "the bowed post", bowed.Bounds(post), mgl64.Vec3{-1, 0, -0.5}, mgl64.Vec3{0.5, 1.5, 0.5}, 1e-9)
	meshtest.Within(t, "its cap", bowed.Bounds(top), mgl64.Vec3{-1.5, 0.75, -0.25}, mgl64.Vec3{-1, 1.25, 0.25}, 1e-9)
	meshtest.Near(t, "the swollen volume", swollen.Totals(post).Volume, 2.5)
	if bowed.Visible(top) || !meshtest.Posed(t, s, "bow", 0.9).Visible(top) {
		t.Error("the cap must vanish after a second")
	}
}

// The glTF specification skins the vertices as they were bound. Ours are kept as they rest, and must come out the same.
func TestASkinBoundInAnotherPoseBendsExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() mgl64.Mat4 {
		axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		return geom.Translation(axis).Mul4(mgl64.HomogRotate3D(random.Float64(), axis.Normalize()))
	}
	for range 100 {
		bend := rig.Skinning{Bones: []mgl64.Mat4{place(), place()}, Rests: []mgl64.Mat4{place(), place()}}
		bound := place().Col(3).Vec3()
		by := func(pair []mgl64.Mat4) mgl64.Vec3 {
			return geom.Point(&pair[0], bound).Mul(0.25).Add(geom.Point(&pair[1], bound).Mul(0.75))
		}
		got := geom.Point(new(bend.Of(mesh.Weights{Bones: [4]uint16{0, 1}, Shares: [4]float32{1, 3}})), by(bend.Rests))
		meshtest.Near(t, "the distance from the right place", got.Sub(by(bend.Bones)).Len(), 0)
	}
}

func TestLevelsChangeWithAMargin(t *testing.T) {
	d := &scene.Details{Levels: []scene.Level{{Share: 0.1}, {Share: 0.01}}}
	shown := 0
	for _, c := range []struct {
		share float64
		level int
	}{
		{0.5, 0},
		{0.09, 0},
		{0.07, 1},
		{0.09, 1},
		{0.11, 0},
		{0.001, 2},
		{0.0099, 2},
		{0.011, 1},
		{0.0099, 1},
	} {
		shown = rig.LevelFor(d, c.share, shown)
		if shown != c.level {
			t.Errorf("a share of %v shows level %d, want %v", c.share, shown, c.level)
		}
	}
	d.Stale = true
	if rig.LevelFor(d, 0.001, 0) != 0 {
		t.Error("a stale level is shown")
	}
}
