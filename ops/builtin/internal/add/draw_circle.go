package add

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type drawCircleParams struct {
	Centre mgl64.Vec3  `arg:"required" unit:"length" from:"click" help:"its centre"`
	Radius float64     `default:"0.25" arg:"positive" unit:"length" from:"click" symbol:"R" help:"its radius, to its corners"`
	Sides  int         `default:"32" min:"3" max:"10000" help:"the number of sides"`
	Normal *mgl64.Vec3 `arg:"pointed" unit:"direction" from:"plane" help:"the way that it faces; that of the face under it, or else up, if not given"`
}

func init() {
	ops.Register(ops.Op[drawCircleParams]{
		Name:    "draw_circle",
		Doc:     "Draw a circle on a face, which it splits, or on the floor.",
		Group:   "Add",
		Icon:    "circle",
		Aliases: []string{"sketch", "hole"},
		Fits:    ops.Fits{Wall: 4, Nothing: 4},
		Verb:    "drew on",
		Keeps:   ops.Closed,
		Returns: ops.SelectedName,
		Traits:  ops.WorldAxes,
		Run:     drawCircle,
	})
}

func drawCircle(c *ops.Context, p drawCircleParams) error {
	plane := planeAt(c, p.Centre, p.Normal)
	points := make([]mgl64.Vec3, p.Sides)
	for i := range points {
		sin, cos := geom.SinCos(360 * float64(i) / float64(p.Sides))
		points[i] = plane.Lift(planar.Point{cos, sin}.Mul(p.Radius))
	}
	if err := draw(c, points, plane.Normal); err != nil || p.Sides < known.FewestSides {
		return err
	}

	// That is the shape of the wall that an extrusion will give it.
	for _, h := range kit.SelectedObjects(c) {
		space := edit.SpaceOf(c.World(h))
		centre := space.FromWorld(p.Centre)
		wall := analytic.Shape{Kind: analytic.Cylinder, Point: centre, Axis: plane.Normal, Radius: p.Radius}
		sag := known.Sag(p.Radius, 2*math.Pi/float64(p.Sides))
		c.SetMesh(h, space.Knowing(c.Object(h).Mesh, known.Near(wall, sag, []mgl64.Vec3{centre}, p.Radius)))
	}
	return nil
}
