package extrude

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// Track carries a profile through space.
type Track struct {
	// Stations gives where a point of the profile is after each step, or nothing for one that stays where it is.
	Stations func(mgl64.Vec3) ([]mgl64.Vec3, error)
	// Heading is the direction in which a point sets off.
	Heading func(mgl64.Vec3) mgl64.Vec3
	// Loop says that the last station is followed by the first, and the profile itself goes.
	Loop bool

	legs []leg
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
		legs: []leg{{
			course: turning,
			to:     steps,
			about:  analytic.Shape{Point: centre, Axis: axis},
			turn:   mgl64.DegToRad(math.Abs(degrees)) / float64(steps),
		}},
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
func Rising(round Track, by mgl64.Vec3) Track {
	return Track{
		legs:    []leg{{course: wandering, to: round.legs[0].to}},
		Heading: round.Heading,
		Stations: func(p vec) ([]vec, error) {
			stations, _ := round.Stations(p)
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
