package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
)

// Mode is the kind of thing that is selected.
type Mode int

// The selection modes.
const (
	ObjectMode Mode = iota
	FaceMode
	EdgeMode
	VertexMode
)

var modeNouns = [...]struct{ one, many string }{
	ObjectMode: {"object", "objects"},
	FaceMode:   {"face", "faces"},
	EdgeMode:   {"edge", "edges"},
	VertexMode: {"vertex", "vertices"},
}

// String gives the noun for one selected thing.
func (m Mode) String() string { return modeNouns[m].one }

// Count words a number of such things, as in "3 faces".
func (m Mode) Count(n int) string {
	if n == 1 {
		return "1 " + m.String()
	}
	return fmt.Sprintf("%d %s", n, modeNouns[m].many)
}

// Part is a selected object and its selected elements. Only the list that fits the mode is used; in object mode Faces
// is the mark that a click leaves. Each list is sorted, and is shared between scenes: never write to one.
type Part struct {
	Object Handle
	Faces  []mesh.Face
	Edges  []mesh.Edge
	Verts  []mesh.Vert
}

// Len is the number of elements in p.
func (p Part) Len() int { return len(p.Faces) + len(p.Edges) + len(p.Verts) }

// Vertices returns the sorted vertices of the elements of p, whose mesh is m.
func (p Part) Vertices(m *mesh.Mesh) []mesh.Vert {
	verts := slices.Clone(p.Verts)
	for _, f := range p.Faces {
		verts = m.AppendVerts(verts, f)
	}
	for _, e := range p.Edges {
		verts = append(verts, e.A, e.B)
	}
	return sorted.Set(verts)
}

// FacesTouched returns the sorted faces that use an element of p, whose mesh is m.
func (p Part) FacesTouched(m *mesh.Mesh) []mesh.Face {
	faces := slices.Clone(p.Faces)
	for _, e := range p.Edges {
		for c := range m.CornersAlong(e) {
			faces = append(faces, m.FaceOf(c))
		}
	}
	for _, v := range p.Verts {
		for c := range m.CornersAt(v) {
			faces = append(faces, m.FaceOf(c))
		}
	}
	return sorted.Set(faces)
}

// Selection is the selected objects, in the order that they were chosen, and their elements. It is immutable, and the
// zero value selects nothing.
type Selection struct {
	mode  Mode
	parts []Part
	log   *partLog // nil, or one that starts with parts
}

// Select makes a selection. It sorts the elements, drops repeats, and ignores the lists that do not fit the mode.
func Select(mode Mode, parts ...Part) Selection {
	s := Selection{mode: mode}
	seen := make(map[Handle]bool, len(parts))
	for _, p := range parts {
		if seen[p.Object] {
			continue
		}
		seen[p.Object] = true
		kept := Part{Object: p.Object}
		switch mode {
		case EdgeMode:
			kept.Edges = asSet(p.Edges, mesh.Edge.Compare, edgeSet)
		case VertexMode:
			kept.Verts = asSet(p.Verts, cmp.Compare, sorted.Set)
		default:
			kept.Faces = asSet(p.Faces, cmp.Compare, sorted.Set)
		}
		s.parts = append(s.parts, kept)
	}
	return s
}

// asSet returns s itself if it is a set already, so that steps which keep a selection share its memory.
func asSet[T comparable](s []T, compare func(a, b T) int, makeSet func([]T) []T) []T {
	for i := 1; i < len(s); i++ {
		if compare(s[i-1], s[i]) >= 0 {
			return makeSet(slices.Clone(s))
		}
	}
	return slices.Clip(s)
}

func edgeSet(edges []mesh.Edge) []mesh.Edge {
	slices.SortFunc(edges, mesh.Edge.Compare)
	return slices.Compact(edges)
}

// SelectObjects selects whole objects.
func SelectObjects(objects ...Handle) Selection {
	parts := make([]Part, len(objects))
	for i, h := range objects {
		parts[i].Object = h
	}
	return Select(ObjectMode, parts...)
}

// Mode returns the kind of thing that is selected.
func (s Selection) Mode() Mode { return s.mode }

// Parts returns a part for each selected object, in a slice that the caller may change.
func (s Selection) Parts() []Part { return slices.Clone(s.parts) }

// Len is the number of selected objects.
func (s Selection) Len() int { return len(s.parts) }

// Elements is the number of selected faces, edges or vertices; in object mode, of marked faces.
func (s Selection) Elements() (n int) {
	for _, p := range s.parts {
		n += p.Len()
	}
	return n
}

// Empty reports whether there is nothing for an operation to act on.
func (s Selection) Empty() bool {
	return len(s.parts) == 0 || (s.mode != ObjectMode && s.Elements() == 0)
}

// shares reports whether part i of s has the very lists of part i of other.
func (s Selection) shares(other Selection, i int) bool {
	if i >= len(other.parts) {
		return false
	}
	p, q := s.parts[i], other.parts[i]
	return p.Object == q.Object &&
		sorted.Identical(p.Faces, q.Faces) &&
		sorted.Identical(p.Edges, q.Edges) &&
		sorted.Identical(p.Verts, q.Verts)
}

// sharedPrefix is how many parts s and other have in the same memory.
func (s Selection) sharedPrefix(other Selection) int {
	n := min(len(s.parts), len(other.parts))
	if sorted.Identical(s.parts[:n], other.parts[:n]) {
		return n
	}
	return 0
}

func (s Selection) bytesOver(base Selection) (bytes int) {
	for i := s.sharedPrefix(base); i < len(s.parts); i++ {
		p := s.parts[i]
		bytes += int(unsafe.Sizeof(p))
		if !s.shares(base, i) {
			bytes += 4*len(p.Faces) + 8*len(p.Edges) + 4*len(p.Verts)
		}
	}
	return bytes
}

func (s *Scene) checkSelection(base *Scene) error {
	checked := 0
	if len(s.Changed(base)) == 0 {
		checked = s.selection.sharedPrefix(base.selection)
	}
	for i := checked; i < len(s.selection.parts); i++ {
		p := s.selection.parts[i]
		if !s.Has(p.Object) {
			return errors.New("the selection holds an object that does not exist")
		}
		o := s.Object(p.Object)
		if s.selection.shares(base.selection, i) && o.Mesh == base.Object(p.Object).Mesh {
			continue
		}
		if !all(p.Faces, o.Mesh.HasFace) || !all(p.Edges, o.Mesh.HasEdge) || !all(p.Verts, o.Mesh.HasVert) {
			return fmt.Errorf("the selection holds a part of %s that does not exist", o.Name)
		}
	}
	return nil
}
