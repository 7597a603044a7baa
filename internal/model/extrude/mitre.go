package extrude

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// mitreLimit, in thicknesses, stops a needle-sharp corner from shooting off.
const mitreLimit = 10

// mitre finds the offset of a vertex that lifts each of its faces by one, in the least-squares sense. It holds the two
// sides of the normal equations.
type mitre struct {
	outerProducts mgl64.Mat3
	normalSum     vec
}

func (m *mitre) add(normal vec) {
	m.outerProducts = m.outerProducts.Add(normal.OuterProd3(normal))
	m.normalSum = m.normalSum.Add(normal)
}

// offset iterates a damped solve from the mean normal, so that directions the faces leave free stay as they are there.
func (m *mitre) offset() vec {
	const (
		damping    = 1e-3
		iterations = 5
	)
	inverse := m.outerProducts.Add(mgl64.Ident3().Mul(damping)).Inv()
	offset := geom.Unit(m.normalSum)
	for range iterations {
		offset = inverse.Mul3x1(m.normalSum.Add(offset.Mul(damping)))
	}
	if length := offset.Len(); length > mitreLimit {
		return offset.Mul(mitreLimit / length)
	}
	return offset
}
