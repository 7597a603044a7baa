package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/dome"
)

// overflows reports a blend that takes all of a narrow face, and ends on the one beyond it, as on a low step or past a
// small chamfer. Enough of it must be left to be that blend.
func (s *survey) overflows(b band, place float64) bool {
	const (
		leastShare       = 0.035 // of the way to the contact, which leaves 15 degrees of a fillet
		leastShareOfBoth = 0.35  // which leaves its middle
	)
	other := b
	other.side = 1 - b.side
	share := s.shareOverflowing(b, place)
	if share < leastShare {
		return false
	}
	if isClear, _ := s.try(other, place); isClear {
		return true
	}
	return min(share, s.shareOverflowing(other, place)) >= leastShareOfBoth
}

// shareOverflowing is how far toward a contact the face of a band reaches, or zero if the blend may not go past it:
// where what lies beyond is another blend, or the back of a thin wall or the far side of a slit.
func (s *survey) shareOverflowing(b band, place float64) float64 {
	const widestTurn = 150 * degree
	w := b.sweep
	contact := w.at(w.contact(b.side), place)
	isOpposed := func(other band) bool { return other.surface() == b.surface() && other.sweep.sign != w.sign }
	if !s.isOff(b, contact) || slices.ContainsFunc(s.bands, isOpposed) {
		return 0
	}
	if s.spills(w, b.side, place) {
		return s.share(w, b.side, place)
	}

	brink := s.footingOf(b.from.link.sides, b.side, contact)
	beyond, found := s.beyond(brink, b.from.link.sides[1-b.side])
	if !found {
		return 0
	}
	from, to, between := w.span(place)
	edge := geom.Lerp(from.edge, to.edge, between)
	normal := s.normalOf(beyond)
	turnsOn := w.sign*normal.Dot(contact.Sub(edge)) > 0
	if turnsOn && from.angle()+dome.Angle(from.normals[b.side], normal) > widestTurn {
		return 0
	}
	return distance(edge, brink.Point) / distance(edge, contact)
}

// beyond finds the surface on the other side of the outline at a footing, unless that is the one which it may not be.
func (s *survey) beyond(brink footing, not *surface) (next footing, found bool) {
	least := math.Inf(1)
	for _, on := range s.Neighbours(brink.on) {
		if hit, isNear := s.indexOf(on).Within(brink.Point, 4*s.Slack); isNear && on != not && hit.Distance < least {
			least = hit.Distance
			next = footing{hit, on}
		}
	}
	return next, next.on != nil
}
