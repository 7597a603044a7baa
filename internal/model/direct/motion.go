package direct

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// motion is how a surface changes. The zero value leaves it as it is.
type motion struct {
	shift  vec
	offset float64 // out of the solid
	widen  float64 // away from the axis
	refine bool    // its faces are made anew, to the tolerance
	// mustShow says that the edit has failed if it leaves none of the surface.
	mustShow bool
}

func (mo motion) applied(s analytic.Shape) analytic.Shape {
	if s.Kind == analytic.Free {
		return s
	}
	s = s.Offset(mo.offset).Moved(mo.shift)
	if s.Kind == analytic.Torus {
		s.Ring += mo.widen
	} else {
		s.Radius += mo.widen
	}
	return s
}

// carried is where a motion takes a vertex of its surface.
func (p *Part) carried(s *surface, mo motion, v mesh.Vert) vec {
	at := p.At(v)
	to := at.Add(mo.shift)
	if mo.offset != 0 {
		to = to.Add(p.NormalAt(s, v).Mul(mo.offset))
	}
	if mo.widen != 0 {
		_, _, radial := s.About(at)
		to = to.Add(radial.Mul(mo.widen))
	}
	return to
}

// contact is a vertex at which a surface is tangent to another.
type contact struct {
	vert  mesh.Vert
	other *surface
}

func (p *Part) contactsOf(s *surface) (contacts []contact) {
	for _, b := range p.Borders(s) {
		if b.Right != nil && !p.IsSharp(b) {
			for _, v := range b.Verts {
				contacts = append(contacts, contact{v, b.Right})
			}
		}
		if s.Kind != analytic.Sphere {
			continue
		}
		for _, other := range p.Around(b.Verts[0]) { // a corner touches its planes only at points
			if other != s && p.AreTangent(s, other, b.Verts[0]) {
				contacts = append(contacts, contact{b.Verts[0], other})
			}
		}
	}
	return contacts
}

// rollsOn reports whether a surface can be a fillet along another that it is tangent to. One of the same radius is more
// of the same fillet.
func rollsOn(s, other *surface) bool {
	const clearly = 1.01
	isRound := func(s *surface) bool { return s.Kind.IsCurved() && s.Kind != analytic.Cone }
	if !isRound(s) || other.Kind == analytic.Free {
		return false
	}
	isSameTube := math.Abs(other.Radius-s.Radius) < (clearly-1)*s.Radius && other.Concave == s.Concave
	if s.Kind == analytic.Torus && other.Kind == analytic.Cylinder && analytic.Parallel(s.Axis, other.Axis) {
		return true
	}
	return !isRound(other) || !isSameTube && other.Radius > s.Radius
}

// roll finds the shift, and the widening of a torus, that keep a fillet tangent to what it rolls on.
func (p *Part) roll(s *surface, mo motion, motions map[*surface]motion) (rolled motion, ok bool) {
	type equation struct {
		factors [4]float64
		value   float64
	}
	var all []equation
	equations := analytic.LeastSquares{Unknowns: 4}
	for _, c := range p.contactsOf(s) {
		if !rollsOn(s, c.other) {
			continue
		}
		at := p.At(c.vert)
		normal := s.Normal(at)
		theirs := p.carried(c.other, motions[c.other], c.vert).Sub(at)
		e := equation{[4]float64{normal[0], normal[1], normal[2]}, theirs.Sub(mo.shift).Dot(normal) - mo.offset}
		if s.Kind == analytic.Torus {
			_, _, radial := s.About(at)
			e.factors[3] = radial.Dot(normal)
		}
		all = append(all, e)
		equations.Add(e.value, e.factors[:]...)
	}
	x := equations.Solve(1e-7)
	mo.shift = mo.shift.Add(vec(x[:3]))
	mo.widen = x[3]
	within := 2*p.Slack + 1e-3*(mo.shift.Len()+math.Abs(mo.offset))
	return mo, !slices.ContainsFunc(all, func(e equation) bool {
		return math.Abs(vec(x[:3]).Dot(vec(e.factors[:3]))+x[3]*e.factors[3]-e.value) > within
	})
}

// addFillets gives motions to the fillets along the surfaces that have one, so that they stay tangent.
func (p *Part) addFillets(motions map[*surface]motion) {
	given := setOf(inOrder(motions))
	waiting := map[*surface]bool{}
	enlist := func(s *surface) {
		for _, c := range p.contactsOf(s) {
			if !given[c.other] && c.other.Kind.IsCurved() && (rollsOn(c.other, s) || !rollsOn(s, c.other)) {
				waiting[c.other] = true
			}
		}
	}
	for s := range given {
		enlist(s)
	}
	for len(waiting) > 0 {
		s := slices.MaxFunc(inOrder(waiting), func(a, b *surface) int { return cmp.Compare(a.Radius, b.Radius) })
		delete(waiting, s)
		given[s] = true
		mo, ok := p.roll(s, motion{}, motions)
		if ok && mo.shift.Len()+math.Abs(mo.widen) > p.Slack {
			mo.refine = math.Abs(mo.widen) > p.Slack
			motions[s] = mo
			enlist(s)
		}
	}
}

// keepTangent lets a fillet that is resized roll on its neighbours. The end of a slot takes its sides along instead.
func (p *Part) keepTangent(motions map[*surface]motion) {
	for _, s := range inOrder(motions) {
		if !s.Kind.IsCurved() {
			continue
		}
		if rolled, ok := p.roll(s, motions[s], motions); ok {
			motions[s] = rolled
			continue
		}
		for _, c := range p.contactsOf(s) {
			if _, given := motions[c.other]; !given && c.other.Kind == analytic.Plane {
				motions[c.other] = motion{offset: motions[s].offset}
			}
		}
	}
}

// withMouths adds to some surfaces the countersinks, chamfers, fillets and tips that turn about the same axes.
func (p *Part) withMouths(chosen []*surface) []*surface {
	set := setOf(chosen)
	for queue := slices.Clone(chosen); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if !s.Kind.HasAxis() || !p.GoesRound(s) && !slices.ContainsFunc(chosen, func(c *surface) bool {
			return c.Kind == analytic.Cylinder
		}) {
			continue
		}
		for _, other := range p.Neighbours(s) {
			if !set[other] && other.Kind.IsCurved() && other.Kind != analytic.Cylinder && p.isMouthOf(other, s) {
				set[other] = true
				queue = append(queue, other)
			}
		}
	}
	return inOrder(set)
}

// isMouthOf tells a countersink from a cone or a ball that a hole is drilled along the middle of.
func (p *Part) isMouthOf(other, s *surface) bool {
	return p.AreCoaxial(other, s) && (other.Kind == analytic.Torus || other.Concave == s.Concave)
}

// addCountersinks takes along with a plane the countersinks and the chamfers of its holes and bosses.
func (p *Part) addCountersinks(motions map[*surface]motion) {
	const leastAngle = 24 * math.Pi / 180 // anything steeper is a taper
	for _, s := range inOrder(motions) {
		if s.Kind != analytic.Plane {
			continue
		}
		rise := s.Axis.Mul(motions[s].offset + motions[s].shift.Dot(s.Axis))
		for _, cone := range p.Neighbours(s) {
			_, given := motions[cone]
			if given || cone.Kind != analytic.Cone || cone.Angle < leastAngle || !analytic.Parallel(cone.Axis, s.Axis) {
				continue
			}
			isBore := func(other *surfaces.Surface) bool {
				return other.Kind == analytic.Cylinder && p.AreCoaxial(other, cone)
			}
			if p.GoesRound(cone) && slices.ContainsFunc(p.Neighbours(cone), isBore) {
				motions[cone] = motion{shift: rise}
			}
		}
	}
}

// spareBores takes along the chamfers of a hole that narrows, or of a boss that widens, if they would else be extended
// over all of its wall.
func (p *Part) spareBores(motions map[*surface]motion) {
	const mostTaken = 0.9
	for _, bore := range inOrder(motions) {
		growth := motions[bore].offset
		if bore.Kind != analytic.Cylinder || growth <= 0 {
			continue
		}
		chamfers := sorted.Where(p.Neighbours(bore), func(s *surface) bool {
			_, given := motions[s]
			return !given && s.Kind == analytic.Cone && p.isMouthOf(s, bore) && p.flares(s, bore) == bore.Concave
		})
		taken := 0.0
		for _, cone := range chamfers {
			taken += growth / math.Tan(cone.Angle)
		}
		if low, high := p.Heights(bore, &bore.Shape); taken <= mostTaken*(high-low) {
			continue
		}
		for _, cone := range chamfers {
			motions[cone] = motion{widen: bore.Outward() * growth, refine: true}
		}
	}
}
