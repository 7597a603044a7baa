package mesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestASearchFindsEveryFaceAtAVertexAndFewOthers(t *testing.T) {
	const searches = 300
	for name, place := range map[string]mgl64.Mat4{
		"plain": mgl64.Ident4(),
		"far":   mgl64.Translate3D(1e12, -3e11, 7),
		"flat":  mgl64.Scale3D(1, 0, 1),
		"tiny":  mgl64.Scale3D(1e-200, 1e-200, 1e-200),
	} {
		d := shape.Torus(1, 0.4, 100, 100)
		for i, p := range d.Positions {
			d.Positions[i] = mgl64.TransformCoordinate(p, place)
		}
		m := meshtest.Build(d)
		random := rand.New(rand.NewPCG(1, 2))
		visits := 0
		for range searches {
			v := mesh.Vert(random.IntN(m.VertLimit()))
			holdsIt := func(box mesh.Box) float64 {
				grown := box
				grown.Add(m.Position(v))
				if grown != box {
					return math.Inf(1)
				}
				return 0
			}
			found := map[mesh.Face]bool{}
			m.Search(holdsIt, func(f mesh.Face) float64 {
				found[f] = true
				return 0
			})
			visits += len(found)
			for c := range m.CornersAt(v) {
				if !found[m.FaceOf(c)] {
					t.Fatalf("%s: face %d is not found at vertex %d", name, m.FaceOf(c), v)
				}
			}
		}
		if name == "plain" && visits > 256*searches {
			t.Errorf("a search visits %d faces, which is over a page", visits/searches)
		}
	}
}
