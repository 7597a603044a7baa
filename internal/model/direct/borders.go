package direct

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// findBorders moves the vertices of the surfaces that change, and notes the new outline of each that they meet.
func (j *job) findBorders() error {
	var borders []surfaces.Border
	seen := map[mesh.Edge]bool{}
	note := func(b surfaces.Border) {
		if edges := b.Edges(); !seen[edges[0]] {
			for _, e := range edges {
				seen[e] = true
			}
			borders = append(borders, b)
		}
	}
	for _, s := range inOrder(j.motions) {
		j.outlineOf(s)
		for _, b := range j.Borders(s) {
			note(b)
		}
	}
	onBorder := map[mesh.Vert]bool{}
	for _, b := range borders {
		for _, v := range b.Verts {
			onBorder[v] = true
		}
	}
	j.carryInteriors(onBorder)

	solved := map[mesh.Vert]bool{}
	for _, b := range slices.Clone(borders) {
		for _, corner := range []mesh.Vert{b.Verts[0], b.Verts[len(b.Verts)-1]} {
			if b.Closed || solved[corner] {
				continue
			}
			solved[corner] = true
			if err := j.solve(corner, j.Around(corner)); err != nil {
				return err
			}
			for c := range j.Mesh.CornersAt(corner) {
				if j.moved[corner] && j.IsOnBorder(c) {
					note(j.BorderAt(c))
				}
			}
		}
	}
	var failures []error
	for _, b := range borders {
		failures = append(failures, j.retrace(b))
	}
	return errors.Join(failures...)
}

func (j *job) carryInteriors(onBorder map[mesh.Vert]bool) {
	done := map[mesh.Vert]bool{}
	for _, s := range inOrder(j.motions) {
		mo := j.motions[s]
		shape := j.shapeOf(s)
		for _, f := range s.Faces {
			for _, v := range j.Mesh.AppendVerts(nil, f) {
				if onBorder[v] || done[v] {
					continue
				}
				done[v] = true
				to := j.carried(s, mo, v)
				if s.Kind == analytic.Cone && j.isTip(s, v) {
					to = shape.OnAxis(-shape.Radius / math.Tan(shape.Angle))
				} else if mo.refine {
					to = shape.Closest(to)
				}
				j.place(v, to)
			}
		}
	}
}

func (p *Part) isTip(cone *surface, v mesh.Vert) bool {
	_, radius, _ := cone.About(p.At(v))
	return radius < 20*p.Slack
}

// solve puts an old vertex where some surfaces will meet.
func (j *job) solve(v mesh.Vert, all []*surface) error {
	if j.hasFrozen(all) {
		return nil
	}
	to, ok := j.solved(v, all)
	if ok {
		j.place(v, to)
		return nil
	}
	if !slices.ContainsFunc(all, func(s *surface) bool { return j.motions[s].reach() > 0 }) {
		return nil // refining leaves a corner that the true shapes do not have where it is
	}
	return &Blocked{j.smallestStill(all), cannotFollow}
}

func (j *job) solved(v mesh.Vert, all []*surface) (to vec, ok bool) {
	const farthest = 60 // times the motion: where surfaces meet at under a degree
	// The most curved surface knows best where the vertex goes, since a fillet is tangent to the others.
	lead := slices.MaxFunc(all, func(a, b *surface) int { return cmp.Compare(j.leadership(a), j.leadership(b)) })
	start := j.carried(lead, j.motions[lead], v)
	reach := 0.0
	for _, s := range all {
		reach = max(reach, farthest*j.motions[s].reach())
		if j.motions[s].refine {
			reach = max(reach, 6*s.Sag)
		}
	}
	to, ok = j.meet(start, all, j.depthsOf(j.At(v), all))
	return to, ok && to.Sub(start).Len() <= reach+4*j.Slack
}

func (j *job) leadership(s *surface) float64 {
	if j.motions[s].reach() == 0 {
		return -1
	}
	if s.Kind.IsCurved() {
		return float64(s.Kind) + 1/(1+s.Radius)
	}
	return 0
}

// depthsOf gives how far an old point is off each of some surfaces. A vertex that a boolean left in the middle of a
// facet stays as far in, unless its surface is being refined.
func (j *job) depthsOf(p vec, all []*surface) []float64 {
	depths := make([]float64, len(all))
	for i, s := range all {
		if s.Kind.IsCurved() && !j.motions[s].refine {
			depths[i] = s.Distance(p)
		}
	}
	return depths
}

func sidesOf(b surfaces.Border) []*surface {
	if b.Right == nil {
		return []*surface{b.Left}
	}
	return []*surface{b.Left, b.Right}
}

// retrace finds a border again, between corners that are in their new places already.
func (j *job) retrace(b surfaces.Border) error {
	sides := sidesOf(b)
	if j.hasFrozen(sides) {
		return nil
	}
	_, leftChanges := j.motions[b.Left]
	_, rightChanges := j.motions[b.Right]
	changes := leftChanges || rightChanges
	inner := b.Verts[1 : len(b.Verts)-1]
	if b.Closed {
		inner = b.Verts[1:]
	}
	lost := map[mesh.Vert]error{}
	for _, v := range inner {
		if changes {
			lost[v] = j.solve(v, sides)
		}
	}
	kept := b.Verts
	if !b.Closed {
		kept = j.trimmed(b.Verts, lost)
	}
	for _, v := range kept {
		if lost[v] != nil {
			return lost[v]
		}
	}
	if !j.runsForward(b, kept) {
		return &Blocked{j.smallestStill(sides), usedUp}
	}

	tolerance := j.borderTolerance(b)
	path := []mesh.Vert{kept[0]}
	for i, v := range kept[1:] {
		if changes || j.moved[kept[i]] || j.moved[v] {
			path = append(path, j.between(kept[i], v, sides, tolerance)...)
		}
		path = append(path, v)
	}
	j.outlineOf(b.Left).replace(b.Verts, path)
	if b.Right != nil {
		j.outlineOf(b.Right).replace(b.Reversed().Verts, reversed(path))
	}
	return nil
}

// smallestStill prefers a surface that has no motion.
func (j *job) smallestStill(all []*surface) *surface {
	return slices.MinFunc(all, func(a, b *surface) int {
		return cmp.Or(cmp.Compare(j.motions[a].reach(), j.motions[b].reach()), cmp.Compare(a.Area, b.Area))
	})
}

func reversed(verts []mesh.Vert) []mesh.Vert {
	verts = slices.Clone(verts)
	slices.Reverse(verts)
	return verts
}

// trimmed drops the vertices that the ends of a border have passed, or have come too near to.
func (j *job) trimmed(verts []mesh.Vert, lost map[mesh.Vert]error) []mesh.Vert {
	const leastShare = 0.2 // of the edge that was there
	isPassed := func(end, before, v, after mesh.Vert) bool {
		step := j.At(v).Sub(j.At(before))
		along := geom.Unit(geom.Unit(step).Add(geom.Unit(j.At(after).Sub(j.At(v)))))
		return lost[v] != nil || j.editor.Vector(end, v).Dot(along) < leastShare*step.Len()
	}
	last := len(verts) - 1
	from, to := 1, last-1
	for from <= to && isPassed(verts[0], verts[from-1], verts[from], verts[from+1]) {
		from++
	}
	for from <= to && isPassed(verts[last], verts[to+1], verts[to], verts[to-1]) {
		to--
	}
	return slices.Concat(verts[:1], verts[from:to+1], verts[last:])
}

// runsForward reports whether a border still has some length, and has not turned round.
func (j *job) runsForward(b surfaces.Border, kept []mesh.Vert) bool {
	const mostBackward = 0.1 // of its length; a short edge at a crease can turn, and do no harm
	var forward, backward float64
	for i, v := range kept[1:] {
		now := j.editor.Vector(kept[i], v)
		if now.Dot(j.At(v).Sub(j.At(kept[i]))) > 0 {
			forward += now.Len()
		} else {
			backward += now.Len()
		}
	}
	isSame := !slices.ContainsFunc(kept, func(v mesh.Vert) bool { return j.moved[v] })
	return isSame || backward <= mostBackward*forward && (forward > j.Slack || len(b.Verts) > len(kept) && forward > 0)
}

// toleranceOf keeps the facets of a surface as coarse as they are, unless it is being refined.
func (j *job) toleranceOf(s *surface) float64 {
	const leeway = 1.3
	if j.motions[s].refine {
		return j.Tolerance
	}
	return max(j.Tolerance, leeway*s.Sag)
}

func (j *job) borderTolerance(b surfaces.Border) float64 {
	sides := sidesOf(b)
	tolerance := j.Tolerance
	for _, s := range sides {
		if j.motions[s].refine {
			return j.refinedTolerance(sides)
		}
		tolerance = max(tolerance, 1.5*j.toleranceOf(s))
	}
	return tolerance
}

// refinedTolerance leaves room for the second curvature of a sphere or a torus.
func (j *job) refinedTolerance(sides []*surface) float64 {
	if slices.ContainsFunc(sides, func(s *surface) bool { return s.Kind.IsCurved() && !s.Kind.IsRuled() }) {
		return 0.7 * j.Tolerance
	}
	return j.Tolerance
}

// between adds the vertices that the curve where some surfaces meet needs, from one vertex to another.
func (j *job) between(from, to mesh.Vert, sides []*surface, tolerance float64) (added []mesh.Vert) {
	if !slices.ContainsFunc(sides, func(s *surface) bool { return s.Kind.IsCurved() }) {
		return nil
	}
	for _, p := range j.curve(j.editor.At(from), j.editor.At(to), sides, tolerance, 0) {
		added = append(added, j.addVert(p, from))
	}
	return added
}

// curve lists the points between two.
func (j *job) curve(from, to vec, sides []*surface, tolerance float64, depth int) (points []vec) {
	const deepest, mostPieces = 4, 4096
	middle, ok := j.along(from, to, 0.5, sides)
	sag := middle.Sub(geom.ClosestOnSegment(middle, from, to)).Len()
	if !ok || sag <= tolerance || depth == deepest {
		return nil
	}
	pieces := min(int(math.Ceil(math.Sqrt(sag/tolerance))), mostPieces)
	before := from
	for i := 1; i < pieces; i++ {
		if p, ok := j.along(from, to, float64(i)/float64(pieces), sides); ok {
			points = append(points, j.curve(before, p, sides, tolerance, depth+1)...)
			points = append(points, p)
			before = p
		}
	}
	return append(points, j.curve(before, to, sides, tolerance, depth+1)...)
}

// along finds the point of a curve that is a share of the way between two others. It starts by going round an axis,
// since where a torus is tangent to a plane nothing else says where the circle is.
func (j *job) along(from, to vec, share float64, sides []*surface) (vec, bool) {
	mix := func(a, b float64) float64 { return a + share*(b-a) }
	start := geom.Lerp(from, to, share)
	depths := make([]float64, len(sides))
	var turning analytic.Shape
	for i, s := range sides {
		shape := j.shapeOf(s)
		if s.Kind.IsCurved() && !j.motions[s].refine {
			depths[i] = mix(shape.Distance(from), shape.Distance(to))
		}
		if s.Kind.HasAxis() && s.Kind > turning.Kind {
			turning = shape
		}
	}
	if turning.Kind != analytic.Free {
		fromHeight, fromRadius, _ := turning.About(from)
		toHeight, toRadius, _ := turning.About(to)
		bearing := turning.Bearing(from)
		turn := math.Remainder(turning.Bearing(to)-bearing, 2*math.Pi)
		if min(fromRadius, toRadius) > 20*j.Slack {
			start = turning.PointAt(mix(fromHeight, toHeight), mix(fromRadius, toRadius), bearing+share*turn)
		}
	}
	at, ok := j.meet(start, sides, depths)
	return at, ok && at.Sub(start).Len() < to.Sub(from).Len()
}
