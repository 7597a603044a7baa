package mesh

import (
	"slices"

	"github.com/scorp/scorp/internal/paged"
)

// Data copies m into flat arrays, with its vertices and faces numbered afresh in the order of their handles.
func (m *Mesh) Data() Data {
	d, index := Data{Groups: slices.Clone(m.groups), SphereRadius: m.sphere}, make([]Vert, m.VertLimit())
	for v := range m.Verts() {
		index[v], d.Positions = Vert(len(d.Positions)), append(d.Positions, m.Position(v))
		d.Weights = appendIfUsed(d.Weights, &m.weights, int(v))
	}
	for f := range m.Faces() {
		d.FaceSizes, d.Faces = append(d.FaceSizes, int32(m.FaceSize(f))), appendIfUsed(d.Faces, &m.faceData, int(f))
		for c := range m.Corners(f) {
			d.Corners, d.UVs = append(d.Corners, index[m.VertOf(c)]), appendIfUsed(d.UVs, &m.uvs, int(c))
			d.Normals, d.Colours = appendIfUsed(d.Normals, &m.normals, int(c)), appendIfUsed(d.Colours, &m.colours, int(c))
		}
	}
	for e, data := range m.MarkedEdges() {
		if m.HasEdge(e) {
			d.Edges = append(d.Edges, MarkedEdge{Edge{index[e.A], index[e.B]}, data})
		}
	}
	return d
}

func appendIfUsed[T comparable](to []T, from *paged.Column[T], i int) []T {
	if from.Len() == 0 {
		return nil
	}
	return append(to, from.At(i))
}
