package trimesh

import (
	"slices"
	"sync/atomic"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/exact"
	"github.com/scorp/scorp/internal/model/boxtree"
)

// Meeting is how two triangles meet, apart from the points and the edge that they share by index.
type Meeting int8

const (
	Apart    Meeting = iota
	Touching         // they have a point in common, or overlap in one plane
	Crossing         // the inside of each passes through the inside of the other
)

// Contact is two triangles that are not apart.
type Contact struct {
	A, B int32
	Meeting
}

// Projection is an axis along which a triangle can be seen, and the way that it then turns.
type Projection struct {
	Axis int8
	Turn int8 // 1 or -1; 0 if the corners are in line, and there is no such axis
}

// ProjectionOf picks the axis along which a triangle looks largest.
func ProjectionOf(corners [3]*vec) Projection {
	a, b, c := geom.Of(corners[0]), geom.Of(corners[1]), geom.Of(corners[2])
	normal := b.Sub(a).Cross(c.Sub(a))
	best := DominantAxis(vec{normal.X, normal.Y, normal.Z})
	for k := range 3 { // rounding can mislead about a triangle that is nearly in line
		axis := (best + k) % 3
		if turn := exact.OrientAbout(axis, corners[0], corners[1], corners[2]); turn != 0 {
			return Projection{int8(axis), int8(turn)}
		}
	}
	return Projection{}
}

// Placed is a triangle that is ready to be tested against others.
type Placed struct {
	Indices Triangle
	Corners [3]*vec
	Projection
}

// Place readies a triangle. The result follows the points, and its projection is good until they move.
func (t *Mesh) Place(i int32) Placed {
	corners := t.Corners(i)
	return Placed{t.Triangles[i], corners, ProjectionOf(corners)}
}

func (t *Mesh) projections() []Projection {
	projections := make([]Projection, len(t.Triangles))
	parallel.Ranges(len(projections), 4096, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			projections[i] = ProjectionOf(t.Corners(int32(i)))
		}
	})
	return projections
}

// Contacts lists the pairs of triangles that meet, exactly. It passes over those whose corners are in line, and over
// the pairs that wanted, which may be nil, turns down. tree holds the triangles.
func (t *Mesh) Contacts(tree *boxtree.Tree, wanted func(i, j int32) bool, progress func() error) ([]Contact, error) {
	projections := t.projections()
	isDisc := t.discs(projections)
	var stopped atomic.Bool
	contacts := boxtree.Pairs(tree, tree, func(found []Contact, i, j int32) []Contact {
		const askEvery = 1 << 14 // pairs, on average
		if stopped.Load() || wanted != nil && !wanted(i, j) {
			return found
		}
		if (31*i+j)%askEvery == 0 && progress() != nil {
			stopped.Store(true)
		}
		if shareADisc(&t.Triangles[i], &t.Triangles[j], isDisc) {
			return found
		}
		a := Placed{t.Triangles[i], t.Corners(i), projections[i]}
		b := Placed{t.Triangles[j], t.Corners(j), projections[j]}
		if meeting := Meet(&a, &b); meeting != Apart {
			found = append(found, Contact{min(i, j), max(i, j), meeting})
		}
		return found
	})
	return contacts, progress()
}

// Meet is exact. It is Apart for a triangle whose corners are in line.
func Meet(a, b *Placed) Meeting {
	if a.Turn == 0 || b.Turn == 0 {
		return Apart
	}
	// Most pairs are neighbours in about one plane, where the tests in space are at their slowest.
	if a.hasOutside(b) || b.hasOutside(a) {
		return Apart
	}
	sidesA, sidesB := b.SidesOf(a), a.SidesOf(b)
	switch {
	case sidesA.IsCoplanar():
		return meetInPlane(a, b)
	case a.liesOff(b, sidesA) || b.liesOff(a, sidesB):
		return Apart
	case sidesA.straddles() && sidesB.straddles() && sectionsOverlap(a.Corners, b.Corners, sidesA, sidesB):
		return Crossing
	case a.reaches(b, sidesA) || b.reaches(a, sidesB):
		return Touching
	}
	return Apart
}

func (p *Placed) has(v int32) bool {
	return p.Indices[0] == v || p.Indices[1] == v || p.Indices[2] == v
}

// SideOfEdge is 1 if a point is, in projection, on the inner side of the edge that leaves a corner; -1 if it is on the
// outer side; and 0 if it is in line.
func (p *Placed) SideOfEdge(corner int, point *vec) int {
	return int(p.Turn) * exact.OrientAbout(int(p.Axis), p.Corners[corner], p.Corners[(corner+1)%3], point)
}

// Covers reports whether a point is, in projection, in the triangle or on its outline.
func (p *Placed) Covers(point *vec) bool {
	return p.SideOfEdge(0, point) >= 0 && p.SideOfEdge(1, point) >= 0 && p.SideOfEdge(2, point) >= 0
}

// hasOutside reports an edge that has all of another triangle beyond it in projection, but for ends that they share.
func (p *Placed) hasOutside(other *Placed) bool {
edges:
	for corner := range 3 {
		from, to, opposite := p.Indices[corner], p.Indices[(corner+1)%3], p.Indices[(corner+2)%3]
		if other.has(opposite) {
			continue
		}
		for k, v := range other.Indices {
			if v != from && v != to && p.SideOfEdge(corner, other.Corners[k]) >= 0 {
				continue edges
			}
		}
		return true
	}
	return false
}

// Sides says of each corner of a triangle whether it is in front of a plane (1), behind it (-1) or in it (0).
type Sides [3]int

// SidesOf classifies the corners of another triangle against the plane of p.
func (p *Placed) SidesOf(other *Placed) Sides {
	var sides Sides
	for k, v := range other.Indices {
		if !p.has(v) {
			sides[k] = exact.Orient3D(p.Corners[0], p.Corners[1], p.Corners[2], other.Corners[k])
		}
	}
	return sides
}

// IsCoplanar reports that every corner is in the plane.
func (s Sides) IsCoplanar() bool { return s == Sides{} }

func (s Sides) straddles() bool { return min(s[0], s[1], s[2]) < 0 && max(s[0], s[1], s[2]) > 0 }

// liesOff reports whether p is on one side of another's plane, and meets that only at the corners that they share.
func (p *Placed) liesOff(other *Placed, sides Sides) bool {
	for k, v := range p.Indices {
		if sides[k] == 0 && !other.has(v) {
			return false
		}
	}
	return !sides.straddles()
}

// reaches reports whether a corner of p that is not shared lies on another triangle, or an edge of p passes through it.
func (p *Placed) reaches(other *Placed, sides Sides) bool {
	for k, v := range p.Indices {
		next := (k + 1) % 3
		if sides[k] == 0 && !other.has(v) && other.Covers(p.Corners[k]) {
			return true
		}
		if sides[k]*sides[next] < 0 && other.IsPiercedBy(p.Corners[k], p.Corners[next]) {
			return true
		}
	}
	return false
}

// IsPiercedBy reports whether a segment, whose ends are on either side of the plane, passes through the triangle or its
// outline.
func (p *Placed) IsPiercedBy(from, to *vec) bool {
	var sides Sides
	for k := range sides {
		sides[k] = exact.Orient3D(from, to, p.Corners[k], p.Corners[(k+1)%3])
	}
	return !sides.straddles()
}

// sectionsOverlap reports whether two triangles, each of which straddles the other's plane, share a length of the line
// in which the planes meet.
func sectionsOverlap(a, b [3]*vec, sidesA, sidesB Sides) bool {
	// Each is turned to start from the corner that is alone on its side, and the other is faced toward that corner.
	a, sideA := fromLoneCorner(a, sidesA)
	b, sideB := fromLoneCorner(b, sidesB)
	if sideA < 0 {
		b[1], b[2] = b[2], b[1]
	}
	if sideB < 0 {
		a[1], a[2] = a[2], a[1]
	}
	return exact.Orient3D(a[0], a[1], b[0], b[1]) < 0 && exact.Orient3D(a[0], a[2], b[2], b[0]) < 0
}

func fromLoneCorner(corners [3]*vec, sides Sides) (turned [3]*vec, side int) {
	k := 0
	for sides[k] == 0 || sides[k] == sides[(k+1)%3] || sides[k] == sides[(k+2)%3] {
		k++
	}
	return [3]*vec{corners[k], corners[(k+1)%3], corners[(k+2)%3]}, sides[k]
}

func meetInPlane(a, b *Placed) Meeting {
	overlap := !a.excludes(b) && !b.excludes(a)
	if overlap || a.reaches(b, Sides{}) || b.reaches(a, Sides{}) {
		return Touching
	}
	return Apart
}

// excludes reports an edge that has no part of another triangle of its plane on its inner side.
func (p *Placed) excludes(other *Placed) bool {
	for corner := range 3 {
		isInside := func(point *vec) bool { return p.SideOfEdge(corner, point) > 0 }
		if !slices.ContainsFunc(other.Corners[:], isInside) {
			return true
		}
	}
	return false
}
