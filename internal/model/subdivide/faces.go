package subdivide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// Faces splits the given faces, which are sorted, as Whole does, and returns their pieces. The faces beside them gain a
// corner on each shared edge, so that no crack opens.
func Faces(m *mesh.Mesh, faces []mesh.Face, scheme Scheme) (result *mesh.Mesh, pieces []mesh.Face) {
	isSelected := func(f mesh.Face) bool { return sorted.Has(faces, f) }
	p := partial{
		editor:    edit.Begin(m, mgl64.Ident4()),
		rules:     rules{m: m, scheme: scheme, isSelected: isSelected},
		midpoints: map[mesh.Edge]mesh.Vert{},
	}
	s := splitter{
		m:             m,
		scheme:        scheme,
		hasCornerData: edit.HasCornerData(m),
		midpointOf:    p.midpointOf,
		addVert:       p.addVert,
		addFace:       p.addFace,
	}

	p.editor.SetRole("piece")
	var verts []mesh.Vert
	for _, f := range faces {
		s.split(f)
		p.editor.DeleteFace(f)
		verts = m.AppendVerts(verts, f)
	}
	var scratch []mesh.Vert
	for _, v := range sorted.Set(verts) {
		p.editor.SetPosition(v, p.rules.vertexPoint(v, &scratch))
	}
	for _, f := range sorted.Set(p.neighbours) {
		p.insertMidpoints(f)
	}
	return p.editor.Commit(), p.pieces
}

// partial is the state of one call of Faces.
type partial struct {
	editor     *edit.Editor
	rules      rules
	midpoints  map[mesh.Edge]mesh.Vert
	pieces     []mesh.Face
	neighbours []mesh.Face // the unselected faces along the edges that are split
}

func (p *partial) addVert(position mgl64.Vec3, weights mesh.Weights) mesh.Vert {
	v := p.editor.AddVert(position)
	p.editor.SetWeights(v, weights)
	return v
}

func (p *partial) addFace(source mesh.Face, corners []edit.Corner) {
	p.pieces = append(p.pieces, p.editor.AddPolygon(source, corners))
}

// midpointOf returns the vertex that splits the edge which leaves c, and makes it on first use.
func (p *partial) midpointOf(c mesh.Corner) mesh.Vert {
	m := p.editor.Old
	edge := m.EdgeAt(c)
	if edge.A == edge.B {
		return edge.A
	}
	if midpoint, ok := p.midpoints[edge]; ok {
		return midpoint
	}
	uses := slices.Collect(m.CornersAlong(edge))
	midpoint := p.addVert(p.rules.edgePoint(edge, uses))
	p.midpoints[edge] = midpoint
	data := p.rules.splitEdgeData(m.EdgeData(edge))
	p.editor.SetEdgeData(mesh.EdgeOf(edge.A, midpoint), data)
	p.editor.SetEdgeData(mesh.EdgeOf(edge.B, midpoint), data)
	for _, use := range uses {
		if f := m.FaceOf(use); !p.rules.isSelected(f) {
			p.neighbours = append(p.neighbours, f)
		}
	}
	return midpoint
}

// insertMidpoints gives an unselected face a corner on each of its edges that is split.
func (p *partial) insertMidpoints(f mesh.Face) {
	m := p.editor.Old
	var corners []edit.Corner
	for c := range m.Corners(f) {
		corners = append(corners, p.editor.OldCorner(c))
		if midpoint, ok := p.midpoints[m.EdgeAt(c)]; ok {
			data := mix.Corners(m.CornerData(c), m.CornerData(m.Next(c)), 0.5)
			corners = append(corners, edit.Corner{Vert: midpoint, Data: data})
		}
	}
	p.editor.SetCorners(f, corners)
}
