package mesh

import (
	"slices"

	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/geom/known"
)

// The fields of a stored mesh. Only what cannot be derived is stored, so a file cannot hold a broken adjacency.
const (
	tagBase wire.Tag = iota + 1
	tagLineage
	tagPositions
	tagCorners
	tagRuns
	tagUVs
	tagNormals
	tagColours
	tagFaceData
	tagWeights
	tagMarks
	tagGroups
	tagSphere
	tagShifts
	tagShapes
	tagLayerSets
	tagLayers
)

// tagGroupName is the one field of each entry of tagGroups.
const tagGroupName wire.Tag = 1

func init() {
	wire.Declare(wire.Kind[Mesh]{Code: wire.MeshCode, Write: writeMesh, Read: readMesh})
}

// extends reports whether edits could have led from base to m.
func (m *Mesh) extends(base *Mesh) bool {
	if base == nil || base.family != m.family || !slices.Equal(m.groups, base.groups) {
		return false
	}
	now := m.storedLengths()
	for i, was := range base.storedLengths() {
		if now[i] < was {
			return false
		}
	}
	// Edits only append corners, and a face that changes is deleted or moves to new ones.
	appendedOnly := true
	m.cornerVerts.Changed(&base.cornerVerts, func(c int) {
		if c < base.CornerLimit() {
			appendedOnly = false
		}
	})
	m.runs.Changed(&base.runs, func(f int) {
		if r := m.runs.At(f); r.size != 0 && int(r.first) < base.CornerLimit() {
			appendedOnly = false
		}
	})
	return appendedOnly
}

func (m *Mesh) storedLengths() [9]int {
	return [...]int{
		m.VertLimit(), m.FaceLimit(), m.CornerLimit(),
		m.uvs.Len(), m.normals.Len(), m.colours.Len(), m.faceData.Len(), m.weights.Len(), m.more.Len(),
	}
}

func writeMesh(r *wire.Record, m, base *Mesh) {
	if m.extends(base) {
		wire.Put(r, tagBase, base, nil)
	} else {
		base = new(Mesh)
		wire.List(r, tagGroups, m.groups, func(r *wire.Record, name string) { r.Text(tagGroupName, name) })
	}
	wire.Put(r, tagLineage, m.lineage, nil)
	wire.PutChanges(r, tagPositions, positionLayout, &m.positions, &base.positions)
	wire.PutChanges(r, tagCorners, vertLayout, &m.cornerVerts, &base.cornerVerts)
	wire.PutChanges(r, tagRuns, runLayout, &m.runs, &base.runs)
	wire.PutChanges(r, tagUVs, uvLayout, &m.uvs, &base.uvs)
	wire.PutChanges(r, tagNormals, normalLayout, &m.normals, &base.normals)
	wire.PutChanges(r, tagColours, colourLayout, &m.colours, &base.colours)
	wire.PutChanges(r, tagFaceData, faceDataLayout, &m.faceData, &base.faceData)
	wire.PutChanges(r, tagWeights, weightsLayout, &m.weights, &base.weights)
	writeShifts(r, m, base)
	writeLayers(r, m, base)
	var marks []MarkedEdge
	m.edgeData.Changed(&base.edgeData, func(e Edge, data EdgeData) { marks = append(marks, MarkedEdge{e, data}) })
	slices.SortFunc(marks, func(a, b MarkedEdge) int { return a.Edge.Compare(b.Edge) })
	markLayout.PutArray(r, tagMarks, marks)
	r.Floats(tagSphere, m.sphere)
	wire.Put(r, tagShapes, m.shapes, nil)
}

func readMesh(f *wire.Fields) *Mesh {
	base := wire.Get[Mesh](f, tagBase)
	if base == nil {
		base = &Mesh{family: new(family)}
		f.Each(tagGroups, func(f *wire.Fields) { base.groups = append(base.groups, f.Text(tagGroupName)) })
	}
	d := base.Edit()
	wire.ApplyChanges(f, tagPositions, positionLayout, &d.positions, &base.positions, wire.Gapless)
	vertLayout.Spans(f, tagCorners, func(at int, verts []Vert) {
		inRange := slices.Min(verts) >= 0 && int(slices.Max(verts)) < d.VertLimit()
		wire.Need(at == d.CornerLimit() && inRange, "a corner is at no vertex")
		d.cornerVerts.Write(&base.cornerVerts, at, verts)
	})
	wire.ApplyChanges(f, tagRuns, runLayout, &d.runs, &base.runs, wire.Gapless)
	wire.ApplyChanges(f, tagUVs, uvLayout, &d.uvs, &base.uvs, d.CornerLimit())
	wire.ApplyChanges(f, tagNormals, normalLayout, &d.normals, &base.normals, d.CornerLimit())
	wire.ApplyChanges(f, tagColours, colourLayout, &d.colours, &base.colours, d.CornerLimit())
	wire.ApplyChanges(f, tagFaceData, faceDataLayout, &d.faceData, &base.faceData, d.FaceLimit())
	wire.ApplyChanges(f, tagWeights, weightsLayout, &d.weights, &base.weights, d.VertLimit())
	readShifts(f, d)
	readLayers(f, d)
	for _, e := range markLayout.Array(f, tagMarks) {
		wire.Need(e.Edge.within(d.VertLimit()), "a marked edge joins no vertices")
		d.SetEdgeData(e.Edge, e.Data)
	}
	d.relink()
	m := &Mesh{
		columns: d.columns,
		family:  base.family,
		lineage: wire.Get[batch](f, tagLineage),
		sphere:  f.Float(tagSphere),
		shapes:  wire.Get[known.List](f, tagShapes),
	}
	traced := m.lineage != nil && m.lineage.endsAt(Face(m.FaceLimit()))
	wire.Need(traced, "a mesh does not say where its faces came from")
	if base.FaceLimit() == 0 {
		m.measureAll()
	} else {
		m.measureFrom(base, m.changeFrom(&base.columns))
	}
	return m
}

// relink derives the adjacency from the runs and corners that were read into a draft, in the order that edits would
// leave it.
func (d *Draft) relink() {
	first := d.base.CornerLimit()

	// Find the face of each new corner, and retire the runs that were replaced.
	owners := slices.Repeat([]Face{NoFace}, d.CornerLimit()-first)
	d.runs.Changed(&d.base.runs, func(f int) {
		if old := d.base.runs.At(f); old.size > 0 {
			d.retired = append(d.retired, old)
			d.stale = true
		}
		r := d.runs.At(f)
		if r == (run{}) {
			return
		}
		start := int(r.first) - first
		wire.Need(r.size >= 3 && start >= 0 && start+int(r.size) <= len(owners), "a face has no corners of its own")
		for c := start; c < start+int(r.size); c++ {
			wire.Need(owners[c] == NoFace, "two faces share a corner")
			owners[c] = Face(f)
		}
	})

	// Put each new corner at the head of the list of its vertex.
	next := make([]link, len(owners))
	for i, owner := range owners {
		if owner == NoFace {
			owners[i] = 0 // any face will do for a corner that is in none
			continue
		}
		v := int(d.VertOf(Corner(first + i)))
		next[i] = d.heads.At(v)
		d.heads.Set(&d.base.heads, v, linkTo(Corner(first+i)))
	}
	d.cornerFaces.Write(&d.base.cornerFaces, first, owners)
	d.nextAtVert.Write(&d.base.nextAtVert, first, next)
	d.unlinkRetired()
}
