package blend

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// lift moves the contacts of a sweep clear of the facets that bury them. A contact is on the true shape, and the tool
// would leave a step wherever the facets stand proud of that.
func (j *job) lift(w *sweep) {
	for side := range 2 {
		lifts := make([]float64, len(w.stations))
		for i := 1; i < len(w.stations); i++ {
			depth := j.burial(w, side, &w.stations[i-1], &w.stations[i])
			lifts[i-1] = max(lifts[i-1], depth)
			lifts[i] = depth
		}
		last := len(lifts) - 1
		if w.closed {
			lifts[0] = max(lifts[0], lifts[last])
			lifts[last] = lifts[0]
		}
		for i, depth := range lifts {
			if depth <= j.flush/2 {
				continue
			}
			const allowance = 1.2 // for the deepest place lying between two samples
			s := &w.stations[i]
			height := min(allowance*depth+4*j.flush, 0.9*w.margin)
			s.row[w.contact(side)] = s.row[w.contact(side)].Add(s.normals[side].Mul(w.sign * height))
		}
	}
}

// burial is how far, at most, the facets are behind a contact rail between two stations.
func (j *job) burial(w *sweep, side int, from, to *station) (deepest float64) {
	const samples = 4
	sides := from.link.sides
	if own := sides[side]; own.Kind == analytic.Plane && len(j.tangentTo(own)) == 0 {
		return 0
	}
	for i := range samples + 1 {
		share := float64(i) / samples
		p := geom.Lerp(from.row[w.contact(side)], to.row[w.contact(side)], share)
		f := j.footingOf(sides, side, p)
		if depth := w.sign * f.Point.Sub(p).Dot(j.normalOf(f)); depth > 0.7*f.Distance { // and not beside the faces
			deepest = max(deepest, depth)
		}
	}
	return deepest
}
