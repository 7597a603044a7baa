// Package picking finds what the pointer means: the feature that it snaps to, and what a rectangle encloses.
package picking

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Lens is how a viewport sees the world.
type Lens interface {
	// Project gives the pixel of a point, and false if that is behind the eye.
	Project(mgl64.Vec3) (mgl64.Vec2, bool)
	// Ray goes through a pixel. Its direction has length one.
	Ray(mgl64.Vec2) pick.Ray
}

// Feature is something to snap to. Combine them with |. Where several are in reach, the first of these wins.
type Feature uint8

// The features.
const (
	Vertex Feature = 1 << iota
	Midpoint
	Edge
	Surface
)

// Probe is a search round the pointer.
type Probe struct {
	Lens     Lens // such as a *view.View
	At       mgl64.Vec2
	Radius   float64 // in pixels
	Features Feature
	Through  bool // find what faces hide, too
	// BackFaces and Skip are as for a Ray.
	BackFaces bool
	Skip      func(scene.Handle, mesh.Face) bool
}

// Spot is a feature that a probe found. Its T is not set.
type Spot struct {
	pick.Hit
	Feature Feature
	Corner  mesh.Corner // at the vertex, or from which the edge leaves
	pixels  float64     // from the pointer
}

// SnapIn returns the best feature within reach.
func SnapIn(x *cluster.Index, p Probe) (Spot, bool) {
	sight := sight{index: x, probe: &p}
	for _, feature := range []Feature{Vertex, Midpoint, Edge} {
		if p.Features&feature == 0 {
			continue
		}
		if spot, found := sight.nearest(feature); found {
			return spot, true
		}
	}
	if p.Features&Surface == 0 {
		return Spot{}, false
	}
	hit, ok := pick.CastIn(x, p.ray(p.At))
	return Spot{Hit: hit, Feature: Surface}, ok
}

func (p *Probe) ray(at mgl64.Vec2) pick.Ray {
	r := p.Lens.Ray(at)
	r.BackFaces, r.Skip = p.BackFaces, p.Skip
	return r
}

// sight is one search for what can be seen.
type sight struct {
	index *cluster.Index
	probe *Probe
	// blockers have hidden spots so far, and are likely to hide the next.
	blockers []pick.Hit
}

// nearest looks in ever wider rings, since a dense mesh has thousands of spots in reach.
func (s *sight) nearest(feature Feature) (Spot, bool) {
	const mostCasts = 200
	casts := 0
	searched := -1.0
	for _, share := range []float64{0.06, 0.14, 1.1 * smoothHandicap, 0.6, 1} {
		radius := share * s.probe.Radius
		spots := spotsNear(s.index, s.probe, feature, radius)
		spots = slices.DeleteFunc(spots, func(spot Spot) bool {
			return spot.pixels <= searched || spot.pixels > radius && share < 1
		})
		searched = radius
		slices.SortStableFunc(spots, func(a, b Spot) int { return cmp.Compare(a.pixels, b.pixels) })
		for i, spot := range spots {
			if s.probe.Through {
				return spot, true
			}
			if i > 0 && spot.Point == spots[i-1].Point || s.isBlocked(spot.Point) {
				continue
			}
			if s.sees(spot.Point) {
				return spot, true
			}
			casts++
			if casts == mostCasts {
				return Spot{}, false
			}
		}
	}
	return Spot{}, false
}

// rayTo also gives how far along it a face must be met to hide the point.
func (s *sight) rayTo(point mgl64.Vec3) (r pick.Ray, before float64) {
	at, _ := s.probe.Lens.Project(point)
	r = s.probe.ray(at)
	return r, point.Sub(r.Origin).Dot(r.Direction) * (1 - cluster.Touching)
}

func (s *sight) sees(point mgl64.Vec3) bool {
	const mostBlockers = 4
	r, before := s.rayTo(point)
	hit, found := pick.CastIn(s.index, r)
	if found && hit.T < before {
		s.blockers = append([]pick.Hit{hit}, s.blockers[:min(len(s.blockers), mostBlockers-1)]...)
	}
	return hit.T >= before
}

func (s *sight) isBlocked(point mgl64.Vec3) bool {
	if s.blockers == nil {
		return false
	}
	r, before := s.rayTo(point)
	hit, _ := pick.CastAmong(s.index, r, s.blockers)
	return hit.T < before
}

// cone is a little more of the world than lies within a radius of the pointer.
type cone struct {
	apex, axis    geom.XYZ
	width, spread float64 // at the apex, and for each unit beyond it
}

func (p *Probe) cone(radius float64) cone {
	const margin = 1.25 // for pixels off the middle of the view, which are not square in the world
	middle := p.Lens.Ray(p.At)
	c := cone{apex: geom.Of(&middle.Origin), axis: geom.Of(&middle.Direction)}
	for _, offset := range []mgl64.Vec2{{radius, 0}, {0, radius}} {
		rim := p.Lens.Ray(p.At.Add(offset))
		c.width = max(c.width, margin*rim.Origin.Sub(middle.Origin).Len())
		c.spread = max(c.spread, margin*rim.Direction.Sub(middle.Direction).Len())
	}
	return c
}

// meets reports whether a ball may.
func (c *cone) meets(centre mgl64.Vec3, radius float64) bool {
	offset := geom.Of(&centre).Sub(c.apex)
	reach := radius + c.width + c.spread*(math.Abs(offset.Dot(c.axis))+radius)
	across := offset.Cross(c.axis)
	return across.Dot(across) <= reach*reach
}

// spotsNear lists those of a feature within a radius, hidden or not.
func spotsNear(x *cluster.Index, p *Probe, feature Feature, radius float64) (spots []Spot) {
	cone := p.cone(radius)
	within := func(world mgl64.Mat4) func(*mesh.Box) float64 {
		return func(box *mesh.Box) float64 {
			if placed := box.Transformed(world); cone.meets(placed.Centre(), placed.Size().Len()/2) {
				return 0
			}
			return math.Inf(1)
		}
	}
	sight := p.Lens.Ray(p.At)
	budget := 200_000 // corners; past that the elements are far finer than the pointer can tell apart
	limit := func() float64 {
		if budget < 0 {
			return -1 // under every bound, which ends the search
		}
		return 0
	}
	x.Search(within(mgl64.Ident4()), func(h scene.Handle, placed *cluster.Placed) float64 {
		if x.Scene().Object(h).Locked {
			return 0
		}
		m := placed.Set.Mesh
		stretch := geom.LongestStretch(&placed.World)
		placed.Set.Search(within(placed.World), func(_ int, leaf *cluster.Leaf) float64 {
			for _, f := range leaf.Faces {
				first := geom.Point(&placed.World, m.Position(m.VertOf(m.FirstCorner(f))))
				if cone.meets(first, leaf.Span*stretch) && !m.FaceData(f).Hidden && (p.Skip == nil || !p.Skip(h, f)) {
					budget -= m.FaceSize(f)
					on := Spot{Hit: pick.Hit{Object: h, Face: f}, Feature: feature}
					spots = p.appendSpots(spots, sight, placed, on, radius)
				}
			}
			return limit()
		})
		return limit()
	})
	return spots
}

// smoothHandicap is the share of the reach by which a smooth edge must be nearer than a sharp one. Without it a click
// on the rim of a hole would take one of the many facets that end there.
const smoothHandicap = 0.3

func isSmooth(m *mesh.Mesh, c mesh.Corner) bool {
	const leastCosine = 0.9
	twin, hasTwin := m.Twin(c)
	return hasTwin && m.Normal(m.FaceOf(c)).Dot(m.Normal(m.FaceOf(twin))) > leastCosine
}

// appendSpots takes the face and the feature of a spot.
func (p *Probe) appendSpots(spots []Spot, sight pick.Ray, placed *cluster.Placed, spot Spot, radius float64) []Spot {
	m := placed.Set.Mesh
	for c := range m.Corners(spot.Face) {
		spot.Corner = c
		spot.Point = geom.Point(&placed.World, m.Position(m.VertOf(c)))
		if spot.Feature != Vertex {
			from := spot.Point
			to := geom.Point(&placed.World, m.Position(m.VertOf(m.Next(c))))
			if from == to {
				continue
			}
			spot.Point = from.Add(to).Mul(0.5)
			if spot.Feature == Edge {
				t, _ := sight.Passes(from, to.Sub(from))
				spot.Point = from.Add(to.Sub(from).Mul(mgl64.Clamp(t, 0, 1)))
			}
		}
		at, ok := p.Lens.Project(spot.Point)
		spot.pixels = at.Sub(p.At).Len()
		if !ok || spot.pixels > radius || sight.Inside(inside.Key{}).Section().Height(spot.Point) > 0 {
			continue
		}
		if spot.Feature == Edge && isSmooth(m, c) {
			spot.pixels += smoothHandicap * p.Radius
		}
		spots = append(spots, spot)
	}
	return spots
}
