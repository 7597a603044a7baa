package stl

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
)

func TestWeldingInBatchesAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ triangles, side int }{{1, 2}, {batchSize, 1000}, {2*batchSize + 7, 15}} {
		var want mesh.Data
		welder := soup.Welder[mgl64.Vec3]{Data: &want}
		data := make([]byte, c.triangles*triangleSize)
		for corner := range 3 * c.triangles {
			var p mgl64.Vec3
			for k := range p {
				p[k] = math.Copysign(float64(random.IntN(c.side)), random.NormFloat64())
				at := corner/3*triangleSize + (1+corner%3)*vectorSize + 4*k
				little.PutUint32(data[at:], math.Float32bits(float32(p[k])))
			}
			want.Corners = append(want.Corners, welder.Vert(p, p))
		}
		got, err := weld(data)
		if err != nil || !slices.Equal(got.Corners, want.Corners) || !slices.Equal(got.Positions, want.Positions) {
			t.Errorf("%+v: %d vertices, want %d; %v", c, len(got.Positions), len(want.Positions), err)
		}
	}
}
