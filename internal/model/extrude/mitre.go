package extrude

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// longestMitre stops a needle-sharp corner from shooting off.
const longestMitre = 10

// mitre finds the move of a vertex that lifts each of its faces by one, in the least-squares sense.
type mitre struct {
	outer mgl64.Mat3
	sum   mgl64.Vec3
}

func (m *mitre) add(normal mgl64.Vec3) {
	m.outer, m.sum = m.outer.Add(normal.OuterProd3(normal)), m.sum.Add(normal)
}

// offset iterates a damped solve from the mean normal, so that directions the faces leave free stay as they are there.
func (m *mitre) offset() mgl64.Vec3 {
	const damping = 1e-3
	solve := m.outer.Add(mgl64.Ident3().Mul(damping)).Inv()
	x := geom.Unit(m.sum)
	for range 5 {
		x = solve.Mul3x1(m.sum.Add(x.Mul(damping)))
	}
	return x.Mul(longestMitre / max(x.Len(), longestMitre))
}
