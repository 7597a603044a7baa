package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/analytic"
)

// search finds the curved surfaces of one component.
type search struct {
	*graph
	members []int32
	regions []*region
	stamp   int32 // the latest that was put on a facet or a node
	proceed func() bool

	// Scratch.
	seed    []int32
	points  []vec
	samples []analytic.Facet
}

func (s *search) newStamp() int32 {
	s.stamp++
	return s.stamp
}

// findCurved tries rings of facets before strips, since one band of a sphere or a torus is a cone too.
func (s *search) findCurved() {
	s.claimKnown()
	if len(s.members) < fewestStrips {
		return
	}
	s.trySeeds(s.fromRing)
	s.trySeeds(s.fromStrips)
	s.mergeRegions()
}

// trySeeds goes on from each region to its neighbours. Where nothing is found for long, as on a scan, it takes ever
// fewer of the other facets.
func (s *search) trySeeds(from func(seed int32) *region) {
	const failuresPerDoubling, fewestTries = 60, 200
	const hopeless = 8 * failuresPerDoubling // a small region is then a matter of chance, and leads to no more
	for _, i := range s.members {
		s.facets[i].tried = false
	}
	failures := 0
	stride := func() int { return min(1<<min(failures/failuresPerDoubling, 20), 1+len(s.members)/fewestTries) }
	for next := 0; next < len(s.members) && s.proceed(); next += stride() {
		queue := []int32{s.members[next]}
		for len(queue) > 0 && s.proceed() {
			seed := &s.facets[queue[0]]
			index := queue[0]
			queue = queue[1:]
			if seed.tried || seed.region != nil {
				continue
			}
			seed.tried = true
			r := from(index)
			if r == nil {
				failures++
				continue
			}
			failures = max(failures/2, failures-len(r.facets)/8)
			s.claim(r)
			if failures < hopeless {
				queue = s.appendNeighbours(queue, r.facets, 3)
			}
		}
	}
}

func (s *search) claim(r *region) {
	for _, i := range r.facets {
		s.facets[i].region = r
	}
	s.regions = append(s.regions, r)
}

// appendNeighbours appends the facets without a region that are within some links of a few.
func (s *search) appendNeighbours(found, from []int32, links int) []int32 {
	stamp := s.newStamp()
	for range links {
		start := len(found)
		for _, i := range from {
			for _, l := range s.facets[i].links {
				if other := &s.facets[l.facet]; other.region == nil && other.stamp != stamp {
					other.stamp = stamp
					found = append(found, l.facet)
				}
			}
		}
		from = found[start:]
	}
	return found
}

// fromRing starts from a facet and all that share a vertex with it.
func (s *search) fromRing(centre int32) *region {
	const fewestPoints, mostFacets = 12, 40
	stamp := s.newStamp()
	s.seed = s.seed[:0]
	for _, n := range s.facets[centre].nodes {
		for _, i := range s.nodes[n].facets {
			f := &s.facets[i]
			if f.region != nil || len(f.nodes) > mostFacets || len(s.seed) > mostFacets {
				return nil
			}
			if f.stamp != stamp {
				f.stamp = stamp
				s.seed = append(s.seed, i)
			}
		}
	}
	if s.gather(s.seed, everyNode) < fewestPoints-2 {
		return nil
	}
	kinds := []analytic.Kind{analytic.Cylinder, analytic.Cone, analytic.Sphere, analytic.Torus}
	if len(s.points) < fewestPoints-1 {
		kinds = kinds[:3]
	}
	return s.sprout(kinds...)
}

// fewestStrips is the least that shows a circle, since one passes through the edges of any two.
const fewestStrips = 3

// fromStrips starts from a row of facets. The row of a cylinder crosses their longest sides, unless it is very short,
// and its facets are of one size, unless they have been cut.
func (s *search) fromStrips(centre int32) *region {
	const (
		fewestPoints = 8
		mostFacets   = 9
		cutFacets    = 5 // which have four creases
	)
	longest := func(_ *facet, l link) float64 { return l.length }
	likest := func(from *facet, l link) float64 { return -math.Abs(math.Log(s.facets[l.facet].area / from.area)) }
	var earlier []int32
	for _, merit := range []func(*facet, link) float64{longest, likest} {
		row := s.walk(centre, mostFacets, merit)
		if len(row) < fewestStrips || slices.Equal(row, earlier) {
			continue
		}
		earlier = row
		size := fewestStrips
		for size < len(row) && s.gather(row[:size], everyNode) < fewestPoints {
			size++
		}
		s.seed = append(s.seed[:0], row[:size]...)
		if s.gather(s.seed, everyNode) >= fewestPoints {
			if r := s.sprout(analytic.Cylinder, analytic.Cone); r != nil {
				return r
			}
		}

		// A boolean leaves vertices in the middle of facets, but those on the creases are on the true shape.
		s.seed = append(s.seed[:0], row[:min(len(row), cutFacets)]...)
		if len(s.seed) == cutFacets && s.gather(s.seed, s.isOnCrease) >= fewestPoints {
			if r := s.sprout(analytic.Cylinder, analytic.Cone); r != nil {
				return r
			}
		}
	}
	return nil
}

// walk goes both ways from a facet by turns, each time over the link with most merit. It lists the nearer facets first.
func (s *search) walk(centre int32, most int, merit func(*facet, link) float64) []int32 {
	const mostLinks = 64 // a strip has few neighbours
	row := []int32{centre}
	ends := [2]int32{centre, centre}
	for turn := 0; len(row) < most && ends != [2]int32{none, none}; turn++ {
		end := &ends[turn%2]
		if *end == none {
			continue
		}
		from := &s.facets[*end]
		*end = none
		best := math.Inf(-1)
		for _, l := range from.links[:min(len(from.links), mostLinks)] {
			if s.facets[l.facet].region == nil && !slices.Contains(row, l.facet) && merit(from, l) > best {
				best = merit(from, l)
				*end = l.facet
			}
		}
		if *end != none {
			row = append(row, *end)
		}
	}
	return row
}

func everyNode(*node) bool { return true }

// isOnCrease reports a node that two facets of the seed have.
func (s *search) isOnCrease(n *node) bool {
	count := 0
	for _, i := range n.facets {
		if slices.Contains(s.seed, i) {
			count++
		}
	}
	return count >= 2
}

// gather puts in points those nodes of some facets that pass a test, and returns their number.
func (s *search) gather(facets []int32, passes func(*node) bool) int {
	stamp := s.newStamp()
	s.points = s.points[:0]
	for _, i := range facets {
		for _, k := range s.facets[i].nodes {
			if n := &s.nodes[k]; n.stamp != stamp && passes(n) {
				n.stamp = stamp
				s.points = append(s.points, n.at)
			}
		}
	}
	return len(s.points)
}

// sprout grows a region from the seed, as the first of some kinds that fits the points.
func (s *search) sprout(kinds ...analytic.Kind) *region {
	const mostPoints = 200
	if len(s.points) > mostPoints {
		return nil
	}
	s.samples = s.samples[:0]
	for _, i := range s.seed {
		s.samples = append(s.samples, s.facets[i].Facet)
	}
	points := slices.Clone(s.points)
	for _, kind := range kinds {
		guess, ok := analytic.Guess(kind, points, s.samples)
		if !ok {
			continue
		}
		shape, worst := analytic.Fit(guess, points, s.fit)
		if worst > s.fit {
			continue
		}
		if r := s.grow(shape, s.seed); r != nil && s.isConvincing(r) {
			return r
		}
	}
	return nil
}
