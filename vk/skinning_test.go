package vk

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// tentacle is a ring of 300 bones, each of which a clip moves in its own way. Each face has a colour of its own.
func tentacle(rested bool) *scene.Scene {
	const bones = 300
	random := rand.New(rand.NewPCG(3, 4))
	d := new(scene.Scene).Edit(0)
	skin := new(scene.Skin)
	data := shape.Torus(1.5, 0.6, 16, 8)
	for range bones {
		turn := mgl64.QuatRotate(0.4*random.Float64(), mgl64.Vec3{1, 0, 0})
		skin.Bones = append(skin.Bones, d.Add(scene.Object{Animation: &scene.Animation{
			Rest: scene.Posture{Turn: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}},
			Motions: []*scene.Motion{{
				Clip: scene.Clip{Name: "wave", Rate: 1},
				Move: scene.Track{Times: []float64{0}, Values: []float64{0.2 * random.Float64(), 0.8, 0}},
				Turn: scene.Track{Times: []float64{0}, Values: []float64{turn.V[0], 0, 0, turn.W}},
			}},
		}}))
		if rested {
			skin.Rests = append(skin.Rests, mgl64.HomogRotate3DY(random.Float64()))
		}
	}
	for v := range data.Positions {
		var w mesh.Weights
		for k := range w.Bones {
			w.Bones[k] = uint16(random.IntN(bones + 5))
			w.Shares[k] = random.Float32()
		}
		data.Positions[v] = data.Positions[v].Add(mgl64.Vec3{0.5, 0, 0})
		data.Weights = append(data.Weights, w)
	}
	for f := range data.FaceSizes {
		colour := mesh.Colour{float32(f%16) / 15, float32(f/16) / 15, 1, 1}
		data.Colours = append(data.Colours, slices.Repeat([]mesh.Colour{colour}, 4)...)
	}
	triangles := meshtest.Build(data).Edit() // so that bending cannot change how a face is cut up
	for f := range mesh.Face(len(data.FaceSizes)) {
		v := triangles.AppendVerts(nil, f)
		look := triangles.CornerData(triangles.FirstCorner(f))
		triangles.SetFace(f, v[:3]...)
		for _, half := range []mesh.Face{f, triangles.AddFace(f, v[0], v[2], v[3])} {
			for c := range triangles.Corners(half) {
				triangles.SetCornerData(c, look)
			}
		}
	}
	d.Add(scene.Object{Name: "skin", Mesh: triangles.Commit(), Skin: skin, Transform: mgl64.HomogRotate3DZ(0.2)})
	return meshtest.Commit(d)
}

// bent draws a pose with the device doing the skinning.
func (s *studio) bent(of *scene.Scene, clip string) (*image.RGBA, view.Stats) {
	pose, _ := rig.Catalogue{}.Of(of).At(rig.Moment{Clip: clip})
	reach := func(h scene.Handle) rig.SkinBounds { return rig.SkinBounds{}.Of(of.Object(h)) }
	index := s.frame.Index.Refit(pose.Scene).Bent(pose.Bends, reach)
	s.frame.Index = index
	stats := s.draw(pose.Scene)
	return s.picture(pose.Scene), stats
}

func TestTheDeviceSkinsAsPickingDoes(t *testing.T) {
	for _, rested := range []bool{false, true} {
		s := newStudio(t, 400, 300)
		rest := tentacle(rested)
		atRest := s.picture(rest)
		picture, stats := s.bent(rest, "wave")
		if stats.Uploaded != 0 || differing(atRest, picture, 8) < 5000 {
			t.Errorf("posing uploads %d bytes, and changes %d pixels", stats.Uploaded, differing(atRest, picture, 8))
		}
		baked := meshtest.Posed(t, rest, "wave", 0)
		s.frame.Index = s.frame.Index.Refit(baked)
		m := baked.Object(baked.Find("skin")).Mesh
		checked := 0
		for i := 0; i < 400*300; i += 7 {
			x, y := float64(i%400), float64(i/400)
			hit, found := s.cast(x+0.5, y+0.5)
			inside := found
			for k := 0; k < 4 && inside; k++ {
				corner, _ := s.cast(x+float64(k%2), y+float64(k/2))
				inside = corner.Object == hit.Object && corner.Face == hit.Face
			}
			if !inside {
				continue
			}
			want := m.CornerData(m.FirstCorner(hit.Face)).Colour
			got := picture.RGBAAt(i%400, i/400)
			checked++
			if math.Abs(float64(got.R)-255*float64(want[0])) > 6 || math.Abs(float64(got.G)-255*float64(want[1])) > 6 {
				t.Fatalf("the pixel %v, %v is %v, but picking finds a face of %v", x, y, got, want)
			}
		}
		if checked < 1000 {
			t.Errorf("only %d pixels were checked", checked)
		}
	}
}

func TestShadowsAndEdgesFollowThePose(t *testing.T) {
	s := newStudio(t, 400, 300)
	rest := withFloor(tentacle(true))
	s.light(0.2, view.Light{Kind: view.Directional, Direction: mgl64.Vec3{-0.5, -1, 0.2}, Colour: mgl64.Vec3{1, 1, 1}})
	s.frame.Style.Shadows, s.frame.Style.Edges = true, true
	onDevice, _ := s.bent(rest, "wave")
	s.frame.Index = nil
	// The two fit their shadow maps to other boxes, so the rims of shadows differ.
	if n := differing(onDevice, s.picture(meshtest.Posed(t, rest, "wave", 0)), 40); n > 300 {
		t.Errorf("%d pixels differ from those of the mesh bent beforehand", n)
	}
}

func TestTheLevelOfDetailFollowsTheDistance(t *testing.T) {
	full := meshtest.Torus(16)
	shown := meshtest.Scene(scene.Object{
		Mesh: full,
		Details: &scene.Details{
			Box:    full.Box(),
			Levels: []scene.Level{{Mesh: meshtest.Torus(8), Share: 0.1}, {Mesh: meshtest.Torus(4), Share: 0.01}},
		},
	})
	s := newStudio(t, 200, 200)
	s.draw(shown)
	for _, c := range [][2]float64{{0.3, 512}, {0.09, 512}, {0.07, 128}, {0.09, 128}, {0.11, 512}, {0.005, 32}} {
		s.camera.Target = mgl64.Vec3{}
		s.camera.Distance = full.Box().Size().Len() / 4 / math.Tan(view.FieldOfView/2) * math.Sqrt(math.Pi/c[0])
		if stats := s.draw(shown); stats.Triangles != int(c[1]) || stats.Uploaded != 0 {
			t.Errorf("at a share of %v it draws %d triangles, want %v, and uploads %d bytes",
				c[0], stats.Triangles, c[1], stats.Uploaded)
		}
	}
	for level, want := range []int{512, 128, 32, 32} {
		s.frame.Style.Level = &level
		if s.draw(shown).Triangles != want {
			t.Errorf("level %d does not have %d triangles", level, want)
		}
	}
}
