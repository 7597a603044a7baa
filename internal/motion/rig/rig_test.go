package rig_test

import (
	"fmt"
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
	cubed := scene.Track{Curve: scene.Cubic, Times: []float64{1, 3}, Values: []float64{9, 1, 3, 27, 27, 9}} // x³, with its slopes
	for _, c := range []struct {
		track    scene.Track
		at, want float64
	}{
		{cubed, 1.5, 3.375}, {cubed, 2.5, 15.625}, {cubed, 0, 1}, {cubed, 4, 27},
		{scene.Track{Times: []float64{1, 3}, Values: []float64{10, 20}}, 1.5, 12.5},
		{scene.Track{Curve: scene.Step, Times: []float64{1, 3}, Values: []float64{10, 20}}, 2.99, 10},
		{scene.Track{Curve: scene.Step, Times: []float64{0, float64(float32(0.1))}, Values: []float64{10, 20}}, 0.1, 20},
		{scene.Track{Times: []float64{1, 1}, Values: []float64{10, 20}}, 1, 20},
	} {
		meshtest.Near(t, fmt.Sprint(c.track, " at ", c.at), rig.Sample(nil, &c.track, c.at)[0], c.want)
	}
	longWay := scene.Track{Times: []float64{0, 1}, Values: []float64{0, 0, 0, 1, 0, 0, -math.Sin(1), -math.Cos(1)}}
	meshtest.Near(t, "a quarter of a turn of 2 radians", rig.SampleTurn(&longWay, 0.25).Rotate(mgl64.Vec3{1, 0, 0})[1], math.Sin(0.5))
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
		bend := rig.Bend{Bones: []mgl64.Mat4{place(), place()}, Rests: []mgl64.Mat4{place(), place()}}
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
	for _, c := range [][2]float64{{0.5, 0}, {0.09, 0}, {0.07, 1}, {0.09, 1}, {0.11, 0}, {0.001, 2}, {0.0099, 2}, {0.011, 1}, {0.0099, 1}} {
		shown = rig.LevelFor(d, c[0], shown)
		if shown != int(c[1]) {
			t.Errorf("a share of %v shows level %d, want %v", c[0], shown, c[1])
		}
	}
	d.Stale = true
	if rig.LevelFor(d, 0.001, 0) != 0 {
		t.Error("a stale level is shown")
	}
}
