package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/mesh"
)

// vertex is an old one, with its corners counter-clockwise from outside.
type vertex struct {
	vert   mesh.Vert
	at     vec
	spokes []spoke
}

// spoke is a corner, and the edge that leaves it. That edge parts it from the spoke before.
type spoke struct {
	corner mesh.Corner
	on     *surface
	facing vec // the normal of its face
	normal vec // along which it moves
	edge   vec // of length one
	angle  float64
	crease crease
}

// crease is what an offset does to an edge.
type crease int

const (
	smooth  crease = iota // its faces stay together
	opening               // they part
	closing               // they cross
	rim                   // one is open, and the other is not
)

func (v *vertex) before(i int) *spoke { return &v.spokes[(i+len(v.spokes)-1)%len(v.spokes)] }

func (v *vertex) has(kind crease) bool {
	return slices.ContainsFunc(v.spokes, func(s spoke) bool { return s.crease == kind })
}

func (v *vertex) isTipOf(s *surface) bool {
	if s.Kind != analytic.Cone {
		return false
	}
	_, radius, _ := s.About(v.at)
	return radius < 1e-3*math.Sqrt(s.Area)
}

func (j *job) vertexAt(first mesh.Corner, style joinery) *vertex {
	v := &vertex{vert: j.Mesh.VertOf(first), at: j.At(j.Mesh.VertOf(first))}
	for c := first; len(v.spokes) == 0 || c != first; c, _ = j.Mesh.Twin(j.Mesh.Prev(c)) {
		edge := geom.Unit(j.At(j.Mesh.VertOf(j.Mesh.Next(c))).Sub(v.at))
		f := j.Mesh.FaceOf(c)
		v.spokes = append(v.spokes, spoke{corner: c, on: j.Of(f), edge: edge, facing: j.FaceNormal(f)})
	}
	for i := range v.spokes {
		v.spokes[i].angle = dome.Angle(v.spokes[i].edge, v.spokes[(i+1)%len(v.spokes)].edge)
	}
	for i := range v.spokes {
		s := &v.spokes[i]
		s.normal = s.facing
		if style == lean || s.on.Kind == analytic.Plane || s.normal == (vec{}) {
			s.normal = j.normalOf(v, s)
		}
	}
	j.findCreases(v, j.step)
	if j.isSpreadWide(v) {
		j.findCreases(v, 0.01*degree)
	}
	return v
}

// normalOf is that of the spoke's surface, unless its face looks quite another way, as round the tip of a cone.
func (j *job) normalOf(v *vertex, s *spoke) vec {
	const widest = 40 * degree
	if s.on.Kind == analytic.Plane {
		return s.on.Axis
	}
	if v.isTipOf(s.on) {
		return s.facing
	}
	if s.on.Kind != analytic.Free {
		return s.on.Normal(v.at)
	}
	var sum vec
	for _, other := range v.spokes {
		if other.on == s.on {
			sum = sum.Add(other.facing.Mul(other.angle))
		}
	}
	if s.facing != (vec{}) && s.facing.Dot(geom.Unit(sum)) < math.Cos(widest) {
		return s.facing
	}
	return geom.Unit(sum)
}

// findCreases takes for smooth the edges at which the normals differ by no more than an angle.
func (j *job) findCreases(v *vertex, least float64) {
	for i := range v.spokes {
		s := &v.spokes[i]
		before := v.before(i)
		isConvex := s.normal.Cross(before.normal).Dot(s.edge) > 0
		switch {
		case j.open[s.on] != j.open[before.on]:
			s.crease = rim
		case j.open[s.on] || s.normal == before.normal || dome.Angle(s.normal, before.normal) <= 0.99*least:
			s.crease = smooth
		case isConvex == (j.distance > 0):
			s.crease = opening
		default:
			s.crease = closing
		}
	}
}

// isSpreadWide reports small turns that add up to a large one.
func (j *job) isSpreadWide(v *vertex) bool {
	for _, fan := range v.fans() {
		for _, s := range fan {
			if s.normal != fan[0].normal && !j.open[s.on] && dome.Angle(s.normal, fan[0].normal) > 2*j.step {
				return true
			}
		}
	}
	return false
}

// fans parts the spokes at the creases, in order. Each fan starts with one, if there are any.
func (v *vertex) fans() (fans [][]spoke) {
	start := max(0, slices.IndexFunc(v.spokes, func(s spoke) bool { return s.crease != smooth }))
	for i, s := range slices.Concat(v.spokes[start:], v.spokes[:start]) {
		if i == 0 || s.crease != smooth {
			fans = append(fans, nil)
		}
		fans[len(fans)-1] = append(fans[len(fans)-1], s)
	}
	return fans
}

// mitreLimit, in distances, stops a needle-sharp corner from shooting off.
const mitreLimit = 10

// mitreOf is the move that lifts each of some spokes by one, as nearly as can be. It says by how much it misses.
func mitreOf(spokes []spoke) (move vec, miss float64) {
	const damping, rounds = 1e-4, 4
	var normals []vec
	for _, s := range spokes {
		if !slices.Contains(normals, s.normal) {
			normals = append(normals, s.normal)
			move = move.Add(s.normal)
		}
	}
	if len(normals) == 1 {
		return move, 0
	}
	move = geom.Unit(move)
	for range rounds {
		equations := analytic.LeastSquares{Unknowns: 3}
		for _, n := range normals {
			equations.Add(1-n.Dot(move), n[:]...)
		}
		change := equations.Solve(damping)
		move = move.Add(vec(change[:3]))
	}
	for _, n := range normals {
		miss = max(miss, math.Abs(1-n.Dot(move)))
	}
	if length := move.Len(); length > mitreLimit {
		return move.Mul(mitreLimit / length), math.Inf(1)
	}
	return move, miss
}

// moveOf is where the vertex of a smooth fan goes. A plane in it stays flat.
func (j *job) moveOf(fan []spoke) vec {
	move, _ := mitreOf(fan)
	if move.Len() > 1.2 { // normals that nearly agree have no one mitre
		var sum vec
		for _, s := range fan {
			sum = sum.Add(s.normal)
		}
		move = geom.Unit(sum)
	}
	if at := slices.IndexFunc(fan, func(s spoke) bool { return s.on.Kind == analytic.Plane }); at >= 0 {
		move = move.Add(fan[at].normal.Mul(1 - fan[at].normal.Dot(move)))
	}
	return move.Mul(j.distance)
}

// meetingOf finds the move to where the offsets of some spokes' surfaces meet, if there is one.
func (j *job) meetingOf(v *vertex, spokes []spoke) (move vec, meets bool) {
	move, miss := mitreOf(spokes)
	move = move.Mul(j.distance)
	var shapes []analytic.Shape
	isCurved := false
	for _, s := range spokes {
		shape := analytic.Shape{Kind: analytic.Plane, Point: v.at, Axis: s.normal}
		if s.on.Kind.IsCurved() && s.normal == s.on.Normal(v.at) {
			shape = s.on.Offset(s.on.Distance(v.at))
			isCurved = true
		}
		shape = shape.Offset(j.distance)
		if !slices.Contains(shapes, shape) {
			shapes = append(shapes, shape)
		}
	}
	if isCurved && !math.IsInf(miss, 1) {
		if at, gap := analytic.Meet(v.at.Add(move), j.flush, shapes...); gap <= j.Slack {
			return at.Sub(v.at), at.Sub(v.at).Len() < 2*move.Len()
		}
	}
	return move, miss*math.Abs(j.distance) <= j.Slack
}
