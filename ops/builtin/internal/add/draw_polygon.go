package add

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
)

type drawPolygonParams struct {
	Points []mgl64.Vec3 `arg:"required" from:"click" help:"its corners"`
	Normal *mgl64.Vec3  `arg:"pointed" unit:"direction" from:"plane" help:"the way that it faces; that of the face under it, or else up, if not given"`
}

func init() {
	ops.Register(ops.Op[drawPolygonParams]{
		Name:    "draw_polygon",
		Doc:     "Draw a polygon on a face, which it splits, or on the floor.",
		Group:   "Add",
		Icon:    "pentagon",
		Aliases: []string{"sketch", "line"},
		Verb:    "drew on",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Run:     drawPolygon,
	})
}

func drawPolygon(c *ops.Context, p drawPolygonParams) error {
	if len(p.Points) < 3 {
		return fmt.Errorf("a polygon needs at least 3 points, not %d", len(p.Points))
	}
	normal := geom.Unit(geom.VectorArea(p.Points))
	if facing := planeAt(c, geom.Mean(p.Points), p.Normal).Normal; facing.Dot(normal) < -1e-6 {
		normal = normal.Mul(-1)
	}
	return draw(c, p.Points, normal)
}
