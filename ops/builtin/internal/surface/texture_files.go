package surface

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// readTexture gives a step that is taken again the image that it read the first time, so a document needs no file.
func readTexture(c *ops.Context, path string) (*scene.Texture, error) {
	if before, after := c.FirstTaking(inside.Key{}); after != nil {
		old := texturesOf(before)
		read := slices.DeleteFunc(texturesOf(after), func(t *scene.Texture) bool { return slices.Contains(old, t) })
		if kept := textureFrom(read, path); kept != nil {
			return kept, nil
		}
	}
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	if _, err := picture.Decode(path, data); err != nil {
		return nil, safefile.Explain(path, err)
	}
	whole, err := filepath.Abs(path)
	return &scene.Texture{Name: filepath.Base(path), Data: data, Path: whole}, err
}

// textureFrom finds among some the one that was read from a path, which may have been relative to another folder.
func textureFrom(textures []*scene.Texture, path string) *scene.Texture {
	ending := filepath.ToSlash(filepath.Clean(path))
	for strings.HasPrefix(ending, "../") {
		ending = strings.TrimPrefix(ending, "../")
	}
	ending = "/" + strings.TrimPrefix(ending, "/")
	for _, t := range textures {
		if strings.HasSuffix("/"+filepath.ToSlash(t.Path), ending) {
			return t
		}
	}
	return nil
}

// texturesOf lists those of the materials, and the reference pictures.
func texturesOf(s *scene.Scene) (all []*scene.Texture) {
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		all = append(all, m.Maps()...)
	}
	for _, o := range s.Objects() {
		all = append(all, o.Picture)
	}
	return slices.DeleteFunc(all, func(t *scene.Texture) bool { return t == nil })
}
