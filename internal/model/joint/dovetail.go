package joint

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/mesh"
)

// Dovetail is a rail right across the part, along which one half slides onto the other.
type Dovetail struct {
	Width, Height float64 // at its top, and from the plane to that
	// frame has U across the rail, V up it, and its origin in the plane of the cut.
	frame planar.Frame
}

// flare is the tangent of the angle at which its sides lean out, 15 degrees.
const flare = 0.2679491924311227

// Dovetail finds the widest that has a wall all round, as near to the middle as it can. With a width of zero it
// chooses one.
func (c *Cut) Dovetail(width float64) (_ Dovetail, found bool) {
	const offsets = 20 // to each side of the middle
	size := c.Square()
	narrowest := cmp.Or(width, 2*thinnestPin*c.Millimetre)
	for w := cmp.Or(width, min(0.4*size[0], 25*c.Millimetre)); w >= narrowest; w *= 0.85 {
		for step := range 2*offsets + 1 {
			share := float64((step+1)/2) / (2 * offsets) * math.Pow(-1, float64(step))
			for k, across := range []vec{c.Plane.U, c.Plane.V} {
				origin := c.Plane.Origin.Add(across.Mul(share * size[k]))
				up := c.Plane.Normal
				frame := planar.Frame{Origin: origin, U: across, V: up, Normal: across.Cross(up)}
				if d := (Dovetail{w, w / 2, frame}); c.hasRoomFor(d) {
					return d, true
				}
			}
		}
	}
	return Dovetail{}, false
}

// hasRoomFor looks along the rail, at points of it and of the wall round it. Each such line must pass through the
// solid as the middle one does, or it has met a hole or a side.
func (c *Cut) hasRoomFor(d Dovetail) bool {
	const columns, rows = 12, 8
	middle := c.Body.Spans(d.frame.Origin, d.frame.Normal)
	isAlike := func(a, b fit.Span) bool {
		return min(a.To, b.To)-max(a.From, b.From) > 0.5*max(a.To-a.From, b.To-b.From)
	}
	margin := c.Clearance + c.wall(d.Width)
	for column := range columns + 1 {
		for row := range rows + 1 {
			across := (d.Width + 2*margin) * (float64(column)/columns - 0.5)
			up := (d.Height+2*margin)*float64(row)/rows - margin
			spans := c.Body.Spans(d.frame.Lift(point{across, up}), d.frame.Normal)
			if len(spans) == 0 || !slices.EqualFunc(spans, middle, isAlike) {
				return false
			}
		}
	}
	return true
}

// Rail is the dovetail grown by some gap, in the world. It starts below the plane, and is longer than the part.
func (c *Cut) Rail(d Dovetail, gap float64) (*mesh.Mesh, error) {
	top := d.Height + gap
	root := -c.wall(d.Width) / 2
	halfWidthAt := func(height float64) float64 {
		return d.Width/2 - flare*(d.Height-height) + gap*math.Hypot(1, flare)
	}
	outline := []point{
		{-halfWidthAt(root), root}, {halfWidthAt(root), root}, {halfWidthAt(top), top}, {-halfWidthAt(top), top},
	}
	reach := 2 * c.Body.Box().Size().Len()
	rail, err := screw.Post(outline, -reach, reach)
	if err != nil {
		return nil, err
	}
	return edit.Transformed(rail, d.frame.Matrix()), nil
}

// Below is a block that holds all of the part that is under the plane, and is longer than any rail.
func (c *Cut) Below() (*mesh.Mesh, error) {
	reach := 3 * c.Body.Box().Size().Len()
	block, err := screw.Post([]point{{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}, -reach, 0)
	if err != nil {
		return nil, err
	}
	return edit.Transformed(block, c.Plane.Matrix()), nil
}
