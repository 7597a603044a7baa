package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// knowledge is the shapes that tools have made faces on, the newest first.
type knowledge struct {
	shapes []known.Shape
	zones  *boxtree.Tree
}

func newKnowledge(shapes []known.Shape, margin float64) knowledge {
	if len(shapes) == 0 {
		return knowledge{}
	}
	zones := make([]mesh.Box, len(shapes))
	for i, s := range shapes {
		zones[i] = boxtree.Grown(mesh.Box{Min: s.Centre, Max: s.Centre}, s.Reach+margin)
	}
	return knowledge{shapes, boxtree.New(zones)}
}

// claimKnown makes a region of the facets that still lie on each known shape. It fits nothing.
func (s *search) claimKnown() {
	if s.known.zones == nil {
		return
	}
	var near []int32
	for _, i := range s.members {
		f := &s.facets[i]
		if f.region != nil || !s.proceed() {
			continue
		}
		box := mesh.EmptyBox()
		for _, k := range f.nodes {
			box.Add(s.nodes[k].at)
		}
		near = near[:0]
		s.known.zones.Near(box, func(k int32) { near = append(near, k) })
		slices.Sort(near)
		for _, k := range near {
			if made := &s.known.shapes[k]; made.IsFacet() {
				if s.isPieceOf(made, f) {
					f.region = madeFree
					break
				}
			} else if r := s.regionOn(s.known.shapes[k], i); r != nil {
				s.claim(r)
				break
			}
		}
	}
}

// madeFree stands for the region of the facets that a tool has made on no shape. Nothing is fitted to those.
var madeFree = &region{isKnown: true}

// isPieceOf reports a facet that lies in the plane of a known one.
func (s *search) isPieceOf(made *known.Shape, f *facet) bool {
	const leastCosine = 0.9
	isOff := func(k int32) bool {
		return math.Abs(s.nodes[k].at.Sub(made.Point).Dot(made.Axis)) > made.Sag+s.fit
	}
	return math.Abs(f.Normal.Dot(made.Axis)) > leastCosine && !slices.ContainsFunc(f.nodes, isOff)
}

// freePatches gives those that tools have made.
func (s *search) freePatches() (patches []*patch) {
	made := sorted.Where(s.members, func(i int32) bool { return s.facets[i].region == madeFree })
	for _, group := range s.groups(made, func(_, _ *facet) bool { return true }) {
		p := s.patchOf(group)
		p.isKnown = true
		p.crumb = len(group) <= 2
		patches = append(patches, p)
	}
	return patches
}

// regionOn spreads over a known shape from a facet, or returns nil if that is not plainly one of the shape's own.
func (s *search) regionOn(made known.Shape, seed int32) *region {
	f := &s.facets[seed]
	distance, normal := made.Measure(f.Centre)
	if math.Abs(distance) > made.Sag+s.fit {
		return nil
	}
	r := &region{shape: made.Shape, even: true, isKnown: true}
	r.shape.Concave = made.Concave != (normal.Dot(f.Normal) < 0)
	lies := s.read(&r.shape, f)
	isWithinSag := func(lies reading) bool { return max(lies.sag, lies.inside) <= made.Sag+s.fit }
	if !r.mayCover(f, lies) || !isWithinSag(lies) || !s.wasMadeOn(made, f, lies) {
		return nil
	}
	r.take(seed, lies)

	// A cut facet is narrower than it was made, and says nothing of how wide the others are.
	r.widest = widestPatch
	measured := r.sag
	r.sag = made.Sag
	stamp := s.newStamp()
	f.stamp = stamp
	for k := 0; k < len(r.facets); k++ {
		from := &s.facets[r.facets[k]]
		for _, l := range from.links {
			other := &s.facets[l.facet]
			if other.stamp == stamp || other.region != nil {
				continue
			}
			lies := s.read(&r.shape, other)
			isCutSaddle := made.Kind == analytic.Torus && lies.innerMiss <= s.fit && lies.outside <= made.Sag
			if isWithinSag(lies) && (s.admits(r, other, from, lies) || isCutSaddle && r.mayCover(other, lies)) {
				other.stamp = stamp
				r.facets = append(r.facets, l.facet)
				measured = max(measured, r.sagOf(lies))
			}
		}
	}
	r.sag = measured
	return r
}

// wasMadeOn reports a facet that has its corners on a shape. One that has been cut needs four there, or on a cylinder
// the plane of a whole facet.
func (s *search) wasMadeOn(made known.Shape, f *facet, lies reading) bool {
	const fewestCorners = 4
	if lies.outside > s.fit || lies.sag <= s.fit && f.width < 4*s.fit {
		return false
	}
	on := 0
	for _, k := range f.nodes {
		if math.Abs(made.Distance(s.nodes[k].at)) <= s.fit {
			on++
		}
	}
	if on >= min(len(f.nodes), fewestCorners) {
		return true
	}
	fromAxis := math.Abs(f.Normal.Dot(f.Centre.Sub(made.Point)))
	isChord := made.Kind == analytic.Cylinder && math.Abs(f.Normal.Dot(made.Axis)) < 1e-9
	return isChord && math.Abs(fromAxis+made.Sag-made.Radius) <= s.fit
}
