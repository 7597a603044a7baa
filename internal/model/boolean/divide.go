package boolean

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// piece is a part of a face that no seam crosses.
type piece struct {
	face  mesh.Face
	act   action
	verts []mesh.Vert // nil for a whole face that no seam comes near, and empty for one that has collapsed
	facet *facet      // that it lies on; nil for a whole face
}

func (p *piece) untouched() bool { return p.verts == nil }

// collapsed reports a face of which welding has left nothing.
func (p *piece) collapsed() bool { return p.verts != nil && len(p.verts) == 0 }

// divider cuts faces along the seams. It is for one goroutine, and keeps its memory from one face to the next.
type divider struct {
	*seams
	tracer        planar.Tracer[mesh.Vert]
	outline, cuts []halfEdge
}

// appendPieces adds the pieces of the face that some facets make up, of which there is always one at least. A face that
// no seam crosses or splits is a single piece, even if it is warped. near has the indices of the seam vertices by it.
func (d *divider) appendPieces(pieces []piece, facets []facet, near []int32) []piece {
	face := facets[0].face
	before := len(pieces)
	warpedAndWhole := len(facets) > 1
	for i := range facets {
		f := &facets[i]
		loops := d.divideFacet(f, near)
		for _, verts := range loops {
			pieces = append(pieces, piece{face: face, verts: verts, facet: f})
		}
		warpedAndWhole = warpedAndWhole && len(loops) == 1 && len(loops[0]) == 3
	}
	if warpedAndWhole {
		outline := d.e.Old.AppendVerts(nil, face)
		for i, v := range outline {
			outline[i] = d.welded(v)
		}
		if !hasCutOffOutline(facets, outline) {
			return append(pieces[:before], piece{face: face, verts: outline})
		}
	}
	if len(pieces) == before {
		return append(pieces, piece{face: face, verts: []mesh.Vert{}})
	}
	return pieces
}

// hasCutOffOutline reports a seam on some facets that is no edge of the outline of their face.
func hasCutOffOutline(facets []facet, outline []mesh.Vert) bool {
	sides := planar.Sides(outline)
	for i := range facets {
		for _, cut := range facets[i].cuts {
			if cut[0] != cut[1] && !slices.Contains(sides, cut) && !slices.Contains(sides, reversed(cut)) {
				return true
			}
		}
	}
	return false
}

// divideFacet returns the loops into which the seams cut a facet.
func (d *divider) divideFacet(f *facet, near []int32) [][]mesh.Vert {
	d.outline = d.outline[:0]
	from := d.welded(f.verts[0])
	for i := range f.verts {
		to := d.welded(f.verts[f.next(i)])
		d.outline = d.appendPath(d.outline, from, to, near)
		from = to
	}
	d.cuts = d.cuts[:0]
	for _, cut := range f.cuts {
		d.cuts = d.appendPath(d.cuts, cut[0], cut[1], near)
	}
	outline, cuts := withoutRepeats(d.outline, d.cuts)
	cuts = withoutDangling(outline, cuts)

	if len(cuts) == 0 {
		if loop := simpleLoop(outline); loop != nil {
			return [][]mesh.Vert{loop}
		}
		if loops, _ := planar.Chains(outline); len(loops) < 2 || f.degenerate() {
			return loops
		}
	}
	d.outline = outline
	for _, cut := range cuts {
		d.outline = append(d.outline, cut, reversed(cut))
	}
	d.tracer.Step = d.watch.check
	return d.tracer.Faces(d.outline, func(v mesh.Vert) planar.Point { return f.plane.Flatten(d.e.Position(v)) })
}

// simpleLoop gives the vertices of half-edges that follow each other round and pass none twice, or else nil.
func simpleLoop(edges []halfEdge) []mesh.Vert {
	loop := make([]mesh.Vert, len(edges))
	for i, edge := range edges {
		if edge[1] != edges[(i+1)%len(edges)][0] {
			return nil
		}
		loop[i] = edge[0]
	}
	var buffer [fewEdges]mesh.Vert
	if len(loop) < 3 || len(sorted.Set(append(buffer[:0], loop...))) < len(loop) {
		return nil
	}
	return loop
}

// fewEdges is how many are quicker to scan than to look up.
const fewEdges = 32

// withoutRepeats leaves one half-edge at most between two vertices. It reuses the slices.
func withoutRepeats(outline, cuts []halfEdge) (keptOutline, keptCuts []halfEdge) {
	keptCuts = cuts[:0]
	var buffer [fewEdges]halfEdge
	sides := append(buffer[:0], outline...)
	var many map[halfEdge]bool
	if len(outline)+len(cuts) > fewEdges {
		many = make(map[halfEdge]bool, len(outline)+len(cuts))
		for _, side := range outline {
			many[side] = true
		}
	}
	seen := func(h halfEdge) bool {
		if many != nil {
			return many[h]
		}
		return slices.Contains(sides, h) || slices.Contains(keptCuts, h)
	}

	// Where a facet is thinner than the margin, its two sides have become one line, and both go.
	keptOutline = slices.DeleteFunc(outline, func(side halfEdge) bool { return seen(reversed(side)) })
	for _, cut := range cuts {
		if seen(cut) || seen(reversed(cut)) {
			continue
		}
		keptCuts = append(keptCuts, cut)
		if many != nil {
			many[cut] = true
		}
	}
	return keptOutline, keptCuts
}

// withoutDangling drops the cuts that lead nowhere, which are only touches. It reuses the slice.
func withoutDangling(outline, cuts []halfEdge) []halfEdge {
	if !hasLooseEnd(outline, cuts) {
		return cuts
	}
	const anchored = 2
	degree := map[mesh.Vert]int{}
	others := map[mesh.Vert]mesh.Vert{} // the sum of the far ends of the cuts that are left, and so the last of them
	for _, side := range outline {
		degree[side[0]] += anchored
	}
	count := func(a, b mesh.Vert, sign int) {
		degree[a] += sign
		degree[b] += sign
		others[a] += mesh.Vert(sign) * b
		others[b] += mesh.Vert(sign) * a
	}
	for _, cut := range cuts {
		count(cut[0], cut[1], 1)
	}
	for _, cut := range cuts {
		for _, end := range cut {
			for degree[end] == 1 {
				next := others[end]
				count(end, next, -1)
				end = next
			}
		}
	}
	return slices.DeleteFunc(cuts, func(cut halfEdge) bool { return degree[cut[0]] == 0 || degree[cut[1]] == 0 })
}

// hasLooseEnd reports a vertex off the outline that just one cut reaches.
func hasLooseEnd(outline, cuts []halfEdge) bool {
	if len(cuts) == 0 {
		return false
	}
	var buffer [2 * fewEdges]mesh.Vert
	ends := buffer[:0]
	for _, side := range outline {
		ends = append(ends, side[0], side[0])
	}
	for _, cut := range cuts {
		ends = append(ends, cut[0], cut[1])
	}
	slices.Sort(ends)
	for i, v := range ends {
		if (i == 0 || ends[i-1] != v) && (i+1 == len(ends) || ends[i+1] != v) {
			return true
		}
	}
	return false
}
