package boolean

import (
	"math"

	"github.com/scorp/scorp/mesh"
)

// way is one of the six directions along the axes, in which a ray counts the faces that wrap a point.
type way struct {
	axis     int
	backward bool
}

// shortestWayOut is that by which a box has least far to go to reach the outside of another.
func shortestWayOut(from, bounds mesh.Box) (shortest way) {
	least := math.Inf(1)
	for axis := range 3 {
		if distance := bounds.Max[axis] - from.Max[axis]; distance < least {
			least = distance
			shortest = way{axis: axis}
		}
		if distance := from.Min[axis] - bounds.Min[axis]; distance < least {
			least = distance
			shortest = way{axis: axis, backward: true}
		}
	}
	return shortest
}

// swept is what a box passes through on its way out of another.
func (w way) swept(box, bounds mesh.Box) mesh.Box {
	if w.backward {
		box.Min[w.axis] = min(box.Min[w.axis], bounds.Min[w.axis])
	} else {
		box.Max[w.axis] = max(box.Max[w.axis], bounds.Max[w.axis])
	}
	return box
}

// across gives the other two axes, counter-clockwise as seen from ahead.
func (w way) across() (u, v int) {
	u = (w.axis + 1) % 3
	v = (w.axis + 2) % 3
	if w.backward {
		return v, u
	}
	return u, v
}

// leads reports whether a is further this way than b.
func (w way) leads(a, b vec) bool { return (a[w.axis] > b[w.axis]) != w.backward }
