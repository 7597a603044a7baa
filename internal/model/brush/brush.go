// Package brush reshapes and paints a mesh round a point. A stroke is a row of dabs, each of which starts from what
// the last has left, so it can be done in pieces.
package brush

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Dab is one touch of a brush, in the world.
type Dab struct {
	Centre   vec
	Radius   float64
	Strength float64 // from 0 to 1
	Hardness float64 // the share of the radius that gets all of it
	Sight    vec     // if not zero, only the faces that look against it are painted
}

func (d *Dab) weight(p vec) float64 {
	depth := 1 - p.Sub(d.Centre).Len()/d.Radius
	switch {
	case depth <= 0:
		return 0
	case depth >= 1-d.Hardness:
		return d.Strength
	}
	t := depth / (1 - d.Hardness)
	return d.Strength * t * t * (3 - 2*t)
}

// Under is the dab after a transform that keeps lengths.
func (d Dab) Under(transform *mgl64.Mat4) Dab {
	d.Centre = geom.Point(transform, d.Centre)
	d.Sight = geom.Direction(transform, d.Sight)
	return d
}

// triangles visits those that the dab may reach. mask, unless it is empty, has the only faces that it may.
func (d *Dab) triangles(s *nearest.Placed, mask []mesh.Face, visit func(*nearest.Triangle)) {
	areaMap := geom.AreaMap(&s.World)
	s.Search(d.Centre, d.Radius, func(t *nearest.Triangle) float64 {
		isSeen := d.Sight == vec{} || areaMap.Mul3x1(s.Mesh.VectorArea(t.Face)).Dot(d.Sight) < 0
		if isSeen && (len(mask) == 0 || sorted.Has(mask, t.Face)) {
			visit(t)
		}
		return d.Radius
	})
}
