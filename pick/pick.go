// Package pick finds what lies under the pointer.
package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Ray is a half line in world space.
type Ray struct {
	Origin, Direction mgl64.Vec3
	// BackFaces lets it hit faces from behind. Otherwise it passes through them, as sight does.
	BackFaces bool
	// Skip, if set, names more faces to pass through.
	Skip func(scene.Handle, mesh.Face) bool
}

// At returns the point t directions along r.
func (r Ray) At(t float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// Hit is where a ray meets a face.
type Hit struct {
	Object scene.Handle
	Face   mesh.Face
	Point  mgl64.Vec3
	T      float64 // Point is Ray.At(T)
}

// CastIn returns the nearest face along r. It passes through hidden and locked objects, and stops at the floor.
func CastIn(x *cluster.Index, r Ray) (hit Hit, ok bool) {
	hit.T = math.MaxFloat64
	if t, onFloor := r.floor(); onFloor && x.Scene().HasFloor() {
		hit.T = t * (1 + 1e-9) // what lies on the floor is seen
	}
	var polygon mesh.Polygon
	x.Search(r.entry, func(h scene.Handle, placed *cluster.Placed) float64 {
		if x.Scene().Object(h).Locked {
			return hit.T
		}
		toLocal := geom.Inverse(&placed.World)
		local := Ray{Origin: geom.Point(&toLocal, r.Origin), Direction: geom.Direction(&toLocal, r.Direction), BackFaces: r.BackFaces}
		m := placed.Set.Mesh
		material := int32(0)
		along := geom.Unit(local.Direction)
		placed.Set.Search(local.entry, func(_ int, c *cluster.Leaf) float64 {
			for _, f := range c.Faces {
				if !local.passes(&along, m.Position(m.VertOf(m.FirstCorner(f))), c.Span) {
					continue
				}
				m.Triangulate(f, &polygon)
				if n := m.FaceData(f).Material; n != material {
					look, _ := x.Scene().Material(n)
					material, local.BackFaces = n, r.BackFaces || look.TwoSided
				}
				for _, tri := range polygon.Triangles {
					if t := local.triangle(polygon.Points[tri[0]], polygon.Points[tri[1]], polygon.Points[tri[2]]); t < hit.T && (r.Skip == nil || !r.Skip(h, f)) {
						hit = Hit{h, f, r.At(t), t}
						ok = true
					}
				}
			}
			return hit.T
		})
		return hit.T
	})
	return hit, ok
}

// floor finds where r meets the floor, which like any face is only there from above.
func (r Ray) floor() (t float64, ok bool) {
	if r.Origin[1] <= 0 || r.Direction[1] >= 0 {
		return 0, false
	}
	t = -r.Origin[1] / r.Direction[1]
	p := r.At(t)
	return t, max(math.Abs(p[0]), math.Abs(p[2])) <= scene.FloorSize/2
}

// slack closes the cracks that rounding would open between neighbouring boxes and triangles.
const slack = 1e-9

// entry is where r enters a box: 0 if it starts inside, +Inf if it misses.
func (r Ray) entry(box *mesh.Box) float64 {
	enter, leave := 0.0, math.MaxFloat64
	for k, step := range r.Direction {
		low, high := box.Min[k]-r.Origin[k], box.Max[k]-r.Origin[k]
		if step == 0 {
			if low > 0 || high < 0 {
				return math.Inf(1)
			}
			continue
		}
		enter, leave = max(enter, min(low/step, high/step)), min(leave, max(low/step, high/step))
	}
	if enter*(1-slack) > leave {
		return math.Inf(1)
	}
	return enter * (1 - slack)
}

// passes reports whether r, whose direction is along, comes within a distance of a point.
func (r *Ray) passes(along *mgl64.Vec3, p mgl64.Vec3, within float64) bool {
	x, y, z := p[0]-r.Origin[0], p[1]-r.Origin[1], p[2]-r.Origin[2]
	u, v, w := y*along[2]-z*along[1], z*along[0]-x*along[2], x*along[1]-y*along[0]
	within = 1.001*within + slack*(math.Abs(x)+math.Abs(y)+math.Abs(z))
	return u*u+v*v+w*w <= within*within
}

// triangle is where r meets abc, or +Inf (Möller and Trumbore, 1997).
func (r Ray) triangle(a, b, c mgl64.Vec3) float64 {
	ab, ac := b.Sub(a), c.Sub(a)
	across := r.Direction.Cross(ac)
	facing := ab.Dot(across)
	if facing == 0 || facing < 0 && !r.BackFaces {
		return math.Inf(1)
	}
	from := r.Origin.Sub(a)
	u := from.Dot(across) / facing
	if u < -slack || u > 1+slack {
		return math.Inf(1)
	}
	up := from.Cross(ab)
	v := r.Direction.Dot(up) / facing
	t := ac.Dot(up) / facing
	if v < -slack || u+v > 1+slack || t < 0 {
		return math.Inf(1)
	}
	return t
}
