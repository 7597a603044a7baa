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

// Anchor carries the points that were on or near one surface.
type Anchor struct {
	pair     *pair
	old      *surface
	heirs    []*surface
	from, to mesh.Box  // of those, in the meshes' own spaces
	was, is  mesh.Face // a face of each
	slack    float64
	held     [3]float64 // the shift along each axis of the points that no end or middle takes
}

// Anchor finds the surface of some old objects that is nearest to a point, if any is within reach. It returns nil if
// none is, or if that object has not changed.
func (m *Map) Anchor(objects []scene.Handle, at vec, reach float64, facing *vec) (*Anchor, error) {
	h, f := m.nearestFace(objects, at, reach, facing)
	if h == scene.None {
		return nil, nil
	}
	p, err := m.changedPair(h)
	if p == nil || err != nil {
		return nil, err
	}
	return p.anchorOn(f)
}

// AnchorOfFlat is that of some old faces, if they all look one way and their object has changed. Otherwise it is nil.
func (m *Map) AnchorOfFlat(part scene.Part) (*Anchor, error) {
	p, err := m.pairOf(part.Object)
	if err != nil || p.isUnchanged() || len(part.Faces) == 0 {
		return nil, err
	}
	normal := p.old.mesh.Normal(part.Faces[0])
	if slices.ContainsFunc(part.Faces, func(f mesh.Face) bool { return p.old.mesh.Normal(f).Dot(normal) < 1-1e-6 }) {
		return nil, nil
	}
	if err := p.survey(); err != nil {
		return nil, err
	}
	return p.anchorOn(part.Faces[0])
}

func (m *Map) nearestFace(objects []scene.Handle, at vec, reach float64, facing *vec) (scene.Handle, mesh.Face) {
	found, face := scene.None, mesh.NoFace
	var polygon mesh.Polygon
	for _, h := range objects {
		o := m.Old.Object(h).Mesh
		world := m.Old.World(h)
		areaMap := geom.AreaMap(&world)
		slack := 1e-6 * o.Box().Transformed(world).Size().Len()
		bound := func(box mesh.Box) float64 { return box.Transformed(world).Distance(at) }
		o.Search(bound, func(f mesh.Face) float64 {
			if facing != nil && geom.Unit(areaMap.Mul3x1(o.VectorArea(f))).Dot(geom.Unit(*facing)) < 0.999 {
				return reach + slack
			}
			o.Triangulate(f, &polygon)
			corner := func(i int32) vec { return geom.Point(&world, polygon.Points[i]) }
			for _, t := range polygon.Triangles {
				distance := geom.DistanceToTriangle(at, corner(t[0]), corner(t[1]), corner(t[2]))
				winsTie := found == scene.None || found == h && f < face
				if distance < reach-slack || distance <= reach+slack && winsTie {
					found, face = h, f
					reach = min(reach, distance)
				}
			}
			return reach + slack
		})
	}
	return found, face
}

func (p *pair) anchorOn(f mesh.Face) (*Anchor, error) {
	a := &Anchor{pair: p, old: p.old.surfaces.Of(f), was: f}
	a.heirs = p.match(a.old)
	if a.heirs == nil {
		return nil, p.lost("face", middleOf(p.old.mesh, f))
	}
	a.from = p.old.boxOf(a.old)
	a.to = p.new.boxOf(a.heirs...)
	a.slack = 1e-5 * a.from.Size().Len()
	a.is = f
	if !p.isAlike {
		a.is = p.new.index(surfaces.FacesOf(a.heirs)).Closest(a.shifted(middleOf(p.old.mesh, f))).Face
	}
	return a, nil
}

// shifted goes axis by axis. Where the surface has moved, so does the point. Where it has grown, the point stays,
// unless it was at an end, or in the very middle of the surface or of one of its sides.
func (a *Anchor) shifted(p vec) vec {
	isCentred := true
	for k, x := range p {
		isAtEnd := x <= a.from.Min[k]+a.slack || x >= a.from.Max[k]-a.slack
		isCentred = isCentred && (isAtEnd || math.Abs(x-a.from.Centre()[k]) <= a.slack)
	}
	for k, x := range p {
		low, high := a.from.Min[k], a.from.Max[k]
		switch {
		case math.Abs(a.from.Size()[k]-a.to.Size()[k]) <= a.slack, isCentred && math.Abs(x-(low+high)/2) <= a.slack:
			p[k] += a.to.Centre()[k] - (low+high)/2
		case x <= low+a.slack:
			p[k] += a.to.Min[k] - low
		case x >= high-a.slack:
			p[k] += a.to.Max[k] - high
		default:
			p[k] += a.held[k]
		}
	}
	return p
}

// Hold keeps the size of a shape, given by points of the world, that touches only one end of a surface that has grown.
func (a *Anchor) Hold(points []vec) {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(a.pair.old.local(p))
	}
	for k := range a.held {
		isAtLow := box.Min[k] <= a.from.Min[k]+a.slack
		isAtHigh := box.Max[k] >= a.from.Max[k]-a.slack
		if isAtLow && !isAtHigh {
			a.held[k] = a.to.Min[k] - a.from.Min[k]
		} else if isAtHigh && !isAtLow {
			a.held[k] = a.to.Max[k] - a.from.Max[k]
		}
	}
}

// hasTurned reports a flat surface that looks another way within its mesh.
func (a *Anchor) hasTurned() bool {
	return a.old.Kind == analytic.Plane && a.pair.old.mesh.Normal(a.was).Dot(a.pair.new.mesh.Normal(a.is)) < 1-1e-8
}

// local carries a point of the mesh's own space, and keeps it as high above the surface as it was.
func (a *Anchor) local(p vec) vec {
	old, now := &a.pair.old, &a.pair.new
	if a.hasTurned() && a.pair.isAlike {
		return frameOf(now.mesh, a.is).Mul4x1(frameOf(old.mesh, a.was).Inv().Mul4x1(p.Vec4(1))).Vec3()
	}
	moved := a.shifted(p)
	if a.old.Kind == analytic.Plane {
		height := p.Sub(middleOf(old.mesh, a.was)).Dot(old.mesh.Normal(a.was))
		normal := now.mesh.Normal(a.is)
		return moved.Add(normal.Mul(height - moved.Sub(middleOf(now.mesh, a.is)).Dot(normal)))
	}
	was := old.index(a.old.Faces).Closest(p)
	is := now.index(surfaces.FacesOf(a.heirs)).Closest(a.shifted(was.Point))
	return is.Point.Add(p.Sub(was.Point))
}

// frameOf has its origin in the middle of a face, and its first axis along the first edge.
func frameOf(m *mesh.Mesh, f mesh.Face) mgl64.Mat4 {
	points := m.AppendPoints(nil, f)
	along := geom.Unit(points[1].Sub(points[0]))
	frame := mgl64.Mat3FromCols(along, m.Normal(f).Cross(along), m.Normal(f)).Mat4()
	frame.SetCol(3, geom.Mean(points).Vec4(1))
	return frame
}

// Point carries one of the world. One that was at a corner of the surface, in the middle of a side or in the centre of
// a hole or a boss on it stays there.
func (a *Anchor) Point(p vec) vec {
	old, now := &a.pair.old, &a.pair.new
	if a.hasTurned() && !a.pair.isAlike {
		a.pair.owner.Doubt = "the face of " + a.pair.name + " that it was on has turned"
	}
	local := old.local(p)
	moved := a.local(local)
	if corner, found := a.cornerAt(local); found {
		moved = corner
	} else if axis, found := a.axisThrough(local); found {
		moved = axis.meet(moved, now.mesh.Normal(a.is))
	} else if was, is, found := a.sideAt(local); found && geom.Mean(was[:]).Sub(local).Len() <= a.slack {
		moved = geom.Mean(is[:])
	} else if found {
		moved = geom.ClosestOnSegment(moved, is[0], is[1])
	}
	return tidied(p, geom.Point(&now.world, moved), 1e-11*(p.Len()+a.to.Size().Len()))
}

// tidied keeps the coordinates that only rounding has changed, and rounds the noise off the others.
func tidied(was, is vec, noise float64) vec {
	unit := math.Pow(10, math.Ceil(math.Log10(noise)))
	for k := range is {
		if math.Abs(is[k]-was[k]) <= noise {
			is[k] = was[k]
		} else if unit < 1 {
			is[k] = math.Round(is[k]/unit) / math.Round(1/unit)
		}
	}
	return is
}

func (a *Anchor) cornerAt(p vec) (moved vec, found bool) {
	old := &a.pair.old
	for _, f := range boxtree.FacesIn(old.mesh, boxtree.Grown(mesh.Box{Min: p, Max: p}, a.slack)) {
		for _, v := range old.mesh.AppendVerts(nil, f) {
			if old.mesh.Position(v).Sub(p).Len() > a.slack || !old.surfaces.IsCorner(v) {
				continue
			}
			if now, err := a.pair.vert(v); err == nil {
				return a.pair.new.mesh.Position(now), true
			}
		}
	}
	return vec{}, false
}

type line struct{ point, direction vec }

// meet finds where a line passes through a plane.
func (l line) meet(point, normal vec) vec {
	return l.point.Add(l.direction.Mul(point.Sub(l.point).Dot(normal) / l.direction.Dot(normal)))
}

// axisThrough gives the new axis of a round neighbour whose old one passed through a point.
func (a *Anchor) axisThrough(p vec) (axis line, found bool) {
	old, now := a.pair.old.surfaces, a.pair.new.surfaces
	for _, round := range old.Neighbours(a.old) {
		if !round.Kind.HasAxis() || a.old.Kind != analytic.Plane || !analytic.Parallel(round.Axis, a.old.Axis) {
			continue
		}
		_, offAxis, _ := round.About(old.FromLocal(p))
		if offAxis > 4*old.Slack {
			continue
		}
		heirs := a.pair.match(round)
		if at := slices.IndexFunc(heirs, func(s *surface) bool { return s.Kind.HasAxis() }); at >= 0 {
			return line{point: now.ToLocal(heirs[at].Point), direction: now.ToLocal(heirs[at].Axis)}, true
		}
	}
	return line{}, false
}

// Direction carries one of the world that was along the surface's normal or against it, and leaves any other.
func (a *Anchor) Direction(d vec) vec {
	normalOf := func(s *side, f mesh.Face) vec { return geom.Unit(geom.AreaMap(&s.world).Mul3x1(s.mesh.VectorArea(f))) }
	return turnedWith(d, normalOf(&a.pair.old, a.was), normalOf(&a.pair.new, a.is))
}

// Face gives the name of the new face at a carried point, and how many faces its mesh has.
func (a *Anchor) Face(at vec) (name string, among int) {
	now := &a.pair.new
	f := now.index(surfaces.FacesOf(a.heirs)).Closest(now.local(at)).Face
	if a.pair.isAlike {
		f = a.was
	}
	return now.mesh.FaceName(f), now.mesh.Counts().Faces
}
