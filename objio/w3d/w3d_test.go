package w3d_test

import (
	"fmt"
	"math"
	"path/filepath"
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

type vec = mgl64.Vec3

var rigid = slices.Concat(only(on(2, "m.PART")), square(modern, "part", 0, 1), legs) // in an unusual order

func TestModels(t *testing.T) {
	bound := func(first, second, a, b uint16) piece { return box(0x0E, slices.Repeat(u16(first, second, a, b), 4)) }
	old := hierarchy(ancient, joint("a", -1, 10, 0, 0, 0), joint("b", 0, 0, 5, 0, 0))
	slide := func(version uint32, pivot uint16) piece {
		return plain(version, box(0x202, u16(0, 0, 1, 2, pivot, 0), f32(4)))
	}
	for name, c := range map[string]struct {
		file      []piece
		low, high vec
	}{
		"a mesh alone, after an unknown chunk": {
			[]piece{box(0x7777, u8(1)), square(modern, "sixteen_letters_", 0, 2, box(0x0C, named(4, "hi")))},
			vec{}, vec{2, 2, 0},
		},
		"rigid": {[]piece{rigid}, vec{10, 5, 0}, vec{11, 6, 0}},
		"attached at every level": {
			[]piece{
				legs, square(modern, "part", 0, 1),
				hlod(
					array(0x702, 1, on(0, "m.box"), on(0, "elsewhere")),
					array(0x705, 0, on(1, "m.part")), array(0x706, 0, on(1, "muzzle"))),
				box(0x740, u32(1, 0), named(32, "m.box"), make(piece, 28)),
			},
			vec{9, 0, 0}, vec{10, 1, 0},
		},
		"the older description": {
			[]piece{
				legs, square(modern, "part", 0, 1),
				box(0x300,
					box(0x301, u32(modern), named(16, "M"), named(16, "skl"), u16(1)),
					box(0x302, named(16, "part"), u16(2))),
			},
			vec{10, 5, 0}, vec{11, 6, 0},
		},
		"a skin with no weights": {
			[]piece{
				legs, square(modern, "part", 0x20000, 1, bound(2, 0, 0, 0)), only(on(0, "m.part")), slide(modern, 2),
			},
			vec{10, 5, 4}, vec{11, 6, 4},
		},
		"a skin with two bones": {
			[]piece{
				legs, square(modern, "part", 0x20000, 1, bound(1, 2, 75, 25)), only(on(0, "m.part")), slide(modern, 2),
			},
			vec{9, 0, 1}, vec{10, 1, 1},
		},
		"before version 3": {
			[]piece{old, square(ancient, "part", 0, 1, bound(1, 0, 0, 0)), only(on(0, "m.part")), slide(ancient, 0)},
			vec{10, 5, 4}, vec{11, 6, 4},
		},
	} {
		s := opened(t, c.file...)
		meshtest.Within(t, name, meshtest.Posed(t, s, "go", 0).Bounds(s.Handles()...), c.low, c.high, 1e-5)
	}
}

// Each of these slides the pivot a along its own x, which is the y of the world.
func TestChannels(t *testing.T) {
	packet := func(index uint8, size int, deltas ...uint8) piece {
		return slices.Concat(u8(index), deltas, make(piece, size-len(deltas)))
	}
	for name, c := range map[string]struct {
		clip piece
		want map[float64]float64 // by frame
	}{
		"plain": {
			plain(modern,
				box(0x202, u16(2, 3, 1, 0, 1, 0), f32(4, 8), u8(9)),
				box(0x202, u16(0, 0, 1, 3, 1, 0), f32(1)),
				box(0x202, u16(0, 0, 1, 0, 99, 0), f32(1))),
			map[float64]float64{0: 0, 1.5: 2, 2.5: 6, 3: 8, 4: 0, 19: 0},
		},
		"time-coded": {
			compressed(0, box(0x282, u32(3), u16(1), u8(1, 0), u32(2), f32(1), u32(4), f32(3), u32(8|1<<31), f32(7))),
			map[float64]float64{0: 1, 3: 2, 7.9: 3, 8: 7, 19: 7},
		},
		"adaptive": {
			compressed(1, box(0x282, u32(18), u16(1), u8(1, 0), f32(0.5, 1), packet(8, 8, 0xF2), packet(96, 8, 0x08))),
			map[float64]float64{0: 1, 1: 2, 2: 1.5, 16: 1.5, 17: -0.5, 19: -0.5},
		},
		"later, keyed": {
			compressed(0, box(0x284, u8(0, 0, 1, 0), u16(3, 1), u16(0, 2, 6, 0), f32(1, 2, 4))),
			map[float64]float64{1: 1.5, 5: 3.5, 9: 4},
		},
		"later, 4 bits": {
			compressed(0, box(0x284, u8(0, 1, 1, 0), u16(3, 1), f32(0.5, 1), packet(8, 8, 0xF2))),
			map[float64]float64{1: 2, 2: 1.5},
		},
		"later, 8 bits": {
			compressed(0, box(0x284, u8(0, 2, 1, 0), u16(3, 1), f32(0.5, 1), packet(9, 16, 144, 120))),
			map[float64]float64{1: 6, 2: 3.5},
		},
		"on the root": {plain(modern, box(0x202, u16(0, 0, 1, 0, 0, 0), f32(4))), map[float64]float64{0: 0}},
	} {
		s := opened(t, rigid, c.clip)
		for _, s := range []*scene.Scene{s, throughGLB(t, s)} {
			for frame, want := range c.want {
				what := fmt.Sprint(name, " at ", frame)
				got := meshtest.Posed(t, s, "go", frame/10).Bounds(s.Handles()...)
				meshtest.Within(t, what, got, vec{10, 5 + want, 0}, vec{11, 6 + want, 0}, 1e-4)
			}
		}
	}
}

func throughGLB(t *testing.T, s *scene.Scene) *scene.Scene {
	path := filepath.Join(t.TempDir(), "m.glb")
	if err := objio.Write(path, s, objio.Options{}); err != nil {
		t.Fatal(err)
	}
	again, err := objio.Load(path, objio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func TestVisibilityIsNotInherited(t *testing.T) {
	model := slices.Concat(
		legs, square(modern, "upper", 0, 1), square(modern, "lower", 0, 1),
		square(modern, "spare", 0x1000, 1),
		only(on(1, "m.upper"), on(2, "m.lower"), on(1, "m.spare")))
	for name, clip := range map[string]piece{
		"bits":     plain(modern, box(0x203, u16(1, 4, 0, 1), u8(1, 0b1001))),
		"floats":   plain(modern, box(0x202, u16(2, 3, 1, 15, 1, 0), f32(0, 0))),
		"switches": compressed(0, box(0x283, u32(3), u16(1), u8(0, 0), u32(1|1<<31, 2, 4|1<<31))),
	} {
		s := opened(t, model, clip)
		for _, s := range []*scene.Scene{s, throughGLB(t, s)} {
			for frame, want := range []bool{true, true, false, false, true, true} {
				posed := meshtest.Posed(t, s, "go", float64(frame)/10)
				shown := func(name string) bool { return posed.Visible(s.Find(name)) }
				if shown("upper") != want || !shown("lower") || shown("spare") {
					t.Errorf("%s: the wrong meshes show at frame %d", name, frame)
				}
			}
		}
	}
}

func TestLevelsOfDetail(t *testing.T) {
	s := opened(t, legs, square(modern, "far", 0, 3), square(modern, "near", 0, 1), square(modern, "trim", 0, 2),
		hlod(array(0x702, 0.02, on(1, "m.far")), array(0x702, math.MaxFloat32, on(1, "m.near"), on(2, "m.trim"))))
	near := s.Object(s.Find("near")).Details
	trim := s.Object(s.Find("trim")).Details
	farOnly := near.Levels[0].Mesh.Box().Max[0] == 3 && trim.Levels[0].Mesh.Counts().Faces == 0
	if s.Totals(s.Handles()...).Triangles != 4 || !farOnly || float32(near.Levels[0].Share) != 0.02 {
		t.Errorf("the levels are %+v and %+v", near, trim)
	}
	meshtest.Near(t, "the difference in the sizes that the parts go by", near.Box.Size().Len()-trim.Box.Size().Len(), 0)
}

func surfaces() map[string]piece {
	values := func(name string, red uint8, opacity float32) piece {
		return box(0x2B,
			box(0x2C, named(8, name)),
			box(0x2D, u32(0), u8(0, 0, 0, 0, red, 255, 255, 0), make(piece, 8), f32(1, opacity, 0)),
			box(0x2E, named(8, "U=1")))
	}
	shader := func(source, destination, test uint8) piece {
		return u8(3, 1, 0, destination, 0, 1, 0, source, 1, 0, 0, 0, test, 0, 0, 0)
	}
	uvs := box(0x4A, f32(0, 0, 1, 0, 1, 1, 0, 1, 0.5, 0.25))
	classic := slices.Concat(
		box(0x29, shader(2, 5, 0), shader(1, 0, 1)),
		box(0x2A, values("glass", 0, 0.5), values("unused", 255, 1)),
		box(0x30, box(0x31, box(0x32, named(12, "skin.dds")), box(0x33, make(piece, 12)))),
		box(0x38,
			box(0x39, u32(0, 1, 1, 1)),
			box(0x3A, u32(0, 1)),
			box(0x3B, slices.Repeat(u8(255, 255, 0, 51), 4)),
			box(0x3C, slices.Repeat(u8(51, 255, 255, 0), 4)),
			box(0x48, box(0x49, u32(math.MaxUint32, 0)), uvs, box(0x4B, u32(0, 1, 2, 4, 2, 3)))))
	property := func(kind uint32, name string, value piece) piece {
		return box(0x53, u32(kind, 16), named(16, name), value)
	}
	return map[string]piece{
		"classic": classic,
		"prelit":  slices.Concat(box(0x25, box(0x38, u8(0))), box(0x24, classic)),
		"effect": slices.Concat(
			box(0x50,
				box(0x51,
					box(0x52, make(piece, 37)), property(2, "Gloss", f32(1)),
					property(1, "DiffuseTexture", append(u32(12), named(12, "skin.tga")...)),
					property(1, "NormalMap", append(u32(12), named(12, "skin.tga")...)))),
			box(0x38, box(0x3F, u32(0)), uvs)),
	}
}

func TestSurfaces(t *testing.T) {
	for name, chunks := range surfaces() {
		s := opened(t, square(modern, "part", 0x2000, 1, chunks))
		m := s.Object(1).Mesh
		first, _ := s.Material(m.FaceData(0).Material)
		second, _ := s.Material(m.FaceData(1).Material)
		textured := second.ColourMap != nil && second.ColourMap.Data != nil
		if !textured || !second.TwoSided || m.CornerData(2).UV != (mesh.UV{1, 1}) {
			t.Errorf("%s: the second face has %+v, and a corner %v", name, second, m.CornerData(2))
		}
		if name == "effect" {
			if second.NormalMap == nil {
				t.Error("the effect has lost its normal map")
			}
			continue
		}
		glass := first.Name == "glass" && first.Colour == vec{0, 1, 1} && first.ColourMap == nil
		blended := first.Alpha == scene.Blended && first.Opacity == 0.5
		masked := second.Alpha == scene.Masked && second.Cutoff == 96.0/255
		if !glass || !blended || !masked {
			t.Errorf("%s: the materials are %+v and %+v", name, first, second)
		}
		got := m.CornerData(3)
		if got.UV != (mesh.UV{0.5, 0.25}) || got.Colour != (mesh.Colour{0.2, 1, 0, 0.2}) || m.Counts().Verts != 4 {
			t.Errorf("%s: the second face starts with %+v", name, got)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	nan := float32(math.NaN())
	for want, file := range map[string]piece{
		"no mesh, skeleton or animation":       nil,
		"chunk 0x100 at byte 384 is cut short": rigid[:len(rigid)-1],
		"the file is cut short":                append(slices.Clone(rigid), 1),
		"does not start with its header":       box(0, box(1, u8(1))),
		`"SKL.w3d", which is missing`:          slices.Concat(square(modern, "part", 0, 1), only(on(1, "m.part"))),
		"on pivot 3": slices.Concat(
			legs, square(modern, "part", 0, 1), only(on(3, "m.part"))),
		"bound to a pivot beyond": slices.Concat(
			legs, square(modern, "part", 0, 1, box(0x0E, slices.Repeat(u16(3, 0, 0, 0), 4))), only(on(0, "m.part"))),
		"before its parent": hierarchy(modern,
			joint("root", -1, 0, 0, 0, 0), joint("a", 1, 0, 0, 0, 0)),
		"not finite":                  square(modern, "part", 0, nan),
		"uses entry 2 of a list of 0": square(modern, "part", 0, 1, box(0x38, box(0x39, u32(2)))),
		"has 12 bytes, where 16 are needed": slices.Concat(
			legs, compressed(0, box(0x282, u32(math.MaxUint32), u16(1), u8(1, 0), u32(0)))),
		"out of order": slices.Concat(
			legs, compressed(0, box(0x282, u32(2), u16(1), u8(1, 0), u32(5), f32(0), u32(4), f32(0)))),
	} {
		_, _, err := open(t, file)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "m.w3d") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, warning, _ := open(t, rigid, box(0x500, u8(1))); !strings.HasSuffix(warning, "left out emitters") {
		t.Errorf("the warning is %q", warning)
	}
}

func FuzzRead(f *testing.F) {
	skin := square(modern, "part", 0, 1, box(0x0E, slices.Repeat(u16(1, 2, 50, 50), 4)))
	for _, chunks := range surfaces() {
		f.Add([]byte(square(modern, "part", 0, 1, chunks)))
	}
	f.Add([]byte(slices.Concat(
		rigid, plain(modern,
			box(0x202, u16(2, 2, 4, 6, 1, 0), f32(0, 0, 1, 0)), box(0x203, u16(1, 4, 0, 2), u8(1, 9))))))
	f.Add([]byte(slices.Concat(
		legs, skin, hlod(array(0x702, 0.1), array(0x702, 1, on(0, "m.part"))),
		compressed(1,
			box(0x282, u32(3), u16(1), u8(1, 0), f32(0.5, 1), make(piece, 9)),
			box(0x284, u8(0, 0, 1, 1), u16(2, 1, 0, 2), f32(1, 2))))))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _, err := open(t, data)
		if err != nil {
			return
		}
		for _, clip := range (rig.Catalogue{}).Of(s).Clips {
			rig.Baked(s, rig.Moment{Clip: clip.Name, Seconds: clip.Seconds / 3})
		}
		if want := s.Totals(s.Handles()...).Triangles; want > 0 {
			if again := throughGLB(t, s); again.Totals(again.Handles()...).Triangles != want {
				t.Errorf("%d triangles do not come back", want)
			}
		}
	})
}
