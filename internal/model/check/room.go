package check

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

func init() {
	register(12, Check{
		Name:       "outside_bed",
		Label:      "Outside the printer",
		Doc:        "Faces that leave the printer's build volume.",
		Verdict:    "Does not fit the printer",
		Paint:      color.NRGBA{255, 60, 60, 150},
		search:     outsideBed,
		Occasional: true,
		ofPlace:    true,
		Lacks: func(l Limits) string {
			if l.Room == (mesh.Box{}) {
				return "needs a bed"
			}
			return ""
		},
	})
}

func outsideBed(s Subject, r *revision) outcome {
	rounding := 1e-6 * s.Room.Size().Len()
	isOutside := func(p mgl64.Vec3) bool { return s.Room.Distance(geom.Point(&s.World, p)) > rounding }
	return r.retest(s, r.suspects(s.Mesh, nil), func() func(mesh.Face) bool {
		var points []mgl64.Vec3
		return func(f mesh.Face) bool {
			points = s.Mesh.AppendPoints(points[:0], f)
			return slices.ContainsFunc(points, isOutside)
		}
	})
}
