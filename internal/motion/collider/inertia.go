package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// principal gives the centre of mass with the principal axes, and the moments about those (Tonon, 2004). What is not a
// solid counts as its box.
func (s *solid) principal() (frame mgl64.Mat4, moments vec) {
	middle := s.box.Centre()
	size := s.box.Size()
	if !s.mesh.Counts().Closed() || s.volume <= 1e-9*size.Len()*size.LenSqr() {
		return geom.Translation(middle), boxMoments(size.Mul(0.5))
	}
	var centre vec
	var covariance mgl64.Mat3
	for _, t := range s.triangles() {
		a, b, c := t[0].Sub(middle), t[1].Sub(middle), t[2].Sub(middle)
		share := a.Dot(b.Cross(c)) / 6 / s.volume
		sum := a.Add(b).Add(c)
		centre = centre.Add(sum.Mul(share / 4))
		products := a.OuterProd3(a).Add(b.OuterProd3(b)).Add(c.OuterProd3(c)).Add(sum.OuterProd3(sum))
		covariance = covariance.Add(products.Mul(share / 20))
	}
	axes, along := eigen(covariance.Sub(centre.OuterProd3(centre)))
	return geom.Translation(middle.Add(centre)).Mul4(axes.Mat4()), momentsOf(along)
}

// momentsOf takes the mean square of each coordinate.
func momentsOf(squares vec) vec {
	return vec{squares[1] + squares[2], squares[0] + squares[2], squares[0] + squares[1]}
}

func boxMoments(half vec) vec {
	return momentsOf(vec{half[0] * half[0], half[1] * half[1], half[2] * half[2]}.Mul(1.0 / 3))
}

// eigen turns a symmetric matrix diagonal by Jacobi's rotations.
func eigen(m mgl64.Mat3) (axes mgl64.Mat3, values vec) {
	axes = mgl64.Ident3()
	const sweeps = 6
	for step := range 3 * sweeps {
		i := step % 3
		j := (step + 1) % 3
		if math.Abs(m.At(i, j)) <= 1e-7*m.Trace() {
			continue
		}
		sin, cos := math.Sincos(math.Atan2(2*m.At(i, j), m.At(i, i)-m.At(j, j)) / 2)
		turn := mgl64.Ident3()
		turn.Set(i, i, cos)
		turn.Set(j, j, cos)
		turn.Set(j, i, sin)
		turn.Set(i, j, -sin)
		m = turn.Transpose().Mul3(m).Mul3(turn)
		axes = axes.Mul3(turn)
	}
	return axes, m.Diag()
}
