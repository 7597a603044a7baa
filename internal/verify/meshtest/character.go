package meshtest

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Character is a post 2 high and 1 wide that stands on the origin, with the objects root, hip, knee, post and cap.
// Its top follows the knee, which is at a height of 1, and so does the cap, a cube of side 0.5 on top of it. In the
// clip "bow" the knee turns a quarter about z in a second, and the cap then vanishes. In "swell" a morph target lifts
// the top by 1 in a second. Both have 10 frames a second.
func Character() *scene.Scene {
	rest := scene.Posture{Turn: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
	raised := rest
	raised.Move[1] = 1

	bow := scene.Clip{Name: "bow", Seconds: 1, Rate: 10}
	swell := scene.Clip{Name: "swell", Seconds: 1, Rate: 10}
	second := []float64{0, 1}
	quarterTurn := scene.Track{Times: second, Values: []float64{0, 0, 0, 1, 0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}}
	grow := scene.Track{Times: second, Values: second}
	vanish := scene.Track{Curve: scene.Step, Times: second, Values: []float64{1, 0}}

	d := new(scene.Scene).Edit(0)
	root := d.Add(scene.Object{Name: "root"})
	hip := d.Add(scene.Object{Name: "hip", Parent: root, Bone: &scene.Bone{Skeleton: "legs"}})
	knee := d.Add(scene.Object{
		Name:      "knee",
		Parent:    hip,
		Transform: raised.Matrix(),
		Bone:      &scene.Bone{Skeleton: "legs", Number: 1},
		Animation: &scene.Animation{Rest: raised, Motions: []*scene.Motion{{Clip: bow, Turn: quarterTurn}}},
	})
	d.Add(scene.Object{
		Name:   "post",
		Parent: root,
		Mesh:   skinnedPost(),
		Skin:   &scene.Skin{Bones: []scene.Handle{hip, knee}},
		Animation: &scene.Animation{
			Rest:    rest,
			Morphs:  []scene.Morph{{Name: "tall"}},
			Motions: []*scene.Motion{{Clip: swell, Morph: grow}},
		},
	})
	d.Add(scene.Object{
		Name:      "cap",
		Parent:    knee,
		Transform: mgl64.Translate3D(0, 1.25, 0),
		Mesh:      Build(shape.Box(mgl64.Vec3{0.5, 0.5, 0.5})),
		Animation: &scene.Animation{Rest: rest, Motions: []*scene.Motion{{Clip: bow, Shown: vanish}}},
	})
	return Commit(d)
}

// skinnedPost has its foot on bone 0, and its top on bone 1 and in a morph target.
func skinnedPost() *mesh.Mesh {
	post := shape.Box(mgl64.Vec3{1, 2, 1})
	for v, p := range post.Positions {
		weights := mesh.Weights{Shares: [4]float32{1}}
		if p[1] > 0 {
			weights.Bones[0] = 1
			weights.Shifts = mesh.ShiftsOf(mesh.Shift{By: [3]float32{0, 1, 0}})
		}
		post.Weights = append(post.Weights, weights)
		post.Positions[v][1]++
	}
	return Build(post)
}

// Posed is s at a time in a clip.
func Posed(t T, s *scene.Scene, clip string, seconds float64) *scene.Scene {
	t.Helper()
	posed, err := rig.Baked(s, rig.Moment{Clip: clip, Seconds: seconds})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return posed
}

// Within fails the test unless a box is from one corner to another, give or take a distance.
func Within(t T, what string, got mesh.Box, from, to mgl64.Vec3, distance float64) {
	t.Helper()
	if !(max(got.Min.Sub(from).Len(), got.Max.Sub(to).Len()) <= distance) {
		t.Fatalf("%s spans %v, want %v to %v", what, got, from, to)
	}
}
