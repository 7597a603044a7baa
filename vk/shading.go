package vk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// This file decides how each corner is shaded, and which edges get a line of their own.

// mostUngrouped is the most faces of a mesh that is drawn in the solid style by angles alone, until its surfaces are
// known.
const mostUngrouped = 50_000

// Faces are shaded as one if the cosine of the angle between them is at least this.
var (
	leastCosUngrouped = math.Cos(mgl64.DegToRad(29)) // so that twelve sides are twelve faces until more is known
	leastCosInSurface = math.Cos(mgl64.DegToRad(65))
)

// suitsSolidStyle is false for a mesh whose author has said how to shade it.
func (r *resident) suitsSolidStyle() bool {
	m := r.set.Mesh
	return !m.HasNormals() && (r.grouping != nil || m.Counts().Faces <= mostUngrouped)
}

// inOneSurface goes by the angle between two faces, unless the surfaces of both are known.
func (p *packer) inOneSurface(f, g mesh.Face) bool {
	if a, b := p.grouping.Key(f), p.grouping.Key(g); a != 0 && b != 0 {
		return a == b
	}
	return p.faceNormal(f).Dot(p.faceNormal(g)) >= leastCosUngrouped
}

func (p *packer) shadedAsOne(f, g mesh.Face) bool {
	cosine := p.faceNormal(f).Dot(p.faceNormal(g))
	if p.smooth {
		return cosine >= p.leastCos
	}
	return cosine >= leastCosInSurface && p.inOneSurface(f, g)
}

// shadingNormal is the author's normal. Failing that it is the mean of the faces at the corner that are shaded as one,
// each weighted by its angle there. It is zero for flat, as where too many faces meet to look at them all from each.
func (p *packer) shadingNormal(f mesh.Face, c mesh.Corner) (sum mgl64.Vec3) {
	const mostFaces = 128
	m := p.mesh
	isCurved := p.smooth || p.solid && p.grouping.Key(f) >= 0
	if n := m.CornerData(c).Normal; n != (mesh.Normal{}) || !isCurved {
		return geom.Unit(geom.Doubles(n))
	}
	byArea := !p.smooth && p.grouping.Key(f) == 0 // or the facets of a fillet would bend the wall beside them
	at := m.Position(m.VertOf(c))
	faces := 0
	for other := range m.CornersAt(m.VertOf(c)) {
		faces++
		if faces > mostFaces {
			return mgl64.Vec3{}
		}
		g := m.FaceOf(other)
		if !p.shadedAsOne(f, g) {
			continue
		}
		a := m.Position(m.VertOf(m.Next(other))).Sub(at)
		b := m.Position(m.VertOf(m.Prev(other))).Sub(at)
		weight := math.Atan2(a.Cross(b).Len(), a.Dot(b))
		if byArea {
			weight *= a.Len() * b.Len()
		}
		sum = sum.Add(p.faceNormal(g).Mul(weight))
	}
	return geom.Unit(sum)
}

func (p *packer) faceNormal(f mesh.Face) mgl64.Vec3 {
	n, known := p.normalOf[f]
	if !known {
		n = p.mesh.Normal(f)
		p.normalOf[f] = n
	}
	return n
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
	if !p.solid && !m.HasNormals() {
		return
	}
	twin, paired := m.Twin(c)
	switch {
	case p.solid && (!paired || !p.inOneSurface(m.FaceOf(c), m.FaceOf(twin))):
		p.add(borderEdges, false, from, to)
	case m.HasNormals() && paired && differ(m.CornerData(c).Normal, m.CornerData(m.Next(twin)).Normal):
		p.add(hardEdges, false, from, to)
	}
}

func differ(a, b mesh.Normal) bool { return geom.Doubles(a).Sub(geom.Doubles(b)).Len() > 0.02 }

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
func (g *geometry) regroup(r *resident, grouping *view.Grouping) {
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
