package panels

import (
	"cmp"
	"image"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostUVFaces bounds the time and memory that a layout takes.
const mostUVFaces = 300_000

// uvLayout is where the faces of the selected objects lie on their texture. It never changes.
type uvLayout struct {
	scene    *scene.Scene
	faces    []uvFace
	box      mesh.Box       // round them and the texture
	texture  *scene.Texture // the colours of the first that has any
	material int32          // that has those
}

type uvFace struct {
	object   scene.Handle
	face     mesh.Face
	corners  []planar.Point
	selected []bool // of each corner
	pinned   []bool
	onRim    []bool // of the side that leaves each corner: it bounds an island
	isChosen bool   // as a face
	stretch  float64
	overlaps bool
}

func layOutUVs(s *scene.Scene) *uvLayout {
	l := &uvLayout{scene: s, box: mesh.Box{Max: mgl64.Vec3{1, 1, 0}}}
	for _, part := range s.Selection().Parts() {
		if s.Object(part.Object).Mesh.HasUVs() {
			l.add(part)
		}
	}
	polygons := make([][]planar.Point, len(l.faces))
	for i, f := range l.faces {
		polygons[i] = f.corners
	}
	for i, overlaps := range uvs.Overlapping(polygons) {
		l.faces[i].overlaps = overlaps
	}
	return l
}

func (l *uvLayout) add(part scene.Part) {
	m := l.scene.Object(part.Object).Mesh
	world := l.scene.World(part.Object)
	var faces []mesh.Face
	for f := range m.Faces() {
		if len(l.faces)+len(faces) == mostUVFaces {
			break
		}
		faces = append(faces, f)
	}
	density := uvs.Density(m, faces, geom.AreaMap(&world))
	var verts []mesh.Vert
	if mode := l.scene.Selection().Mode(); mode == scene.EdgeMode || mode == scene.VertexMode {
		verts = part.Vertices(m)
	}
	pins := uvs.PinsIn(l.scene.Object(part.Object).Data.Value(uvs.PinsName))
	for _, f := range faces {
		face := uvFace{object: part.Object, face: f, corners: uvs.Of(m, f), stretch: uvs.Stretch(m, f, &world, density)}
		face.isChosen = l.scene.Selection().Mode() == scene.FaceMode && sorted.Has(part.Faces, f)
		for c := range m.Corners(f) {
			face.selected = append(face.selected, sorted.Has(verts, m.VertOf(c)))
			face.pinned = append(face.pinned, pins.Hold(m, c))
			face.onRim = append(face.onRim, !uvs.IsJoined(m, c))
			l.box.Add(uvs.At(m, c).Vec3(0))
		}
		l.faces = append(l.faces, face)
		if l.texture == nil {
			l.material = m.FaceData(f).Material
			l.texture = textureOf(l.scene, l.material)
		}
	}
}

func textureOf(s *scene.Scene, material int32) *scene.Texture {
	m, _ := s.Material(material)
	return cmp.Or(m.ColourMap, m.NormalMap, m.OcclusionMap)
}

// isOf reports a scene that differs at most in its materials, as it does while it is painted.
func (l *uvLayout) isOf(s *scene.Scene) bool {
	return len(s.Changed(l.scene)) == 0 && reflect.DeepEqual(s.Selection().Parts(), l.scene.Selection().Parts()) &&
		s.Selection().Mode() == l.scene.Selection().Mode()
}

func (l uvLayout) retextured(s *scene.Scene) *uvLayout {
	l.scene = s
	l.texture = textureOf(s, l.material)
	return &l
}

// uvHit is what a point of the layout would select.
type uvHit struct {
	object     scene.Handle
	mode       scene.Mode
	numbers    []int // as select_elements takes them
	isSelected bool
	face       mesh.Face // on whose side of any seam it is
}

// hit takes the nearest vertex or edge within a reach in their modes, and else an island.
func (l *uvLayout) hit(at planar.Point, reach float64) (h uvHit, found bool) {
	mode := l.scene.Selection().Mode()
	for _, f := range l.faces {
		m := l.scene.Object(f.object).Mesh
		if mode != scene.EdgeMode && mode != scene.VertexMode {
			if uvs.Contains(f.corners, at) && !h.isSelected {
				h = uvHit{f.object, scene.FaceMode, []int{int(f.face)}, f.isChosen, f.face}
			}
			continue
		}
		verts := m.AppendVerts(nil, f.face)
		for i, corner := range f.corners {
			next := (i + 1) % len(verts)
			candidate := uvHit{f.object, mode, []int{int(verts[i])}, f.selected[i], f.face}
			distance := corner.Sub(at).Len()
			if mode == scene.EdgeMode {
				share, _ := planar.Along(at, corner, f.corners[next])
				distance = corner.Add(f.corners[next].Sub(corner).Mul(mgl64.Clamp(share, 0, 1))).Sub(at).Len()
				candidate.numbers = append(candidate.numbers, int(verts[next]))
				candidate.isSelected = f.selected[i] && f.selected[next]
			}
			if distance < reach {
				h = candidate
				reach = distance
			}
		}
	}
	if h.mode == scene.FaceMode {
		island := uvs.Islands(l.scene.Object(h.object).Mesh, []mesh.Face{mesh.Face(h.numbers[0])})[0]
		h.numbers = numbersOf(scene.Part{Faces: island})
	}
	return h, h.numbers != nil
}

// besides lists the faces that have the UVs of a hit's vertices as its own face has them. It is nil if they are not on
// a seam, or if more is selected.
func (h uvHit) besides(s *scene.Scene) (faces []int) {
	parts := s.Selection().Parts()
	isAlone := s.Selection().Elements() == 1 && len(parts) == 1 && parts[0].Object == h.object
	if h.mode == scene.FaceMode || !isAlone {
		return nil
	}
	m := s.Object(h.object).Mesh
	isOnSeam := false
	for own := range m.Corners(h.face) {
		if !slices.Contains(h.numbers, int(m.VertOf(own))) {
			continue
		}
		for c := range m.CornersAt(m.VertOf(own)) {
			if uvs.At(m, c) == uvs.At(m, own) {
				faces = append(faces, int(m.FaceOf(c)))
			} else {
				isOnSeam = true
			}
		}
	}
	if !isOnSeam {
		return nil
	}
	return sorted.Set(faces)
}

func numbersOf(part scene.Part) (numbers []int) {
	for _, f := range part.Faces {
		numbers = append(numbers, int(f))
	}
	for _, edge := range part.Edges {
		numbers = append(numbers, int(edge.A), int(edge.B))
	}
	for _, v := range part.Verts {
		numbers = append(numbers, int(v))
	}
	return numbers
}

// selecting gives the arguments of select_elements, which keep every object of the layout selected.
func (l *uvLayout) selecting(h uvHit, adds bool) starlark.Tuple {
	var names []string
	var elements [][]int
	for _, part := range l.scene.Selection().Parts() {
		var numbers []int
		if adds && l.scene.Selection().Mode() == h.mode {
			numbers = numbersOf(part)
		}
		if part.Object == h.object {
			numbers = slices.Concat(numbers, h.numbers)
		}
		names = append(names, l.scene.Object(part.Object).Name)
		elements = append(elements, numbers)
	}
	return starlark.Tuple{command.Value(names), starlark.String(h.mode.String()), command.Value(elements)}
}

// thumbnail is nil for what cannot be shown.
func thumbnail(t *scene.Texture, side int) *image.NRGBA {
	if t == nil {
		return nil
	}
	decoded, err := t.Inside(inside.Key{}).Pixels()
	if err != nil {
		return nil
	}
	return picture.Mipmaps(decoded, side)[0]
}
