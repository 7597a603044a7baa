package objio

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// folderWith makes empty files, and returns their folder.
func folderWith(t *testing.T, names ...string) string {
	folder := t.TempDir()
	for _, name := range names {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, nil, 0o600))
	}
	return folder
}

// reading is a format for .a files that has only a reader.
func reading(read func(*Source) error) Format {
	return Format{
		Name:       "A",
		Extensions: []string{".a"},
		Read:       func(s *Source, _ *scene.Draft) error { return read(s) },
	}
}

func TestAxesAndUnits(t *testing.T) {
	inFile := mgl64.Vec3{1, 2, 3}
	for _, c := range []struct {
		name                string
		zUp                 bool
		up                  string
		fileUnit, sceneUnit scene.Unit
		want                mgl64.Vec3
	}{
		{name: "as it is", want: inFile},
		{name: "z up", zUp: true, want: mgl64.Vec3{1, 3, -2}},
		{name: "z up by option", up: "z", want: mgl64.Vec3{1, 3, -2}},
		{name: "y up by option", zUp: true, up: "y", want: inFile},
		{name: "centimetres to millimetres", fileUnit: "cm", sceneUnit: "mm", want: mgl64.Vec3{10, 20, 30}},
		{name: "scene with no unit", fileUnit: "cm", want: inFile},
		{name: "file with no unit", sceneUnit: "mm", want: inFile},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := reading(func(s *Source) error {
				data := mesh.Data{Positions: []mgl64.Vec3{inFile, {0, 0, 0}, {1, 0, 0}}}
				data.AddFace(0, 1, 2)
				return s.Add("", data)
			})
			f.ZUp = c.zUp
			f.Unit = c.fileUnit
			var back mgl64.Vec3
			f.Write = func(target *Target, _ *scene.Scene) error {
				back = mgl64.TransformCoordinate(c.want, target.FromScene())
				return nil
			}
			only(t, f)
			path := filepath.Join(folderWith(t, "part.a"), "part.a")
			d := new(scene.Scene).Edit(0)
			d.SetUnit(c.sceneUnit)
			must(t, Read(path, d, Options{Up: c.up}))
			s := meshtest.Commit(d)
			must(t, Write(path, s, Options{Up: c.up}))
			got := s.Object(s.Find("part")).Mesh.Position(0)
			meshtest.Near(t, "the error in reading", got.Sub(c.want).Len(), 0)
			meshtest.Near(t, "the error in writing", back.Sub(inFile).Len(), 0)
		})
	}
}

func TestErrors(t *testing.T) {
	only(t, reading(func(*Source) error { return &LineError{Line: 7, Cause: "bad"} }), signed("B", ".b"))
	t.Chdir(folderWith(t, "x.a"))
	load := func(path string, options Options) error {
		_, err := Load(path, options)
		return err
	}
	for want, err := range map[string]error{
		"x.a:7: bad": load("x.a", Options{}),
		"x.c: unknown kind of model file; the name must end in .a, .b":   load("x.c", Options{}),
		`up must be "y" or "z", not "x"`:                                 load("x.a", Options{Up: "x"}),
		`the encoding must be "text", "binary" or "big-endian", not "x"`: load("x.a", Options{Encoding: "x"}),
		"x.a: A files can be read but not written":                       Write("x.a", new(scene.Scene), Options{}),
	} {
		if fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := load("gone.a", Options{}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if CanWrite(inside.Key{}, "x.a") || !CanWrite(inside.Key{}, "x.b") || CanWrite(inside.Key{}, "x.c") {
		t.Error("only .b files can be written")
	}
}

func TestAWriteThatFailsLeavesTheOldFile(t *testing.T) {
	stop := errors.New("stop")
	f := signed("A", ".a")
	f.Write = func(target *Target, _ *scene.Scene) error {
		target.Write(make([]byte, 1<<20))
		return target.Progress(0.5)
	}
	only(t, f)
	path := filepath.Join(t.TempDir(), "x.a")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	err := Write(path, new(scene.Scene), Options{Progress: func(float64) error { return stop }})
	if got, _ := os.ReadFile(path); !errors.Is(err, stop) || string(got) != "old" {
		t.Errorf("it gives %v, and leaves %d bytes", err, len(got))
	}
}

func TestWhatIsLeftOutIsToldOnceAndBriefly(t *testing.T) {
	for given, want := range map[string]string{
		"a b a":                            "a, b",
		"1 2 3 4 5 6 7 8 9 10 11 12":       "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12",
		"1 2 3 4 5 6 7 8 9 10 11 12 13 14": "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, more",
	} {
		var warnings []string
		f := file{path: "x.a", options: Options{Warn: func(message string) { warnings = append(warnings, message) }}}
		f.LeaveOut(strings.Fields(given)...)
		f.warnOfLeftOut()
		if !slices.Equal(warnings, []string{"x.a: left out " + want}) {
			t.Errorf("%s gives %q", given, warnings)
		}
	}
}

func TestAWriteNamesWhatTheFormatDoesNotCarry(t *testing.T) {
	d := meshtest.Scene(scene.Object{}, scene.Object{Parent: 1}).Edit(1)
	d.AddMaterial(scene.NewMaterial("oak"))
	s := meshtest.Commit(d)
	for carries, want := range map[Feature]string{
		0:                     "left out materials, the hierarchy",
		Materials:             "left out the hierarchy",
		Materials | Hierarchy: "",
	} {
		f := signed("A", ".a")
		f.Carries = carries
		only(t, f)
		path := filepath.Join(t.TempDir(), "x.a")
		got := ""
		must(t, Write(path, s, Options{Warn: func(message string) { got = strings.TrimPrefix(message, path+": ") }}))
		if got != want {
			t.Errorf("it warns %q, want %q", got, want)
		}
	}
}

func TestFind(t *testing.T) {
	folder := folderWith(t, "model/a.png", "model/maps/b.png", "model/textures/c.png", "textures/d.png")
	source := Source{file: file{path: filepath.Join(folder, "model", "x.a")}}
	for name, want := range map[string]string{
		` "a.png" `:              "model/a.png",
		`maps\b.png`:             "model/maps/b.png",
		`C:\Users\me\maps\b.png`: "model/maps/b.png",
		"c.png":                  "model/textures/c.png",
		"d.png":                  "textures/d.png",
		"maps":                   "",
		"gone.png":               "",
	} {
		if want != "" {
			want = filepath.Join(folder, want)
		}
		if got := source.Find(name); got != want {
			t.Errorf("%s is found at %q, want %q", name, got, want)
		}
	}
}

func TestTheNameOfATextureStaysInItsFolder(t *testing.T) {
	for name, want := range map[string]string{
		"old  oak.tga":                    "old oak",
		"../up/a.png":                     "_up_a",
		".png":                            "texture",
		strings.Repeat("x", 99) + "ü.png": strings.Repeat("x", 99),
	} {
		if got := textureStem(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
