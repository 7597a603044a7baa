package extrude

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Solid sweeps the whole of a sheet along a track.
func Solid(sheet *mesh.Mesh, trackOf func(*edit.Editor) (Track, error)) (*mesh.Mesh, error) {
	e := edit.Begin(sheet, mgl64.Ident4())
	track, err := trackOf(e)
	if err == nil {
		err = Sweep(e, slices.Collect(sheet.Faces()), track)
	}
	if err != nil {
		return nil, err
	}
	return e.Commit(), nil
}

// Prism takes each point of a flat sheet along a unit direction, as far as height says. The walls lean in by a taper,
// in degrees.
func Prism(sheet *mesh.Mesh, way mgl64.Vec3, height func(mgl64.Vec3) float64, taper float64) (*mesh.Mesh, error) {
	return Solid(sheet, func(e *edit.Editor) (Track, error) {
		sides := outlineOf(e)
		inward := inwardWays(e, sides)
		slope := math.Tan(mgl64.DegToRad(taper))
		top := func(p vec) vec { return p.Add(way.Add(inward[p].Mul(slope)).Mul(height(p))) }
		for _, side := range sides {
			across := top(side[1]).Sub(top(side[0]))
			if !(across.Dot(side[1].Sub(side[0])) > 0) {
				return Track{}, errors.New("the taper closes part of the outline before that height")
			}
		}
		return Track{
			legs:     []leg{{course: straight, to: 1}},
			Heading:  func(vec) vec { return way },
			Stations: func(p vec) ([]vec, error) { return []vec{top(p)}, nil },
		}, nil
	})
}

func outlineOf(e *edit.Editor) (sides [][2]vec) {
	for f := range e.Old.Faces() {
		for c := range e.Old.Corners(f) {
			if e.IsBoundary(e.Old.EdgeAt(c)) {
				ends := e.Ends(c)
				sides = append(sides, [2]vec{e.At(ends[0]), e.At(ends[1])})
			}
		}
	}
	return sides
}

// inwardWays is how each corner moves when the sides move in by one. On an arc that is along its radius, so that the
// wall is a true cone.
func inwardWays(e *edit.Editor, sides [][2]vec) map[vec]vec {
	const smoothCosine = 0.96
	normal := e.FaceNormal(0)
	arriving := map[vec]vec{}
	for _, side := range sides {
		arriving[side[1]] = side[1].Sub(side[0])
	}
	ways := map[vec]vec{}
	for _, side := range sides {
		before := arriving[side[0]]
		after := side[1].Sub(side[0])
		a, b := geom.Unit(normal.Cross(before)), geom.Unit(normal.Cross(after))
		switch {
		case a.Dot(b) < smoothCosine:
			ways[side[0]] = a.Add(b).Mul(1 / max(1e-6, 1+a.Dot(b)))
		case before.Len() > 2*after.Len():
			ways[side[0]] = a
		case after.Len() > 2*before.Len():
			ways[side[0]] = b
		default:
			ways[side[0]] = geom.Unit(a.Add(b))
		}
	}
	return ways
}
