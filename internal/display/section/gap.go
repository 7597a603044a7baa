package section

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Gap finds where the cuts of two objects that do not touch are nearest, if the plane passes through both.
func Gap(index *cluster.Index, plane geom.Plane, objects [2]scene.Handle) (from, to mgl64.Vec3, found bool) {
	frame := planar.FrameOf(plane.Point, plane.Normal)
	var cuts [2][]segment
	index.Search(crossedBy(plane, mgl64.Ident4()), func(h scene.Handle, placed *cluster.Placed) float64 {
		for i := range objects {
			if h == objects[i] {
				cuts[i], _ = cut(placed, plane, &frame)
			}
		}
		return 0
	})
	if cuts[0] == nil || cuts[1] == nil {
		return from, to, false
	}
	pair := boxtree.Nearest(treeOf(cuts[0]), treeOf(cuts[1]), math.Inf(1), func(i, j int32, _ float64) float64 {
		from, to := nearestPoints(cuts[0][i], cuts[1][j])
		return to.Sub(from).Len()
	})
	from, to = nearestPoints(cuts[0][pair.I], cuts[1][pair.J])
	return frame.Lift(from.Vec2()), frame.Lift(to.Vec2()), true
}

func treeOf(segments []segment) *boxtree.Tree {
	boxes := make([]mesh.Box, len(segments))
	for i, s := range segments {
		boxes[i] = mesh.EmptyBox()
		boxes[i].Add(s.from.Vec3(0))
		boxes[i].Add(s.to.Vec3(0))
	}
	return boxtree.New(boxes)
}

// nearestPoints takes segments that do not cross, so that one of the two points is an end.
func nearestPoints(a, b segment) (from, to mgl64.Vec3) {
	least := math.Inf(1)
	for _, pair := range [][2]segment{{a, b}, {b, a}} {
		for _, end := range []planar.Point{pair[0].from, pair[0].to} {
			other := geom.ClosestOnSegment(end.Vec3(0), pair[1].from.Vec3(0), pair[1].to.Vec3(0))
			if distance := other.Sub(end.Vec3(0)).Len(); distance < least {
				from = end.Vec3(0)
				to = other
				least = distance
			}
		}
	}
	return from, to
}
