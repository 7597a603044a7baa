package untangle

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/trimesh"
)

// nudgeScales are the distances that a point is tried at, in units.
var nudgeScales = []float64{1, 2, 4, 8}

// mostSweeps is how often each point is tried. None moves further than that many times the largest scale.
const mostSweeps = 4

// gridDirections lead to the 26 neighbours of a point on a grid, the nearest first.
var gridDirections = func() []vec {
	var directions []vec
	for i := range 27 {
		if d := (vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}); d != (vec{}) {
			directions = append(directions, d)
		}
	}
	slices.SortStableFunc(directions, func(a, b vec) int { return cmp.Compare(a.LenSqr(), b.LenSqr()) })
	return directions
}()

// nudger moves single points, each to the nearest place at which its triangles have fewer faults.
type nudger struct {
	*settler
	incidence  trimesh.Incidence
	tree       *boxtree.Tree
	reach      float64           // the furthest that any point moves along an axis
	neighbours map[int32][]int32 // of a triangle: those that it could ever meet
}

// nudge tries to mend some triangles with no change of topology, and returns those that are still at fault.
func (s *settler) nudge(faults []int32) ([]int32, error) {
	if len(faults) == 0 {
		return nil, nil
	}
	reach := s.unit * (slices.Max(nudgeScales) + 1) * mostSweeps
	n := &nudger{s, s.Incidence(), s.Tree(reach), reach, map[int32][]int32{}}
	for sweep := range mostSweeps {
		suspects := slices.Clone(faults)
		for _, v := range n.pointsOf(faults) {
			if err := s.progress(); err != nil {
				return nil, err
			}
			if n.improve(v, sweep > 0) {
				suspects = append(suspects, n.incidence.At(v)...)
			}
		}
		moved := len(suspects) > len(faults)
		faults = sorted.Where(sorted.Set(suspects), func(i int32) bool { return n.costOf(i, 1) > 0 })
		if !moved && sweep > 0 {
			break
		}
	}
	return faults, nil
}

// pointsOf puts first the points that have the fewest triangles, which are the quickest to try and disturb the least.
func (n *nudger) pointsOf(triangles []int32) []int32 {
	var points []int32
	for _, i := range triangles {
		points = append(points, n.Triangles[i][:]...)
	}
	points = sorted.Set(points)
	slices.SortStableFunc(points, func(a, b int32) int { return len(n.incidence.At(a)) - len(n.incidence.At(b)) })
	return points
}

// mostPairs is how many pairs of triangles a point may have to test, and still be tried in every direction.
const mostPairs = 600

// improve reports whether it moved a point. Unless it is thorough it tries only the likeliest ways.
func (n *nudger) improve(v int32, thorough bool) bool {
	// Trying the faulty triangles first shows soonest that a place is no better.
	var faulty, sound []int32
	least, pairs := 0, 0
	for _, i := range n.incidence.At(v) {
		pairs += len(n.neighboursOf(i))
		if cost := n.costOf(i, math.MaxInt); cost > 0 {
			least += cost
			faulty = append(faulty, i)
		} else {
			sound = append(sound, i)
		}
	}
	triangles := append(faulty, sound...)
	start, best := n.Points[v], n.Points[v]
	for _, scale := range nudgeScales {
		directions := n.inwardAt(v)
		if thorough && scale == 1 && pairs <= mostPairs {
			directions = append(directions, gridDirections...)
		} else if thorough {
			directions = append(directions, gridDirections[:6]...)
		}
		for _, d := range directions {
			if least == 0 {
				break
			}
			n.Points[v] = n.precision.round(start.Add(d.Mul(scale * n.unit)))
			cost := 0
			for k := 0; k < len(triangles) && cost < least; k++ {
				cost += n.costOf(triangles[k], least-cost)
			}
			if cost < least {
				least, best = cost, n.Points[v]
			}
		}
	}
	n.Points[v] = best
	return best != start
}

// inwardAt gives the likeliest ways to move a point clear: into the solid, and into the cone that its edges make.
func (n *nudger) inwardAt(v int32) []vec {
	var normal, cone vec
	for _, i := range n.incidence.At(v) {
		corners := n.Corners(i)
		k := slices.Index(n.Triangles[i][:], v)
		next := geom.Unit(corners[(k+1)%3].Sub(*corners[k]))
		previous := geom.Unit(corners[(k+2)%3].Sub(*corners[k]))
		normal = normal.Add(next.Cross(previous))
		cone = cone.Add(next.Add(previous).Mul(next.Sub(previous).Len()))
	}
	return []vec{geom.Unit(normal).Mul(-1), geom.Unit(cone)}
}

// What each kind of fault costs. A sliver is tested against nothing, so it must never look like a way out.
const (
	touchCost    = 1
	crossingCost = 2
	takenCost    = 4
	sliverCost   = 1 << 16
)

// costOf adds up the faults of a triangle, and stops once it has reached a limit.
func (n *nudger) costOf(i int32, limit int) int {
	placed := n.Place(i)
	if isSliver(placed.Corners) {
		return sliverCost
	}
	cost := 0
	for _, p := range placed.Corners {
		if n.taken[*p] {
			cost += takenCost
		}
	}
	box := n.BoxOf(i)
	for _, j := range n.neighboursOf(i) {
		if cost >= limit {
			break
		}
		if other := n.BoxOf(j); !boxtree.Touch(&box, &other) {
			continue
		}
		other := n.Place(j)
		switch trimesh.Meet(&placed, &other) {
		case trimesh.Touching:
			cost += touchCost
		case trimesh.Crossing:
			cost += crossingCost
		}
	}
	return cost
}

// neighboursOf leaves out the triangles that lie well off the plane of this one, or well beyond one of its edges, since
// long triangles have many whose boxes touch.
func (n *nudger) neighboursOf(i int32) []int32 {
	if found, known := n.neighbours[i]; known {
		return found
	}
	clearance := 8 * n.reach // both may move, from where they are now, along every axis
	var found []int32
	n.tree.Near(boxtree.Grown(n.BoxOf(i), 2*n.reach), func(j int32) {
		a, b := n.Corners(i), n.Corners(j)
		if j != i && !areParted(a, b, clearance) && !areParted(b, a, clearance) {
			found = append(found, j)
		}
	})
	n.neighbours[i] = found
	return found
}

// areParted looks for a gap between two triangles along the normal of the first, and across each of its edges.
func areParted(a, b [3]*vec, gap float64) bool {
	normal := geom.Unit(a[1].Sub(*a[0]).Cross(a[2].Sub(*a[0])))
	directions := [5]vec{normal, normal.Mul(-1)}
	for k := range 3 {
		directions[2+k] = geom.Unit(a[(k+1)%3].Sub(*a[k]).Cross(normal))
	}
	for _, d := range directions {
		along := func(p *vec) float64 { return p.Sub(*a[0]).Dot(d) }
		if min(along(b[0]), along(b[1]), along(b[2]))-max(0, along(a[1]), along(a[2])) > gap {
			return true
		}
	}
	return false
}
