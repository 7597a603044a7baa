// Package formattest lets the tests of a format read and write files that are given as strings.
package formattest

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

// Figures is what is known of a whole model.
type Figures struct {
	Verts, Faces int
	Area, Volume float64    // the volume counts only if the model is closed
	Min, Max     mgl64.Vec3 // of its box
}

// Tetrahedron is that between the origin and the three unit points.
var Tetrahedron = Figures{Verts: 4, Faces: 4, Area: 1.5 + math.Sqrt(3)/2, Volume: 1.0 / 6, Max: mgl64.Vec3{1, 1, 1}}

// Square is the unit square in the plane z = 0, in some number of faces.
func Square(faces int) Figures {
	return Figures{Verts: 4, Faces: faces, Area: 1, Max: mgl64.Vec3{1, 1, 0}}
}

// Triangle is a scene of one face, from the origin to (2, 0, 0) and (0, 0.5, 0).
func Triangle(t *testing.T) *scene.Scene {
	data := mesh.Data{Positions: []mgl64.Vec3{{0, 0, 0}, {2, 0, 0}, {0, 0.5, 0}}}
	data.AddFace(0, 1, 2)
	m, err := mesh.Build(data)
	must(t, err)
	d := new(scene.Scene).Edit(0)
	d.Add(scene.Object{Name: "sail", Mesh: m})
	s, err := d.Commit()
	must(t, err)
	return s
}

// Expect fails the test unless a scene has some figures.
func Expect(t *testing.T, s *scene.Scene, want Figures) {
	t.Helper()
	totals := s.Totals(s.Handles()...)
	box := s.Bounds(s.Handles()...)
	got := Figures{Verts: totals.Verts, Faces: totals.Faces, Min: box.Min, Max: box.Max}
	if totals.Closed() {
		got.Volume = totals.Volume
	}
	for h, o := range s.Objects() {
		got.Area += o.Mesh.Area(s.World(h))
	}
	sizeError := math.Abs(got.Area-want.Area) + math.Abs(got.Volume-want.Volume)
	boxError := got.Min.Sub(want.Min).Len() + got.Max.Sub(want.Max).Len()
	if got.Verts != want.Verts || got.Faces != want.Faces || !(sizeError+boxError < 1e-6) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// File makes a file in a folder of its own, and returns its path.
func File(t *testing.T, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(contents), 0o600))
	return path
}

// Load reads a file in its own axes, and gives any warning without the file's path.
func Load(t *testing.T, name, contents string) (s *scene.Scene, warning string) {
	t.Helper()
	path := File(t, name, contents)
	warn := func(message string) { warning += strings.TrimPrefix(message, path+": ") }
	s, err := objio.Load(path, objio.Options{Up: "y", Warn: warn})
	must(t, err)
	return s, warning
}

// Case is a file that is to be read.
type Case struct {
	Name, File string
	Want       Figures
	Warning    string
}

// Read runs some cases as files with a name.
func Read(t *testing.T, name string, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			s, warning := Load(t, name, c.File)
			Expect(t, s, c.Want)
			if warning != c.Warning {
				t.Errorf("it warns %q, want %q", warning, c.Warning)
			}
		})
	}
}

// Refusal is a file that is not to be read, and a part of the error that it gives.
type Refusal struct{ Name, File, Error string }

// Refuse runs some refusals as files with a name, which each error must give.
func Refuse(t *testing.T, name string, cases []Refusal) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			path := File(t, name, c.File)
			_, err := objio.Load(path, objio.Options{})
			if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.Error) {
				t.Errorf("got %v, want %s", err, c.Error)
			}
		})
	}
}

// Written gives the bytes of a scene as a file with a name, in the scene's own axes.
func Written(t *testing.T, name string, s *scene.Scene, encoding string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, objio.Write(path, s, objio.Options{Up: "y", Encoding: encoding}))
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// Replaced is a text with pairs of old and new parts swapped. Each old one must be there.
func Replaced(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("%q is not in the text", pairs[i])
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// FuzzDrawing checks that whatever can be read from a file with a name is one object.
func FuzzDrawing(f *testing.F, name string) {
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, contents string) {
		must(t, os.WriteFile(path, []byte(contents), 0o600))
		if s, err := objio.Load(path, objio.Options{}); err == nil && s.Len() != 1 {
			t.Errorf("it gives %d objects", s.Len())
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
