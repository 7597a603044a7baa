package blend

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/dome"
)

// section is where a blend crosses its edge at one place.
type section struct {
	edge     vec
	tangent  vec
	centre   vec // of a fillet's ball
	contacts [2]vec
	normals  [2]vec // of the surfaces, at the contacts
}

// angle is that which the surfaces turn through.
func (s *section) angle() float64 { return dome.Angle(s.normals[left], s.normals[right]) }

func (s *section) setback(side int) float64 { return distance(s.contacts[side], s.edge) }

// sectionAt starts from a point of an edge, with the tangent and the normals there.
func (j *job) sectionAt(l link, start section) section {
	start.contacts = [2]vec{start.edge, start.edge}
	start.centre = start.edge.Sub(start.normals[left].Mul(l.sign * j.size))
	switch {
	case start.angle() < fadeAngle:
		start.normals[right] = start.normals[left]
		return start
	case !j.profile.rolls:
		return j.setBack(l, start)
	}
	return j.rollBall(l, start)
}

// rollBall is Newton's method: it puts the ball between the tangent planes at its contacts, again and again.
func (j *job) rollBall(l link, s section) section {
	const mostSteps = 12
	depth := l.sign * j.size
	feet := s.contacts
	solved := s
	for range mostSteps {
		centre, ok := s.between(feet, -depth)
		if !ok {
			break
		}
		s.centre = centre
		for side := range s.contacts {
			s.contacts[side] = centre.Add(s.normals[side].Mul(depth))
		}
		solved = s

		settled := true
		for side, contact := range s.contacts {
			shape, isFree := j.shapeNear(l.sides, side, contact)
			gap, normal := shape.Measure(contact)
			if miss := math.Abs(gap) + j.size*distance(normal, s.normals[side]); miss < 4*j.Slack {
				// The centre may be on the axis of the shape, where that has no normal.
				feet[side] = contact.Sub(normal.Mul(gap))
				s.normals[side] = normal
				settled = settled && miss < j.flush/64
				continue
			}
			if isFree { // half a step, since a whole one can swing ever wider
				feet[side] = shape.Point
				s.normals[side] = geom.Unit(normal.Add(s.normals[side]))
				settled = false
				continue
			}
			// Past the axis of a curve that is tighter than the ball, the last plane has to serve.
			gap, normal = shape.Measure(centre)
			if normal.Dot(s.normals[side]) > 0.2 {
				feet[side] = centre.Sub(normal.Mul(gap))
				s.normals[side] = normal
				settled = false
			}
		}
		if settled {
			break
		}
	}
	return solved
}

// between finds the point in the plane of a section that is a height above the planes through two feet.
func (s *section) between(feet [2]vec, height float64) (at vec, ok bool) {
	const leastVolume = 5e-3
	planes := mgl64.Mat3FromRows(s.normals[left], s.normals[right], s.tangent)
	if math.Abs(planes.Det()) < leastVolume {
		return vec{}, false
	}
	var heights vec
	for side, foot := range feet {
		heights[side] = foot.Sub(s.edge).Dot(s.normals[side]) + height
	}
	return s.edge.Add(planes.Inv().Mul3x1(heights)), true
}

// inward is the way along a surface from its edge.
func inward(side int, normal, tangent vec) vec {
	if side == left {
		return geom.Unit(normal.Cross(tangent))
	}
	return geom.Unit(tangent.Cross(normal))
}

// setBack finds the points of the two surfaces that are a chamfer's size from the edge.
func (j *job) setBack(l link, s section) section {
	const steps = 5
	feet := s.contacts
	for side := range feet {
		shape, _ := j.shapeNear(l.sides, side, s.edge)
		feet[side] = shape.Closest(s.edge)
	}
	origin, ok := s.between(feet, 0) // a vertex that was cut from a facet is not on the true edge
	if !ok {
		origin = s.edge
	}
	for side := range s.contacts {
		way := inward(side, s.normals[side], s.tangent)
		for range steps {
			contact := origin.Add(way.Mul(j.size))
			shape, _ := j.shapeNear(l.sides, side, contact)
			s.contacts[side] = shape.Closest(contact)
			s.normals[side] = shape.Normal(contact)
			way = geom.Unit(s.contacts[side].Sub(origin))
		}
	}
	s.centreOnContacts()
	return s
}

// centreOnContacts puts the centre where the normals at the contacts come closest.
func (s *section) centreOnContacts() {
	turn := s.normals[left].Sub(s.normals[right])
	radius := s.contacts[left].Sub(s.contacts[right]).Dot(turn) / max(turn.LenSqr(), 1e-12)
	out := geom.Lerp(s.normals[left], s.normals[right], 0.5)
	s.centre = geom.Lerp(s.contacts[left], s.contacts[right], 0.5).Sub(out.Mul(radius))
}

// ring is the layout of the outline of a tool's section. It goes along the blend from the left contact to the right,
// and back round the edge by three points that are a margin clear of the surfaces.
type ring struct {
	segments int // of the blend
	margin   float64
}

func (r ring) size() int { return r.segments + 4 }

func (r ring) contact(side int) int { return side * r.segments }

// behind is the point that is a margin from a contact.
func (r ring) behind(side int) int { return r.segments + 3 - 2*side }

func (r ring) apex() int { return r.segments + 2 }

// mirrored is what a point is called when left and right change places.
func (r ring) mirrored(i int) int {
	if i <= r.segments {
		return r.segments - i
	}
	return 2*r.apex() - i
}

// outline gives the points of a section of a convex or a concave edge.
func (r ring) outline(s *section, sign float64) []vec {
	points := make([]vec, r.size())
	for i := 1; i < r.segments; i++ {
		share := float64(i) / float64(r.segments)
		points[i] = s.centre.Add(dome.Between(s.contacts[left].Sub(s.centre), s.contacts[right].Sub(s.centre), share))
	}
	out := geom.Unit(s.normals[left].Add(s.normals[right])).Mul(sign)
	reach := 0.0
	for side, contact := range s.contacts {
		clear := s.normals[side].Mul(sign)
		points[r.contact(side)] = contact
		points[r.behind(side)] = contact.Add(clear.Mul(r.margin))
		bulge := max(0, contact.Sub(s.edge).Dot(clear)) // of a curved surface, between the contact and the edge
		reach = max(reach, (bulge+r.margin)/max(0.05, out.Dot(clear)))
	}
	points[r.apex()] = s.edge.Add(out.Mul(reach))
	return points
}
