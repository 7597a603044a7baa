package all

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

func TestSolidsKeepTheirShapeInEveryFormat(t *testing.T) {
	mirror := mgl64.Scale3D(-1, 2, 1)
	turn := geom.Rotation(30, mgl64.Vec3{0, 0, 1}).Mat4()
	for name, s := range map[string]*scene.Scene{
		"far from the origin": meshtest.Scene(scene.Object{
			Mesh:      meshtest.Cube(),
			Transform: mgl64.Translate3D(14678, 0, 9605),
		}),
		"mirrored": meshtest.Scene(scene.Object{Mesh: meshtest.Torus(8), Transform: mirror}),
		"two solids": meshtest.Scene(scene.Object{Name: "a\nendsolid", Mesh: meshtest.Cube()},
			scene.Object{Mesh: meshtest.Torus(6), Transform: mgl64.Translate3D(1, 5, 2)}),
		"sheared by a mirroring parent": meshtest.Scene(scene.Object{Mesh: meshtest.Cube(), Transform: mirror},
			scene.Object{Mesh: meshtest.Cube(), Parent: 1, Transform: mgl64.Translate3D(3, 1, 0).Mul4(turn)}),
		"sheared":           meshtest.Scene(scene.Object{Mesh: meshtest.Cube(), Transform: mirror.Mul4(turn)}),
		"split at every UV": dressed(),
	} {
		for _, w := range written {
			again := roundTrip(t, s, w.name, w.encoding)
			got := totals(again)
			want := totals(s)
			box := again.Bounds(again.Handles()...)
			wanted := s.Bounds(s.Handles()...)
			sameCounts := got.Closed() && got.Verts == want.Verts && got.Triangles == want.Triangles
			moved := box.Min.Sub(wanted.Min).Len() + box.Max.Sub(wanted.Max).Len()
			if !sameCounts || math.Abs(got.Volume/want.Volume-1) > 1e-6 || moved > 1e-5 {
				t.Errorf("%s, through %v: %+v in %v, want %+v in %v", name, w, got, box, want, wanted)
			}
		}
	}
}

func TestSolidsThatTouchStayApartWhereTheFormatNumbersVertices(t *testing.T) {
	both, other := shape.Box(mgl64.Vec3{1, 1, 1}), shape.Box(mgl64.Vec3{1, 1, 1})
	for _, p := range other.Positions {
		both.Positions = append(both.Positions, p.Add(mgl64.Vec3{1, 1, 0}))
	}
	for c := 0; c < len(other.Corners); c += 4 {
		both.AddFace(other.Corners[c]+8, other.Corners[c+1]+8, other.Corners[c+2]+8, other.Corners[c+3]+8)
	}
	s := meshtest.Scene(scene.Object{Mesh: meshtest.Build(both)})
	for _, name := range []string{"a.obj", "a.ply", "a.off", "a.3mf"} {
		meshtest.Solid(t, roundTrip(t, s, name, "").Object(1).Mesh, 2, 12)
	}
	// glTF splits vertices by their normals, so there they are parted by the least that it can hold.
	if got := totals(roundTrip(t, s, "a.glb", "")); !got.Closed() || got.Verts != 16 || math.Abs(got.Volume-2) > 3e-7 {
		t.Errorf("through glTF they are %+v", got)
	}
}

func TestEveryCornerKeepsItsOwnUV(t *testing.T) {
	uv := func(m *mesh.Mesh, c mesh.Corner) mesh.UV { return m.CornerData(c).UV }
	for _, name := range []string{"a.obj", "a.ply", "a.gltf", "a.glb"} {
		got, want := cornersOf(roundTrip(t, dressed(), name, ""), uv), cornersOf(dressed(), uv)
		if len(want) != 24 || !maps.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
}

func TestEveryFaceKeepsItsMaterial(t *testing.T) {
	type look struct {
		name, texture string
		colour        mgl64.Vec3
		opacity       float64
	}
	for name, textured := range map[string]bool{"a.obj": true, "a.gltf": true, "a.glb": true, "a.3mf": false} {
		looks := func(s *scene.Scene) map[corner]look {
			return cornersOf(s, func(m *mesh.Mesh, c mesh.Corner) look {
				material, _ := s.Material(m.FaceData(m.FaceOf(c)).Material)
				l := look{material.Name, "", material.Colour, math.Round(1000 * material.Opacity)}
				if textured && material.ColourMap != nil {
					l.texture = string(material.ColourMap.Data)
				}
				return l
			})
		}
		if got, want := looks(roundTrip(t, dressed(), name, "")), looks(dressed()); !maps.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
}

func TestColoursAreKept(t *testing.T) {
	cube := shape.Box(mgl64.Vec3{1, 1, 1})
	cube.Colours = slices.Repeat([]mesh.Colour{{1, 0.2, 0.6, 1}}, len(cube.Corners))
	s := meshtest.Scene(scene.Object{Mesh: meshtest.Build(cube)})
	for _, w := range written {
		colour := func(m *mesh.Mesh, c mesh.Corner) mesh.Colour { return m.CornerData(c).Colour }
		for _, c := range cornersOf(roundTrip(t, s, w.name, w.encoding), colour) {
			got := mgl64.Vec4{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3])}
			if w.name != "a.stl" && got.Sub(mgl64.Vec4{1, 0.2, 0.6, 1}).Len() > 1e-5 {
				t.Fatalf("%v gives %v", w, c)
			}
		}
	}
}

func TestGLTFKeepsTheHierarchyAndSharedMeshes(t *testing.T) {
	d := meshtest.Scene(scene.Object{Name: "car", Mesh: meshtest.Cube()}).Edit(0)
	d.Add(scene.Object{Name: "wheel", Parent: 1, Mesh: d.Object(1).Mesh, Transform: mgl64.Translate3D(2, 0, 0)})
	s := roundTrip(t, meshtest.Commit(d), "a.glb", "")
	wheel := s.Object(2)
	placed := wheel.Parent == 1 && wheel.Transform == mgl64.Translate3D(2, 0, 0)
	if wheel.Name != "wheel" || !placed || wheel.Mesh != s.Object(1).Mesh {
		t.Errorf("the wheel is %+v", wheel)
	}
}

func TestAxesAndUnitsOfTheFile(t *testing.T) {
	d := meshtest.Scene(scene.Object{Mesh: meshtest.Build(shape.Box(mgl64.Vec3{1, 2, 3}))}).Edit(0)
	d.SetUnit("cm")
	s := meshtest.Commit(d)
	for name, want := range map[string]mgl64.Vec3{
		"a.stl": {10, 30, 20},
		"a.3mf": {10, 30, 20},
		"a.glb": {0.01, 0.02, 0.03},
		"a.obj": {1, 2, 3},
	} {
		raw, err := objio.Load(folder(t, name, string(bytesOf(t, s, name, ""))), objio.Options{Up: "y"})
		must(t, err)
		if got := raw.Bounds(raw.Handles()...).Size(); !got.ApproxEqualThreshold(want, 1e-6) {
			t.Errorf("%s holds a box of %v, want %v", name, got, want)
		}
	}
}

func TestOurOwnFilesKeepTheSizeOfAPart(t *testing.T) {
	for unit, side := range map[scene.Unit]float64{"mm": 1, "in": 25.4, "m": 1000} {
		d := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()}).Edit(0)
		d.SetUnit(unit)
		s := meshtest.Commit(d)
		for _, name := range []string{"a.glb", "a.3mf", "a.gltf", "a.3mf"} {
			s = roundTrip(t, s, name, "")
			got := s.Bounds(s.Handles()...).Size()[0] * s.Unit().Millimetres()
			if math.Abs(got/side-1) > 1e-6 {
				t.Errorf("a cube of 1 %s is %g mm after %s", unit, got, name)
			}
		}
		path := folder(t, "a.glb", string(bytesOf(t, meshtest.Commit(d), "a.glb", "")))
		s, err := objio.Load(path, objio.Options{Unit: "usual"})
		must(t, err)
		if size := s.Bounds(s.Handles()...).Size()[0]; s.Unit() != unit || math.Abs(size-1) > 1e-6 {
			t.Errorf("in its usual unit, a cube of 1 %s is %g %s", unit, size, s.Unit())
		}
	}
}

func TestTheGLTFOfOthersKeepsItsNumbersUnlessAUnitIsAskedFor(t *testing.T) {
	path := meshtest.Shared(t, "inputs/socket.gltf")
	plain, _ := load(t, path)
	metres, err := objio.Load(path, objio.Options{Unit: "usual"})
	must(t, err)
	size := plain.Bounds(plain.Handles()...).Size()
	if plain.Unit() != "" || metres.Unit() != "m" || metres.Bounds(metres.Handles()...).Size() != size {
		t.Errorf("the units are %q and %q", plain.Unit(), metres.Unit())
	}
	for s, warns := range map[*scene.Scene]bool{plain: true, metres: false} {
		said := ""
		must(t, objio.Write(filepath.Join(t.TempDir(), "a.stl"), s, objio.Options{Warn: func(m string) { said += m }}))
		if strings.Contains(said, "read as m are written unchanged") != warns {
			t.Errorf("with the unit %q it warns %q", s.Unit(), said)
		}
	}
}

func TestAnExportNamesWhatItLeavesOutInOneWarning(t *testing.T) {
	var warnings []string
	options := objio.Options{Warn: func(message string) { warnings = append(warnings, message) }}
	must(t, objio.Write(filepath.Join(t.TempDir(), "a.stl"), dressed(), options))
	if len(warnings) != 1 || !strings.HasSuffix(warnings[0], "left out materials, textures, UVs") {
		t.Errorf("it warns %q", warnings)
	}
}

func TestAnExportedTextureReplacesNoOtherFile(t *testing.T) {
	other := folder(t, "old oak.png", "a photograph")
	path := filepath.Join(filepath.Dir(other), "a.obj")
	must(t, objio.Write(path, dressed(), objio.Options{}))
	s, _ := load(t, path)
	m, _ := s.Material(1)
	if kept, _ := os.ReadFile(other); string(kept) != "a photograph" || string(m.ColourMap.Data) != tinyPNG() {
		t.Errorf("the other file holds %q, and the texture %q", kept, m.ColourMap.Data)
	}
}
