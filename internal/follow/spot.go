package follow

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Spot is a point of the world that was picked, with the direction that it gave, or zero.
type Spot struct{ At, Direction vec }

// Spot carries one that was on a face, an edge or an axis of some old objects, the first of which win. It leaves any
// other where it is.
func (m *Map) Spot(objects []scene.Handle, old Spot) (Spot, error) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(h scene.Handle) bool {
		box := m.Old.Object(h).Mesh.Box().Transformed(m.Old.World(h))
		return box.Empty() || box.Distance(old.At) > 1e-6*box.Size().Len()
	})
	for _, facing := range []vec{old.Direction, old.Direction.Mul(-1)} {
		if h, f := m.nearestFace(objects, old.At, 0, &facing); h != scene.None {
			return m.spotOnFace(h, f, old)
		}
	}
	if h, f := m.nearestFace(objects, old.At, 0, nil); h != scene.None {
		return m.spotOnFace(h, f, old)
	}
	for _, h := range objects {
		if now, found, err := m.spotOnAxis(h, old); found || err != nil {
			return now, err
		}
	}
	return old, nil
}

// Snapped is Spot for a point that counts only if it was on an edge or an axis.
func (m *Map) Snapped(objects []scene.Handle, old vec) (vec, error) {
	if h, f := m.nearestFace(objects, old, 0, nil); h != scene.None {
		s := side{mesh: m.Old.Object(h).Mesh, world: m.Old.World(h)}
		var edges []mesh.Edge
		for c := range s.mesh.Corners(f) {
			edges = append(edges, s.mesh.EdgeAt(c))
		}
		if s.gapTo(edges, s.local(old)) > 1e-6*s.mesh.Box().Size().Len() {
			return old, nil
		}
	}
	now, err := m.Spot(objects, Spot{At: old})
	return now.At, err
}

// Turn is how the one of some old objects that a point was on has turned in the world.
func (m *Map) Turn(objects []scene.Handle, at vec) mgl64.Mat3 {
	old, _ := m.nearestFace(objects, at, 0, nil)
	if old == scene.None {
		return mgl64.Ident3()
	}
	now, err := m.Object(old)
	if err != nil || m.New.World(now).Mat3() == m.Old.World(old).Mat3() {
		return mgl64.Ident3()
	}
	return geom.Axes(m.New.World(now)).Mul3(geom.Axes(m.Old.World(old)).Transpose())
}

// changedPair is surveyed, or nil if the object is as it was.
func (m *Map) changedPair(h scene.Handle) (*pair, error) {
	p, err := m.pairOf(h)
	if err != nil || p.isUnchanged() {
		return nil, err
	}
	return p, p.survey()
}

func (m *Map) spotOnFace(h scene.Handle, f mesh.Face, old Spot) (Spot, error) {
	p, err := m.changedPair(h)
	if p == nil || err != nil {
		return old, err
	}
	a, err := p.anchorOn(f)
	if err != nil {
		return old, err
	}
	now := Spot{a.Point(old.At), a.Direction(old.Direction)}
	if was, is, found := a.sideAt(p.old.local(old.At)); found {
		now.Direction = turnedWith(now.Direction, p.old.along(was), p.new.along(is))
	}
	return now, nil
}

func (s *side) local(p vec) vec { return geom.Point(new(geom.Inverse(&s.world)), p) }

// along is the direction of a segment of the mesh, in the world.
func (s *side) along(segment [2]vec) vec {
	return geom.Unit(geom.Direction(&s.world, segment[1].Sub(segment[0])))
}

// turnedWith carries a direction that ran along a unit one, or against it, and leaves any other.
func turnedWith(d, was, is vec) vec {
	if geom.Unit(d).Cross(was).Len() > 1e-6 || was.Sub(is).Len() < 1e-9 {
		return d
	}
	return is.Mul(d.Dot(was))
}

// sideAt gives the ends of the straight border that an old point is on, as it was and as it is.
func (a *Anchor) sideAt(p vec) (was, is [2]vec, found bool) {
	old := &a.pair.old
	for _, f := range boxtree.FacesIn(old.mesh, boxtree.Grown(mesh.Box{Min: p, Max: p}, a.slack)) {
		for c := range old.mesh.Corners(f) {
			if old.gapTo([]mesh.Edge{old.mesh.EdgeAt(c)}, p) > a.slack || !old.surfaces.IsOnBorder(c) {
				continue
			}
			b := old.surfaces.BorderAt(c)
			was = [2]vec{old.mesh.Position(b.Verts[0]), old.mesh.Position(b.Verts[len(b.Verts)-1])}
			if !old.isStraight(b, was, a.slack) {
				continue
			}
			if edges, err := a.pair.border(c); err == nil {
				return was, a.pair.new.endsAlong(edges, was[1].Sub(was[0])), true
			}
		}
	}
	return was, is, false
}

func (s *side) isStraight(b surfaces.Border, ends [2]vec, within float64) bool {
	return !slices.ContainsFunc(b.Verts, func(v mesh.Vert) bool {
		at := s.mesh.Position(v)
		return geom.ClosestOnSegment(at, ends[0], ends[1]).Sub(at).Len() > within
	})
}

// endsAlong gives the least and the furthest vertex of some edges, in a direction.
func (s *side) endsAlong(edges []mesh.Edge, direction vec) (ends [2]vec) {
	ends[0] = s.mesh.Position(edges[0].A)
	ends[1] = ends[0]
	for _, v := range (scene.Part{Edges: edges}).Vertices(s.mesh) {
		at := s.mesh.Position(v)
		if at.Dot(direction) < ends[0].Dot(direction) {
			ends[0] = at
		}
		if at.Dot(direction) > ends[1].Dot(direction) {
			ends[1] = at
		}
	}
	return ends
}

// spotOnAxis keeps a point of the axis of a round surface as far along that, in proportion.
func (m *Map) spotOnAxis(h scene.Handle, old Spot) (now Spot, found bool, err error) {
	if !m.New.Has(m.Trail.object(h)) { // nothing says that it was on that
		return old, false, nil
	}
	p, err := m.changedPair(h)
	if p == nil || err != nil {
		return old, false, err
	}
	before, after := p.old.surfaces, p.new.surfaces
	at := before.FromWorld(old.At)
	for _, round := range before.Surfaces {
		if !round.Kind.IsCurved() || !isOnAxis(round, at, 4*before.Slack) {
			continue
		}
		was := before.Ends(round)
		isAcross := round.Kind.HasAxis() && old.Direction != vec{} &&
			!analytic.Parallel(geom.Unit(old.Direction), round.Axis)
		if isAcross || geom.ClosestOnSegment(at, was[0], was[1]).Sub(at).Len() > 4*before.Slack {
			continue
		}
		heirs := slices.DeleteFunc(slices.Clone(p.match(round)), func(s *surface) bool { return !s.Kind.IsCurved() })
		if len(heirs) == 0 {
			return old, false, p.lost("axis", before.ToLocal(at))
		}
		is := after.Ends(heirs[0])
		axis := heirs[0].Axis
		if after.ToLocal(axis).Dot(before.ToLocal(round.Axis)) < 0 {
			slices.Reverse(is[:])
			axis = axis.Mul(-1)
		}
		share := at.Sub(was[0]).Len() / max(was[1].Sub(was[0]).Len(), before.Slack)
		moved := after.ToWorld(geom.Lerp(is[0], is[1], share))
		now = Spot{tidied(old.At, moved, after.Slack/1000), old.Direction}
		if round.Kind.HasAxis() {
			now.Direction = turnedWith(old.Direction, before.Direction(round.Axis), after.Direction(axis))
		}
		return now, true, nil
	}
	return old, false, nil
}

func isOnAxis(round *surface, p vec, within float64) bool {
	if round.Kind == analytic.Sphere {
		return p.Sub(round.Point).Len() <= within
	}
	_, offAxis, _ := round.About(p)
	return offAxis <= within
}

// Section keeps a plane across an old object between the same two features of it.
func (m *Map) Section(h scene.Handle, old Spot) (vec, error) {
	p, err := m.changedPair(h)
	if p == nil || err != nil {
		return old.At, err
	}
	planeOf := func(s *side, at vec) *analytic.Shape {
		return &analytic.Shape{Point: s.surfaces.FromWorld(at), Axis: s.surfaces.Direction(geom.Unit(old.Direction))}
	}
	var below, above surfaces.Span
	below.High, above.Low = math.Inf(-1), math.Inf(1)
	plane := planeOf(&p.old, old.At)
	for _, s := range p.old.surfaces.SpansAlong(plane) {
		switch {
		case s.RunsAlong(plane.Axis):
		case s.High <= 0 && s.High > below.High:
			below = s
		case s.Low >= 0 && s.Low < above.Low:
			above = s
		}
	}
	at := geom.Point(&p.new.world, p.old.local(old.At))
	if below.Surface == nil || above.Surface == nil {
		return at, nil
	}

	plane = planeOf(&p.new, at)
	low, high := math.Inf(-1), math.Inf(1)
	for _, heir := range p.match(below.Surface) {
		_, top := p.new.surfaces.Heights(heir, plane)
		low = max(low, top)
	}
	for _, heir := range p.match(above.Surface) {
		bottom, _ := p.new.surfaces.Heights(heir, plane)
		high = min(high, bottom)
	}
	if low > high || math.IsInf(high-low, 0) {
		m.Doubt = "the gap in " + p.name + " that its plane was in is gone, so the plane has kept its position"
		return at, nil
	}
	share := -below.High / max(above.Low-below.High, p.old.surfaces.Slack)
	moved := at.Add(geom.Unit(old.Direction).Mul(low + share*(high-low)))
	return tidied(old.At, moved, p.new.surfaces.Slack/1000), nil
}
