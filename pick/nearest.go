package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/scene"
)

// Nearest returns the point of any face that is nearest to p, with T its distance. It passes over hidden and locked
// objects, and reports false if there is no other face.
func Nearest(s *scene.Scene, p mgl64.Vec3) (Hit, bool) {
	best := Hit{T: math.MaxFloat64}
	for h, object := range s.Objects() {
		if !s.Visible(h) || object.Locked {
			continue
		}
		placed := nearest.Placed{Mesh: object.Mesh, World: s.World(h)}
		if at, in, found := placed.Closest(p, best.T); found {
			best = Hit{Object: h, Face: in.Face, Point: at, T: at.Sub(p).Len()}
		}
	}
	return best, best.Object != scene.None
}

// Normal is the way that the face of a hit in a scene looks, in the world.
func (h Hit) Normal(s *scene.Scene) mgl64.Vec3 {
	world := s.World(h.Object)
	return geom.Unit(geom.AreaMap(&world).Mul3x1(s.Object(h.Object).Mesh.VectorArea(h.Face)))
}
