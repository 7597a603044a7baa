package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Box is an axis-aligned box. Start from [EmptyBox] to gather points.
type Box struct{ Min, Max mgl64.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Add grows b to hold p.
func (b *Box) Add(p mgl64.Vec3) {
	b.Min[0] = min(b.Min[0], p[0])
	b.Min[1] = min(b.Min[1], p[1])
	b.Min[2] = min(b.Min[2], p[2])
	b.Max[0] = max(b.Max[0], p[0])
	b.Max[1] = max(b.Max[1], p[1])
	b.Max[2] = max(b.Max[2], p[2])
}

// include is Add for a point that is likely to be in b already, or just beyond one side.
func (b *Box) include(p *mgl64.Vec3) {
	for k, x := range p {
		switch {
		case x >= b.Min[k] && x <= b.Max[k]:
		case x > b.Min[k]:
			b.Max[k] = x
		default: // the first point, a low one, or a NaN
			b.Min[k] = min(b.Min[k], x)
			b.Max[k] = max(b.Max[k], x)
		}
	}
}

// Join returns the box round b and other.
func (b Box) Join(other Box) Box {
	if !other.Empty() {
		b.Add(other.Min)
		b.Add(other.Max)
	}
	return b
}

// Centre is the middle of b.
func (b Box) Centre() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size is the extent of b along each axis.
func (b Box) Size() mgl64.Vec3 { return b.Max.Sub(b.Min) }

// Distance is how far p lies outside b.
func (b Box) Distance(p mgl64.Vec3) float64 {
	var gap mgl64.Vec3
	for i, x := range p {
		gap[i] = max(0, b.Min[i]-x, x-b.Max[i])
	}
	return gap.Len()
}

// Transformed returns the box round b after an affine transform.
func (b Box) Transformed(m mgl64.Mat4) Box {
	if b.Empty() {
		return b
	}
	// Each bound is summed as geom.Point sums it, so no point of b lands outside through rounding.
	var out Box
	for row := range 3 {
		low, high := b.Min, b.Max
		for col := range 3 {
			if m.At(row, col) < 0 {
				low[col], high[col] = high[col], low[col]
			}
		}
		out.Min[row] = geom.Point(&m, low)[row]
		out.Max[row] = geom.Point(&m, high)[row]
	}
	return out
}

// Corner returns one of the eight. Bit k of i says which end of axis k it is at.
func (b Box) Corner(i int) mgl64.Vec3 {
	corner := b.Min
	for k := range 3 {
		if i&(1<<k) != 0 {
			corner[k] = b.Max[k]
		}
	}
	return corner
}
