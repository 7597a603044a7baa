package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/ops"
)

type drawRectangleParams struct {
	Corner   mgl64.Vec3  `arg:"required" unit:"length" from:"click" help:"one corner"`
	Opposite mgl64.Vec3  `arg:"required" unit:"length" from:"click" help:"the corner across from it"`
	Normal   *mgl64.Vec3 `arg:"pointed" unit:"direction" from:"plane" help:"the way that it faces; that of the face under it, or else up, if not given"`
}

func init() {
	ops.Register(ops.Op[drawRectangleParams]{
		Name:    "draw_rectangle",
		Doc:     "Draw a rectangle on a face, which it splits, or on the floor.",
		Group:   "Add",
		Icon:    "pencil-ruler",
		Aliases: []string{"sketch", "square"},
		Fits:    ops.Fits{Nothing: 6, Wall: 5},
		Verb:    "drew on",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Traits:  ops.WorldAxes,
		Run:     drawRectangle,
	})
}

func drawRectangle(c *ops.Context, p drawRectangleParams) error {
	plane := planeAt(c, p.Corner.Add(p.Opposite).Mul(0.5), p.Normal)
	plane.Origin = p.Corner
	far := plane.Flatten(p.Opposite)
	corners := []mgl64.Vec3{
		p.Corner, plane.Lift(planar.Point{far[0], 0}), plane.Lift(far), plane.Lift(planar.Point{0, far[1]}),
	}
	return draw(c, corners, plane.Normal)
}
