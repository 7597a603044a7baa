package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// isConvincing tells a region that was made as its shape from one that fits by chance. A few facets of any fine,
// smooth mesh fit something.
func (s *search) isConvincing(r *region) bool {
	const (
		manyFacets   = 12
		leastTurn    = 15 * degree
		clearOfNoise = 12 // a sag of so many times the tolerance
		fewestRings  = 4  // a circle passes through any three
	)
	normals := make([]vec, len(r.facets))
	var spans []float64
	for k, i := range r.facets {
		normals[k] = s.facets[i].Normal
		if k < 4*manyFacets {
			spans = append(spans, s.read(&r.shape, &s.facets[i]).span)
		}
	}
	turn := widestAngle(normals)
	slices.Sort(spans)
	if r.shape.Kind.IsRuled() && spans[len(spans)/2] > widestStrip {
		return false
	}
	if r.shape.Kind == analytic.Torus && !s.hasEvenRings(r, fewestRings) {
		return false
	}
	if r.shape.Kind.IsRuled() {
		r.even = hasEqualSteps(spans) && r.sag > s.fit
		return r.even || len(r.facets) >= manyFacets && turn >= leastTurn ||
			len(r.facets) > 2*fewestStrips && r.sag > clearOfNoise*s.fit
	}
	r.even = r.sag > 10*clearOfNoise*s.fit
	return turn >= leastTurn && (r.sag > clearOfNoise*s.fit || len(r.facets) >= 8*manyFacets)
}

// hasEqualSteps reports sorted spans of which three, and at least half, are equal. Cuts make some narrower.
func hasEqualSteps(spans []float64) bool {
	const within = 1.004
	need := max(fewestStrips, len(spans)/2)
	for i := need - 1; i < len(spans); i++ {
		if spans[i] <= within*spans[i-need+1] {
			return true
		}
	}
	return false
}

// hasEvenRings reports whether the vertices of a torus are at several places round its tube, with no gap that stands
// out. A wall between two equal chamfers lies on a torus too.
func (s *search) hasEvenRings(r *region, fewest int) bool {
	const same = 0.2 * degree
	var angles []float64
	for _, p := range s.pointsOn(r) {
		height, radius, _ := r.shape.About(p)
		angles = append(angles, math.Atan2(height, radius-r.shape.Ring))
	}
	slices.Sort(angles)
	var gaps []float64
	for i, angle := range angles {
		if gap := math.Mod(angles[(i+1)%len(angles)]-angle+2*math.Pi, 2*math.Pi); gap > same {
			gaps = append(gaps, gap)
		}
	}
	slices.Sort(gaps)
	if len(gaps) != fewest {
		return len(gaps) > fewest
	}
	return gaps[fewest-2] <= 1.2*gaps[0] // the last is the part of the tube that is not there
}

// dropChanceRegions gives up those that are not plainly regular, and lie mostly among free facets.
func (s *search) dropChanceRegions(isFree func(int32) bool) (dropped bool) {
	const mostFreeShare, fewFacets = 0.4, 12
	for _, r := range s.regions {
		var free, all float64
		for _, i := range r.facets {
			for _, l := range s.facets[i].links {
				if s.facets[l.facet].region != r {
					all += l.length
					if isFree(l.facet) {
						free += l.length
					}
				}
			}
		}
		isIsland := free > 0.99*all && len(r.facets) < fewFacets
		if r.isKnown || r.even && !isIsland || free <= mostFreeShare*all || s.turnsFar(r) {
			continue
		}
		for _, i := range r.facets {
			s.facets[i].region = nil
		}
		r.facets = nil
		dropped = true
	}
	s.regions = slices.DeleteFunc(s.regions, func(r *region) bool { return r.facets == nil })
	return dropped
}

func (s *search) turnsFar(r *region) bool {
	const far, manyFacets = 60 * degree, 16
	normals := make([]vec, len(r.facets))
	for k, i := range r.facets {
		normals[k] = geom.Unit(s.facets[i].Normal)
	}
	return len(r.facets) >= manyFacets && widestAngle(normals) >= far
}
