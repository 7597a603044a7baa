package icons

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"io"
	"path"
	"strings"
	"sync"

	"golang.org/x/image/draw"
)

// A plugin's own icon is a PNG file. Only its opacity counts, so that it takes the colours of the theme.

const (
	extension    = ".png"
	mostBytes    = 1 << 20
	longestSide  = 1024
	namesOfFiles = "file:"
)

var own = struct {
	sync.Mutex
	pictures map[string]image.Image
	masks    map[sized]*image.Alpha
}{pictures: map[string]image.Image{}, masks: map[sized]*image.Alpha{}}

type sized struct {
	name string
	side int
}

// IsFile reports what a plugin gives for its own icon.
func IsFile(name string) bool { return strings.EqualFold(path.Ext(name), extension) }

// Load reads one, and gives it a name.
func Load(file io.Reader) (name string, err error) {
	data, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err != nil {
		return "", err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(size.Width, size.Height) > longestSide {
		err = fmt.Errorf("it is larger than %d pixels a side", longestSide)
	}
	if err != nil {
		return "", err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	name = fmt.Sprintf("%s%x", namesOfFiles, sha256.Sum256(data))
	own.Lock()
	defer own.Unlock()
	own.pictures[name] = picture
	return name, nil
}

// Mask is a loaded icon at a size in pixels, or nil for any other name.
func Mask(name string, side int) *image.Alpha {
	if !strings.HasPrefix(name, namesOfFiles) {
		return nil
	}
	own.Lock()
	defer own.Unlock()
	key := sized{name, side}
	if picture := own.pictures[name]; picture != nil && own.masks[key] == nil {
		own.masks[key] = image.NewAlpha(image.Rect(0, 0, side, side))
		draw.CatmullRom.Scale(own.masks[key], own.masks[key].Rect, picture, picture.Bounds(), draw.Src, nil)
	}
	return own.masks[key]
}
