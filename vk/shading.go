package vk

import (
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// This file decides which meshes are shaded by their surfaces, and which edges get a line of their own.

// mostUngrouped is the most faces of a mesh that is drawn in the solid style by angles alone, until its surfaces are
// known.
const mostUngrouped = 50_000

// suitsSolidStyle is false for a mesh whose author has said how to shade it.
func (r *resident) suitsSolidStyle() bool {
	m := r.set.Mesh
	return !m.HasNormals() && (r.grouping != nil || m.Counts().Faces <= mostUngrouped)
}

// markEdge adds the edge that leaves a corner to the lists of special edges that it belongs in.
func (p *packer) markEdge(e mesh.Edge, c mesh.Corner, from, to uint32) {
	m := p.mesh
	data := m.EdgeData(e)
	if data.Seam {
		p.add(seamEdges, false, from, to)
	}
	if data.Crease > 0 {
		p.add(creasedEdges, false, from, to)
	}
	if m.Inside(inside.Key{}).IsHard(c) {
		p.add(hardEdges, false, from, to)
	}
	const ungrouped = 30 // degrees; shading that is smooth beyond that overrules the lines
	shaded := m.FaceData(m.FaceOf(c))
	isSmoother := shaded.SmoothUpTo > ungrouped && !m.Inside(inside.Key{}).IsHard(c)
	if !p.solid || shaded.Smooth && (shaded.SmoothUpTo == 0 || isSmoother) {
		return
	}
	if twin, paired := m.Twin(c); !paired || !p.shader.InOneSurface(m.FaceOf(c), m.FaceOf(twin)) {
		p.add(borderEdges, false, from, to)
	}
}

// group gives the objects the surfaces that have been found for the very meshes that they show. Until then they keep
// those of the mesh before, which hold for the faces that an edit has left.
func (g *geometry) group(surfaces *view.Surfaces) {
	if surfaces == nil {
		return
	}
	for h, grouping := range surfaces.Of {
		if int(h) >= len(g.residents) {
			continue
		}
		if r := g.residents[h]; r != nil && r.grouping != grouping && r.set.Mesh == grouping.Mesh {
			g.regroup(r, grouping)
		}
	}
}

// regroup packs again only what lies in or beside the surfaces that have changed.
func (g *geometry) regroup(r *resident, grouping *shading.Grouping) {
	m := grouping.Mesh
	var changed scene.Part
	for f := range m.Faces() {
		if grouping.Key(f) != r.grouping.Key(f) {
			changed.Faces = append(changed.Faces, f)
		}
	}
	r.grouping = grouping
	if len(changed.Faces) > m.Counts().Faces/8 {
		r.set.Changed(nil, func(id int) { g.invalidate(r, id) })
	} else {
		g.invalidateRound(r, scene.Part{Verts: changed.Vertices(m)})
	}
}
