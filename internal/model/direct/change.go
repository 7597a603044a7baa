package direct

import (
	"math"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// SetDiameter resizes cylinders about their axes, or for a fillet so that it stays tangent.
func (p *Part) SetDiameter(cylinders []*surface, diameter float64) (Result, error) {
	motions := map[*surface]motion{}
	for _, s := range cylinders {
		motions[s] = motion{offset: s.Outward() * (diameter/2 - s.Radius), refine: true}
	}
	p.keepTangent(motions)
	return p.change(cylinders, motions)
}

// Offset moves surfaces out of the solid, or into it.
func (p *Part) Offset(chosen []*surface, distance float64) (Result, error) {
	motions := map[*surface]motion{}
	for _, s := range chosen {
		motions[s] = motion{offset: distance, refine: s.Kind.IsCurved()}
		if s.Kind.IsCurved() && s.Kind != analytic.Cone && s.Offset(distance).Radius <= p.Slack {
			return Result{}, &Blocked{s, "would shrink to nothing"}
		}
	}
	p.keepTangent(motions)
	p.addCountersinks(motions)
	return p.change(chosen, motions)
}

// Move slides surfaces, and with them their countersinks.
func (p *Part) Move(chosen []*surface, by vec) (Result, error) {
	motions := map[*surface]motion{}
	for _, s := range p.withMouths(chosen) {
		motions[s] = motion{shift: by}
	}
	p.addCountersinks(motions)
	return p.change(chosen, motions)
}

// Refine gives curved surfaces the tolerance. It leaves alone, and lists, those that cannot be made rounder.
func (p *Part) Refine(chosen []*surface) (result Result, left []*surface, err error) {
	motions := map[*surface]motion{}
	for _, s := range chosen {
		if s.Kind.IsCurved() && s.Sag > p.Tolerance {
			motions[s] = motion{refine: true}
		}
	}
	for len(motions) > 0 {
		result, err = p.inPlace(chosen, motions)
		blocked, is := err.(*Blocked)
		if !is {
			return result, left, err
		}
		culprits := p.culpritsNear(blocked.By, motions)
		for _, s := range culprits {
			delete(motions, s)
		}
		left = append(left, culprits...)
	}
	return Result{Mesh: p.Mesh, Faces: surfaces.FacesOf(chosen)}, left, nil
}

// culpritsNear gives the surfaces with motions that are nearest to one, which may be that itself.
func (p *Part) culpritsNear(blocker *surface, motions map[*surface]motion) []*surface {
	reached := map[*surface]bool{blocker: true}
	for ring := []*surface{blocker}; len(ring) > 0; {
		culprits := sorted.Where(ring, func(s *surface) bool { return motions[s].refine })
		if len(culprits) > 0 {
			return culprits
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

// change tries an edit in place, and then with booleans. If both fail it is the first that says why.
func (p *Part) change(chosen []*surface, motions map[*surface]motion) (Result, error) {
	p.spareBores(motions)
	p.addFillets(motions)
	result, err := p.inPlace(chosen, motions)
	if !isBlocked(err) || !p.Mesh.Counts().Closed() {
		return result, err
	}
	result, recutErr := p.recut(chosen, motions)
	if isBlocked(recutErr) {
		return Result{}, err
	}
	return result, recutErr
}

func (p *Part) inPlace(chosen []*surface, motions map[*surface]motion) (Result, error) {
	j := p.newJob(motions)
	if err := j.findBorders(); err != nil {
		return Result{}, err
	}
	faces, err := j.remeshAll()
	if err != nil {
		return Result{}, err
	}
	m, err := j.finish(inOrder(motions)[0])
	if err != nil {
		return Result{}, err
	}
	var kept []mesh.Face
	for _, s := range chosen {
		kept = append(kept, s.Faces...)
		kept = append(kept, faces[s]...)
	}
	return Result{Mesh: m, Faces: sorted.Where(sorted.Set(kept), m.HasFace)}, nil
}

// reach is how far a motion takes the points of its surface, at most.
func (mo motion) reach() float64 { return mo.shift.Len() + math.Abs(mo.offset) + math.Abs(mo.widen) }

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
