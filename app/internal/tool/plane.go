package tool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// planeCorners is a rectangle of a plane that reaches a little way round a box.
func planeCorners(plane geom.Plane, box mesh.Box) (corners [4]mgl64.Vec3) {
	const margin = 0.08 // of the box
	u := geom.Perpendicular(plane.Normal)
	v := plane.Normal.Cross(u)
	flat := mesh.EmptyBox()
	for i := range 8 {
		offset := box.Corner(i).Sub(plane.Point)
		flat.Add(mgl64.Vec3{offset.Dot(u), offset.Dot(v)})
	}
	grown := mgl64.Vec3{1, 1}.Mul(margin * flat.Size().Len())
	low := flat.Min.Sub(grown)
	high := flat.Max.Add(grown)
	for i, corner := range [][2]float64{{low[0], low[1]}, {high[0], low[1]}, {high[0], high[1]}, {low[0], high[1]}} {
		corners[i] = plane.Point.Add(u.Mul(corner[0])).Add(v.Mul(corner[1]))
	}
	return corners
}

func sketchPlane(e *Env, s *Sketch, plane geom.Plane, box mesh.Box, opacity uint8) {
	var corners []mgl64.Vec2
	for _, corner := range planeCorners(plane, box) {
		at, inFront := e.Through.Project(corner)
		if !inFront || box.Empty() {
			return
		}
		corners = append(corners, at)
	}
	s.Polygon(Faded(view.Accent, opacity), 0, corners...)
	s.Polygon(view.Accent, 1.5, corners...)
}

// SketchAxis draws a line through a box and a little beyond.
func SketchAxis(e *Env, s *Sketch, point, direction mgl64.Vec3, box mesh.Box) {
	if box.Empty() {
		return
	}
	direction = geom.Unit(direction)
	middle := point.Add(direction.Mul(box.Centre().Sub(point).Dot(direction)))
	reach := direction.Mul(0.7 * box.Size().Len())
	from, fromInFront := e.Through.Project(middle.Sub(reach))
	to, toInFront := e.Through.Project(middle.Add(reach))
	if fromInFront && toInFront && from != to {
		s.outlinedLine(view.Accent, 1.5, from, to)
		s.Polygon(view.Accent, 0, (&gizmoLayout{env: e, middle: from}).arrowhead(to)...)
	}
}

// PlaneHandle shows a plane across a box, with a knob that slides it along its normal. That has length one.
type PlaneHandle struct {
	geom.Plane
	Box mesh.Box
}

// grip is the middle of the rectangle's highest side on the screen, which is clear of the model.
func (h PlaneHandle) grip(e *Env) (grip mgl64.Vec3) {
	corners := planeCorners(h.Plane, h.Box)
	highest := math.Inf(1)
	for i, corner := range corners {
		middle := corner.Add(corners[(i+1)%4]).Mul(0.5)
		if y := e.project(middle)[1]; y < highest-1 {
			highest = y
			grip = middle
		}
	}
	return grip
}

// Knob is where to take hold of it, in the view.
func (h PlaneHandle) Knob(e *Env) (at mgl64.Vec2, shown bool) {
	at, inFront := e.Through.Project(h.grip(e))
	return at, inFront && !h.Box.Empty()
}

// Sketch draws it.
func (h PlaneHandle) Sketch(e *Env, s *Sketch, lit bool) {
	const length = 26 // points
	knob, shown := h.Knob(e)
	if !shown {
		return
	}
	sketchPlane(e, s, h.Plane, h.Box, 14)
	colour := view.Accent
	if lit {
		colour = white
	}
	grip := h.grip(e)
	way := e.project(grip.Add(h.Normal.Mul(e.Through.PixelSize(grip)))).Sub(knob)
	if way.Len() < 0.2 { // it points at the eye, and is dragged upward
		way = mgl64.Vec2{0, -1}
	}
	way = way.Normalize().Mul(e.points(length))
	layout := gizmoLayout{env: e, middle: knob}
	s.outlinedLine(colour, 2.5, knob.Sub(way), knob.Add(way))
	s.Polygon(colour, 0, layout.arrowhead(knob.Add(way))...)
	s.Polygon(colour, 0, layout.arrowhead(knob.Sub(way))...)
	s.Polygon(colour, 0, Regular(knob, e.points(knobRadius), 20, 0)...)
}

// Slid is the point of the plane once the knob has been dragged between two points of the view.
func (h PlaneHandle) Slid(e *Env, from, to mgl64.Vec2) mgl64.Vec3 {
	drag := Drag{Anchor: h.grip(e), start: from, startRay: e.Through.Ray(from)}
	moved := *e
	moved.At = to
	return h.Point.Add(h.Normal.Mul(drag.roundTravel(e, drag.travelAlong(&moved, h.Normal), h.Normal)))
}
