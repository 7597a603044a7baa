package extrude

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Track carries a profile through space.
type Track struct {
	// Stations gives where a point of the profile is after each step, or nothing for one that stays where it is.
	Stations func(mgl64.Vec3) ([]mgl64.Vec3, error)
	// Heading is the direction in which a point sets off.
	Heading func(mgl64.Vec3) mgl64.Vec3
	// Loop says that the last station is followed by the first, and the profile itself goes.
	Loop bool
	// Shapes, unless nil, gives those that the sides of a profile sweep.
	Shapes func(e *edit.Editor, sides [][2]mesh.Vert) []known.Shape
}

// Revolution is the track round an axis through a centre. Points within margin of the axis stay. profile must not cross
// it.
func Revolution(
	profile []mgl64.Vec3, centre, axis mgl64.Vec3, degrees float64, steps int, margin float64,
) (Track, error) {
	if math.Abs(degrees) >= 180*float64(steps) {
		return Track{}, errors.New("there must be enough steps for each to turn less than 180 degrees")
	}
	// tangent is as long as p is far from the axis.
	tangent := func(p vec) vec { return axis.Cross(p.Sub(centre)) }
	meanTangent := tangent(geom.Mean(profile))
	beyondAxis := func(p vec) bool { return tangent(p).Dot(geom.Unit(meanTangent)) < -margin }
	if meanTangent.Len() <= margin || slices.ContainsFunc(profile, beyondAxis) {
		return Track{}, errors.New("the axis goes through the profile; move that to one side of it")
	}
	return Track{
		Loop: math.Abs(degrees) == 360,
		Shapes: func(e *edit.Editor, sides [][2]mesh.Vert) []known.Shape {
			step := mgl64.DegToRad(math.Abs(degrees)) / float64(steps)
			return shapesOfRevolution(e, sides, &analytic.Shape{Point: centre, Axis: axis}, step)
		},
		Heading: func(p vec) vec { return tangent(p).Mul(degrees) },
		Stations: func(p vec) (stations []vec, _ error) {
			if tangent(p).Len() <= margin {
				return nil, nil
			}
			for step := 1; step <= steps; step++ {
				rotation := geom.Rotation(degrees*float64(step)/float64(steps), axis)
				stations = append(stations, centre.Add(rotation.Mul3x1(p.Sub(centre))))
			}
			return stations, nil
		},
	}, nil
}

// Rising makes a helix of the track of a revolution, which moves by an offset in all.
func Rising(turning Track, by mgl64.Vec3) Track {
	return Track{
		Heading: turning.Heading,
		Stations: func(p vec) ([]vec, error) {
			stations, _ := turning.Stations(p)
			if stations == nil {
				return nil, errors.New("with a pitch, the profile must keep clear of the axis")
			}
			for i := range stations {
				stations[i] = stations[i].Add(by.Mul(float64(i+1) / float64(len(stations))))
			}
			return stations, nil
		},
	}
}

// Follow is the track along a path, mitred at each bend, so that the section stays the same and never twists. A path
// that does not start on the profile is moved to start at its middle. One that ends where it starts is a loop.
func Follow(profile, path []mgl64.Vec3, margin float64) (Track, error) {
	return FollowUpright(profile, path, vec{}, margin)
}

// FollowUpright is Follow, but rolls the profile so that it keeps its attitude to a way up, unless that is zero.
func FollowUpright(profile, path []mgl64.Vec3, up mgl64.Vec3, margin float64) (Track, error) {
	same := func(a, b vec) bool { return a.Sub(b).Len() <= margin }
	path = slices.CompactFunc(slices.Clone(path), same)
	if len(path) < 2 {
		return Track{}, errors.New("the path needs at least two different points")
	}
	line := polyline{
		points: path,
		shift:  shiftOntoProfile(profile, path[0], margin),
		closed: len(path) > 3 && same(path[0], path[len(path)-1]),
		margin: margin,
		up:     up,
	}
	return Track{
		Loop:     line.closed,
		Heading:  func(vec) vec { return line.direction(0) },
		Stations: line.stations,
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
	points []vec // a closed one ends with its first
	shift  vec   // of all the points
	closed bool
	margin float64
	up     vec // or zero
}

// rollAt is the angle, about segment i, that takes what a mitre makes of the side before point i to the side after it.
func (l *polyline) rollAt(i int) float64 {
	before, after := l.direction(i-1), l.direction(i)
	side, wanted := l.up.Cross(before), l.up.Cross(after)
	if side.Len() < 1e-6 || wanted.Len() < 1e-6 || i == l.segments() && !l.closed {
		return 0
	}
	mitre := geom.Unit(before.Add(after))
	side = side.Sub(mitre.Mul(2 * side.Dot(mitre)))
	return math.Atan2(side.Cross(wanted).Dot(after), side.Dot(wanted))
}

func (l *polyline) segments() int { return len(l.points) - 1 }

// direction is that of segment i, counting on round the path.
func (l *polyline) direction(i int) vec {
	i %= l.segments()
	return geom.Unit(l.points[i+1].Sub(l.points[i]))
}

// toMitre carries p in a direction as far as the mitre plane at point i. The distance is negative if that plane is
// behind p, or if the path doubles back there.
func (l *polyline) toMitre(p, direction vec, i int) (arrival vec, distance float64) {
	const (
		leastDivisor = 1e-9
		doublesBack  = 1e-6
	)
	normal := l.direction(i + l.segments() - 1)
	if i < l.segments() || l.closed {
		normal = normal.Add(l.direction(i))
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
		p, _ = l.toMitre(p, l.direction(0), 0)
	}
	for i := range l.segments() {
		next, distance := l.toMitre(p, l.direction(i), i+1)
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
