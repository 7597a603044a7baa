package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
)

// lid is what the open surfaces at a vertex ask of a cavity. Its walls go on until they are a margin outside those
// surfaces, and its lid lies twice as far out, so that the cut passes cleanly through them.
type lid struct {
	normals []vec
	margin  float64
	top     vec // the move of the open surfaces
	rail    vec // an edge between two walls that ends here, or zero
}

func (j *job) lidAt(v *vertex) (l lid) {
	open := slices.DeleteFunc(slices.Clone(v.spokes), func(s spoke) bool { return !j.open[s.on] })
	if len(open) == 0 {
		return l
	}
	l.margin = 0.02 * math.Abs(j.distance)
	for _, s := range open {
		l.margin = max(l.margin, 16*j.flush, 2*s.on.Sag)
		l.normals = append(l.normals, s.normal)
	}
	l.top, _ = mitreOf(open)
	l.top = l.top.Mul(2 * l.margin)
	for _, s := range v.spokes {
		if s.crease == opening || s.crease == closing {
			l.rail = s.edge.Mul(-1)
		}
	}
	return l
}

// extend slides the move of a point of a wall along that wall, until it is outside the open surfaces. A wall that they
// meet at a slight angle is cut square.
func (l *lid) extend(move vec) vec {
	const leastSine = 0.3
	if l.normals == nil {
		return move
	}
	out, normal := geom.Unit(l.top), geom.Unit(move)
	way := l.rail
	if way.Dot(out) < leastSine {
		way = out.Sub(normal.Mul(out.Dot(normal)))
	}
	length := 0.0
	for _, n := range l.normals {
		if rise := way.Dot(n); rise > leastSine*leastSine {
			length = max(length, (l.margin-move.Dot(n))/rise)
		}
	}
	return move.Add(way.Mul(length))
}
