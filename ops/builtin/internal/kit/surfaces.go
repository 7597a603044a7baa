package kit

import (
	"fmt"
	"math"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/blend"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Surfaces finds those of an object.
func Surfaces(c *ops.Context, h scene.Handle) (*surfaces.Map, error) {
	return surfaces.Find(c.Object(h).Mesh, c.World(h), c.Progress)
}

// Tolerance is how far new curved faces of an object may lie from their true shape.
func Tolerance(c *ops.Context, h scene.Handle) float64 {
	const millimetres, ofSize = 0.01, 1e-4
	switch {
	case c.Tolerance() > 0:
		return c.Tolerance()
	case c.Unit() != "":
		return millimetres / c.Unit().Millimetres()
	}
	return ofSize * math.Sqrt(c.Object(h).Mesh.Area(c.World(h)))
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

// BlendPart readies a solid for fillets and chamfers.
func BlendPart(c *ops.Context, h scene.Handle) (*blend.Part, error) {
	if err := RequireSolid(c.Object(h)); err != nil {
		return nil, err
	}
	all, err := Surfaces(c, h)
	if err != nil {
		return nil, err
	}
	return &blend.Part{Map: all, World: c.World(h), Tolerance: max(Tolerance(c, h), all.Slack), Progress: c.Progress}, nil
}
