package extrude

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Solidify gives whole shells an inner skin at an even thickness, and walls along their open edges. It reports whether
// the skin turns over anywhere, as it does where a shell is thinner than that.
func Solidify(e *edit.Editor, shells []mesh.Face, thickness float64) (crowded bool, err error) {
	l := newLayout(e.Old, shells, all(false))
	mitres := make([]mitre, len(l.fans))
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		mitres[l.fans.Find(slot)].add(e.Facing(shells[i]))
		if _, open := e.Border(l.m.EdgeAt(c)); l.rim[slot] && !open {
			err = errors.New("the surface has edges with more than two faces, or faces that point opposite ways; mend those first")
		}
	})
	if err != nil {
		return false, err
	}
	inner := make([]mesh.Vert, len(l.fans))
	l.eachSlot(func(_, slot int32, c mesh.Corner) {
		if fan := l.fans.Find(slot); fan == slot {
			inner[slot] = e.Offshoot(l.m.VertOf(c), mitres[slot].offset().Mul(-thickness))
		} else {
			inner[slot] = inner[fan]
		}
	})
	under := func(i int32, c mesh.Corner) edit.Spot {
		return edit.Spot{Vert: inner[l.slot(i, c)], Data: l.m.CornerData(c)}
	}
	e.SetRole("inner")
	for i, f := range shells {
		var spots []edit.Spot
		for c := range l.m.Corners(f) {
			from, to := under(int32(i), c), under(int32(i), l.m.Next(c))
			spots = append(spots, from)
			e.Carry(l.m.EdgeAt(c), from.Vert, to.Vert)
			crowded = crowded || e.Reach(from.Vert, to.Vert).Dot(e.Reach(l.m.VertOf(c), l.m.VertOf(l.m.Next(c)))) < 0
		}
		slices.Reverse(spots[1:])
		e.Grow(f, spots...)
	}
	e.SetRole("rim")
	l.eachSlot(func(i, slot int32, c mesh.Corner) {
		if next := l.m.Next(c); l.rim[slot] {
			e.Grow(shells[i], e.Spot(next), e.Spot(c), under(i, c), under(i, next))
		}
	})
	if thickness < 0 { // the skin is then on the outside
		for _, f := range append(e.Added(), shells...) {
			e.FlipFace(f)
		}
	}
	return crowded, nil
}
