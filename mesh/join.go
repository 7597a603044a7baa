package mesh

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
)

// Joined returns the mesh with the faces of some others added in a role, each taken there by its transform. It copies
// whole pages, and is several times as quick as a draft. It returns nil if a face or an attribute would have to change.
func (in internals) Joined(role string, parts []*Mesh, transforms []mgl64.Mat4) *Mesh {
	for i, part := range parts {
		if !part.copiesAsItIs() || geom.Det(&transforms[i]) < 0 {
			return nil
		}
	}
	old := in.m
	d := old.Edit()
	d.SetRole(role)
	counts := old.counts
	shapes := old.shapes
	for i, part := range parts {
		d.appendMesh(part, &transforms[i])
		counts.add(part.counts, 1)
		shapes = shapes.Joined(part.shapes, transforms[i])
	}
	m := &Mesh{columns: d.columns, family: old.family, lineage: d.lineage, sums: old.sums, counts: counts}
	m.shapes = shapes
	m.overlapFreeAncestor.Store(old.lastOverlapFree())
	m.sumFrom(old.FaceLimit() / paged.PageSize)
	return m
}

// copiesAsItIs reports a mesh with no gaps between its faces and few between its corners, and with no attribute that
// depends on where it is.
func (m *Mesh) copiesAsItIs() bool {
	counts := m.Counts()
	corners := counts.Triangles + 2*counts.Faces
	compact := counts.Faces > 0 && counts.Faces == m.FaceLimit() && m.CornerLimit() <= 2*corners
	hasMore := m.HasMore(inside.Key{})
	return compact && !m.HasNormals() && !hasMore && !m.HasWeights() && !m.HasMarkedEdges() && len(m.groups) == 0
}

func (d *Draft) appendMesh(part *Mesh, transform *mgl64.Mat4) {
	verts := d.VertLimit()
	faces := d.FaceLimit()
	corners := d.CornerLimit()
	d.record(Face(faces), NoFace)
	shiftLinks := func(links []link) {
		for i, l := range links {
			if l != 0 {
				links[i] += link(corners)
			}
		}
	}
	d.positions.WriteColumn(&d.base.positions, verts, &part.positions, func(points []mgl64.Vec3) {
		for i, p := range points {
			points[i] = geom.Point(transform, p)
		}
	})
	d.runs.WriteColumn(&d.base.runs, faces, &part.runs, func(runs []run) {
		for i := range runs {
			runs[i].first += Corner(corners)
		}
	})
	d.heads.WriteColumn(&d.base.heads, verts, &part.heads, shiftLinks)
	d.nextAtVert.WriteColumn(&d.base.nextAtVert, corners, &part.nextAtVert, shiftLinks)
	d.cornerVerts.WriteColumn(&d.base.cornerVerts, corners, &part.cornerVerts, shifter(Vert(verts)))
	d.cornerFaces.WriteColumn(&d.base.cornerFaces, corners, &part.cornerFaces, shifter(Face(faces)))
	d.uvs.WriteColumn(&d.base.uvs, corners, &part.uvs, nil)
	d.colours.WriteColumn(&d.base.colours, corners, &part.colours, nil)
	d.faceData.WriteColumn(&d.base.faceData, faces, &part.faceData, nil)
}

func shifter[T Vert | Face](by T) func([]T) {
	return func(handles []T) {
		for i := range handles {
			handles[i] += by
		}
	}
}
