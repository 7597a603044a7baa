package pick

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
)

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func (r *Ray) Inside(inside.Key) rayInternals { return rayInternals{r} }

type rayInternals struct{ r *Ray }

// Section is the plane above which the ray meets nothing.
func (in rayInternals) Section() geom.Plane { return in.r.section }

// At is the point t directions along the ray.
func (in rayInternals) At(t float64) mgl64.Vec3 { return in.r.at(t) }

// Triangle is where the ray meets abc, or +Inf.
func (in rayInternals) Triangle(a, b, c mgl64.Vec3) float64 { return in.r.triangle(a, b, c) }
