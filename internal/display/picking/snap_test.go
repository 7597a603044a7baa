package picking

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// fromAbove looks straight down, at 100 pixels to the unit.
type fromAbove struct{}

func (fromAbove) Project(p mgl64.Vec3) (mgl64.Vec2, bool) {
	return mgl64.Vec2{100 * p[0], 100 * p[2]}, true
}

func (fromAbove) Ray(at mgl64.Vec2) pick.Ray {
	return pick.Ray{Origin: mgl64.Vec3{at[0] / 100, 50, at[1] / 100}, Direction: mgl64.Vec3{0, -1, 0}}
}

func TestSnap(t *testing.T) {
	index := (*cluster.Index)(nil).Refit(meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube()},
		// Its corner is under the first.
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0.7, -3, 0.7)},
	))
	skipFirst := func(h scene.Handle, _ mesh.Face) bool { return h == 1 }
	const all = Vertex | Midpoint | Edge | Surface
	for name, c := range map[string]struct {
		probe   Probe
		feature Feature
		point   mgl64.Vec3
	}{
		"a vertex beats a nearer edge": {
			probe:   Probe{At: mgl64.Vec2{-44, -50}, Features: all},
			feature: Vertex, point: mgl64.Vec3{-0.5, 0.5, -0.5},
		},
		"from outside the silhouette": {
			probe:   Probe{At: mgl64.Vec2{3, -56}, Features: all},
			feature: Midpoint, point: mgl64.Vec3{0, 0.5, -0.5},
		},
		"along an edge": {
			probe:   Probe{At: mgl64.Vec2{-25, -46}, Features: all},
			feature: Edge, point: mgl64.Vec3{-0.25, 0.5, -0.5},
		},
		"hidden": {
			probe:   Probe{At: mgl64.Vec2{21, 21}, Features: all},
			feature: Surface, point: mgl64.Vec3{0.21, 0.5, 0.21},
		},
		"past what is being moved": {
			probe:   Probe{At: mgl64.Vec2{21, 21}, Features: all, Skip: skipFirst},
			feature: Vertex, point: mgl64.Vec3{0.2, -2.5, 0.2},
		},
		"out of reach": {
			probe:   Probe{At: mgl64.Vec2{-35, -50}, Features: Vertex},
			feature: 0, point: mgl64.Vec3{},
		},
	} {
		c.probe.Lens = fromAbove{}
		c.probe.Radius = 10
		if spot, _ := SnapIn(index, c.probe); spot.Feature != c.feature || spot.Point.Sub(c.point).Len() > 1e-9 {
			t.Errorf("%s: found %+v", name, spot)
		}
	}
}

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
