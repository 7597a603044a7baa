package extrude

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/dome"
)

// Waypoint is a point of a path.
type Waypoint struct {
	At     mgl64.Vec3
	Centre *mgl64.Vec3 // of the arc that arrives there; nil for a line
}

// Follow is the track along a path, mitred at each bend, so that the section stays the same and never twists. A path
// that does not start on the profile is moved to start at its middle. One that ends where it starts is a loop.
//
// The profile rolls to keep its attitude to a way up, unless that is zero. If it need not, it turns rigidly round arcs.
func Follow(profile []mgl64.Vec3, path []Waypoint, up mgl64.Vec3, margin float64) (Track, error) {
	same := func(a, b Waypoint) bool { return a.At.Sub(b.At).Len() <= margin }
	path = slices.CompactFunc(slices.Clone(path), same)
	if len(path) < 2 {
		return Track{}, errors.New("the path needs at least two different points")
	}
	line := polyline{
		shift:   shiftOntoProfile(profile, path[0].At, margin),
		closed:  len(path) > 3 && same(path[0], path[len(path)-1]),
		margin:  margin,
		up:      up,
		centres: make([]*vec, len(path)-1),
	}
	for _, p := range path {
		line.points = append(line.points, p.At)
	}
	if !line.rolls() {
		for i, p := range path[1:] {
			line.centres[i] = p.Centre
		}
	}
	return Track{
		Loop:     line.closed,
		Heading:  func(vec) vec { return line.tangent(0, 0) },
		Stations: line.stations,
		legs:     line.legs(),
	}, nil
}

// shiftOntoProfile returns the offset from a point to the middle of a profile, or zero if the point is on the profile.
func shiftOntoProfile(profile []vec, point vec, margin float64) vec {
	const flatness = 1e-6 // as a fraction of the radius
	middle := geom.Mean(profile)
	radius := 0.0
	for _, p := range profile {
		radius = max(radius, p.Sub(middle).Len())
	}
	shift := middle.Sub(point)
	height := math.Abs(shift.Dot(geom.FitNormal(profile)))
	if shift.Len() <= radius+margin && height <= margin+flatness*radius {
		return vec{}
	}
	return shift
}

// polyline is a path for a profile to follow. Segment i runs from point i to the next.
type polyline struct {
	points  []vec  // a closed one ends with its first
	centres []*vec // of the arc that each segment is a chord of, or nil
	shift   vec    // of all the points
	closed  bool
	margin  float64
	up      vec // or zero
}

// rollAt is the angle, about segment i, that takes what a mitre makes of the side before point i to the side after it.
func (l *polyline) rollAt(i int) float64 {
	before, after := l.tangent(i-1, 1), l.tangent(i, 0)
	side, wanted := l.up.Cross(before), l.up.Cross(after)
	if side.Len() < 1e-6 || wanted.Len() < 1e-6 || i == l.segments() && !l.closed {
		return 0
	}
	mitre := geom.Unit(before.Add(after))
	side = side.Sub(mitre.Mul(2 * side.Dot(mitre)))
	return math.Atan2(side.Cross(wanted).Dot(after), side.Dot(wanted))
}

func (l *polyline) rolls() bool {
	for i := range l.segments() {
		if math.Abs(l.rollAt(i+1)) > 1e-9 {
			return true
		}
	}
	return false
}

func (l *polyline) segments() int { return len(l.points) - 1 }

// direction is that of segment i, counting on round the path.
func (l *polyline) direction(i int) vec {
	i %= l.segments()
	return geom.Unit(l.points[i+1].Sub(l.points[i]))
}

// arc gives the turn that segment i is a chord of.
func (l *polyline) arc(i int) leg {
	from, to := l.points[i].Sub(*l.centres[i]), l.points[i+1].Sub(*l.centres[i])
	about := analytic.Shape{Point: l.centres[i].Add(l.shift), Axis: geom.Unit(from.Cross(to))}
	return leg{course: turning, from: i, to: i + 1, about: about, turn: dome.Angle(from, to)}
}

// tangent is the way that the path runs at end 0 or 1 of segment i, counting on round it.
func (l *polyline) tangent(i, end int) vec {
	i %= l.segments()
	if l.centres[i] == nil {
		return l.direction(i)
	}
	return geom.Unit(l.arc(i).about.Axis.Cross(l.points[i+end].Sub(*l.centres[i])))
}

// legs takes lines that bend gently into each other for some curve.
func (l *polyline) legs() (legs []leg) {
	length := func(i int) float64 { return l.points[i+1].Sub(l.points[i]).Len() }
	continues := func(i, other int) bool {
		const mostLonger = 4
		if other < 0 || other == l.segments() || l.centres[other] != nil {
			return false
		}
		bend := dome.Angle(l.direction(i), l.direction(other))
		return bend > 1e-9 && bend <= widestStep && length(i) <= mostLonger*length(other)
	}
	for i := range l.segments() {
		switch {
		case l.centres[i] != nil && i > 0 && l.centres[i] == l.centres[i-1]:
			legs[len(legs)-1].to++
		case l.centres[i] != nil:
			legs = append(legs, l.arc(i))
		case l.segments() > 2 && (continues(i, i-1) || continues(i, i+1)):
			legs = append(legs, leg{course: wandering, from: i, to: i + 1})
		default:
			legs = append(legs, leg{course: straight, from: i, to: i + 1})
		}
	}
	return legs
}

// advance carries p to the end of segment i. The distance is negative if it goes backwards.
func (l *polyline) advance(p vec, i int) (arrival vec, distance float64) {
	if l.centres[i] == nil {
		return l.toMitre(p, l.direction(i), i+1)
	}
	arc := l.arc(i)
	start := l.tangent(i, 0)
	radial := p.Sub(arc.about.Point)
	radial = radial.Sub(start.Mul(radial.Dot(start)))
	turned := geom.Rotation(mgl64.RadToDeg(arc.turn), arc.about.Axis).Mul3x1(radial)
	arrival, _ = l.toMitre(arc.about.Point.Add(turned), l.tangent(i, 1), i+1)
	return arrival, arrival.Sub(p).Dot(l.direction(i))
}

// toMitre carries p in a direction as far as the mitre plane at point i. The distance is negative if that plane is
// behind p, or if the path doubles back there.
func (l *polyline) toMitre(p, direction vec, i int) (arrival vec, distance float64) {
	const (
		leastDivisor = 1e-9
		doublesBack  = 1e-6
	)
	normal := l.tangent(i+l.segments()-1, 1)
	if i < l.segments() || l.closed {
		normal = normal.Add(l.tangent(i, 0))
	}
	approach := direction.Dot(normal)
	distance = l.points[i].Add(l.shift).Sub(p).Dot(normal) / max(approach, leastDivisor)
	arrival = p.Add(direction.Mul(distance))
	if approach < doublesBack {
		return arrival, -distance
	}
	return arrival, distance
}

func (l *polyline) stations(p vec) (stations []vec, err error) {
	if l.closed {
		p, _ = l.toMitre(p, l.tangent(0, 0), 0)
	}
	for i := range l.segments() {
		next, distance := l.advance(p, i)
		if distance <= l.margin {
			return nil, fmt.Errorf("the path bends too tightly for this profile, on the way to its point %d", i+2)
		}
		if roll := l.rollAt(i + 1); roll != 0 {
			joint := l.points[i+1].Add(l.shift)
			rolled := geom.Rotation(mgl64.RadToDeg(roll), l.direction(i+1)).Mul3x1(next.Sub(joint))
			next = joint.Add(rolled)
		}
		stations = append(stations, next)
		p = next
	}
	return stations, nil
}
