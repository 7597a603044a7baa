package mesh

import (
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/geom"
)

// An author's normals hold until an edit turns a face at them. They are then dropped, and the faces and edges there are
// marked so that they are shaded as smoothly, and as sharply, as they were.

// dropStaleNormals does that for the faces that an edit has turned, unless it set new normals.
func (d *Draft) dropStaleNormals(faces []Face) {
	stale := map[Vert][]Normal{}
	for _, f := range faces {
		if !d.base.HasFace(f) || d.base.FaceSize(f) != d.FaceSize(f) || d.Normal(f).Dot(d.base.Normal(f)) > 1-1e-9 {
			continue
		}
		oldFirst := d.base.FirstCorner(f)
		for i := range Corner(d.FaceSize(f)) {
			c := d.FirstCorner(f) + i
			n := d.normals.At(int(c))
			v := d.VertOf(c)
			if n != (Normal{}) && n == d.base.normals.At(int(oldFirst+i)) && !slices.Contains(stale[v], n) {
				stale[v] = append(stale[v], n)
			}
		}
	}
	learnt := map[Face]bool{}
	for v, normals := range stale {
		for c := range d.CornersAt(v) {
			own := d.normals.At(int(c))
			if slices.ContainsFunc(normals, func(n Normal) bool { return areAlike(n, own) }) {
				d.dropNormal(c, learnt)
			}
		}
	}
}

func areAlike(a, b Normal) bool { return geom.Doubles(a).Sub(geom.Doubles(b)).Len() <= 0.02 }

// dropNormal notes in learnt the faces whose shading has been marked.
func (d *Draft) dropNormal(c Corner, learnt map[Face]bool) {
	if d.normals.At(int(c)) == (Normal{}) {
		return
	}
	d.normals.Put(&d.base.normals, int(c), Normal{})
	f := d.FaceOf(c)
	if learnt[f] || !d.base.HasFace(f) {
		return
	}
	learnt[f] = true
	face := d.FaceData(f)
	face.Smooth = true
	d.SetFaceData(f, face)
	for old := range d.base.Corners(f) {
		e := d.base.EdgeAt(old)
		if data := d.EdgeData(e); !data.Sharp && d.base.normalsPartAt(old) && d.HasEdge(e) {
			data.Sharp = true
			data.learnt = true
			d.SetEdgeData(e, data)
		}
	}
}

// normalsPartAt reports an edge across which the given normals differ, at either end.
func (m *Mesh) normalsPartAt(c Corner) bool {
	differ := func(a, b Corner) bool {
		p, q := m.normals.At(int(a)), m.normals.At(int(b))
		return p != Normal{} && q != Normal{} && !areAlike(p, q)
	}
	twin, paired := m.Twin(c)
	return paired && (differ(c, m.Next(twin)) || differ(m.Next(c), twin))
}

// IsHard reports whether shading breaks, by a mark or by the given normals, at the edge that leaves a corner.
func (in internals) IsHard(c Corner) bool {
	return in.m.EdgeData(in.m.EdgeAt(c)).Sharp || in.m.HasNormals() && in.m.normalsPartAt(c)
}

// WithoutNormalsAt returns the mesh with those at some vertices, which all differ, dropped as an edit would.
func (in internals) WithoutNormalsAt(verts []Vert) *Mesh {
	if !in.m.HasNormals() {
		return in.m
	}
	d := in.m.Edit()
	learnt := map[Face]bool{}
	for _, v := range verts {
		for c := range d.CornersAt(v) {
			d.dropNormal(c, learnt)
		}
	}
	if len(verts) == in.m.Counts().Verts {
		d.normals = paged.Column[Normal]{}
	}
	return d.Commit()
}

// Reshaded returns the mesh with some faces, which all differ, shaded like a model. They lose their given normals, and
// whatever was learnt from those.
func (in internals) Reshaded(faces []Face, model FaceData) *Mesh {
	d := in.m.Edit()
	if len(faces) == in.m.Counts().Faces {
		d.normals = paged.Column[Normal]{}
	}
	for _, f := range faces {
		data := d.FaceData(f)
		data.Smooth = model.Smooth
		data.Flat = model.Flat
		data.SmoothUpTo = model.SmoothUpTo
		d.SetFaceData(f, data)
		for c := range d.Corners(f) {
			d.normals.Put(&d.base.normals, int(c), Normal{})
			if edge := d.EdgeData(d.EdgeAt(c)); edge.learnt {
				d.SetEdgeData(d.EdgeAt(c), EdgeData{Crease: edge.Crease, Seam: edge.Seam})
			}
		}
	}
	return d.Commit()
}

// EditKeepingNormals starts a draft whose one commit drops none, for an edit that sets them all.
func (in internals) EditKeepingNormals() *Draft {
	d := in.m.Edit()
	d.keepsNormals = true
	return d
}
