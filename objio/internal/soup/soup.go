// Package soup goes between meshes and the flat lists of vertices and faces that files hold.
package soup

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Welder numbers vertices by what makes them the same.
type Welder[K comparable] struct {
	Data    *mesh.Data
	numbers map[K]mesh.Vert
}

// Vert returns the vertex with a key, which it adds at p if there is none.
func (w *Welder[K]) Vert(key K, p mgl64.Vec3) mesh.Vert {
	if w.numbers == nil {
		w.numbers = map[K]mesh.Vert{}
	}
	v, ok := w.numbers[key]
	if !ok {
		v = mesh.Vert(len(w.Data.Positions))
		w.numbers[key] = v
		w.Data.Positions = append(w.Data.Positions, p)
	}
	return v
}

// WeldIfOpen makes one of the vertices that are at the same place and move alike. What else differs between them is
// on the corners already. A mesh with no boundary was not split, and is left alone, so that solids which touch stay apart.
func WeldIfOpen(d *mesh.Data) {
	if m, err := mesh.Build(mesh.Data{Positions: d.Positions, FaceSizes: d.FaceSizes, Corners: d.Corners}); err != nil || m.Counts().BoundaryEdges == 0 {
		return
	}
	type key struct {
		at   mgl64.Vec3
		kind int
	}
	old := d.Positions
	weights := d.Weights
	w := Welder[key]{Data: d}
	d.Positions, d.Weights = nil, nil
	numbers := make([]mesh.Vert, len(old))
	kinds := map[mesh.Weights]int{}
	for v, p := range old {
		if weights == nil {
			numbers[v] = w.Vert(key{at: p}, p)
			continue
		}
		kinds[weights[v]] = cmp.Or(kinds[weights[v]], len(kinds)+1)
		numbers[v] = w.Vert(key{p, kinds[weights[v]]}, p)
		if len(d.Weights) < len(d.Positions) {
			d.Weights = append(d.Weights, weights[v])
		}
	}
	for c, v := range d.Corners {
		d.Corners[c] = numbers[v]
	}
}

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
	d.UVs, d.Normals, d.Colours, d.Faces = Pad(d.UVs, n), Pad(d.Normals, n), Pad(d.Colours, n), Pad(d.Faces, len(d.FaceSizes))
	d.Weights = Pad(d.Weights, len(d.Positions))
}

// Placed is an object's mesh as it stands in a file.
type Placed struct {
	Name string
	*mesh.Mesh
	World mgl64.Mat4
}

// Objects yields those of a scene that have faces, taken on by a transform.
func Objects(s *scene.Scene, transform mgl64.Mat4) iter.Seq[*Placed] {
	return func(yield func(*Placed) bool) {
		for h, o := range s.Objects() {
			if o.Mesh.Counts().Faces > 0 && !yield(&Placed{o.Name, o.Mesh, transform.Mul4(s.World(h))}) {
				return
			}
		}
	}
}

// At is where a corner stands.
func (p *Placed) At(c mesh.Corner) mgl64.Vec3 { return geom.Point(&p.World, p.Position(p.VertOf(c))) }

// Outline appends the corners of f, turned if the object is mirrored, so that its outside stays out.
func (p *Placed) Outline(out []mesh.Corner, f mesh.Face) []mesh.Corner {
	start := len(out)
	out = slices.AppendSeq(out, p.Corners(f))
	if geom.Det(&p.World) < 0 {
		slices.Reverse(out[start+1:])
	}
	return out
}

// Triangles yields those of every face, turned likewise.
func (p *Placed) Triangles(yield func(mesh.Face, [3]mesh.Corner) bool) {
	var polygon mesh.Polygon
	mirrored := geom.Det(&p.World) < 0
	for f := range p.Faces() {
		p.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			if mirrored {
				t[1], t[2] = t[2], t[1]
			}
			if first := p.FirstCorner(f); !yield(f, [3]mesh.Corner{first + mesh.Corner(t[0]), first + mesh.Corner(t[1]), first + mesh.Corner(t[2])}) {
				return
			}
		}
	}
}

// Colour is that of a corner, which is white if it has none.
func (p *Placed) Colour(c mesh.Corner) mesh.Colour {
	return cmp.Or(p.CornerData(c).Colour, mesh.Colour{1, 1, 1, 1})
}

// Given keeps a colour that a file gives from being zero, which stands for none, and shows as white.
func Given(c mesh.Colour) mesh.Colour { return cmp.Or(c, mesh.Colour{3: 1.0 / 255}) }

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
			colours[i] = Given(colours[i])
		}
	}
}

// Strip yields the triangles of a strip, all facing one way, without those of no area that join one run to the next.
func Strip[T comparable](verts []T) iter.Seq[[3]T] {
	return func(yield func([3]T) bool) {
		for i := 2; i < len(verts); i++ {
			if a, b, c := verts[i-2], verts[i-1+i%2], verts[i-i%2]; a != b && b != c && c != a && !yield([3]T{a, b, c}) {
				return
			}
		}
	}
}

// Byte is a channel of a colour, from 0 to 255.
func Byte(x float32) uint8 { return uint8(min(1, max(0, x))*255 + 0.5) }

// ErrNoFaces is the fault of a file that holds nothing to model with.
var ErrNoFaces = errors.New("the file holds no faces")

// Dress gives the latest corner of d what it carries, and leaves alone the arrays that have nothing yet. Call Complete
// at the end.
func Dress(d *mesh.Data, c int, data mesh.CornerData) {
	if data.UV != (mesh.UV{}) {
		d.UVs = append(Extend(d.UVs, c), data.UV)
	}
	if data.Normal != (mesh.Normal{}) {
		d.Normals = append(Extend(d.Normals, c), data.Normal)
	}
	if data.Colour != (mesh.Colour{}) {
		d.Colours = append(Extend(d.Colours, c), data.Colour)
	}
}

// Paint is Dress for the material of the latest face.
func Paint(d *mesh.Data, material int32) {
	if material != 0 {
		d.Faces = append(Extend(d.Faces, len(d.FaceSizes)-1), mesh.FaceData{Material: material})
	}
}

// Pull is the share that a bone has in a vertex.
type Pull struct {
	Bone  int
	Share float64
}

// Strongest makes weights of the four strongest pulls, which add up to 1, and reports whether there were no more.
func Strongest(pulls []Pull) (w mesh.Weights, whole bool) {
	var joined []Pull
	for _, p := range pulls {
		if !(p.Share > 0 && p.Share <= math.MaxFloat32) {
			continue
		} else if at := slices.IndexFunc(joined, func(q Pull) bool { return q.Bone == p.Bone }); at >= 0 {
			joined[at].Share += p.Share
		} else {
			joined = append(joined, p)
		}
	}
	slices.SortFunc(joined, func(a, b Pull) int { return cmp.Or(cmp.Compare(b.Share, a.Share), a.Bone-b.Bone) })
	kept := joined[:min(4, len(joined))]
	total := 0.0
	for _, p := range kept {
		total += p.Share
	}
	for k, p := range kept {
		w.Bones[k] = uint16(p.Bone)
		w.Shares[k] = float32(p.Share / total)
	}
	return w, len(joined) <= 4
}

// ClipName makes one line of valid text of a name.
func ClipName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
