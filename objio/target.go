package objio

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/files/safefile"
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
func (t *Target) FromScene() mgl64.Mat4 { return t.rotation().Transpose().Mul(1 / t.scale).Mat4() }

// Beside writes a file that goes with this one, under its name and another extension, and returns that name.
func (t *Target) Beside(extension string, data []byte) (name string, err error) {
	name = safefile.PlainName(t.Stem()) + extension
	return name, safefile.Put(filepath.Join(filepath.Dir(t.path), name), data)
}

// Texture puts an image beside the file, as a PNG or a JPEG, and returns its name. It never replaces another file.
func (t *Target) Texture(texture *scene.Texture) (name string, err error) {
	if name, done := t.textures[texture]; done {
		return name, nil
	}
	if picture.IsSealed(texture.Data) {
		t.LeaveOut(fmt.Sprintf("the texture %q, which scorp cannot decode", texture.Name))
	}
	if texture.Data == nil || picture.IsSealed(texture.Data) {
		return safefile.PlainName(texture.Name), nil
	}
	data, err := picture.Portable(texture.Name, texture.Data)
	if err != nil {
		return "", fmt.Errorf("the texture %q: %w", texture.Name, err)
	}
	extension := ".png"
	if picture.MediaType(data) == "image/jpeg" {
		extension = ".jpg"
	}
	t.textures[texture], err = safefile.PutNew(filepath.Dir(t.path), textureStem(texture.Name), extension, data)
	return t.textures[texture], err
}

// textureStem makes the stem of a file of a texture's name.
func textureStem(name string) string {
	const longest = 100
	stem := cmp.Or(safefile.PlainName(strings.TrimSuffix(name, filepath.Ext(name))), "texture")
	stem = strings.Join(strings.Fields(stem), " ")
	return strings.ToValidUTF8(stem[:min(len(stem), longest)], "")
}
