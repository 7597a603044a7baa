package subdivide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// Faces splits the given faces, which are sorted, as Whole does, and returns their pieces. The faces beside them gain a
// corner on each shared edge, so that no crack opens.
func Faces(m *mesh.Mesh, faces []mesh.Face, scheme Scheme) (result *mesh.Mesh, pieces []mesh.Face) {
	d := m.Edit()
	d.SetRole("piece")
	mids := map[mesh.Edge]mesh.Vert{}
	var neighbours []mesh.Face
	s := splitter{m: m, scheme: scheme, carries: carriesCornerData(m)}
	rules := smoother{m: m, scheme: scheme, moves: func(f mesh.Face) bool { return sorted.Has(faces, f) }}
	s.addVert = func(p mgl64.Vec3, w mesh.Weights) mesh.Vert {
		v := d.AddVert(p)
		d.SetWeights(v, w)
		return v
	}
	s.midOf = func(c mesh.Corner) mesh.Vert {
		e := m.EdgeAt(c)
		if e.A == e.B {
			return e.A
		}
		if _, ok := mids[e]; !ok {
			mids[e] = s.addVert(rules.edgePoint(e, slices.Collect(m.CornersAlong(e))))
			d.SetEdgeData(mesh.EdgeOf(e.A, mids[e]), rules.halved(m.EdgeData(e)))
			d.SetEdgeData(mesh.EdgeOf(e.B, mids[e]), rules.halved(m.EdgeData(e)))
			for along := range m.CornersAlong(e) {
				if _, chosen := slices.BinarySearch(faces, m.FaceOf(along)); !chosen {
					neighbours = append(neighbours, m.FaceOf(along))
				}
			}
		}
		return mids[e]
	}
	s.addFace = func(source mesh.Face, spots []spot) {
		piece := d.AddFace(source, vertsOf(spots)...)
		setData(d, piece, spots)
		pieces = append(pieces, piece)
	}
	var verts, room []mesh.Vert
	for _, f := range faces {
		s.split(f)
		d.DeleteFace(f)
		verts = m.AppendVerts(verts, f)
	}
	for _, v := range sorted.Set(verts) {
		d.SetPosition(v, rules.vertexPoint(v, &room))
	}
	slices.Sort(neighbours)
	for _, f := range slices.Compact(neighbours) {
		var spots []spot
		for c := range m.Corners(f) {
			spots = append(spots, spot{m.VertOf(c), m.CornerData(c)})
			if mid, ok := mids[m.EdgeAt(c)]; ok {
				spots = append(spots, spot{mid, mix.Corners(m.CornerData(c), m.CornerData(m.Next(c)), 0.5)})
			}
		}
		d.SetFace(f, vertsOf(spots)...)
		setData(d, f, spots)
	}
	return d.Commit(), pieces
}

func vertsOf(spots []spot) []mesh.Vert {
	verts := make([]mesh.Vert, len(spots))
	for i, s := range spots {
		verts[i] = s.vert
	}
	return verts
}

func setData(d *mesh.Draft, f mesh.Face, spots []spot) {
	for i, s := range spots {
		d.SetCornerData(d.FirstCorner(f)+mesh.Corner(i), s.data)
	}
}
