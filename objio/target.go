package objio

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/picture"
	"github.com/scorp/scorp/internal/safefile"
	"github.com/scorp/scorp/scene"
)

// Target is a file being written.
type Target struct {
	file
	io.Writer
	textures map[*scene.Texture]string
}

// Encoding is that of the Options.
func (t *Target) Encoding() string { return t.options.Encoding }

// FromScene takes the scene's axes and unit to the file's.
func (t *Target) FromScene() mgl64.Mat4 { return t.turn().Transpose().Mul(1 / t.scale).Mat4() }

// Beside writes a file that goes with this one, under its name and another extension, and returns that name.
func (t *Target) Beside(extension string, data []byte) (name string, err error) {
	name = plainName(t.Stem()) + extension
	return name, put(filepath.Join(filepath.Dir(t.path), name), data)
}

func put(path string, data []byte) error {
	return safefile.Replace(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// plainName can stand in a line of text, and as the name of a file in a folder.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|#`, r) {
			return '_'
		}
		return r
	}, strings.Trim(name, " .-"))
}

// Texture puts an image beside the file, as a PNG or a JPEG, and returns its name. It never replaces another file.
func (t *Target) Texture(texture *scene.Texture) (name string, err error) {
	if name, done := t.textures[texture]; done {
		return name, nil
	} else if texture.Data == nil {
		return plainName(texture.Name), nil
	}
	data, err := picture.Portable(texture.Name, texture.Data)
	if err != nil {
		return "", fmt.Errorf("the texture %q: %w", texture.Name, err)
	}
	stem := strings.Join(strings.Fields(cmp.Or(plainName(strings.TrimSuffix(texture.Name, filepath.Ext(texture.Name))), "texture")), " ")
	stem = strings.ToValidUTF8(stem[:min(len(stem), 100)], "")
	extension := map[string]string{"image/png": ".png", "image/jpeg": ".jpg"}[picture.MediaType(data)]
	for n := 1; ; n++ {
		if name = stem + extension; n > 1 {
			name = fmt.Sprint(stem, "_", n, extension)
		}
		path := filepath.Join(filepath.Dir(t.path), name)
		t.textures[texture] = name
		if _, err := os.Lstat(path); err != nil {
			return name, put(path, data)
		} else if there, _ := os.ReadFile(path); bytes.Equal(there, data) {
			return name, nil
		}
	}
}
