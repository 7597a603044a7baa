package blend

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// resolve stops the rails of the sweeps that end at one vertex.
func (j *job) resolve(ends []end) {
	for _, e := range ends {
		e.stopSquare(0)
	}
	isAlike := !slices.ContainsFunc(ends, func(e end) bool { return e.sign != ends[0].sign })
	hasFaded := slices.ContainsFunc(ends, func(e end) bool { return j.fades(e.link(), e.link().to) })
	switch {
	case len(ends) == 1 || hasFaded:
	case !isAlike:
		if j.rollOver(ends) {
			return
		}
	case len(ends) == 2:
		if j.mitre(ends[0], ends[1]) {
			return
		}
	default:
		if j.meetInBall(ends) {
			return
		}
	}
	for _, e := range ends {
		j.finish(e)
	}
}

// nearEnough is the gap under which two rails count as crossing.
func (j *job) nearEnough(e end) float64 {
	return max(min(j.Tolerance, 0.02*j.size), e.margin-0.02*j.size)
}

// mitre joins two ends where their rails cross. If they do not, as where the edges have different angles, ends that
// point into a face stop in one plane.
func (j *job) mitre(a, b end) bool {
	if a.link().sides[left] != b.link().sides[right] {
		a, b = b, a
	}
	crossings := make([]crossing, a.size())
	matches := true
	for rail := range crossings {
		c, found := cross(a, rail, b, b.mirrored(rail))
		crossings[rail] = c
		matches = matches && found && (rail > a.segments || c.gap <= j.nearEnough(a))
	}
	if matches {
		for rail, c := range crossings {
			a.stopAt(rail, c.places[0], c.at)
			b.stopAt(b.mirrored(rail), c.places[1], c.at)
		}
		a.isJoined[a.which] = true
		b.isJoined[b.which] = true
		a.mitredTo[a.which] = &b
		b.mitredTo[b.which] = &a
		return true
	}

	l := a.link()
	if l.sides[left] != b.link().sides[right] {
		return false
	}
	isReflex := a.heading().Cross(b.heading()).Dot(j.NormalAt(l.sides[left], l.to)) > 0
	shared, found := cross(a, a.contact(left), b, b.contact(right))
	if !isReflex || !found {
		return false
	}
	corner := j.At(l.to)
	third := j.NormalAt(l.sides[right], l.to).Cross(j.NormalAt(b.link().sides[left], l.to))
	normal := geom.Unit(shared.at.Sub(corner).Cross(third))
	stopsInPlane := func(e end) bool {
		ahead := normal.Mul(normal.Dot(e.heading()))
		return e.stopWhere(func(p vec) float64 { return p.Sub(corner).Dot(ahead) })
	}
	return stopsInPlane(a) && stopsInPlane(b)
}

// ballCorner is where three or more blends of one kind meet. Each end has the next on its left.
type ballCorner struct {
	ends   []end
	centre vec
	apex   vec // a margin clear of the vertex
}

// meetInBall stops each end where its contact rails cross those of its neighbours, if every edge there is blended.
func (j *job) meetInBall(ends []end) bool {
	ends, isWhole := inTurn(ends)
	if !isWhole {
		return false
	}
	onLeft := make([]crossing, len(ends))
	for i, e := range ends {
		next := ends[(i+1)%len(ends)]
		var found bool
		onLeft[i], found = cross(e, e.contact(left), next, next.contact(right))
		if !found {
			return false
		}
	}

	v := ends[0].link().to
	corner := ballCorner{ends: ends}
	var backs []analytic.Shape
	for i, e := range ends {
		before := (i + len(ends) - 1) % len(ends)
		places := [2]float64{onLeft[i].places[0], onLeft[before].places[1]}
		for rail := range e.segments + 1 {
			e.stop(rail, places[left]+(places[right]-places[left])*float64(rail)/float64(e.segments))
		}
		middle := (places[left] + places[right]) / 2
		e.stop(e.apex(), middle)
		for side, c := range []crossing{onLeft[i], onLeft[before]} {
			shape, _ := j.shapeNear([2]*surface{e.link().sides[side]}, left, c.at)
			e.stopAt(e.contact(side), places[side], c.at)
			e.stopAt(e.behind(side), places[side], c.at.Add(shape.Normal(c.at).Mul(e.sign*e.margin)))
		}
		e.isJoined[e.which] = true
		e.isBall[e.which] = true
		corner.centre = corner.centre.Add(e.centre(middle).Mul(1 / float64(len(ends))))
		backs = append(backs, analytic.Shape{
			Kind: analytic.Plane, Point: e.point(e.apex(), 0), Axis: j.NormalAt(e.link().sides[left], v),
		})
	}
	corner.apex, _ = analytic.Meet(j.At(v), j.flush, backs...)
	j.domes = append(j.domes, corner)
	return true
}

// inTurn orders some ends so that each shares its left surface with the next. It reports whether that goes all round.
func inTurn(ends []end) (ordered []end, isWhole bool) {
	ordered = []end{ends[0]}
	for range ends {
		shared := ordered[len(ordered)-1].link().sides[left]
		at := slices.IndexFunc(ends, func(e end) bool { return e.link().sides[right] == shared })
		if at < 0 || slices.Contains(ordered, ends[at]) {
			return ordered, at == 0 && len(ordered) == len(ends)
		}
		ordered = append(ordered, ends[at])
	}
	return nil, false
}
