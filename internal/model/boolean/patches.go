package boolean

import (
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// piecesOf divides the faces of s that are near a seam, and gives the others whole. They are sorted by face.
func (a *arrangement) piecesOf(s *Surface) []piece {
	const grain = 512
	near, starts := a.seamVertsByFace(s)
	chunks := make([][]piece, len(s.faces)/grain+1)
	parallel.Ranges(len(s.faces), grain, func(lo, hi int) {
		a.watch.check()
		d := divider{seams: a.seams}
		pieces := make([]piece, 0, hi-lo+int(starts[hi]-starts[lo])/4)
		for i := lo; i < hi; i++ {
			if verts := near[starts[i]:starts[i+1]]; len(verts) > 0 {
				pieces = d.appendPieces(pieces, s.facetsOf(int32(i)), verts)
			} else {
				pieces = append(pieces, piece{face: s.faces[i]})
			}
		}
		chunks[lo/grain] = pieces
	})
	if len(chunks) == 1 {
		return chunks[0]
	}
	return slices.Concat(chunks...)
}

// seamVertsByFace lists the indices of the seam vertices by the ith face of s as near[starts[i]:starts[i+1]].
func (a *arrangement) seamVertsByFace(s *Surface) (near, starts []int32) {
	type pair struct{ face, vert int32 }
	pairs := boxtree.Pairs(s.tree, a.seams.tree, func(pairs []pair, face, vert int32) []pair {
		a.watch.check()
		return append(pairs, pair{face, vert})
	})
	starts = make([]int32, len(s.faces)+1)
	for _, p := range pairs {
		starts[p.face]++
	}
	for i := range s.faces {
		starts[i+1] += starts[i]
	}
	near = make([]int32, len(pairs))
	for _, p := range pairs {
		starts[p.face]--
		near[starts[p.face]] = p.vert
	}
	return near, starts
}

// classifyPatches sets the action of the pieces of one surface, with one call of classify for each patch.
func (a *arrangement) classifyPatches(surface int, pieces []piece, classify classifier) {
	patches := a.findPatches(pieces)
	samples := a.samplePatches(pieces, patches)
	parallel.Ranges(len(samples), 256, func(lo, hi int) {
		for _, s := range samples[lo:hi] {
			a.watch.check()
			if s.probe.clearance > 0 {
				pieces[s.firstPiece].act = classify(surface, s.face, s.probe)
			}
		}
	})
	for i := range pieces {
		pieces[i].act = pieces[patches.Find(int32(i))].act
	}

	alone := func(p *piece) (act action, sure bool) {
		a.watch.check()
		if p.collapsed() {
			return p.act, false
		}
		found := a.probeOn(p)
		if found.clearance == 0 {
			return p.act, false
		}
		return classify(surface, p.face, found), found.clearance >= ampleClearance*a.margin
	}
	leaky := leakyPatches(pieces, patches, alone)
	if leaky == nil {
		return
	}
	for i := range pieces {
		if leaky[patches.Find(int32(i))] {
			pieces[i].act, _ = alone(&pieces[i])
		}
	}
}

// leakyPatches finds those that are partly inside a solid and partly outside. Where two surfaces are flush within the
// margin, a seam can have a gap, and the patches on its two sides run together. Taken whole they would give a result
// that is wrong, and yet closed.
func leakyPatches(pieces []piece, patches geom.Sets, classify func(*piece) (act action, sure bool)) map[int32]bool {
	var leaky map[int32]bool
	differs := func(p *piece) bool {
		act, sure := classify(p)
		return sure && act != p.act
	}
	for i := 1; i < len(pieces); i++ {
		p := &pieces[i]
		before := &pieces[i-1]
		if p.facet == nil || p.facet != before.facet {
			continue
		}
		patch := patches.Find(int32(i))
		if patch == patches.Find(int32(i-1)) && !leaky[patch] && (differs(p) || differs(before)) {
			if leaky == nil {
				leaky = map[int32]bool{}
			}
			leaky[patch] = true
		}
	}
	return leaky
}

// findPatches groups the pieces that share a vertex off the seams. A patch is all inside a solid, or all outside.
func (a *arrangement) findPatches(pieces []piece) geom.Sets {
	var users, empty paged.Column[int32] // by vertex: a piece that uses it, plus one
	patches := geom.NewSets(len(pieces))
	var buffer []mesh.Vert
	for i := range pieces {
		a.watch.check()
		verts := pieces[i].verts
		if pieces[i].untouched() {
			buffer = a.e.Old.AppendVerts(buffer[:0], pieces[i].face)
			verts = buffer
		}
		for _, v := range verts {
			if user := users.At(int(v)); user != 0 {
				patches.Join(user-1, int32(i))
			} else if !a.seams.onSeam.At(int(v)) {
				users.Set(&empty, int(v), int32(i+1))
			}
		}
	}
	return patches
}

// patchSample is where a patch is classified.
type patchSample struct {
	firstPiece int32
	face       mesh.Face
	probe      probe
}

// samplePatches finds, for each patch, a probe that has ample clearance, or else the best that it has.
func (a *arrangement) samplePatches(pieces []piece, patches geom.Sets) (samples []patchSample) {
	sampleOf := make([]int32, len(pieces)) // by the first piece of a patch
	for i := range int32(len(pieces)) {
		a.watch.check()
		first := patches.Find(i)
		if first == i {
			sampleOf[i] = int32(len(samples))
			samples = append(samples, patchSample{firstPiece: i})
		}
		sample := &samples[sampleOf[first]]
		p := &pieces[i]
		if p.collapsed() || sample.probe.clearance >= ampleClearance*a.margin {
			continue
		}
		if found := a.probeOn(p); found.clearance > sample.probe.clearance {
			sample.probe = found
			sample.face = p.face
		}
	}
	return samples
}

// probeOn lies on the face as it was, since a seam vertex may be a little off that.
func (a *arrangement) probeOn(p *piece) probe {
	if p.facet == nil || p.facet.degenerate() {
		return probeOf(a.e.Old.AppendPoints(nil, p.face))
	}
	plane := &p.facet.plane
	var buffer [2 * fewCorners]planar.Point
	flat := buffer[:0]
	for _, v := range p.verts {
		flat = append(flat, plane.Flatten(a.e.Position(v)))
	}
	if at, clearance := probeByLongestEdge(flat); clearance >= ampleClearance*a.margin && planar.Area(flat) > 0 {
		return probe{at: plane.Lift(at), normal: plane.Normal, clearance: clearance}
	}
	found := probeOf(a.e.Points(p.verts))
	found.normal = p.facet.plane.Normal
	found.at = found.at.Sub(found.normal.Mul(p.facet.height(&found.at)))
	return found
}
