package collider

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestHullOf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	filledBox := shape.Box(vec{1, 2, 4}).Positions
	for range 100 {
		filledBox = append(filledBox, vec{random.Float64(), random.Float64(), random.Float64()}.Mul(0.4))
	}
	tetrahedron := []vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for _, c := range []struct {
		name             string
		points           []vec
		corners, creases int
		volume           float64
	}{
		{name: "no points"},
		{name: "one point four times", points: make([]vec, 4)},
		{name: "a square", points: []vec{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}},
		{
			name:    "a tetrahedron twice",
			points:  append(tetrahedron, tetrahedron...),
			corners: 4,
			creases: 6,
			volume:  1. / 6,
		},
		{name: "a box with points inside", points: filledBox, corners: 8, creases: 12, volume: 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			hull := hullOf(c.points)
			meshtest.Near(t, "the volume", hull.volume(), c.volume)
			corners := len(hull.corners())
			creases := len(hull.creases()) / 2
			if corners != c.corners || creases != c.creases {
				t.Errorf("it has %d corners and %d creases, want %d and %d", corners, creases, c.corners, c.creases)
			}
		})
	}
}

func TestEigenRebuildsItsMatrix(t *testing.T) {
	m := mgl64.Mat3{4, 1, 2, 1, 3, -1, 2, -1, 5}
	axes, values := eigen(m)
	rebuilt := axes.Mul3(mgl64.Diag3(values)).Mul3(axes.Transpose())
	if !rebuilt.ApproxEqualThreshold(m, 1e-5) {
		t.Errorf("the axes and %v give %v", values, rebuilt)
	}
}

func TestOutlinesHaveTheLinesOfTheirShapes(t *testing.T) {
	for kind, lines := range map[scene.Shape]int{
		scene.BoxShape:      4 * 4,
		scene.SphereShape:   3 * 32,
		scene.CylinderShape: 2*32 + 2*4,
		scene.HullShape:     12,
	} {
		c := Fit(meshtest.Cube(), mgl64.Ident4(), &scene.Body{Shape: kind})
		if got := len(c.Outline()) / 2; got != lines {
			t.Errorf("a %s has %d lines, want %d", kind, got, lines)
		}
	}
}

func TestTheCacheFitsAgainOnlyForAnotherStretchOrAfterTwoSweeps(t *testing.T) {
	cube := meshtest.Cube()
	s := meshtest.Scene(
		scene.Object{Mesh: cube},
		scene.Object{Mesh: cube, Transform: mgl64.Translate3D(1, 2, 3).Mul4(mgl64.HomogRotate3DY(1))},
		scene.Object{Mesh: cube, Transform: mgl64.Scale3D(2, 1, 1)},
	)
	var cache Cache
	of := func(h scene.Handle) *Collider {
		c, _ := cache.Of(s, h, &scene.Body{Shape: scene.AutoShape})
		return c
	}
	first := of(1)
	if of(2) != first || of(3) == first {
		t.Error("a turned copy must share the collider, and a stretched one must not")
	}
	cache.Sweep()
	if of(1) != first {
		t.Error("one sweep forgets a collider in use")
	}
	cache.Sweep()
	cache.Sweep()
	if of(1) == first {
		t.Error("two sweeps keep a collider that is not in use")
	}
}
