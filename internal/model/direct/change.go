package direct

import (
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// SetDiameter resizes cylinders about their axes, or for a fillet so that it stays tangent.
func (p *Part) SetDiameter(cylinders []*surface, diameter float64) (Result, error) {
	motions := map[*surface]motion{}
	for _, s := range cylinders {
		motions[s] = motion{offset: s.Outward() * (diameter/2 - s.Radius), refine: true, mustShow: true}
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
	result, err := p.change(chosen, motions)
	return p.passing(result, err, chosen, func(p *Part, chosen []*surface) (Result, error) {
		return p.Offset(chosen, distance)
	})
}

// passing tries a failed edit again without the chamfer or the step that it would use up. That stands if the corner
// which takes its place ends up behind where it was, so that nothing of it would have been left.
func (p *Part) passing(
	result Result, err error, chosen []*surface, again func(*Part, []*surface) (Result, error),
) (Result, error) {
	const mostPassed = 8
	blocked, is := errors.AsType[*Blocked](err)
	if !is || blocked.Why != usedUp || slices.Contains(chosen, blocked.By) || p.passed == mostPassed {
		return result, err
	}
	healed, healErr := p.heal(setOf([]*surface{blocked.By}))
	if healErr != nil || blocked.By.Kind == analytic.Free {
		return Result{}, err
	}
	next := *p
	next.passed++
	next.Map, healErr = surfaces.Find(healed.Mesh, p.World, p.Progress)
	if healErr != nil {
		return Result{}, healErr
	}
	kept := sorted.Where(surfaces.FacesOf(chosen), healed.Mesh.HasFace)
	if len(kept) == 0 {
		return Result{}, err
	}
	result, healErr = again(&next, next.Holding(kept))
	if healErr != nil {
		return Result{}, err
	}
	for v := mesh.Vert(p.Mesh.VertLimit()); int(v) < healed.Mesh.VertLimit(); v++ {
		if result.Mesh.HasVert(v) {
			was, is := blocked.By.Distance(next.At(v)), blocked.By.Distance(p.FromLocal(result.Mesh.Position(v)))
			if was*is > 0 && math.Abs(is) > 2*p.Slack {
				return Result{}, err
			}
		}
	}
	return result, nil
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

// change tries an edit in place, and then with booleans. If both fail it is the first that says why.
func (p *Part) change(chosen []*surface, motions map[*surface]motion) (Result, error) {
	p.spareBores(motions)
	p.addFillets(motions)
	result, err := p.inPlace(chosen, motions)
	if err == nil {
		err = p.checkWalls(result, chosen, motions)
	}
	if !isBlocked(err) || !p.Mesh.Counts().Closed() {
		return result, err
	}
	result, recutErr := p.recut(chosen, motions)
	if recutErr == nil {
		recutErr = p.checkWalls(result, chosen, motions)
	}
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
