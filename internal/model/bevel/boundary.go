package bevel

import (
	"math"
	"slices"
)

// This file draws the profiles and the trims of a fan whose edges are placed.

// drawVertexBoundary rounds the cut across each face of a bevelled vertex.
func (f *fan) drawVertexBoundary(segments int) {
	f.listBoundary()
	for i := range f.edges {
		if h := f.edge(i); len(h.trim) > 1 {
			h.trim = arc(h.trim[0], h.trim[1], vec{}, h.normal, h.normal, segments)
		}
	}
	f.closeTwoSidedHole()
}

// drawEdgeBoundary rounds the section of each bevelled edge. Where several meet, it gives the straight trims as many
// segments, so that a grid can close the hole.
func (f *fan) drawEdgeBoundary(segments int) {
	f.listBoundary()
	severalMeet := f.countBevelled() > 1
	for i := range f.edges {
		h := f.edge(i)
		if h.bevelled {
			var apex vec // the old vertex, unless a patch needs the room
			if severalMeet && len(f.boundary) > 2 {
				setback := h.before.offset.Add(h.after.offset).Dot(h.direction) / 2
				apex = h.direction.Mul(setback)
			}
			h.profile = arc(h.before, h.after, apex, f.edge(i-1).normal, h.normal, segments)
		}
		if severalMeet && len(h.trim) > 1 {
			middle := h.trim[0].offset.Add(h.trim[1].offset).Mul(0.5)
			h.trim = arc(h.trim[0], h.trim[1], middle, h.normal, h.normal, segments)
		}
	}
	f.closeTwoSidedHole()
}

// listBoundary gives each face a straight trim, whose ends take its normal, and lists the sides of the hole.
func (f *fan) listBoundary() {
	for i := range f.edges {
		h := f.edge(i)
		from := h.after
		to := f.edge(i + 1).before
		from.normal = from.normal.Add(h.normal)
		h.trim = []*point{from}
		if h.bevelled {
			f.boundary = append(f.boundary, &h.profile)
		}
		if to != from {
			to.normal = to.normal.Add(h.normal)
			h.trim = append(h.trim, to)
			f.boundary = append(f.boundary, &h.trim)
		}
	}
}

// closeTwoSidedHole makes the sides of a boundary that has only two share their points, so that they leave no hole.
func (f *fan) closeTwoSidedHole() {
	if len(f.boundary) != 2 {
		return
	}
	long, short := f.boundary[0], f.boundary[1]
	if len(*long) < len(*short) {
		long, short = short, long
	}
	*short = slices.Clone(*long)
	slices.Reverse(*short)
}

// arc is a quarter of an ellipse, whose tangents at its ends meet at apex.
func arc(from, to *point, apex, fromNormal, toNormal vec, segments int) []*point {
	apexToFrom, apexToTo := from.offset.Sub(apex), to.offset.Sub(apex)
	points := []*point{from}
	for k := 1; k < segments; k++ {
		sin, cos := math.Sincos(math.Pi / 2 * float64(k) / float64(segments))
		p := newPoint(apex.Add(apexToFrom.Mul(1 - sin)).Add(apexToTo.Mul(1 - cos)))
		p.normal = fromNormal.Mul(cos).Add(toNormal.Mul(sin))
		points = append(points, p)
	}
	return append(points, to)
}
