package bevel

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
)

// This file finds where each edge of a fan now starts.

// Neither limit is a round angle, so that no regular shape falls on one.
const (
	// maxSlideAngle is the corner past which sliding along the next edge would run away.
	maxSlideAngle = 149 * math.Pi / 180
	// maxSmoothBend is the bend under which several edges between two bevels are taken as one surface.
	maxSmoothBend = 29 * math.Pi / 180
)

// placeForVertex moves the start of each edge along it.
func (f *fan) placeForVertex() {
	for i := range f.edges {
		h := f.edge(i)
		h.before = newPoint(h.direction)
		h.after = h.before
	}
}

// placeForEdges moves each side of a bevelled edge into its face, and the other edges to suit.
func (f *fan) placeForEdges() {
	for i := range f.edges {
		f.edges[i].before = f.centre
		f.edges[i].after = f.centre
	}
	if f.countBevelled() == 1 {
		i := slices.IndexFunc(f.edges, func(h halfEdge) bool { return h.bevelled })
		if f.edge(i).bend < edit.CoplanarAngle || len(f.edges) == 2 {
			f.taper(i)
			return
		}
	}
	f.markSmoothEdges()
	f.placeSharpEdges()
	f.placeSmoothEdges()
}

// taper brings the bevel of half-edge i to a point at the vertex, where there is no corner to cut.
func (f *fan) taper(i int) {
	h, previous := f.edge(i), f.edge(i-1)
	setback := func(faceAngle float64) vec {
		return h.direction.Mul(1 / math.Tan(min(faceAngle, math.Pi/2)/2))
	}
	h.after = newPoint(h.normal.Cross(h.direction).Add(setback(h.faceAngle)))
	h.before = newPoint(h.direction.Cross(previous.normal).Add(setback(previous.faceAngle)))
}

// markSmoothEdges marks the edges that the bevel need not follow.
func (f *fan) markSmoothEdges() {
	// Those between coplanar faces.
	for i := range f.edges {
		h := f.edge(i)
		h.smooth = !h.bevelled && h.bend < edit.CoplanarAngle
	}

	// Those of a gently curved surface between two bevels.
	for i := range f.edges {
		if !f.edge(i).bevelled {
			continue
		}
		if end, _ := f.sector(i, isBevelled); f.edge(end) != f.edge(i) && f.curvesGently(i, end) {
			f.setSmoothBetween(i, end, true)
		}
	}

	// A sector too wide to slide across needs its inner edges to slide along, unless two bevels meet in it.
	for i := range f.edges {
		if f.edge(i).smooth {
			continue
		}
		end, angle := f.sector(i, isSharp)
		first, last := f.edge(i), f.edge(end)
		betweenBevels := first.bevelled && last.bevelled && first != last
		if !betweenBevels && angle > maxSlideAngle {
			f.setSmoothBetween(i, end, false)
		}
	}
}

// curvesGently reports whether there are several sharp edges between two half-edges, none of which bends much.
func (f *fan) curvesGently(start, end int) bool {
	sharp := 0
	steepest := 0.0
	for k := start + 1; k < end; k++ {
		steepest = max(steepest, f.edge(k).bend)
		if isSharp(f.edge(k)) {
			sharp++
		}
	}
	return sharp > 1 && steepest < maxSmoothBend
}

func (f *fan) setSmoothBetween(start, end int, smooth bool) {
	for k := start + 1; k < end; k++ {
		f.edge(k).smooth = smooth
	}
}

// placeSharpEdges places the two ends of each sector that a bevelled edge bounds.
func (f *fan) placeSharpEdges() {
	slid := slideCounts{}
	for i := range f.edges {
		first := f.edge(i)
		if first.smooth {
			continue
		}
		end, angle := f.sector(i, isSharp)
		last := f.edge(end)
		inFromFirst := first.normal.Cross(first.direction)
		inFromLast := last.direction.Cross(f.edge(end - 1).normal)
		switch {
		case first.bevelled && last.bevelled:
			first.after = newPoint(geom.Mitre(inFromFirst, inFromLast))
			last.before = first.after
		case first.bevelled && angle > maxSlideAngle:
			first.after = newPoint(inFromFirst)
		case first.bevelled:
			first.after = slid.slide(last, angle)
		case last.bevelled && angle > maxSlideAngle:
			last.before = newPoint(inFromLast)
		case last.bevelled:
			last.before = slid.slide(first, angle)
		}
	}
}

// slideCounts says how many bevels have slid the start of each edge.
type slideCounts map[*halfEdge]int

// slide moves the start of h along it, to where it is one away from a bevelled edge at an angle to it. Between two
// bevels it takes the mean.
func (counts slideCounts) slide(h *halfEdge, angle float64) *point {
	const leastSine = 1e-6
	counts[h]++
	if counts[h] == 1 {
		h.before = newPoint(vec{})
		h.after = h.before
	}
	start := h.before
	wanted := h.direction.Mul(1 / max(math.Sin(angle), leastSine))
	start.offset = start.offset.Add(wanted.Sub(start.offset).Mul(1 / float64(counts[h])))
	return start
}

// placeSmoothEdges starts each smooth edge at the nearer end of its sector.
func (f *fan) placeSmoothEdges() {
	const tie = 1e-6
	for i := range f.edges {
		if f.edge(i).smooth {
			continue
		}
		end, angle := f.sector(i, isSharp)
		swept := 0.0
		for k := i + 1; k < end; k++ {
			swept += f.edge(k - 1).faceAngle
			start := f.edge(end).before
			if swept < angle/2+tie {
				start = f.edge(i).after
			}
			f.edge(k).before = start
			f.edge(k).after = start
		}
	}
}
