package tool

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// target is what an end of a dimension is on, in terms that outlast an edit.
type target struct {
	object scene.Handle // none for a point that stays where it is
	mesh   *mesh.Mesh   // as it was
	local  mgl64.Vec3

	// A point of an edge.
	ends  []mesh.Vert
	share float64

	// A surface, or with isCentre the middle of the end of it that was nearer.
	surface  *surfaces.Surface
	isCentre bool
	end      int
}

// place is where a target is now, in the world. A point has no shape.
type place struct {
	at       mgl64.Vec3
	shape    analytic.Shape
	isFillet bool
	isCentre bool // only the centre counts, unless it is measured to a parallel axis
}

// centre is what a round surface is measured from.
func (p place) centre() mgl64.Vec3 {
	switch {
	case p.shape.Kind.HasAxis():
		height, _, _ := p.shape.About(p.at)
		return p.shape.OnAxis(height)
	case p.shape.Kind == analytic.Sphere:
		return p.shape.Point
	}
	return p.at
}

func (e *Env) targetAt(spot interact.Spot) target {
	s := e.Base.Index.Scene()
	if !s.Has(spot.Object) || e.Posed() {
		return target{local: spot.Point}
	}
	world := s.World(spot.Object)
	t := target{object: spot.Object, mesh: s.Object(spot.Object).Mesh}
	t.local = geom.Point(new(geom.Inverse(&world)), spot.Point)
	of := e.Surfaces.Of(t.object)
	switch {
	case spot.Feature == interact.Vertex:
		v := nearerEnd(t.mesh, spot.Edge, t.local)
		t.ends = []mesh.Vert{v, v}
	case spot.Feature == interact.Midpoint || spot.Feature == interact.Edge:
		t.ends = []mesh.Vert{spot.Edge.A, spot.Edge.B}
		from, to := t.mesh.Position(t.ends[0]), t.mesh.Position(t.ends[1])
		t.share = t.local.Sub(from).Len() / to.Sub(from).Len()
	case of == nil:
	case spot.Feature == interact.Tangent:
		for _, f := range of.Of(spot.Face).Faces {
			for _, v := range t.mesh.AppendVerts(nil, f) {
				if of.ToWorld(of.At(v)) == spot.Point {
					t.ends = []mesh.Vert{v, v}
				}
			}
		}
	case of.Of(spot.Face).Kind != analytic.Free:
		t.surface = of.Of(spot.Face)
		t.isCentre = spot.Feature == interact.Centre
		if t.isCentre && of.ToWorld(of.Ends(t.surface)[0]) != spot.Point {
			t.end = 1
		}
	}
	return t
}

// find fails while what the target was on is gone, or is not yet recognised.
func (t target) find(e *Env) (p place, ok bool) {
	s := e.Base.Index.Scene()
	if t.object == scene.None {
		return place{at: t.local}, true
	}
	if !s.Has(t.object) || !s.Visible(t.object) {
		return p, false
	}
	m := s.Object(t.object).Mesh
	world := s.World(t.object)
	p.at = geom.Point(&world, t.local)
	if _, related := m.ChangedFaces(t.mesh); !related {
		return p, false
	}
	if t.ends != nil {
		from, to := m.Position(t.ends[0]), m.Position(t.ends[1])
		p.at = geom.Point(&world, geom.Lerp(from, to, t.share))
		return p, m.HasVert(t.ends[0]) && m.HasVert(t.ends[1])
	}
	if t.surface == nil {
		return p, m == t.mesh
	}
	of := e.Surfaces.Of(t.object)
	if of == nil {
		return p, false
	}
	now := t.successor(of, of.FromWorld(p.at))
	if now == nil {
		return p, false
	}
	shape := of.inWorld(now)
	if t.isCentre {
		ends := of.Ends(now)
		if now.Axis.Dot(t.surface.Axis) < 0 {
			slices.Reverse(ends[:])
		}
		right, _, back := e.Camera.Axes()
		p.at = of.ToWorld(ends[t.end]).Add(acrossView(shape.Axis, right, back).Mul(shape.Radius))
		if shape.Kind == analytic.Cone {
			height, _, radial := shape.About(p.at)
			p.at = shape.OnAxis(height).Add(radial.Mul(shape.RadiusAt(height)))
		}
		if shape.Kind == analytic.Torus {
			return place{at: of.ToWorld(ends[t.end])}, true
		}
	}
	return place{shape.Closest(p.at), shape, of.IsFillet(now), t.isCentre}, true
}

// successor is the surface of the same kind that has one of the old faces, or else the nearest that is wholly new.
func (t target) successor(of *Recognised, near mgl64.Vec3) (best *surfaces.Surface) {
	isAlike := func(s *surfaces.Surface) bool { return s.Kind == t.surface.Kind && s.Concave == t.surface.Concave }
	for _, f := range t.surface.Faces {
		if of.Mesh.HasFace(f) && isAlike(of.Of(f)) {
			return of.Of(f)
		}
	}
	least := math.Inf(1)
	for _, s := range of.Surfaces {
		isNew := int(s.Faces[0]) >= t.mesh.FaceLimit()
		if distance := math.Abs(s.Distance(near)); isNew && isAlike(s) && distance < least {
			least, best = distance, s
		}
	}
	return best
}
