package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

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

	section geom.Plane
}

// Sectioned returns a ray that passes through what is above a plane, and is stopped by the cut faces of solids. It
// takes an internal type, so only scorp itself can call it.
func (r Ray) Sectioned(by geom.Plane) Ray {
	r.section = by
	return r
}

// at returns the point t directions along r.
func (r Ray) at(t float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// Passes finds the point from + t·along of a line that r comes closest to. It reports false if they are parallel.
func (r Ray) Passes(from, along mgl64.Vec3) (t float64, ok bool) {
	across := along.Cross(r.Direction)
	if square := across.Dot(across); square > 1e-8*along.Dot(along)*r.Direction.Dot(r.Direction) {
		return r.Origin.Sub(from).Cross(r.Direction).Dot(across) / square, true
	}
	return 0, false
}

// Meets finds where r meets a plane. It reports false if it never does.
func (r Ray) Meets(point, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	t := point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal)
	return r.at(t), t >= 0 && !math.IsInf(t, 0)
}

// floor finds where r meets the floor, which like any face is only there from above.
func (r Ray) floor() (t float64, ok bool) {
	if r.Origin[1] <= 0 || r.Direction[1] >= 0 {
		return 0, false
	}
	t = -r.Origin[1] / r.Direction[1]
	p := r.at(t)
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
		enter = max(enter, min(low/step, high/step))
		leave = min(leave, max(low/step, high/step))
	}
	if enter*(1-slack) > leave {
		return math.Inf(1)
	}
	return enter * (1 - slack)
}

// comesWithin reports whether the line of r, whose unit direction is along, may come within a distance of a point.
// It is written out by component because it runs for every face of a cluster.
func (r *Ray) comesWithin(along *mgl64.Vec3, p mgl64.Vec3, within float64) bool {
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
