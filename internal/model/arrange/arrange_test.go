package arrange

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func proceed() error { return nil }

func addBox(t *trimesh.Mesh, low, size vec, inverted bool) {
	box, _ := trimesh.Of(meshtest.Cube())
	first := int32(len(t.Points))
	for _, p := range box.Points {
		for k := range p {
			p[k] = low[k] + (p[k]+0.5)*size[k]
		}
		t.AddPoint(p)
	}
	for _, c := range box.Triangles {
		if inverted {
			c[1], c[2] = c[2], c[1]
		}
		t.Add(trimesh.Triangle{first + c[0], first + c[1], first + c[2]}, mesh.Face(first))
	}
}

// Boxes on a grid meet in every degenerate way, and counting its cells gives the volume.
func TestBoxesOnAGridWrapTheCellsThatTheRuleTakes(t *testing.T) {
	// This keeps whole numbers whole and volumes as they are, and leaves no face square to an axis.
	shear := mgl64.Mat3{1, 1, 0, 1, 2, 1, 1, 2, 2}
	rules := []Rule{Positive, NonZero, func(winding int) bool { return winding >= 2 }}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 3))
		upTo := func(n int) vec {
			return vec{float64(random.IntN(n)), float64(random.IntN(n)), float64(random.IntN(n))}
		}
		soup := new(trimesh.Mesh)
		windings := map[vec]int{}
		for range 5 {
			low := upTo(3)
			size := upTo(3).Add(vec{1, 1, 1})
			sign := []int{1, 1, -1}[random.IntN(3)]
			addBox(soup, low, size, sign < 0)
			for i := range 27 {
				cell := vec{float64(i % 3), float64(i / 3 % 3), float64(i / 9)}
				if cell[0] < size[0] && cell[1] < size[1] && cell[2] < size[2] {
					windings[low.Add(cell)] += sign
				}
			}
		}
		for v := 0; seed%2 == 1 && v < len(soup.Points); v++ {
			soup.Points[v] = shear.Mul3x1(soup.Points[v])
		}
		soup.Weld()

		rule := rules[seed%3]
		want := 0.0
		for _, winding := range windings {
			if rule(winding) {
				want++
			}
		}
		solid, err := Solid(soup, rule, proceed)
		if err != nil || math.Abs(solid.Volume()-want) > 1e-9 {
			t.Fatalf("seed %d: the volume is %g, want %g (%v)", seed, solid.Volume(), want, err)
		}
		for e, corners := range solid.AroundEdges {
			if len(corners)%2 != 0 {
				t.Fatalf("seed %d: the edge %v has %d triangles", seed, e, len(corners))
			}
		}
	}
}

func TestASoundSolidIsUnchanged(t *testing.T) {
	hollow := new(trimesh.Mesh)
	addBox(hollow, vec{}, vec{3, 3, 3}, false)
	addBox(hollow, vec{1, 1, 1}, vec{1, 1, 1}, true)
	solid, err := Solid(hollow, Positive, proceed)
	if err != nil || solid.Changed || !slices.Equal(solid.Triangles, hollow.Triangles) {
		t.Errorf("got %+v (%v)", solid, err)
	}
}

func TestCancellingStopsIt(t *testing.T) {
	soup := new(trimesh.Mesh)
	addBox(soup, vec{}, vec{1, 1, 1}, false)
	if _, err := Solid(soup, Positive, func() error { return io.EOF }); err != io.EOF {
		t.Errorf("got %v", err)
	}
}
