package repair

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// FillHoles closes each loop of open edges that has at most some of them: a flat one with a face, and any other with
// triangles. It never gives an edge a third face.
func (j *Job) FillHoles(e *edit.Editor, mostEdges int) (filled int) {
	holes, beside := holesOf(e, j.openUses(e.Old))
	holes = slices.DeleteFunc(holes, func(h *hole) bool { return len(h.loop) > mostEdges })
	j.fill(e, holes, beside)
	return len(holes)
}

// hole is a loop of vertices, which runs as the face that closed it would.
type hole struct {
	loop       []mesh.Vert
	points     []vec
	vectorArea vec
	box        mesh.Box
}

// holesOf also gives a corner at each vertex, from which new faces take their attributes.
func holesOf(e *edit.Editor, open uses) (holes []*hole, beside map[mesh.Vert]mesh.Corner) {
	beside = map[mesh.Vert]mesh.Corner{}
	sides := make([][2]mesh.Vert, len(open))
	for i, u := range open {
		ends := e.Ends(u.corner)
		sides[i] = [2]mesh.Vert{ends[1], ends[0]}
		beside[ends[0]] = u.corner
		beside[ends[1]] = e.Old.Next(u.corner)
	}
	loops, _ := planar.Chains(sides)
	for _, loop := range loops {
		h := &hole{loop: loop, points: e.Points(loop), box: mesh.EmptyBox()}
		h.vectorArea = geom.VectorArea(h.points)
		for _, p := range h.points {
			h.box.Add(p)
		}
		holes = append(holes, h)
	}
	return holes, beside
}

func (j *Job) fill(e *edit.Editor, holes []*hole, beside map[mesh.Vert]mesh.Corner) {
	e.SetRole("fill")
	tolerance := max(1000*e.Tolerance(), rounding(e))
	var flat []*hole // filled together, since one may lie within another
	for _, h := range holes {
		if j.stopped() {
			return
		}
		if h.isFlatPolygon(tolerance) {
			flat = append(flat, h)
		} else {
			j.fillWithTriangles(e, h.loop, beside)
		}
	}

	slices.SortStableFunc(flat, func(a, b *hole) int { return cmp.Compare(b.vectorArea.Len(), a.vectorArea.Len()) })
	for _, loops := range j.nest(flat, tolerance) {
		if j.stopped() {
			return
		}
		if len(loops) == 1 {
			e.FillLoop(loops[0], beside)
		} else {
			e.Cap(loops, geom.Unit(geom.VectorArea(e.Points(loops[0]))), beside)
		}
	}
}

func (h *hole) isInPlaneOf(other *hole, tolerance float64) bool {
	normal := geom.Unit(other.vectorArea)
	offPlane := func(p vec) bool { return math.Abs(p.Sub(other.points[0]).Dot(normal)) > tolerance }
	return normal != vec{} && !slices.ContainsFunc(h.points, offPlane)
}

// isFlatPolygon reports a loop that lies in a plane and does not cross itself.
func (h *hole) isFlatPolygon(tolerance float64) bool {
	return h.isInPlaneOf(h, tolerance) && edit.IsSimplePolygon(h.points, geom.Unit(h.vectorArea))
}

// isWithin takes two flat holes.
func (h *hole) isWithin(outer *hole, tolerance float64) bool {
	if !h.isInPlaneOf(outer, tolerance) {
		return false
	}
	const mostTried = 32
	plane := planar.FrameOf(outer.points[0], geom.Unit(outer.vectorArea))
	outline := plane.FlattenAll(outer.points)
	for i := 0; i < len(h.points); i += 1 + len(h.points)/mostTried {
		if planar.SignedDistance(plane.Flatten(h.points[i]), outline) <= 0 {
			return false
		}
	}
	return true
}

// nest takes flat holes, largest first, and returns the loops of each cap: an outline, and those that lie directly
// within it and run the other way.
func (j *Job) nest(holes []*hole, tolerance float64) (caps [][][]mesh.Vert) {
	boxes := make([]mesh.Box, len(holes))
	for i, h := range holes {
		boxes[i] = boxtree.Grown(h.box, tolerance)
	}
	tree := boxtree.New(boxes)
	capOf := map[int32]int{} // of each outline
	for i, h := range holes {
		if j.stopped() {
			return nil
		}
		parent := int32(-1) // the smallest that holds it
		tree.Near(mesh.Box{Min: h.points[0], Max: h.points[0]}, func(k int32) {
			if k > parent && int(k) < i && h.isWithin(holes[k], tolerance) {
				parent = k
			}
		})
		if at, isOutline := capOf[parent]; isOutline && h.vectorArea.Dot(holes[parent].vectorArea) < 0 {
			caps[at] = append(caps[at], h.loop)
		} else {
			capOf[int32(i)] = len(caps)
			caps = append(caps, [][]mesh.Vert{h.loop})
		}
	}
	return caps
}
