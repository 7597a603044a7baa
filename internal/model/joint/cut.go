// Package joint places and shapes what holds the two halves of a part together: pins, dowels or a dovetail.
package joint

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/bed"
	"github.com/scorp/scorp/internal/model/fit"
)

type (
	vec   = mgl64.Vec3
	point = planar.Point
)

// Cut is a plane through a solid that is still whole. What sticks out of a joint points along the plane's normal.
type Cut struct {
	Body      *fit.Body
	Plane     planar.Frame
	Clearance float64
	// Millimetre is the length of one, or for a part that has no unit a length that suits its size.
	Millimetre float64
	Tolerance  float64 // of curved faces
}

// The least that a printer makes well, in millimetres.
const thinnestWall, thinnestPin = 0.8, 1

// wall is what must be left round a joint of some size.
func (c *Cut) wall(size float64) float64 { return max(thinnestWall*c.Millimetre, size/4) }

// outline lists the points at which the solid's edges pass through the plane.
func (c *Cut) outline() (points []vec) {
	m := c.Body.Mesh
	plane := geom.Plane{Point: c.Plane.Origin, Normal: c.Plane.Normal}
	for f := range m.Faces() {
		for corner := range m.Corners(f) {
			from := geom.Point(&c.Body.World, m.Position(m.VertOf(corner)))
			to := geom.Point(&c.Body.World, m.Position(m.VertOf(m.Next(corner))))
			if below, above := plane.Height(from), plane.Height(to); below <= 0 && above > 0 {
				points = append(points, from.Add(to.Sub(from).Mul(below/(below-above))))
			}
		}
	}
	return points
}

// Square turns the plane's axes to the least rectangle round the section, with U along its longer side, and puts its
// origin in the middle of that. It gives the rectangle's size.
func (c *Cut) Square() (size point) {
	outline := c.outline()
	if outline == nil {
		return size
	}
	c.alignWith(outline)
	footprint := bed.FootprintOf(c.Plane.FlattenAll(outline))
	turn := footprint.Squaring(point{})
	size = footprint.Bounds(turn).Size()
	if c.coarse(size[1]) > c.coarse(size[0]) {
		turn += math.Pi / 2
	}
	bounds := footprint.Bounds(turn)
	middle := c.Plane.Lift(curve.Turned(bounds.Centre(), -turn))
	sin, cos := math.Sincos(-turn)
	u := c.Plane.U.Mul(cos).Add(c.Plane.V.Mul(sin))
	c.Plane = planar.Frame{Origin: middle, U: u, V: c.Plane.Normal.Cross(u), Normal: c.Plane.Normal}
	return bounds.Size()
}

// alignWith takes the plane's axes from the solid, so that a joint does not depend on how that stands in the world.
// They are askew to its sides, where a slight turn could tip a choice.
func (c *Cut) alignWith(outline []vec) {
	const askew = 0.1 // radians
	toward := outline[0].Sub(geom.Mean(outline))
	if toward.Len() > 0 {
		c.Plane.U = geom.Rotation(mgl64.RadToDeg(askew), c.Plane.Normal).Mul3x1(geom.Unit(toward))
		c.Plane.V = c.Plane.Normal.Cross(c.Plane.U)
	}
}
