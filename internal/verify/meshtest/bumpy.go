package meshtest

import (
	"math"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

// Bumpy is a closed shape of about four times the square of its rings in triangles, with large and small bumps.
func Bumpy(rings int) mesh.Data {
	d := shape.UVSphere(1, 2*rings, rings)
	for i, p := range d.Positions {
		large := math.Sin(4*p[0]) * math.Sin(3*p[1]+1) * math.Sin(4*p[2]+2)
		small := math.Sin(11*p[0]+1) * math.Sin(9*p[1]) * math.Sin(10*p[2])
		d.Positions[i] = p.Mul(1 + 0.2*large + 0.04*small)
	}
	return d
}
