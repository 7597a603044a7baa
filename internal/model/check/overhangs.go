package check

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(7, Check{
		Name:   "overhangs",
		Doc:    "Faces that look down too steeply to print without support.",
		Spoils: func(l Limits) bool { return l.Unsupported },
		Remark: "needs supports",
		Paint:  color.NRGBA{255, 200, 40, 170},
		Find:   overhangs,
	})
}

// overhangs stands the object on its lowest point, with y up.
func overhangs(s Subject) (found scene.Part) {
	const rounding = 1e-6
	areaMap := geom.AreaMap(&s.World)
	box := s.Mesh.Bounds(s.World)
	bed := box.Min[1] + rounding*box.Size().Len()
	aboveBed := func(p mgl64.Vec3) bool { return geom.Point(&s.World, p)[1] > bed }
	steepest := math.Sin(mgl64.DegToRad(s.Overhang)) + rounding
	for f := range s.Mesh.Faces() {
		normal := geom.Unit(areaMap.Mul3x1(s.Mesh.VectorArea(f)))
		if -normal[1] > steepest && slices.ContainsFunc(s.Mesh.AppendPoints(nil, f), aboveBed) {
			found.Faces = append(found.Faces, f)
		}
	}
	return found
}
