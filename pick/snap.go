package pick

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Lens is how a viewport sees the world.
type Lens interface {
	// Project gives the pixel of a point, and false if that is behind the eye.
	Project(mgl64.Vec3) (mgl64.Vec2, bool)
	// Ray goes through a pixel. Its direction has length one.
	Ray(mgl64.Vec2) Ray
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
	Hit
	Feature Feature
	Corner  mesh.Corner // at the vertex, or from which the edge leaves
	pixels  float64     // from the pointer
}

// SnapIn returns the best feature within reach.
func SnapIn(x *cluster.Index, p Probe) (Spot, bool) {
	spots := spotsNear(x, &p)
	slices.SortStableFunc(spots, func(a, b Spot) int {
		return cmp.Or(cmp.Compare(a.Feature, b.Feature), cmp.Compare(a.pixels, b.pixels))
	})
	const mostTries = 200 // of each feature, since a dense mesh has thousands in reach
	tries := 0
	for i, s := range spots {
		if i > 0 && s.Feature != spots[i-1].Feature {
			tries = 0
		}
		tries++
		if p.Through || tries <= mostTries && sees(x, &p, s.Point) {
			return s, true
		}
	}
	if p.Features&Surface == 0 {
		return Spot{}, false
	}
	hit, ok := CastIn(x, p.ray(p.At))
	return Spot{Hit: hit, Feature: Surface}, ok
}

func (p *Probe) ray(at mgl64.Vec2) Ray {
	r := p.Lens.Ray(at)
	r.BackFaces, r.Skip = p.BackFaces, p.Skip
	return r
}

// sees reports whether no face hides a point.
func sees(x *cluster.Index, p *Probe, point mgl64.Vec3) bool {
	at, _ := p.Lens.Project(point)
	r := p.ray(at)
	hit, _ := CastIn(x, r)
	distance := point.Sub(r.Origin).Dot(r.Direction)
	return hit.T >= distance*(1-touching)
}

// reaches reports whether a box may come within the probe's radius on the screen.
func (p *Probe) reaches(box *mesh.Box, world *mgl64.Mat4) bool {
	seen := mesh.EmptyBox()
	behind := 0
	for i := range 8 {
		at, ok := p.Lens.Project(geom.Point(world, box.Corner(i)))
		seen.Add(at.Vec3(0))
		if !ok {
			behind++
		}
	}
	return behind < 8 && (behind > 0 || seen.Distance(p.At.Vec3(0)) <= p.Radius)
}

// spotsNear lists the vertices, midpoints and edges within reach, hidden or not.
func spotsNear(x *cluster.Index, p *Probe) (spots []Spot) {
	if p.Features&^Surface == 0 {
		return nil
	}
	within := func(world mgl64.Mat4) func(*mesh.Box) float64 {
		return func(box *mesh.Box) float64 {
			if p.reaches(box, &world) {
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
		placed.Set.Search(within(placed.World), func(_ int, leaf *cluster.Leaf) float64 {
			for _, f := range leaf.Faces {
				budget -= placed.Set.Mesh.FaceSize(f)
				if !placed.Set.Mesh.FaceData(f).Hidden && (p.Skip == nil || !p.Skip(h, f)) {
					spots = p.appendSpots(spots, sight, placed, Hit{Object: h, Face: f})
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

func (p *Probe) appendSpots(spots []Spot, sight Ray, placed *cluster.Placed, on Hit) []Spot {
	m := placed.Set.Mesh
	for c := range m.Corners(on.Face) {
		from := geom.Point(&placed.World, m.Position(m.VertOf(c)))
		to := geom.Point(&placed.World, m.Position(m.VertOf(m.Next(c))))
		try := func(feature Feature, point mgl64.Vec3) {
			at, ok := p.Lens.Project(point)
			pixels := at.Sub(p.At).Len()
			if !ok || pixels > p.Radius || sight.section.Height(point) > 0 {
				return
			}
			if feature == Edge && isSmooth(m, c) {
				pixels += smoothHandicap * p.Radius
			}
			on.Point = point
			spots = append(spots, Spot{Hit: on, Feature: feature, Corner: c, pixels: pixels})
		}
		if p.Features&Vertex != 0 {
			try(Vertex, from)
		}
		if p.Features&Midpoint != 0 && from != to {
			try(Midpoint, from.Add(to).Mul(0.5))
		}
		if p.Features&Edge != 0 && from != to {
			t, _ := sight.Passes(from, to.Sub(from))
			try(Edge, from.Add(to.Sub(from).Mul(mgl64.Clamp(t, 0, 1))))
		}
	}
	return spots
}
