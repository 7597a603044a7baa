package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// axle stops the moves of a vertex at the axis that all its surfaces are round about, as where a small hole closes.
// Beyond it nothing is nearest to that vertex, and all the faces round the axis would cross each other there.
type axle struct {
	inward vec     // zero if there is no such axis
	reach  float64 // from the vertex to the axis
}

func (b *builder) axleAt(v *vertex) axle {
	at := slices.IndexFunc(v.spokes, func(s spoke) bool { return s.on.Kind.HasAxis() })
	if at < 0 || b.style == full {
		return axle{}
	}
	about := &v.spokes[at].on.Shape
	_, radius, radial := about.About(v.at)
	isOff := func(s spoke) bool { return b.open[s.on] || !s.on.IsRoundAbout(about, b.Slack) }
	if radius < b.Slack || radius > 2*math.Abs(b.distance) || slices.ContainsFunc(v.spokes, isOff) {
		return axle{}
	}
	return axle{inward: radial.Mul(-1), reach: radius}
}

// excess is how far a move goes past the axis.
func (a axle) excess(move vec) float64 {
	if a.inward == (vec{}) {
		return -1
	}
	return move.Dot(a.inward) - a.reach
}

// stopped gives the moves across an edge, with the first that goes past the axis put where they reach it.
func (a axle) stopped(from vec, arc []vec, to vec) []vec {
	moves := slices.Concat([]vec{from}, arc, []vec{to})
	arc = slices.Clone(arc)
	for i, move := range arc {
		for _, beside := range []vec{moves[i], moves[i+2]} {
			if past, short := a.excess(move), a.excess(beside); past > 0 && short < 0 {
				arc[i] = move.Add(beside.Sub(move).Mul(0.999999 * past / (past - short)))
			}
		}
	}
	return arc
}

// addVert makes one vertex of all that reach the same point of an axis.
func (b *builder) addVert(v *vertex, a axle, move vec) mesh.Vert {
	excess := a.excess(move)
	if excess < 0 {
		return b.editor.AddVertAtOffset(v.vert, move)
	}
	move = move.Sub(a.inward.Mul(excess))
	added, found := b.onAxes.Find(v.at.Add(move))
	if !found {
		added = b.editor.AddVertAtOffset(v.vert, move)
		b.onAxes.Add(v.at.Add(move), added)
	}
	return added
}
