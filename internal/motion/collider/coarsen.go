package collider

import (
	"slices"
)

// cellGroup is some cells, and the hull round them.
type cellGroup struct {
	cells  []cell
	points []vec
	volume float64
}

func groupOf(cells []cell) cellGroup {
	var points []vec
	for _, c := range cells {
		points = append(points, c.points...)
	}
	hull := hullOf(points)
	return cellGroup{cells, hull.corners(), hull.volume()}
}

// coarsened gives a few hulls in the place of the many slivers that a curved surface is cut into, or nil if they would
// not be within a few percent of its volume, as where holes would close. It halves whichever hull gains most by that.
func (c *carver) coarsened() [][]vec {
	const mostGroups, excess = 48, 1.03
	groups := []split{c.bestSplit(groupOf(c.cells))}
	for len(groups) <= mostGroups {
		var hulls [][]vec
		volume := 0.0
		next := 0
		for i, g := range groups {
			hulls = append(hulls, g.points)
			volume += g.volume
			if g.gain > groups[next].gain {
				next = i
			}
		}
		if volume <= excess*c.volume {
			return slices.DeleteFunc(hulls, func(points []vec) bool { return len(points) < 4 })
		}
		halves := groups[next].halves
		groups[next] = c.bestSplit(halves[0])
		groups = append(groups, c.bestSplit(halves[1]))
	}
	return nil
}

// split is a group, its halves, and about how much less volume their hulls have than its own.
type split struct {
	cellGroup
	halves [2]cellGroup
	gain   float64
}

// bestSplit tries a plane across each axis, through the middle of g.
func (c *carver) bestSplit(g cellGroup) split {
	best := split{cellGroup: g}
	box := boxOf(g.points)
	for axis := range 3 {
		plane := facet{points: []vec{box.Centre()}, offset: box.Centre()[axis]}
		plane.normal[axis] = 1
		halves := [2]cellGroup{c.behind(g, plane), c.behind(g, plane.flipped())}
		// A ring gains nothing by its first cut, so a long side counts for a little too.
		forLength := 0.01 * g.volume * box.Size()[axis] / box.Size().Len()
		if gain := g.volume - halves[0].volume - halves[1].volume + forLength; gain > best.gain {
			best.halves = halves
			best.gain = gain
		}
	}
	return best
}

// behind keeps the part of g that is behind a plane.
func (c *carver) behind(g cellGroup, plane facet) cellGroup {
	var cells []cell
	for _, whole := range g.cells {
		if low, high := c.span(facet{points: whole.points}, plane); !high {
			cells = append(cells, whole)
		} else if low {
			cells = append(cells, c.cellOf(c.cut(whole.walls, plane)))
		}
	}
	return groupOf(cells)
}
