package kit

import (
	"cmp"
	"fmt"
	"math"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/blend"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/offset"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Surfaces finds those of an object.
func Surfaces(c *ops.Context, h scene.Handle) (*surfaces.Map, error) {
	return surfaces.Find(c.Object(h).Mesh, c.World(h), c.Progress)
}

// Tolerance is how far new curved faces of an object may lie from their true shape.
func Tolerance(c *ops.Context, h scene.Handle) float64 {
	if c.Tolerance() > 0 || c.Unit() != "" {
		return ToleranceFor(c, 0)
	}
	return ToleranceFor(c, math.Sqrt(c.Object(h).Mesh.Area(c.World(h))))
}

// Millimetre is its length in a scene. One with no unit counts in them.
func Millimetre(unit scene.Unit) float64 { return 1 / cmp.Or(unit.Millimetres(), 1) }

// ToleranceFor is Tolerance for something new of some size.
func ToleranceFor(c *ops.Context, size float64) float64 {
	const millimetres, ofSize = 0.01, 1e-4
	switch {
	case c.Tolerance() > 0:
		return c.Tolerance()
	case c.Unit() != "":
		return millimetres / c.Unit().Millimetres()
	}
	return ofSize * size
}

// HasDiameter reports whether a surface is a cylinder or a sphere of some size, as nearly as anyone would type it.
func HasDiameter(s *surfaces.Surface, diameter float64) bool {
	const share = 2e-3
	isRound := s.Kind == analytic.Cylinder || s.Kind == analytic.Sphere
	return isRound && math.Abs(2*s.Radius-diameter) <= share*diameter
}

// RequireSolid refuses an object that is not closed.
func RequireSolid(o scene.Object) error {
	if counts := o.Mesh.Counts(); !counts.Closed() {
		return fmt.Errorf("%s is not closed: it has %s; %w", o.Name, command.BadEdges(counts), command.ErrDefect)
	}
	return nil
}

// PartOf readies an object for an edit by its surfaces.
func PartOf(c *ops.Context, h scene.Handle) (surfaces.Part, error) {
	return PartWith(c, h, c.Object(h).Mesh)
}

// PartWith is PartOf, with another mesh in the place of the object's own.
func PartWith(c *ops.Context, h scene.Handle, m *mesh.Mesh) (surfaces.Part, error) {
	all, err := surfaces.Find(m, c.World(h), c.Progress)
	if err != nil {
		return surfaces.Part{}, err
	}
	tolerance := max(Tolerance(c, h), all.Slack)
	return surfaces.Part{Map: all, World: c.World(h), Tolerance: tolerance, Progress: c.Progress}, nil
}

// BlendPart readies a solid for fillets and chamfers.
func BlendPart(c *ops.Context, h scene.Handle) (*blend.Part, error) {
	if err := RequireSolid(c.Object(h)); err != nil {
		return nil, err
	}
	part, err := PartOf(c, h)
	return &blend.Part{Part: part}, err
}

// OffsetPart readies a solid for offsets. Where the solid overlaps itself, the part has only its outside.
func OffsetPart(c *ops.Context, h scene.Handle) (*offset.Part, error) {
	if err := RequireSolid(c.Object(h)); err != nil {
		return nil, err
	}
	merged, err := boolean.Sound(boolean.Union, []boolean.Operand{{Mesh: c.Object(h).Mesh}}, c.Progress)
	if err != nil {
		return nil, err
	}
	part, err := PartWith(c, h, merged.Mesh)
	return &offset.Part{Part: part}, err
}

// Offset grows or shrinks the mesh of a solid.
func Offset(c *ops.Context, h scene.Handle, distance float64, corners offset.Corners) (*mesh.Mesh, error) {
	part, err := OffsetPart(c, h)
	if err != nil {
		return nil, err
	}
	result, err := part.Offset(distance, corners)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Object(h).Name, err)
	}
	WarnOfGrid(c, h, result, corners)
	return result.Mesh, nil
}

// WarnOfGrid says so if sharp corners were asked for, and the result was contoured.
func WarnOfGrid(c *ops.Context, h scene.Handle, result offset.Result, corners offset.Corners) {
	if result.Grid > 0 && corners == offset.Sharp {
		c.Warn(c.Object(h).Name + " is too irregular for sharp corners, so they are round")
	}
}
