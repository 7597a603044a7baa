package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// patches gives all the surfaces of the component.
func (s *search) patches() (patches []*patch) {
	s.findCurved()
	s.adoptStrays()
	planes, free := s.sortLeftovers()
	if s.dropChanceRegions(s.among(free)) {
		planes, free = s.sortLeftovers()
	}
	for _, r := range s.regions {
		p := s.patchOf(r.facets)
		p.shape = r.shape
		p.sag = r.sag
		p.isKnown = r.isKnown
		p.samples = s.pointsOn(r)
		patches = append(patches, p)
	}
	for _, facets := range planes {
		p := s.patchOf(facets)
		p.shape = s.planeOf(facets)
		p.crumb = len(facets) == 1 && len(s.facets[facets[0]].nodes) <= 4
		patches = append(patches, p)
	}
	for _, facets := range free {
		patches = append(patches, s.patchOf(facets))
	}
	return append(patches, s.freePatches()...)
}

func (s *search) among(groups [][]int32) func(int32) bool {
	stamp := s.newStamp()
	for _, group := range groups {
		for _, i := range group {
			s.facets[i].stamp = stamp
		}
	}
	return func(i int32) bool { return s.facets[i].stamp == stamp }
}

func (s *search) patchOf(facets []int32) *patch {
	p := new(patch)
	for _, i := range facets {
		p.area += s.facets[i].area
		for _, member := range s.facets[i].faces {
			p.faces = append(p.faces, s.faces[member].handle)
		}
	}
	p.faces = sorted.Set(p.faces)
	return p
}

func (s *search) planeOf(facets []int32) analytic.Shape {
	origin := s.facets[facets[0]].Centre
	var normal, moment vec
	area := 0.0
	for _, i := range facets {
		f := &s.facets[i]
		normal = normal.Add(f.Normal.Mul(f.area))
		moment = moment.Add(f.Centre.Sub(origin).Mul(f.area))
		area += f.area
	}
	return analytic.Shape{Kind: analytic.Plane, Point: origin.Add(moment.Mul(1 / area)), Axis: geom.Unit(normal)}
}

// adoptStrays gives to a region the small facets beside it that keep as close to its shape as its own do. Meshers and
// booleans leave such along borders.
func (s *search) adoptStrays() {
	for _, r := range s.regions {
		largest := 0.0
		for _, i := range r.facets {
			largest = max(largest, s.facets[i].area)
		}
		for k := 0; k < len(r.facets); k++ {
			for _, l := range s.facets[r.facets[k]].links {
				f := &s.facets[l.facet]
				if f.region != nil || f.area > largest {
					continue
				}
				lies := s.read(&r.shape, f)
				isNear := lies.outside <= r.sag/4+s.fit && lies.inside <= r.sag+s.fit
				if f.isTriangle() && isNear && r.mayCover(f, lies) && lies.sag <= 1.2*r.sag+s.fit {
					f.region = r
					r.facets = append(r.facets, l.facet)
				}
			}
		}
	}
}

// sortLeftovers parts the facets that no region has into those of each plane, and those of each free patch.
func (s *search) sortLeftovers() (planes, free [][]int32) {
	const mostPlanes = 11 // that meet at soft creases
	left := sorted.Where(s.members, func(i int32) bool { return s.facets[i].region == nil })
	var rest []int32
	for _, group := range s.groups(left, s.isNearlyCoplanar) {
		if s.isFlat(group) && s.standsOut(group) {
			planes = append(planes, group)
		} else {
			rest = append(rest, group...)
		}
	}
	for _, group := range s.groups(sorted.Set(rest), func(_, _ *facet) bool { return true }) {
		isWarped := func(i int32) bool { return s.facets[i].warped || s.facets[i].Normal == vec{} }
		switch {
		case slices.ContainsFunc(group, isWarped), len(group) > mostPlanes && !s.isCoarse(group):
			free = append(free, group)
		case s.isFlat(group):
			planes = append(planes, group)
		default:
			planes = append(planes, slices.Collect(slices.Chunk(group, 1))...)
		}
	}
	return planes, free
}

// groups sorts some facets into those that are linked where joins says so.
func (s *search) groups(facets []int32, joins func(f, g *facet) bool) (groups [][]int32) {
	waiting := s.newStamp()
	for _, i := range facets {
		s.facets[i].stamp = waiting
	}
	all := make([]int32, 0, len(facets))
	for _, seed := range facets {
		if s.facets[seed].stamp != waiting {
			continue
		}
		s.facets[seed].stamp = 0
		all = append(all[len(all):], seed)
		for k := 0; k < len(all); k++ {
			f := &s.facets[all[k]]
			for _, l := range f.links {
				if other := &s.facets[l.facet]; other.stamp == waiting && joins(f, other) {
					other.stamp = 0
					all = append(all, l.facet)
				}
			}
		}
		groups = append(groups, slices.Clip(all))
	}
	return groups
}

// isNearlyCoplanar holds in a flat face whose vertices are less exact than their digits.
func (s *search) isNearlyCoplanar(f, g *facet) bool {
	return f.Normal.Sub(g.Normal).Len() < 1e-3+min(0.05, s.fit/min(f.width, g.width))
}

func (s *search) isFlat(facets []int32) bool {
	plane := s.planeOf(facets)
	for _, i := range facets {
		f := &s.facets[i]
		isOff := func(k int32) bool { return math.Abs(plane.Distance(s.nodes[k].at)) > 4*s.fit }
		if f.warped || f.Normal == (vec{}) || len(facets) > 1 && slices.ContainsFunc(f.nodes, isOff) {
			return false
		}
	}
	return true
}

// standsOut reports flat facets that are far larger than the neighbours which have no region.
func (s *search) standsOut(facets []int32) bool {
	const times = 5
	area := 0.0
	for _, i := range facets {
		area += s.facets[i].area
	}
	if len(facets) > 1 {
		facets = sorted.Set(slices.Clone(facets))
	}
	var around, length float64
	for _, i := range facets {
		for _, l := range s.facets[i].links {
			if other := &s.facets[l.facet]; other.region == nil && !sorted.Has(facets, l.facet) {
				around += other.area * l.length
				length += l.length
			}
		}
	}
	isLoneTriangle := len(facets) == 1 && s.facets[facets[0]].isTriangle()
	return length == 0 || !isLoneTriangle && area*length > times*around
}

// isCoarse reports polygons between which every crease is plain to see, as on a knurled or a many-sided grip.
func (s *search) isCoarse(facets []int32) bool {
	plain := math.Cos(widestStrip)
	for _, i := range facets {
		f := &s.facets[i]
		isFaint := func(l link) bool {
			other := &s.facets[l.facet]
			return other.region == nil && f.Normal.Dot(other.Normal) > plain
		}
		if f.isTriangle() || slices.ContainsFunc(f.links, isFaint) {
			return false
		}
	}
	return true
}
