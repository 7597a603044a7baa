package boxtree

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
)

// Closest visits the boxes that are within some reach of a point, the nearer half of each node first. Each visit gives
// the reach from then on.
func (t *Tree) Closest(p mgl64.Vec3, reach float64, visit func(int32) float64) {
	if t.nodes[0].size() > 0 {
		t.closest(0, &p, reach*reach, visit)
	}
}

// closest takes and returns the square of the reach.
func (t *Tree) closest(at int32, p *mgl64.Vec3, limit float64, visit func(int32) float64) float64 {
	n := &t.nodes[at]
	if n.leaf() {
		for i := n.lo; i < n.hi; i++ {
			if squaredDistance(&t.boxes[i], p) <= limit {
				reach := visit(t.items[i])
				limit = reach * reach
			}
		}
		return limit
	}
	near, far := at+1, n.second
	toNear, toFar := squaredDistance(&t.nodes[near].box, p), squaredDistance(&t.nodes[far].box, p)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= limit {
		limit = t.closest(near, p, limit, visit)
	}
	if toFar <= limit {
		limit = t.closest(far, p, limit, visit)
	}
	return limit
}

func squaredDistance(box *mesh.Box, p *mgl64.Vec3) (sum float64) {
	for k, x := range p {
		if below := box.Min[k] - x; below > 0 {
			sum += below * below
		} else if above := x - box.Max[k]; above > 0 {
			sum += above * above
		}
	}
	return sum
}
