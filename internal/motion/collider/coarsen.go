package collider

import (
	"slices"

	"github.com/scorp/scorp/mesh"
)

// lump is some cells, and the hull round them.
type lump struct {
	cells  []cell
	points []vec
	volume float64
}

func lumpOf(cells []cell) lump {
	var points []vec
	for _, c := range cells {
		points = append(points, c.points...)
	}
	hull := wrap(points)
	return lump{cells, hull.corners(), hull.volume()}
}

// coarsened gives a few hulls in the place of the many slivers that a curved surface is cut into, or nil if they would
// not be within a few percent of its volume, as where holes would close. It halves whichever hull gains most by that.
func (c *carver) coarsened() [][]vec {
	const mostLumps, excess = 48, 1.03
	type choice struct {
		lump
		halves [2]lump
		gain   float64
	}
	choiceOf := func(l lump) choice {
		best := choice{lump: l}
		box := mesh.EmptyBox()
		for _, p := range l.points {
			box.Add(p)
		}
		for axis := range 3 {
			plane := facet{points: []vec{box.Centre()}, offset: box.Centre()[axis]}
			plane.normal[axis] = 1
			halves := [2]lump{c.behind(l, plane), c.behind(l, plane.flipped())}
			// A ring gains nothing by its first cut, so a long side counts for a little too.
			if gain := l.volume - halves[0].volume - halves[1].volume + 0.01*l.volume*box.Size()[axis]/box.Size().Len(); gain > best.gain {
				best.halves, best.gain = halves, gain
			}
		}
		return best
	}
	for lumps := []choice{choiceOf(lumpOf(c.cells))}; len(lumps) <= mostLumps; {
		var hulls [][]vec
		volume, next := 0.0, 0
		for i, l := range lumps {
			hulls = append(hulls, l.points)
			volume = volume + l.volume
			if l.gain > lumps[next].gain {
				next = i
			}
		}
		if volume <= excess*c.volume {
			return slices.DeleteFunc(hulls, func(points []vec) bool { return len(points) < 4 })
		}
		halves := lumps[next].halves
		lumps[next] = choiceOf(halves[0])
		lumps = append(lumps, choiceOf(halves[1]))
	}
	return nil
}

func (c *carver) behind(l lump, plane facet) lump {
	var cells []cell
	for _, whole := range l.cells {
		if low, high := c.span(facet{points: whole.points}, plane); !high {
			cells = append(cells, whole)
		} else if low {
			cells = append(cells, c.cellOf(c.cut(whole.walls, plane)))
		}
	}
	return lumpOf(cells)
}
