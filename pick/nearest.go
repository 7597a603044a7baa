package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Nearest returns the point of any face that is nearest to p, with T its distance. It passes over hidden and locked
// objects, and reports false if there is no other face.
func Nearest(s *scene.Scene, p mgl64.Vec3) (Hit, bool) {
	best := Hit{T: math.MaxFloat64}
	var polygon mesh.Polygon
	for h, object := range s.Objects() {
		if !s.Visible(h) || object.Locked {
			continue
		}
		world := s.World(h)
		distanceTo := func(box mesh.Box) float64 { return box.Transformed(world).Distance(p) }
		object.Mesh.Search(distanceTo, func(f mesh.Face) float64 {
			object.Mesh.Triangulate(f, &polygon)
			corner := func(i int32) mgl64.Vec3 { return geom.Point(&world, polygon.Points[i]) }
			for _, t := range polygon.Triangles {
				at := geom.ClosestOnTriangle(p, corner(t[0]), corner(t[1]), corner(t[2]))
				if distance := at.Sub(p).Len(); distance < best.T && !object.Mesh.FaceData(f).Hidden {
					best = Hit{Object: h, Face: f, Point: at, T: distance}
				}
			}
			return best.T
		})
	}
	return best, best.Object != scene.None
}

// Normal is the way that the face of a hit in a scene looks, in the world.
func (h Hit) Normal(s *scene.Scene) mgl64.Vec3 {
	world := s.World(h.Object)
	return geom.Unit(geom.AreaMap(&world).Mul3x1(s.Object(h.Object).Mesh.VectorArea(h.Face)))
}
