package objio

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// Source is a file being read. Reading it reports progress.
type Source struct {
	file
	reader   *safefile.Source
	draft    *scene.Draft
	textures map[string]*scene.Texture // by path
}

// Read implements io.Reader.
func (s *Source) Read(p []byte) (int, error) { return s.reader.Read(p) }

// SetUnit says what the file's numbers are in. A scene that is empty and has no unit takes that one.
func (s *Source) SetUnit(unit scene.Unit) {
	if s.isUnitGiven() {
		unit = scene.Unit(s.options.Unit)
	}
	if s.unit == "" && s.draft.Len() == 0 {
		s.draft.SetUnit(unit)
	}
	s.setFileUnit(unit)
}

func (s *Source) isUnitGiven() bool { return s.options.Unit != "" && s.options.Unit != usualUnit }

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (s *Source) Inside(inside.Key) sourceInternals { return sourceInternals{s} }

type sourceInternals struct{ source *Source }

// WasConverted says that the file's numbers are in one unit, and were written from a scene in another. An empty scene
// takes the file's, so that scripts see the file's numbers, unless the usual unit is asked for.
func (in sourceInternals) WasConverted(from, to scene.Unit) {
	s := in.source
	if s.unit == "" && s.options.Unit == usualUnit {
		s.SetUnit(from)
		s.scale = to.Millimetres() / from.Millimetres()
	} else {
		s.SetUnit(to)
	}
}

// ReadAll gives the rest of the file.
func (in sourceInternals) ReadAll() ([]byte, error) { return in.source.reader.ReadAll() }

// LeftOut lists what has been so far.
func (in sourceInternals) LeftOut() []string { return in.source.leftOut }

// ShouldBeIn notes the unit that a file ought to have, for a scene that takes its numbers unchanged.
func (in sourceInternals) ShouldBeIn(unit scene.Unit) {
	if d := in.source.draft; d.Unit() == "" {
		d.Inside(inside.Key{}).PresumeUnit(unit)
	}
}

// ToScene takes the file's axes and unit to the scene's.
func (s *Source) ToScene() mgl64.Mat4 { return s.rotation().Mul(s.scale).Mat4() }

// Add adds an object whose mesh is in the file's axes and unit. It takes over the arrays, as mesh.Build does.
func (s *Source) Add(name string, data mesh.Data) error {
	if place := s.ToScene(); place != mgl64.Ident4() {
		given := data.Positions // several meshes may share them
		data.Positions = make([]mgl64.Vec3, len(given))
		parallel.Ranges(len(given), 1<<15, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				data.Positions[i] = geom.Point(&place, given[i])
			}
		})
		if s.zUp {
			for i, n := range data.Normals {
				data.Normals[i] = mesh.Normal{n[0], n[2], 0 - n[1]} // not -n[1], which would make -0 of 0
			}
		}
	}
	m, err := soup.Build(data)
	if err != nil {
		return err
	}
	s.draft.Add(scene.Object{Name: cmp.Or(name, s.Stem()), Mesh: m})
	return nil
}

// largestSideFile bounds a file that a model names.
const largestSideFile = 4 << 30

// Find returns the path of a file that the model names, or nothing. It allows for backslashes, letter case, and folders
// that were on another computer. It never fetches a URL.
func (s *Source) Find(name string) string {
	for _, parts := range candidatePaths(name) {
		path := filepath.Dir(s.path)
		for _, part := range parts {
			path = entryOf(path, part)
		}
		if isSideFile(path) {
			return path
		}
	}
	if filepath.IsAbs(name) && isSideFile(name) {
		return name
	}
	return ""
}

// candidatePaths lists where to look from the model's folder: ever shorter ends of the name, then the usual folders.
func candidatePaths(name string) (paths [][]string) {
	const deepest = 8
	name = strings.Trim(name, " \t\"")
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	for i := max(0, len(parts)-deepest); i < len(parts); i++ {
		paths = append(paths, parts[i:])
	}
	last := parts[len(parts)-1]
	return append(paths, []string{"textures", last}, []string{"..", "textures", last})
}

func isSideFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() <= largestSideFile
}

// entryOf joins a folder and a name, in the letter case that the folder has it in.
func entryOf(folder, name string) string {
	path := filepath.Join(folder, name)
	if _, err := os.Lstat(path); err == nil {
		return path
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return path
}

// Texture returns the image in a file that the model names, also under another extension. One that is missing, or is no
// image, comes back without data.
func (s *Source) Texture(name string) *scene.Texture {
	path := s.Find(name)
	base := name[strings.LastIndexAny(name, `/\`)+1:]
	for _, extension := range picture.Extensions {
		if path != "" {
			break
		}
		path = s.Find(strings.TrimSuffix(name, filepath.Ext(base)) + extension)
	}
	key := cmp.Or(path, name)
	if s.textures[key] != nil {
		return s.textures[key]
	}
	if data, err := os.ReadFile(path); err == nil {
		s.textures[key] = s.Embedded(filepath.Base(path), data)
		s.textures[key].Path, _ = filepath.Abs(path)
	} else {
		s.LeaveOut(fmt.Sprintf("the texture %q, which is missing", base))
		s.textures[key] = &scene.Texture{Name: base}
	}
	return s.textures[key]
}

// Embedded is Texture for an image that the model holds.
func (s *Source) Embedded(name string, data []byte) *scene.Texture {
	if _, err := picture.Decode(name, data); err != nil && !picture.IsSealed(data) {
		s.LeaveOut(fmt.Sprintf("the texture %q (%v)", name, err))
		data = nil
	}
	return &scene.Texture{Name: name, Data: bytes.Clone(data)}
}
