package winding

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/contour"
	"github.com/scorp/scorp/mesh"
)

// Contour returns the surface of where the winding number is over a half. It is closed and manifold, and does not cross
// itself.
func (f *Field) Contour(spacing float64, progress func(float64) error) (mesh.Data, error) {
	bounds := mesh.EmptyBox() // beyond which nothing is solid
	for _, t := range f.triangles {
		bounds = bounds.Join(t.Box())
	}
	depth := func(p vec) float64 {
		if bounds.Distance(p) > 0 {
			return -1
		}
		return f.At(p) - 0.5
	}
	grid := contour.New(contour.Field{
		Origin:  bounds.Min.Sub(vec{0.37, 0.41, 0.43}.Mul(spacing)), // off the planes that a design has faces in
		Spacing: spacing,
		Depth:   depth,
		Locate:  func(solid, empty contour.Sample) vec { return bisect(depth, solid.At, empty.At) },
	})
	for i, t := range f.triangles {
		if i%1024 == 0 {
			if err := progress(0); err != nil {
				return mesh.Data{}, err
			}
		}
		geom.Scatter(t, spacing, grid.Seed)
	}
	return grid.Surface(progress)
}

// bisect finds the surface on a segment; the winding number jumps there, so it cannot be interpolated.
func bisect(depth func(vec) float64, solid, empty vec) vec {
	const halvings = 5
	for range halvings {
		if middle := solid.Add(empty).Mul(0.5); depth(middle) > 0 {
			solid = middle
		} else {
			empty = middle
		}
	}
	return solid.Add(empty).Mul(0.5)
}
