// Package crossing finds where a mesh passes through itself, by exact predicates. Faces that only touch do not count.
package crossing

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/arrange"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// Faces lists those that pass through others. In a closed mesh it also finds those that cross exactly along an edge,
// and those that lie on others where shells overlap or meet face to face.
func Faces(m *mesh.Mesh, progress func(float64) error) ([]mesh.Face, error) {
	found, err := Survey(m, progress)
	return found.Faces, err
}

// Findings are those of a whole mesh.
type Findings struct {
	Faces   []mesh.Face
	IsClear bool // no two faces even touch, but at the vertices and edges that they share
}

// Survey is Faces, and also says whether the mesh is clear.
func Survey(m *mesh.Mesh, progress func(float64) error) (Findings, error) {
	t, _ := trimesh.Of(m)
	proceed := func() error { return progress(0.5) }
	contacts, err := t.Contacts(t.Tree(0), nil, proceed)
	if err != nil {
		return Findings{}, err
	}
	if faces := facesOf(t, contacts); faces != nil || len(contacts) == 0 || !m.Counts().Closed() {
		return Findings{Faces: faces, IsClear: len(contacts) == 0}, nil
	}
	faces, err := buried(t, proceed)
	return Findings{Faces: faces}, err
}

// SurveyEdited is Survey for a mesh that was clear until some faces, which are sorted, changed. It costs what is near
// those, unless they touch others without crossing any.
func SurveyEdited(m *mesh.Mesh, changed []mesh.Face, progress func(float64) error) (Findings, error) {
	t, contacts, err := contactsOf(m, changed, progress)
	if err != nil {
		return Findings{}, err
	}
	faces := facesOf(t, contacts)
	if sharingDiagonals(m, t) != nil || faces == nil && len(contacts) > 0 {
		return Survey(m, progress)
	}
	return Findings{Faces: faces, IsClear: faces == nil}, nil
}

// Through lists the faces whose insides pass through those of some faces, which are sorted, and the ones that they pass
// through. It costs what is near those.
func Through(m *mesh.Mesh, faces []mesh.Face, progress func(float64) error) ([]mesh.Face, error) {
	t, contacts, err := contactsOf(m, faces, progress)
	return facesOf(t, contacts), err
}

func contactsOf(
	m *mesh.Mesh, faces []mesh.Face, progress func(float64) error,
) (*trimesh.Mesh, []trimesh.Contact, error) {
	faces = sorted.Where(faces, m.HasFace)
	t := trimesh.OfFaces(m, around(m, faces))
	isGiven := make([]bool, len(t.Triangles))
	for i, f := range t.Faces {
		isGiven[i] = sorted.Has(faces, f)
	}
	wanted := func(i, j int32) bool { return isGiven[i] || isGiven[j] }
	contacts, err := t.Contacts(t.Tree(0), wanted, func() error { return progress(0.5) })
	return t, contacts, err
}

// Near is Faces for what meets some faces, which are sorted. It costs what is near those, unless they touch other faces
// in a closed mesh.
func Near(m *mesh.Mesh, faces []mesh.Face, progress func(float64) error) ([]mesh.Face, error) {
	t, contacts, err := contactsOf(m, faces, progress)
	if err != nil {
		return nil, err
	}
	if crossed := facesOf(t, contacts); crossed != nil || !m.Counts().Closed() {
		return crossed, nil
	}
	if sharing := sharingDiagonals(m, t); sharing != nil { // the whole mesh is given other triangles there
		all, err := Faces(m, progress)
		return sorted.Where(all, func(f mesh.Face) bool { return sorted.Has(sharing, f) }), err
	}
	if len(contacts) == 0 {
		return nil, nil
	}

	var touching []mesh.Face
	for _, c := range contacts {
		touching = append(touching, t.Faces[c.A], t.Faces[c.B])
	}
	touching = sorted.Set(touching)
	whole, _ := trimesh.Of(m)
	found, err := buried(whole, func() error { return progress(0.5) })
	return sorted.Where(found, func(f mesh.Face) bool { return sorted.Has(touching, f) }), err
}

// sharingDiagonals lists the faces along the edges that more than two of some triangles of a closed mesh have.
func sharingDiagonals(m *mesh.Mesh, t *trimesh.Mesh) (faces []mesh.Face) {
	if m.Counts().Triangles == m.Counts().Faces {
		return nil
	}
	for _, corners := range t.AroundEdges {
		if len(corners) > 2 {
			for _, c := range corners {
				faces = append(faces, t.Faces[c/3])
			}
		}
	}
	return sorted.Set(faces)
}

// around lists some faces, and all others whose boxes touch theirs.
func around(m *mesh.Mesh, faces []mesh.Face) []mesh.Face {
	tree := boxtree.OfFaces(m, faces, 0)
	var found []mesh.Face
	bound := func(box mesh.Box) float64 {
		if tree.Touches(box) {
			return 0
		}
		return math.Inf(1)
	}
	m.Search(bound, func(f mesh.Face) float64 {
		if tree.Touches(boxtree.BoxOf(m, f)) {
			found = append(found, f)
		}
		return 0
	})
	return sorted.Set(found)
}

// facesOf gives the faces of the contacts that are crossings.
func facesOf(t *trimesh.Mesh, contacts []trimesh.Contact) []mesh.Face {
	var faces []mesh.Face
	for _, c := range contacts {
		if c.Meeting == trimesh.Crossing {
			faces = append(faces, t.Faces[c.A], t.Faces[c.B])
		}
	}
	return sorted.Set(faces)
}

// buried settles whether triangles that touch also cross, by whether all of each bounds the solid.
func buried(t *trimesh.Mesh, progress func() error) ([]mesh.Face, error) {
	if t.Volume() < 0 { // being inside out is a fault of another kind
		for i := range t.Triangles {
			slices.Reverse(t.Triangles[i][:])
		}
	}
	t.Weld()
	solid, err := arrange.Solid(t, arrange.Positive, progress)
	return solid.Buried, err
}
