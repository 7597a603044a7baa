package boolean

import (
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// piece is a part of a face that no seam crosses.
type piece struct {
	face  mesh.Face
	verts []mesh.Vert // nil for a whole face that no seam comes near, and empty for one that has collapsed
	facet *facet      // that it lies on; nil for a whole face
}

func (p *piece) untouched() bool { return p.verts == nil }

// collapsed reports a face of which welding has left nothing.
func (p *piece) collapsed() bool { return p.verts != nil && len(p.verts) == 0 }

// divide returns the pieces of the face that some facets make up, of which there is always one at least. A face that no
// seam crosses or splits is a single piece, even if it is warped.
func (s *seams) divide(facets []facet) (pieces []piece) {
	face := facets[0].face
	outline := s.e.Old.AppendVerts(nil, face)
	for i, v := range outline {
		outline[i] = s.welded(v)
	}
	warpedAndWhole := len(facets) > 1
	for i := range facets {
		f := &facets[i]
		loops := s.divideFacet(f)
		for _, verts := range loops {
			pieces = append(pieces, piece{face: face, verts: verts, facet: f})
		}
		stillTriangle := len(loops) == 1 && len(loops[0]) == 3
		warpedAndWhole = warpedAndWhole && stillTriangle && !s.hasCutOffOutline(f, outline)
	}
	switch {
	case warpedAndWhole:
		return []piece{{face: face, verts: outline}}
	case len(pieces) == 0:
		return []piece{{face: face, verts: []mesh.Vert{}}}
	}
	return pieces
}

// hasCutOffOutline reports a seam on f that is no edge of the outline of its face.
func (s *seams) hasCutOffOutline(f *facet, outline []mesh.Vert) bool {
	for _, cut := range s.cuts[f] {
		sides := planar.Sides(outline)
		if cut[0] != cut[1] && !slices.Contains(sides, cut) && !slices.Contains(sides, reversed(cut)) {
			return true
		}
	}
	return false
}

// divideFacet returns the loops into which the seams cut a facet.
func (s *seams) divideFacet(f *facet) [][]mesh.Vert {
	var outline, cuts []halfEdge
	for i, v := range f.verts {
		next := f.verts[(i+1)%len(f.verts)]
		outline = s.appendPath(outline, s.welded(v), s.welded(next))
	}
	for _, cut := range s.cuts[f] {
		cuts = s.appendPath(cuts, cut[0], cut[1])
	}
	outline, cuts = withoutRepeats(outline, cuts)
	cuts = withoutDangling(outline, cuts)

	if len(cuts) == 0 {
		if loops, _ := planar.Chains(outline); len(loops) < 2 || f.degenerate() {
			return loops
		}
	}
	edges := outline
	for _, cut := range cuts {
		edges = append(edges, cut, reversed(cut))
	}
	return planar.Faces(edges, func(v mesh.Vert) planar.Point { return f.plane.Flatten(s.e.Position(v)) })
}

// withoutRepeats leaves one half-edge at most between two vertices. It reuses the slices.
func withoutRepeats(outline, cuts []halfEdge) (keptOutline, keptCuts []halfEdge) {
	seen := map[halfEdge]bool{}
	for _, side := range outline {
		seen[side] = true
	}
	// Where a facet is thinner than the margin, its two sides have become one line, and both go.
	keptOutline = slices.DeleteFunc(outline, func(side halfEdge) bool { return seen[reversed(side)] })

	keptCuts = cuts[:0]
	for _, cut := range cuts {
		if !seen[cut] && !seen[reversed(cut)] {
			seen[cut] = true
			keptCuts = append(keptCuts, cut)
		}
	}
	return keptOutline, keptCuts
}

// withoutDangling drops the cuts that lead nowhere, which are only touches. It reuses the slice.
func withoutDangling(outline, cuts []halfEdge) []halfEdge {
	degree := map[mesh.Vert]int{}
	for _, side := range outline {
		degree[side[0]] += 2
	}
	for _, cut := range cuts {
		degree[cut[0]]++
		degree[cut[1]]++
	}
	for {
		kept := cuts[:0]
		for _, cut := range cuts {
			if degree[cut[0]] == 1 || degree[cut[1]] == 1 {
				degree[cut[0]]--
				degree[cut[1]]--
			} else {
				kept = append(kept, cut)
			}
		}
		if len(kept) == len(cuts) {
			return kept
		}
		cuts = kept
	}
}
