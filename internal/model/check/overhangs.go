package check

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

func init() {
	register(7, Check{
		Name:   "overhangs",
		Doc:    "Faces that look down too steeply to print without support.",
		Spoils: func(l Limits) bool { return l.Unsupported },
		Remark: "needs supports",
		Paint:  color.NRGBA{255, 200, 40, 170},
		search: overhangs,
	})
}

// overhangRounding is a share of the object's size, and of a sine.
const overhangRounding = 1e-6

// overhangs stands the object on its lowest point, with y up.
func overhangs(s Subject, r *revision) outcome {
	areaMap := geom.AreaMap(&s.World)
	bed := bedUnder(s.Mesh, s.World)
	aboveBed := func(p mgl64.Vec3) bool { return geom.Point(&s.World, p)[1] > bed }
	steepest := math.Sin(mgl64.DegToRad(s.Overhang)) + overhangRounding
	onEitherBed := func() []mesh.Face {
		if before := bedUnder(r.mesh, s.World); before != bed {
			return facesBelow(s, max(bed, before))
		}
		return nil
	}
	return r.retest(s, r.suspects(s.Mesh, onEitherBed), func() func(mesh.Face) bool {
		var points []mgl64.Vec3
		return func(f mesh.Face) bool {
			points = s.Mesh.AppendPoints(points[:0], f)
			normal := geom.Unit(areaMap.Mul3x1(geom.VectorArea(points)))
			return -normal[1] > steepest && slices.ContainsFunc(points, aboveBed)
		}
	})
}

// bedUnder is the height up to which a point counts as on the bed.
func bedUnder(m *mesh.Mesh, world mgl64.Mat4) float64 {
	box := m.Bounds(world)
	return box.Min[1] + overhangRounding*box.Size().Len()
}

// facesBelow lists those that are wholly below a height, and some that are partly.
func facesBelow(s Subject, height float64) (faces []mesh.Face) {
	bound := func(box mesh.Box) float64 {
		if box.Transformed(s.World).Min[1] <= height {
			return 0
		}
		return math.Inf(1)
	}
	s.Mesh.Search(bound, func(f mesh.Face) float64 {
		first := s.Mesh.Position(s.Mesh.VertOf(s.Mesh.FirstCorner(f)))
		if geom.Point(&s.World, first)[1] <= height {
			faces = append(faces, f)
		}
		return 0
	})
	return faces
}
