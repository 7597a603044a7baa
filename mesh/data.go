package mesh

import (
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/sorted"
)

// Data copies m into flat arrays, with its vertices and faces numbered afresh in the order of their handles.
func (m *Mesh) Data() Data {
	index := make([]Vert, m.VertLimit())
	verts := slices.Collect(m.Verts())
	for i, v := range verts {
		index[v] = Vert(i)
	}
	d := m.gather(slices.Collect(m.Faces()), verts, func(v Vert) Vert { return index[v] })
	d.SphereRadius = m.sphere
	return d
}

// Extract is Data for some faces, which are sorted. A mesh built from it can trace its faces back to them.
func (m *Mesh) Extract(faces []Face) Data {
	var verts []Vert
	for _, f := range faces {
		verts = m.AppendVerts(verts, f)
	}
	verts = sorted.Set(verts)
	d := m.gather(faces, verts, func(v Vert) Vert {
		i, _ := slices.BinarySearch(verts, v)
		return Vert(i)
	})
	d.From = m
	d.Sources = slices.Clone(faces)
	return d
}

// gather copies some faces and their vertices. index gives the place of a vertex in verts.
func (m *Mesh) gather(faces []Face, verts []Vert, index func(Vert) Vert) Data {
	d := Data{Groups: slices.Clone(m.groups)}
	for _, v := range verts {
		d.Positions = append(d.Positions, m.Position(v))
		d.Weights = appendIfUsed(d.Weights, &m.weights, int(v))
	}
	for _, f := range faces {
		d.FaceSizes = append(d.FaceSizes, int32(m.FaceSize(f)))
		d.Faces = appendIfUsed(d.Faces, &m.faceData, int(f))
		for c := range m.Corners(f) {
			d.Corners = append(d.Corners, index(m.VertOf(c)))
			d.UVs = appendIfUsed(d.UVs, &m.uvs, int(c))
			d.Normals = appendIfUsed(d.Normals, &m.normals, int(c))
			d.Colours = appendIfUsed(d.Colours, &m.colours, int(c))
			d.More = appendIfUsed(d.More, &m.more, int(c))
			if e := m.EdgeAt(c); m.EdgeData(e) != (EdgeData{}) {
				d.Edges = append(d.Edges, MarkedEdge{Edge: Edge{index(e.A), index(e.B)}, Data: m.EdgeData(e)})
			}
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
