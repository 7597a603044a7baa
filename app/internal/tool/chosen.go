package tool

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Recognised is the surfaces of an object.
type Recognised struct {
	*surfaces.Map
	Object    scene.Handle
	Landmarks []surfaces.Landmark
	Grouping  *shading.Grouping
}

// Recogniser gives what is known so far of the surfaces in the scene before a tool's preview.
type Recogniser interface {
	// Of may give nil.
	Of(scene.Handle) *Recognised
	All() []*Recognised
	Chosen() Chosen
}

// inWorld is the shape of a surface.
func (r *Recognised) inWorld(s *surfaces.Surface) analytic.Shape {
	shape := s.Shape
	shape.Point = r.ToWorld(s.Point)
	shape.Axis = r.Direction(s.Axis)
	return shape
}

// Chosen is the selected surfaces of one object, with a handle that sets their main size. The zero value is none.
type Chosen struct {
	Title     string
	IsOneWall bool    // it is a single plane
	Diameter  float64 // of the first, if they are all cylinders

	shape         analytic.Shape // of the first, in the world
	ends          [2]mgl64.Vec3
	point, normal mgl64.Vec3 // in the middle of it
	goesRound     bool
}

// Choose takes at least one surface.
func Choose(of *Recognised, held []*surfaces.Surface) Chosen {
	first := held[0]
	c := Chosen{Title: of.Describe(first), shape: of.inWorld(first)}
	if slices.ContainsFunc(held, func(s *surfaces.Surface) bool { return of.Describe(s) != c.Title }) {
		c.Title = fmt.Sprint(len(held), " surfaces")
	} else if len(held) > 1 {
		c.Title = fmt.Sprint(len(held), " × ", c.Title)
	}
	if !slices.ContainsFunc(held, func(s *surfaces.Surface) bool { return s.Kind != analytic.Cylinder }) {
		c.Diameter = 2 * first.Radius
		c.goesRound = of.GoesRound(first)
		for i, end := range of.Ends(first) {
			c.ends[i] = of.ToWorld(end)
		}
	}
	c.IsOneWall = len(held) == 1 && first.Kind == analytic.Plane
	point, f := middleOf(of, first)
	c.point = of.ToWorld(point)
	c.normal = of.Direction(of.FaceNormal(f))
	return c
}

// middleOf is the centroid of a flat surface, and of any other the middle of the face that is nearest to that.
func middleOf(of *Recognised, s *surfaces.Surface) (point mgl64.Vec3, face mesh.Face) {
	centre := func(f mesh.Face) mgl64.Vec3 { return of.FromLocal(geom.Mean(of.Mesh.AppendPoints(nil, f))) }
	var centroid mgl64.Vec3
	area := 0.0
	for _, f := range s.Faces {
		weight := of.Mesh.VectorArea(f).Len()
		centroid = centroid.Add(centre(f).Mul(weight))
		area += weight
	}
	centroid = centroid.Mul(1 / area)
	least := math.Inf(1)
	for _, f := range s.Faces {
		if distance := centre(f).Sub(centroid).Len(); !(distance >= least) {
			least, face = distance, f
		}
	}
	if s.Kind == analytic.Plane {
		return centroid, face
	}
	return centre(face), face
}

// Exists is false for the zero value.
func (c Chosen) Exists() bool { return c.Title != "" }

// Command names the built-in operation that the handle drags.
func (c *Chosen) Command() string {
	if c.Diameter > 0 {
		return "set_diameter"
	}
	return "offset_faces"
}

// grip is where the handle stands, and the way that makes its number greater.
func (c *Chosen) grip(e *Env) (at, direction mgl64.Vec3) {
	if c.Diameter == 0 {
		return c.point, c.normal
	}
	if !c.goesRound {
		_, _, radial := c.shape.About(c.point)
		return c.point, radial
	}
	centre := c.ends[0]
	right, _, back := e.Camera.Axes()
	if c.ends[1].Sub(centre).Dot(back) > 0 {
		centre = c.ends[1]
	}
	direction = acrossView(c.shape.Axis, right.Mul(-1), back) // the gizmo has the right
	return centre.Add(direction.Mul(c.Diameter / 2)), direction
}

// acrossView is square to an axis, toward a side, and looks as long as it can.
func acrossView(axis, side, back mgl64.Vec3) mgl64.Vec3 {
	across := axis.Cross(back)
	if across.Len() < 0.3 {
		across = side.Sub(axis.Mul(side.Dot(axis)))
	}
	return geom.Unit(across).Mul(math.Copysign(1, across.Dot(side)))
}

// arrow is the handle on the screen.
func (c *Chosen) arrow(e *Env) (h handle, shown bool) {
	const length = 34 // points
	at, direction := c.grip(e)
	from, inFront := e.Through.Project(at)
	if !c.Exists() || !inFront {
		return h, false
	}
	way := e.project(at.Add(direction.Mul(e.Through.PixelSize(at)))).Sub(from)
	if way.Len() < 0.2 { // it points at the eye, and is dragged upward
		way = mgl64.Vec2{0, -1}
	}
	to := from.Add(way.Normalize().Mul(e.points(length)))
	layout := gizmoLayout{env: e, middle: from}
	return handle{line: []mgl64.Vec2{from, to}, tip: layout.arrowhead(to)}, true
}

// IsAt reports whether the handle is at a point of the view.
func (c *Chosen) IsAt(e *Env, at mgl64.Vec2) bool {
	h, shown := c.arrow(e)
	return shown && h.distance(at) < e.points(handleReach)
}

// Sketch draws the handle, and a line across a diameter.
func (c *Chosen) Sketch(e *Env, s *Sketch) {
	h, shown := c.arrow(e)
	if !shown {
		return
	}
	colour := handleColour
	if e.Pointer != nil && c.IsAt(e, e.At) {
		colour = view.Hover
	}
	at, direction := c.grip(e)
	if c.goesRound {
		s.line(colour, 1.5, e.project(at.Sub(direction.Mul(c.Diameter))), h.line[0])
	}
	s.outlinedLine(colour, 2.5, h.line...)
	s.Polygon(colour, 0, h.tip...)
	s.Polygon(shade, 1, h.tip...)
}

// Tip is the end of the handle in the view, beside which its size belongs.
func (c *Chosen) Tip(e *Env) (at mgl64.Vec2, shown bool) {
	h, shown := c.arrow(e)
	if !shown {
		return at, false
	}
	return h.line[0], true
}
