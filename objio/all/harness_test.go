package all

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// written is each way in which a scene can be written.
var written = []struct{ name, encoding string }{
	{"a.obj", ""}, {"a.stl", ""}, {"a.stl", "text"}, {"a.ply", ""}, {"a.ply", "text"}, {"a.ply", "big-endian"},
	{"a.off", ""}, {"a.gltf", ""}, {"a.glb", ""}, {"a.3mf", ""},
}

// folder makes files from names and contents in turn, and returns the path of the first.
func folder(t testing.TB, files ...string) string {
	root := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(root, files[i])
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return filepath.Join(root, files[0])
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, path string) (s *scene.Scene, warnings []string) {
	t.Helper()
	s, err := objio.Load(path, objio.Options{Warn: func(message string) { warnings = append(warnings, message) }})
	must(t, err)
	return s, warnings
}

func roundTrip(t testing.TB, s *scene.Scene, name, encoding string) *scene.Scene {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, objio.Write(path, s, objio.Options{Encoding: encoding}))
	again, _ := load(t, path)
	return again
}

func bytesOf(t testing.TB, s *scene.Scene, name, encoding string) []byte {
	path := filepath.Join(t.TempDir(), name)
	must(t, objio.Write(path, s, objio.Options{Encoding: encoding}))
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func totals(s *scene.Scene) scene.Totals { return s.Totals(s.Handles()...) }

func areaOf(s *scene.Scene) (area float64) {
	for h, o := range s.Objects() {
		area += o.Mesh.Area(s.World(h))
	}
	return area
}

func tinyPNG() string {
	var b bytes.Buffer
	png.Encode(&b, image.NewGray(image.Rect(0, 0, 2, 2)))
	return b.String()
}

// packaged makes a 3MF of a model, and of the names and contents of other parts.
func packaged(model string, others ...string) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for file := range slices.Chunk(append([]string{"3D/3dmodel.model", model}, others...), 2) {
		part, _ := archive.Create(file[0])
		part.Write([]byte(file[1]))
	}
	archive.Close()
	return b.String()
}

// dressed is a cube with other UVs on every corner, and two materials, of which one has a texture.
func dressed() *scene.Scene {
	d := new(scene.Scene).Edit(0)
	cube := shape.Box(mgl64.Vec3{1, 2, 3})
	wood, glass := scene.NewMaterial(`wood <&> "oak"`), scene.NewMaterial("glass")
	wood.ColourMap = &scene.Texture{Name: "old oak.png", Data: []byte(tinyPNG())}
	glass.Colour = mgl64.Vec3{0, 1, 0}
	glass.Opacity = 0.2
	d.AddMaterial(wood)
	d.AddMaterial(glass)
	cube.UVs, cube.Faces = nil, nil
	for c := range cube.Corners {
		cube.UVs = append(cube.UVs, mesh.UV{float32(c) / 32, float32(c*7%24) / 32})
	}
	for f := range cube.FaceSizes {
		cube.Faces = append(cube.Faces, mesh.FaceData{Material: int32(1 + f%2)})
	}
	d.Add(scene.Object{Name: "box </object>", Mesh: meshtest.Build(cube)})
	return meshtest.Commit(d)
}

// corner tells the corners of a box apart, however its faces are cut up or numbered.
type corner struct{ at, facing mgl64.Vec3 }

func cornersOf[T any](s *scene.Scene, of func(*mesh.Mesh, mesh.Corner) T) map[corner]T {
	round := func(p mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{math.Round(p[0] * 1e4), math.Round(p[1] * 1e4), math.Round(p[2] * 1e4)}
	}
	found := map[corner]T{}
	for h, o := range s.Objects() {
		world := s.World(h)
		for f := range o.Mesh.Faces() {
			for c := range o.Mesh.Corners(f) {
				at := geom.Point(&world, o.Mesh.Position(o.Mesh.VertOf(c)))
				facing := geom.Direction(&world, o.Mesh.Normal(f))
				found[corner{round(at), round(facing)}] = of(o.Mesh, c)
			}
		}
	}
	return found
}
