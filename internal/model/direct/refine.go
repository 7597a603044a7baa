package direct

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
)

// Refine gives curved surfaces the tolerance. A border that a neighbour has no room to follow stays as it is. It leaves
// alone, and lists, the surfaces that cannot be made rounder even so.
func (p Part) Refine(chosen []*surface) (result Result, left []*surface, err error) {
	motions := map[*surface]motion{}
	for _, s := range chosen {
		if s.Kind.IsCurved() && s.Sag > p.Tolerance {
			motions[s] = motion{refine: true}
		}
	}
	p.frozen = setOf(sorted.Where(p.Surfaces, func(s *surface) bool { return s.Kind == analytic.Free }))
	for len(motions) > 0 {
		result, err = p.inPlace(chosen, motions)
		if !isBlocked(err) {
			return result, left, err
		}
		for _, blocker := range inOrder(setOf(blockersOf(err))) {
			given := []*surface{blocker}
			if p.frozen[blocker] {
				given = p.nearestWithMotions(blocker, motions)
			}
			p.frozen[blocker] = true
			for _, s := range given {
				if motions[s].refine {
					delete(motions, s)
					left = append(left, s)
				}
			}
		}
	}
	return Result{Mesh: p.Mesh, Faces: surfaces.FacesOf(chosen)}, left, nil
}

// nearestWithMotions gives the smallest of the surfaces with motions that are nearest to one, or if there is no way to
// any, all of them.
func (p *Part) nearestWithMotions(to *surface, motions map[*surface]motion) []*surface {
	reached := map[*surface]bool{to: true}
	for ring := []*surface{to}; len(ring) > 0; {
		if found := sorted.Where(ring, func(s *surface) bool { return motions[s].refine }); len(found) > 0 {
			return []*surface{slices.MinFunc(found, func(a, b *surface) int { return cmp.Compare(a.Area, b.Area) })}
		}
		var next []*surface
		for _, s := range ring {
			for _, other := range p.Neighbours(s) {
				if !reached[other] {
					reached[other] = true
					next = append(next, other)
				}
			}
		}
		ring = next
	}
	return inOrder(motions)
}

func (p *Part) hasFrozen(all []*surface) bool {
	return slices.ContainsFunc(all, func(s *surface) bool { return p.frozen[s] })
}

// FacesOnceRefined estimates how many Refine would give some surfaces.
func (p *Part) FacesOnceRefined(chosen []*surface) (faces float64) {
	for _, s := range chosen {
		switch finer := max(1, s.Sag/p.Tolerance); {
		case s.Kind.IsRuled():
			faces += 4 * float64(len(s.Faces)) * math.Sqrt(finer)
		case s.Kind.IsCurved():
			faces += 4 * float64(len(s.Faces)) * finer
		}
	}
	return faces
}
