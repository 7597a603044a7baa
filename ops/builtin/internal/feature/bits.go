package feature

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
)

// bit is the sizes of a hole, in the scene's unit.
type bit struct {
	screw                screw.Size
	millimetre           float64
	radius, depth, above float64
	isThrough            bool
	tolerance            float64
}

// In millimetres: how far a head lies under the face, and how much larger a trap is than its nut.
const headRecess, nutRoom = 0.4, 0.3

// heads make the tool for each kind of hole, which goes down from the origin.
var heads = map[string]func(bit) (*mesh.Mesh, error){
	"none": func(b bit) (*mesh.Mesh, error) { return b.lathe(b.radius, 0, 0) },
	"countersink": func(b bit) (*mesh.Mesh, error) {
		wide := b.screw.Sink / 2 * b.millimetre
		return b.lathe(wide, 0, (wide-b.radius)/math.Tan(mgl64.DegToRad(b.screw.SinkAngle/2)))
	},
	"counterbore": func(b bit) (*mesh.Mesh, error) {
		const room = 1 // millimetres round the head
		depth := b.seats()["counterbore"]
		return b.lathe((b.screw.Cap+room)/2*b.millimetre, depth, depth)
	},
	"insert": func(b bit) (*mesh.Mesh, error) {
		const room = 1 // millimetres under it, for the plastic that it pushes ahead
		if b.screw.Insert == 0 {
			return nil, errors.New("there is no usual insert for " + b.screw.Name)
		}
		depth := (b.screw.InsertLength + room) * b.millimetre
		return b.lathe(b.screw.Insert/2*b.millimetre, depth, depth)
	},
	"nut": func(b bit) (*mesh.Mesh, error) {
		bore, err := b.lathe(b.radius, 0, 0)
		if err != nil {
			return nil, err
		}
		outline := screw.Hexagon((b.screw.Nut + nutRoom) * b.millimetre)
		trap, err := screw.Post(outline, -b.seats()["nut"], b.above)
		if err != nil {
			return nil, err
		}
		return boolean.Locally(boolean.Union, bore, trap, func(float64) error { return nil })
	},
	"teardrop": func(b bit) (*mesh.Mesh, error) {
		m, err := screw.Post(screw.Teardrop(b.radius, b.tolerance), -b.depth, b.above)
		if err != nil {
			return nil, err
		}
		wall := analytic.Shape{Kind: analytic.Cylinder, Axis: mgl64.Vec3{0, 0, 1}, Radius: b.radius}
		sag := known.Sag(b.radius, 2*math.Pi/float64(curve.Steps(b.radius, 2*math.Pi, b.tolerance)))
		return shape.Knowing(m, known.Near(wall, sag, []mgl64.Vec3{{}}, b.depth+b.radius)), nil
	},
}

// lathe is a bore with a head of some radius, which is that wide down to one depth and narrows down to another.
func (b bit) lathe(head, wideTo, narrowsTo float64) (*mesh.Mesh, error) {
	profile := []planar.Point{{0, b.above}, {head, b.above}}
	switch {
	case head < b.radius:
		return nil, fmt.Errorf("the bore is wider than the head of %s", b.screw.Name)
	case head == b.radius || wideTo >= b.depth:
		profile = append(profile, planar.Point{head, -b.depth})
	case narrowsTo >= b.depth && !b.isThrough:
		return nil, errors.New("the hole is not as deep as its head")
	default:
		b.depth = max(b.depth, 1.1*narrowsTo)
		if wideTo == 0 { // the cone goes on a little, so that no ring of it lies in the face
			extra := 0.02 * narrowsTo
			profile[1][0] += 0.02 * (head - b.radius)
			profile[0][1] = max(b.above, 2*extra)
			profile[1][1] = profile[0][1]
			head, wideTo = profile[1][0], -extra
		}
		profile = append(profile, planar.Point{head, -wideTo}, planar.Point{b.radius, -narrowsTo},
			planar.Point{b.radius, -b.depth})
	}
	return screw.Lathe(append(profile, planar.Point{0, -b.depth}), b.tolerance)
}

// seats gives the depth of each head that has a floor.
func (b bit) seats() map[string]float64 {
	return map[string]float64{
		"counterbore": (b.screw.Major + headRecess) * b.millimetre,
		"nut":         (b.screw.NutHeight + nutRoom) * b.millimetre,
	}
}

// hasFloor reports solid somewhere round a bore, just under some depth.
func hasFloor(c *ops.Context, s site, depth, radius float64) bool {
	return slices.ContainsFunc(screw.Hexagon(2*radius), func(p planar.Point) bool {
		return kit.IsInside(c, s.solids[0], mgl64.TransformCoordinate(p.Vec3(-1.01*depth), placeOf(s.at, s.normal)))
	})
}

// bitFor is in the world.
func bitFor(c *ops.Context, p drillParams, s site) (*mesh.Mesh, error) {
	b := bit{millimetre: kit.Millimetre(c.Unit()), tolerance: kit.Tolerance(c, s.solids[0]), isThrough: p.Depth == nil}
	if p.Size != nil {
		b.screw, _ = screw.Named(*p.Size)
		b.radius = b.screw.Clearance / 2 * b.millimetre
	}
	if p.Diameter != nil {
		b.radius = *p.Diameter / 2
	}
	if p.Size == nil { // the head is that of the largest screw that passes
		b.screw = screw.Sizes[0]
		for _, size := range screw.Sizes {
			if size.SinkAngle == 90 && size.Major*b.millimetre <= 2*b.radius {
				b.screw = size
			}
		}
	}
	box := c.Bounds(s.solids...)
	for i := range 8 {
		b.depth = max(b.depth, 1.01*s.at.Sub(box.Corner(i)).Dot(s.normal)+b.radius)
	}
	if p.Depth != nil {
		b.depth = *p.Depth
	}
	b.above = b.radius
	if now, err := c.Commit(); err == nil {
		ray := pick.Ray{Origin: s.at.Add(s.normal.Mul(b.radius / 20)), Direction: s.normal}
		if hit, isCovered := pick.Cast(now, ray); isCovered {
			b.above = min(b.above, b.radius/20+hit.T/2)
		}
	}
	if seat, has := b.seats()[p.Head]; has && b.isThrough && !hasFloor(c, s, seat, 1.05*b.radius) {
		c.Warn("the part is too thin there for the " + p.Head + ", which goes right through")
	}
	tool, err := heads[p.Head](b)
	if err != nil {
		return nil, err
	}
	return edit.Transformed(tool, placeOf(s.at, s.normal)), nil
}

// placeOf has z along a unit axis, and y as near to up as that lets it be.
func placeOf(origin, axis mgl64.Vec3) mgl64.Mat4 {
	frame := planar.Upright(axis, 0)
	frame.Origin = origin
	return frame.Matrix()
}
