package check

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func init() {
	register(9, Check{
		Name: "thin_walls", Doc: "Faces with too little solid behind them to print.", Find: thinWalls,
		Lacks: func(l Limits) string {
			if l.Wall == 0 {
				return "needs a unit or a limit"
			}
			return ""
		},
	})
}

// thinWalls looks inward from the middle of each triangle, for a face that looks back.
func thinWalls(s Subject) (found scene.Part) {
	m := s.Mesh
	areas := geom.AreaMap(&s.World)
	toLocal := geom.Inverse(&s.World)
	faces := slices.Collect(m.Faces())
	tree := boxtree.OfFaces(m, faces, 0)
	thin := make([]bool, len(faces))
	normal := func(p *mesh.Polygon, t geom.Triangle) mgl64.Vec3 {
		return geom.Unit(areas.Mul3x1(p.Points[t[1]].Sub(p.Points[t[0]]).Cross(p.Points[t[2]].Sub(p.Points[t[0]]))))
	}
	parallel.Ranges(len(faces), 1024, func(lo, hi int) {
		var near, far mesh.Polygon
		for i := lo; i < hi && (i > lo || s.Progress(float64(lo)/float64(len(faces))) == nil); i++ {
			m.Triangulate(faces[i], &near)
			for _, t := range near.Triangles {
				out := normal(&near, t)
				from := geom.Mean([]mgl64.Vec3{near.Points[t[0]], near.Points[t[1]], near.Points[t[2]]})
				way := geom.Direction(&toLocal, out.Mul(-s.Wall*(1-1e-6)))
				tree.Along(from, from.Add(way), 0, func(j int32) {
					if thin[i] || int(j) == i {
						return
					}
					m.Triangulate(faces[j], &far)
					thin[i] = slices.ContainsFunc(far.Triangles, func(u geom.Triangle) bool {
						return pierces(from, way, far.Points[u[0]], far.Points[u[1]], far.Points[u[2]]) && normal(&far, u).Dot(out) < -0.7
					})
				})
			}
		}
	})
	for i, f := range faces {
		if thin[i] {
			found.Faces = append(found.Faces, f)
		}
	}
	return found
}

// pierces reports whether the segment from a point passes through a triangle (Möller and Trumbore, 1997).
func pierces(from, way, a, b, c mgl64.Vec3) bool {
	ab, ac, ap := b.Sub(a), c.Sub(a), from.Sub(a)
	h, q := way.Cross(ac), ap.Cross(ab)
	u := ap.Dot(h) / ab.Dot(h)
	v := way.Dot(q) / ab.Dot(h)
	t := ac.Dot(q) / ab.Dot(h)
	return u >= -1e-9 && v >= -1e-9 && u+v <= 1+1e-9 && t > 1e-6 && t <= 1
}
