// Package soup goes between meshes and the flat lists of vertices and faces that files hold.
package soup

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/scorp/scorp/mesh"
)

// Pad gives an optional array its full length, if it has anything.
func Pad[T any](s []T, n int) []T {
	if len(s) == 0 {
		return nil
	}
	return Extend(s, n)
}

// Extend adds zeros to s up to a length.
func Extend[T any](s []T, n int) []T { return append(s, make([]T, max(0, n-len(s)))...) }

// Complete pads every optional array of d.
func Complete(d *mesh.Data) {
	n := len(d.Corners)
	d.UVs = Pad(d.UVs, n)
	d.Normals = Pad(d.Normals, n)
	d.Colours = Pad(d.Colours, n)
	d.More = Pad(d.More, n)
	d.Faces = Pad(d.Faces, len(d.FaceSizes))
	d.Weights = Pad(d.Weights, len(d.Positions))
}

// NonZeroColour keeps a file's colour from being zero, which stands for none, and shows as white.
func NonZeroColour(c mesh.Colour) mesh.Colour { return cmp.Or(c, mesh.Colour{3: 1.0 / 255}) }

// FitColours brings colours that run to 255 down to 1.
func FitColours(colours []mesh.Colour) {
	bytes := slices.ContainsFunc(colours, func(c mesh.Colour) bool { return max(c[0], c[1], c[2]) >= 2 })
	for i := range colours {
		given := colours[i] != mesh.Colour{}
		for k, v := range colours[i] {
			if bytes && (k < 3 || v > 1) {
				v /= 255
			}
			colours[i][k] = min(1, max(0, v))
		}
		if given {
			colours[i] = NonZeroColour(colours[i])
		}
	}
}

// Strip yields the triangles of a strip, all facing one way, without those of no area that join one run to the next.
func Strip[T comparable](verts []T) iter.Seq[[3]T] {
	return func(yield func([3]T) bool) {
		for i := 2; i < len(verts); i++ {
			a, b, c := verts[i-2], verts[i-1], verts[i]
			if i%2 == 1 {
				b, c = c, b
			}
			if a == b || b == c || c == a {
				continue
			}
			if !yield([3]T{a, b, c}) {
				return
			}
		}
	}
}

// Byte is a channel of a colour, from 0 to 255.
func Byte(x float32) uint8 { return uint8(min(1, max(0, x))*255 + 0.5) }

// ErrNoFaces is the fault of a file that holds nothing to model with.
var ErrNoFaces = errors.New("the file holds no faces")

// SetCorner gives the latest corner of d what it carries, and leaves alone the arrays that have nothing yet. Call
// Complete at the end.
func SetCorner(d *mesh.Data, c int, data mesh.CornerData) {
	if data.UV != (mesh.UV{}) {
		d.UVs = append(Extend(d.UVs, c), data.UV)
	}
	if data.Normal != (mesh.Normal{}) {
		d.Normals = append(Extend(d.Normals, c), data.Normal)
	}
	if data.Colour != (mesh.Colour{}) {
		d.Colours = append(Extend(d.Colours, c), data.Colour)
	}
	if data.More != (mesh.Layers{}) {
		d.More = append(Extend(d.More, c), data.More)
	}
}

// SetMaterial is SetCorner for the material of the latest face.
func SetMaterial(d *mesh.Data, material int32) {
	if material != 0 {
		d.Faces = append(Extend(d.Faces, len(d.FaceSizes)-1), mesh.FaceData{Material: material})
	}
}

// ClipName makes one line of valid text of a name.
func ClipName(name string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "?"), isGap), " ")
}
