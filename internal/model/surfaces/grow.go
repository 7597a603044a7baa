package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
)

const degree = math.Pi / 180

// The widest that one facet may reach round a shape. A ring of twelve equal sides is a cylinder, and fewer are planes.
const (
	widestStrip    = 31 * degree
	widestTriangle = 46 * degree
	widestPatch    = 62 * degree // corner to corner, on a sphere or a torus
	// unevenness is how many times wider than the rest a facet must be to count as a flat of its own.
	unevenness = 2.6
)

// region is facets on one curved shape.
type region struct {
	shape  analytic.Shape
	facets []int32
	widest float64 // of the spans of its facets
	sag    float64
	even   bool // it has the equal steps of a program that went round a true circle
	// isKnown says that a tool made it on its shape, which no fit may change.
	isKnown bool
}

// reading is how a facet lies on a shape.
type reading struct {
	outside, inside float64 // how far its vertices are from the shape, away from the centre and toward it
	innerMiss       float64 // the same either way, among those that are not on a rim
	span            float64 // the angle that it covers
	round           float64 // that about the axis alone
	sag             float64
	facesAway       bool
}

func (r reading) miss() float64 { return max(r.outside, r.inside) }

func (s *search) read(shape *analytic.Shape, f *facet) (r reading) {
	const leastCosine = 0.75
	var normalBuffer, radialBuffer [8]vec
	normals, radials := normalBuffer[:0], radialBuffer[:0]
	for _, k := range f.nodes {
		n := &s.nodes[k]
		distance, normal := shape.Measure(n.at)
		distance *= shape.Outward()
		r.outside = max(r.outside, distance)
		r.inside = max(r.inside, -distance)
		if !n.onRim {
			r.innerMiss = max(r.innerMiss, math.Abs(distance))
		}
		if shape.Kind == analytic.Sphere {
			normals = append(normals, normal)
			continue
		}
		if _, radius, radial := shape.About(n.at); radius > 20*s.fit { // a tip has no normal
			normals = append(normals, normal)
			radials = append(radials, radial)
		}
	}
	r.round = widestAngle(radials)
	r.span = r.round
	if !shape.Kind.IsRuled() {
		r.span = widestAngle(normals)
	}
	distance, normal := shape.Measure(f.Centre)
	r.sag = math.Abs(distance)
	r.facesAway = normal.Dot(f.Normal) < leastCosine && f.width > 4*s.fit
	return r
}

// widestAngle is that between two of some unit vectors. It is exact for those in one plane, and near for others.
func widestAngle(directions []vec) float64 {
	if len(directions) == 0 {
		return 0
	}
	from := directions[0]
	chord := 0.0
	for range 2 {
		farthest := from
		for i := range directions {
			if length := geom.Of(&directions[i]).Sub(geom.Of(&from)).Len(); length > chord {
				chord, farthest = length, directions[i]
			}
		}
		from = farthest
	}
	return 2 * math.Asin(min(1, chord/2))
}

// mayCover reports whether a facet is small enough, and lies the right way, to be a part of a region.
func (r *region) mayCover(f *facet, lies reading) bool {
	widest := widestPatch
	switch {
	case r.shape.Kind.IsRuled() && f.isTriangle():
		widest = widestTriangle
	case r.shape.Kind.IsRuled():
		widest = widestStrip
	}
	if !f.isTriangle() && r.widest > 0 {
		widest = min(widest, unevenness*r.widest)
	}
	return !lies.facesAway && lies.span <= widest && lies.round <= widestTriangle
}

// admits reports whether a facet belongs to a region that has its neighbour.
func (s *search) admits(r *region, f, neighbour *facet, lies reading) bool {
	const rimSlack = 8 // a CAD program finds where surfaces cross less exactly than it places other points
	switch {
	case !r.mayCover(f, lies):
		return false
	case lies.innerMiss <= s.fit && lies.miss() <= min(rimSlack*s.fit, s.fit+r.sag/10):
		return true
	case lies.outside > s.fit || lies.inside > 1.6*r.sag+s.fit:
		return false
	}
	// A boolean has cut the facet, and left vertices in the middle of it.
	return s.isTurnedCopy(&r.shape, f, neighbour) || !r.shape.Kind.IsRuled() && lies.innerMiss <= s.fit
}

// isTurnedCopy reports whether a turn about the axis takes the plane of one facet to that of another.
func (s *search) isTurnedCopy(shape *analytic.Shape, f, g *facet) bool {
	tilt := 4*s.noise/min(f.width, g.width) + 1e-4
	if math.Abs(f.Normal.Sub(g.Normal).Dot(shape.Axis)) > tilt && shape.Kind != analytic.Sphere {
		return false
	}
	height, radius, _ := shape.About(f.Centre)
	level := shape.OnAxis(height)
	if shape.Kind == analytic.Sphere {
		level = shape.Point
	}
	difference := f.Normal.Dot(f.Centre.Sub(level)) - g.Normal.Dot(g.Centre.Sub(level))
	return math.Abs(difference) <= 2*s.fit+min(tilt, 0.01)*radius/10
}

func (r *region) take(i int32, lies reading) {
	r.facets = append(r.facets, i)
	r.widest = max(r.widest, lies.span)
	r.sag = max(r.sag, r.sagOf(lies))
}

func (r *region) sagOf(lies reading) float64 {
	if r.shape.Kind == analytic.Cylinder {
		return known.Sag(r.shape.Radius, lies.span)
	}
	return lies.sag
}

// offer is a facet beside a region, and the facet of the region that it is beside.
type offer struct{ facet, from int32 }

// grow spreads from a seed that lies on a shape, and fits the shape again as it goes. It returns nil if the seed's own
// facets are too wide or too uneven for it.
func (s *search) grow(shape analytic.Shape, seed []int32) *region {
	r := s.plant(shape, seed)
	if r == nil {
		return nil
	}
	seen := map[int32]bool{}
	for _, i := range seed {
		seen[i] = true
	}
	var offers, refused []offer
	spread := 0
	fitted := len(r.facets)
	for s.proceed() {
		for ; spread < len(r.facets); spread++ {
			for _, l := range s.facets[r.facets[spread]].links {
				if !seen[l.facet] && s.facets[l.facet].region == nil {
					offers = append(offers, offer{l.facet, r.facets[spread]})
				}
			}
		}
		for _, o := range offers {
			if seen[o.facet] {
				continue
			}
			f := &s.facets[o.facet]
			if lies := s.read(&r.shape, f); s.admits(r, f, &s.facets[o.from], lies) {
				seen[o.facet] = true
				r.take(o.facet, lies)
			} else {
				refused = append(refused, o)
			}
		}
		offers = offers[:0]
		stuck := spread == len(r.facets)
		if stuck && fitted == len(r.facets) && !s.stretchTo(r, refused, seen) {
			break
		}
		if stuck || len(r.facets) >= 2*fitted {
			s.refit(r)
			fitted = len(r.facets)
			offers, refused = refused, offers
		}
	}
	return r
}

func (s *search) plant(shape analytic.Shape, seed []int32) *region {
	r := &region{shape: shape}
	var spans []float64
	for _, i := range seed {
		f := &s.facets[i]
		lies := s.read(&shape, f)
		if !(&region{shape: shape}).mayCover(f, lies) || lies.outside > 2*s.fit {
			return nil
		}
		if !f.isTriangle() {
			spans = append(spans, lies.span)
		}
		r.take(i, lies)
	}
	slices.Sort(spans)
	if len(spans) > 1 && spans[len(spans)-1] > unevenness*spans[len(spans)-2] {
		return nil
	}
	for _, i := range seed {
		if s.read(&shape, &s.facets[i]).inside > 1.6*r.sag+s.fit {
			return nil
		}
	}
	return r
}

// stretchTo takes the refused facet that is nearest to the shape, if another fit holds that too. The shape of a small
// region is unsure a little way beyond it.
func (s *search) stretchTo(r *region, refused []offer, seen map[int32]bool) bool {
	const mostFacets, farthest = 60, 60
	if len(r.facets) > mostFacets {
		return false
	}
	best := int32(none)
	least := farthest * s.fit
	for _, o := range refused {
		f := &s.facets[o.facet]
		if lies := s.read(&r.shape, f); !seen[o.facet] && lies.miss() < least && r.mayCover(f, lies) {
			best = o.facet
			least = lies.miss()
		}
	}
	if best == none {
		return false
	}
	points := s.pointsOn(r)
	for _, k := range s.facets[best].nodes {
		points = append(points, s.nodes[k].at)
	}
	shape, worst := analytic.Fit(r.shape, points, s.fit)
	if worst > s.fit/2 {
		return false
	}
	r.shape = shape
	seen[best] = true
	r.take(best, s.read(&shape, &s.facets[best]))
	return true
}

// pointsOn gives up to a few hundred of the vertices that are on the shape of a region, spread all over it.
func (s *search) pointsOn(r *region) []vec {
	const mostFacets = 120
	var some []int32
	for k := range min(len(r.facets), mostFacets) {
		some = append(some, r.facets[k*len(r.facets)/min(len(r.facets), mostFacets)])
	}
	s.gather(some, func(n *node) bool { return math.Abs(r.shape.Distance(n.at)) <= s.fit })
	return slices.Clone(s.points)
}

func (s *search) refit(r *region) {
	const fewestPoints = 8
	if points := s.pointsOn(r); len(points) >= fewestPoints {
		if shape, worst := analytic.Fit(r.shape, points, s.fit); worst <= s.fit {
			r.shape = shape
		}
	}
}

// mergeRegions joins neighbours that lie on one shape.
func (s *search) mergeRegions() {
	slices.SortStableFunc(s.regions, byLead)
	for _, r := range s.regions {
		tried := map[*region]bool{nil: true, madeFree: true, r: true}
		for k := 0; k < len(r.facets); k++ {
			for _, l := range s.facets[r.facets[k]].links {
				if other := s.facets[l.facet].region; !tried[other] {
					tried[other] = true
					s.absorb(r, other)
				}
			}
		}
	}
	s.regions = slices.DeleteFunc(s.regions, func(r *region) bool { return r.facets == nil })
}

// byLead puts known regions first, and then the largest.
func byLead(a, b *region) int {
	switch {
	case a.isKnown == b.isKnown:
		return len(b.facets) - len(a.facets)
	case a.isKnown:
		return -1
	}
	return 1
}

func (s *search) absorb(r, other *region) {
	if other.shape.Concave != r.shape.Concave && r.shape.Kind != analytic.Torus || byLead(other, r) < 0 {
		return
	}
	theirs := s.pointsOn(other)
	isFar := func(p vec) bool { return math.Abs(r.shape.Distance(p)) > r.sag+100*s.fit }
	if slices.ContainsFunc(theirs, isFar) {
		return
	}
	shape, worst := r.shape, 0.0
	if r.isKnown {
		for _, p := range theirs {
			worst = max(worst, math.Abs(shape.Distance(p)))
		}
	} else {
		shape, worst = s.fitBoth(r, other, append(s.pointsOn(r), theirs...))
	}
	joined := region{shape: shape, widest: r.widest}
	isTooWide := func(i int32) bool { return !joined.mayCover(&s.facets[i], s.read(&shape, &s.facets[i])) }
	if worst > s.fit || slices.ContainsFunc(other.facets, isTooWide) {
		return
	}
	r.shape = shape
	for _, i := range other.facets {
		s.facets[i].region = r
		r.take(i, s.read(&shape, &s.facets[i]))
	}
	other.facets = nil
}

// fitBoth fits the shape of a region to its points and those of another. A cone of very slight taper is at first
// several cylinders.
func (s *search) fitBoth(r, other *region, points []vec) (shape analytic.Shape, worst float64) {
	shape, worst = analytic.Fit(r.shape, points, s.fit)
	if worst > s.fit && r.shape.Kind == analytic.Cylinder && other.shape.Kind == analytic.Cylinder {
		cone := r.shape
		cone.Kind = analytic.Cone
		return analytic.Fit(cone, points, s.fit)
	}
	return shape, worst
}
