package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Outline is the ends of lines that show the shape. It is worked out once.
func (c *Collider) Outline() []vec {
	const mostEnds = 60_000
	if c.outline != nil {
		return c.outline
	}
	ring := func(at func(sin, cos float64) vec) {
		const sides = 32
		points := make([]vec, sides)
		for i := range points {
			points[i] = mgl64.Diag3(c.Half).Mul3x1(at(math.Sincos(float64(i) * 2 * math.Pi / sides)))
		}
		c.loop(points)
	}
	switch c.Shape {
	case scene.BoxShape:
		box := mesh.Box{Min: c.Half.Mul(-1), Max: c.Half}
		for _, side := range [][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}} {
			c.loop([]vec{box.Corner(side[0]), box.Corner(side[1]), box.Corner(side[2]), box.Corner(side[3])})
		}
	case scene.SphereShape:
		ring(func(sin, cos float64) vec { return vec{sin, cos, 0} })
		ring(func(sin, cos float64) vec { return vec{0, sin, cos} })
		ring(func(sin, cos float64) vec { return vec{cos, 0, sin} })
	case scene.CylinderShape:
		radius, y := c.Half[0], c.Half[1]
		ring(func(sin, cos float64) vec { return vec{cos, 1, sin} })
		ring(func(sin, cos float64) vec { return vec{cos, -1, sin} })
		c.loop([]vec{{radius, y, 0}, {radius, -y, 0}, {-radius, -y, 0}, {-radius, y, 0}})
		c.loop([]vec{{0, y, radius}, {0, -y, radius}, {0, -y, -radius}, {0, y, -radius}})
	}
	stride := 1 + 6*len(c.Pieces)/mostEnds // a triangle has six ends
	for i := 0; i < len(c.Pieces); i += stride {
		if hull := hullOf(c.Pieces[i]); hull.triangles != nil {
			c.outline = append(c.outline, hull.creases()...)
		} else {
			c.loop(c.Pieces[i])
		}
	}
	return c.outline
}

func (c *Collider) loop(points []vec) {
	for i, p := range points {
		c.outline = append(c.outline, p, points[(i+1)%len(points)])
	}
}
