package pick

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func tiltedTorus(side int) *cluster.Index {
	return (*cluster.Index)(nil).Refit(meshtest.Scene(scene.Object{
		Mesh:      meshtest.Build(shape.Torus(2, 0.8, side, side)),
		Transform: mgl64.HomogRotate3DX(0.9).Mul4(mgl64.Scale3D(1, 1.3, 0.9)),
	}))
}

func randomProbe(random *rand.Rand, features Feature) Probe {
	at := mgl64.Vec2{600*random.Float64() - 300, 400*random.Float64() - 200}
	return Probe{Lens: fromAbove{}, At: at, Radius: 12, Features: features}
}

func TestASnapIsToTheNearestVertexThatShows(t *testing.T) {
	index := tiltedTorus(120)
	placed := index.Placed(1)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		p := randomProbe(random, Vertex)
		least := math.Inf(1)
		for v := range placed.Set.Mesh.Verts() {
			point := geom.Point(&placed.World, placed.Set.Mesh.Position(v))
			at, _ := p.Lens.Project(point)
			if pixels := at.Sub(p.At).Len(); pixels <= p.Radius && (&sight{index: index, probe: &p}).sees(point) {
				least = min(least, pixels)
			}
		}
		if spot, found := SnapIn(index, p); found != (least <= p.Radius) || found && spot.pixels != least {
			t.Errorf("at %v it finds one %g pixels off (%v), want %g", p.At, spot.pixels, found, least)
		}
	}
}

func BenchmarkASnapOnAMillionFaces(b *testing.B) {
	index := tiltedTorus(1000)
	for name, features := range map[string]Feature{"all": Vertex | Midpoint | Edge | Surface, "edges": Edge} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				SnapIn(index, randomProbe(random, features))
			}
		})
	}
}
