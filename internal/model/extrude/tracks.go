package extrude

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Turn is the track round an axis through a centre. Points within margin of the axis stay. profile must not cross it.
func Turn(profile []mgl64.Vec3, centre, axis mgl64.Vec3, degrees float64, steps int, margin float64) (Track, error) {
	arm := func(p mgl64.Vec3) mgl64.Vec3 { return axis.Cross(p.Sub(centre)) }
	if math.Abs(degrees) >= 180*float64(steps) {
		return Track{}, errors.New("there must be enough steps for each to turn less than 180 degrees")
	}
	side := arm(geom.Mean(profile))
	if side.Len() <= margin || slices.ContainsFunc(profile, func(p mgl64.Vec3) bool { return arm(p).Dot(geom.Unit(side)) < -margin }) {
		return Track{}, errors.New("the axis goes through the profile; move that to one side of it")
	}
	return Track{
		Loop:    math.Abs(degrees) == 360,
		Heading: func(p mgl64.Vec3) mgl64.Vec3 { return arm(p).Mul(degrees) },
		Stations: func(p mgl64.Vec3) (stations []mgl64.Vec3, _ error) {
			for step := 1; step <= steps && arm(p).Len() > margin; step++ {
				stations = append(stations, centre.Add(geom.Rotation(degrees*float64(step)/float64(steps), axis).Mul3x1(p.Sub(centre))))
			}
			return stations, nil
		},
	}, nil
}

// Follow is the track along a path, mitred at each bend, so that the section stays the same and never twists. A path
// that does not start on the profile is moved to start at its middle. One that ends where it starts is a loop.
func Follow(profile, path []mgl64.Vec3, margin float64) (Track, error) {
	path = slices.CompactFunc(slices.Clone(path), func(a, b mgl64.Vec3) bool { return a.Sub(b).Len() <= margin })
	if len(path) < 2 {
		return Track{}, errors.New("the path needs at least two different points")
	}
	middle := geom.Mean(profile)
	radius := 0.0
	for _, p := range profile {
		radius = max(radius, p.Sub(middle).Len())
	}
	shift := middle.Sub(path[0])
	if shift.Len() <= radius+margin && math.Abs(shift.Dot(geom.Normal(profile))) <= margin+1e-6*radius {
		shift = mgl64.Vec3{}
	}
	legs := len(path) - 1
	loop := len(path) > 3 && path[0].Sub(path[len(path)-1]).Len() <= margin
	leg := func(i int) mgl64.Vec3 { return geom.Unit(path[i%legs+1].Sub(path[i%legs])) }
	// toJoint carries p along a leg as far as the mitre at point i of the path.
	toJoint := func(p, along mgl64.Vec3, i int) (mgl64.Vec3, float64) {
		mitre := leg(i + legs - 1)
		if i < legs || loop {
			mitre = mitre.Add(leg(i))
		}
		travel := path[i].Add(shift).Sub(p).Dot(mitre) / max(along.Dot(mitre), 1e-9)
		return p.Add(along.Mul(travel)), travel * math.Copysign(1, along.Dot(mitre)-1e-6)
	}
	return Track{
		Loop:    loop,
		Heading: func(mgl64.Vec3) mgl64.Vec3 { return leg(0) },
		Stations: func(p mgl64.Vec3) (stations []mgl64.Vec3, _ error) {
			if loop {
				p, _ = toJoint(p, leg(0), 0)
			}
			for i := range legs {
				var travel float64
				p, travel = toJoint(p, leg(i), i+1)
				if travel <= margin {
					return nil, fmt.Errorf("the path bends too tightly for this profile, on the way to its point %d", i+2)
				}
				stations = append(stations, p)
			}
			return stations, nil
		},
	}, nil
}
