package extrude

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// circlesOf gives, for each outline that is a known circle in every section, those circles. Each Point is a centre.
func circlesOf(sheets []*mesh.Mesh, sections [][][]vec) [][]analytic.Shape {
	space := edit.SpaceOf(mgl64.Ident4())
	circles := make([][]analytic.Shape, len(sections[0]))
	for i, sheet := range sheets {
		cylinders := cylindersOf(&space, sheet)
		for k, loop := range sections[i] {
			at := slices.IndexFunc(cylinders, func(c known.Shape) bool { return hasLoop(&c, loop) })
			if at < 0 || len(circles[k]) < i {
				circles[k] = nil
				continue
			}
			c := cylinders[at].Shape
			height, _, _ := c.About(loop[0])
			c.Point = c.OnAxis(height)
			circles[k] = append(circles[k], c)
		}
	}
	return circles
}

func hasLoop(c *known.Shape, loop []vec) bool {
	for i, p := range loop {
		if !hasChord(c, p, loop[(i+1)%len(loop)], 1e-7*c.Radius) {
			return false
		}
	}
	return analytic.Parallel(c.Axis, geom.Unit(geom.VectorArea(loop)))
}

// matchedCircles is matched for an outline that is all circles. Every corner is on its circle, and none twists.
func matchedCircles(circles []analytic.Shape, sections [][][]vec, normals []vec, k int) (rings [][]vec) {
	if circles == nil {
		return nil
	}
	finest := 0
	for i, loops := range sections {
		if len(loops[k]) > len(sections[finest][k]) {
			finest = i
		}
	}
	for i, c := range circles {
		turn := mgl64.QuatBetweenVectors(normals[finest], normals[i])
		var ring []vec
		for _, p := range sections[finest][k] {
			radial := geom.Unit(p.Sub(circles[finest].Point))
			ring = append(ring, c.Point.Add(turn.Rotate(radial).Mul(c.Radius)))
		}
		rings = append(rings, ring)
	}
	return rings
}

// shapesOfTube gives a cone between circles on one axis, and free facets where a wall is curved in any other way that
// fitting would get wrong. circles may be nil.
func shapesOfTube(rings [][]vec, circles []analytic.Shape) (shapes []known.Shape) {
	sides := len(rings[0])
	for i, ring := range rings[:len(rings)-1] {
		if len(circles) == len(rings) && circles[i+1].IsRoundAbout(&circles[i], 1e-7*circles[i].Radius) {
			cone := circles[i].Lathed(ring[0], rings[i+1][0], 1e-7*circles[i].Radius)
			centres := []vec{circles[i].Point, circles[i+1].Point}
			sag := known.Sag(cone.Radius, 2*math.Pi/float64(sides))
			shapes = append(shapes, known.Near(cone, sag, centres, cone.Radius))
			continue
		}
		for j := range ring {
			quad := quadOf(rings, i, j)
			if !isFlat(quad) {
				shapes = append(shapes, known.Facet(quad[0], quad[1], quad[2]), known.Facet(quad[0], quad[2], quad[3]))
			} else if circles != nil || bendsAlong(rings, i, j) {
				shapes = append(shapes, known.Facet(quad...))
			}
		}
	}
	return shapes
}

// quadOf gives the corners of side j of a tube, between ring i and the next.
func quadOf(rings [][]vec, i, j int) []vec {
	next := (j + 1) % len(rings[i])
	return []vec{rings[i][j], rings[i][next], rings[i+1][next], rings[i+1][j]}
}

// bendsAlong reports a quad that turns gently into the one before or after it along a tube.
func bendsAlong(rings [][]vec, i, j int) bool {
	normal := geom.VectorArea(quadOf(rings, i, j))
	return slices.ContainsFunc([]int{i - 1, i + 1}, func(other int) bool {
		if other < 0 || other == len(rings)-1 {
			return false
		}
		bend := dome.Angle(normal, geom.VectorArea(quadOf(rings, other, j)))
		return bend > 1e-7 && bend <= widestStep/3
	})
}
