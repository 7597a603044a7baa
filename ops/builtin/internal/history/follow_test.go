package history_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

var randomParts = flag.Int("parts", 100, "how many random parts to amend")

// plate is the size of the first step of a part, which stands on its corner at the origin.
type plate struct{ length, thick, width float64 }

func randomPlate(random *rand.Rand) plate {
	between := func(low, high float64) float64 { return math.Round(10*(low+(high-low)*random.Float64())) / 10 }
	return plate{between(66, 100), between(4, 12), []float64{36, between(37, 55)}[min(1, random.IntN(4))]}
}

// feature writes some steps as someone would who was building on a plate of that size.
type feature func(plate) string

// pickEdge selects the chain at a point, in one of the ways that there are.
func pickEdge(way int, x, y, z float64) string {
	at := fmt.Sprintf("(%g, %g, %g)", x, y, z)
	return "select('part'); " + []string{
		"select_chains(near=" + at + ")",
		"select_edges(near=" + at + ")",
		"select_mode('edge'); select_clicked('part', " + at + ")",
	}[way%3] + "\n"
}

// featureAt stays within 5 of a place on the top.
func featureAt(random *rand.Rand, x, z float64) feature {
	way := random.IntN(3)
	sides := []int{16, 24, 32}[random.IntN(3)]
	blend := []string{"fillet(0.6)\n", "chamfer(0.5)\n"}[random.IntN(2)]
	circle := func(p plate) string { return fmt.Sprintf("draw_circle((%g, %g, %g), 3, %d)\n", x, p.thick, z, sides) }
	rod := fmt.Sprintf("add_cylinder(3, 20, %d, at=(%g, %%g, %g), anchor='base', name='rod')\n", sides, x, z)
	rim := func(y float64) string { return pickEdge(way, x+3, y, z+0.01) + blend }
	return []feature{
		func(p plate) string { return circle(p) + "extrude(-2)\n" },
		func(p plate) string { return circle(p) + "extrude(-1, through=True)\n" + rim(p.thick) },
		func(p plate) string { return circle(p) + "extrude(4)\n" + rim(p.thick+4) },
		func(p plate) string { return circle(p) + "extrude(-2)\n" + rim(p.thick-2) },
		func(p plate) string { return fmt.Sprintf(rod, -2.0) + "difference('part', 'rod')\n" + rim(p.thick) },
		func(p plate) string { return fmt.Sprintf(rod, 1.0) + "union('part', 'rod')\n" + rim(p.thick) },
		func(p plate) string {
			return fmt.Sprintf(rod, -2.0) + "difference('part', 'rod')\n" +
				fmt.Sprintf("select_surfaces(near=(%g, 2, %g)); set_diameter(7)\n", x+3, z)
		},
		func(p plate) string {
			corners := fmt.Sprintf("(%g, %g, %g), (%g, %[2]g, %[5]g)", x-3, p.thick, z-2, x+3, z+2)
			return "draw_rectangle(" + corners + ")\nextrude(3)\n" + pickEdge(way, x, p.thick+3, z+2) + blend +
				fmt.Sprintf("draw_circle((%g, %g, %g), 0.8, 12); extrude(-1, through=True)\n", x-1, p.thick+3, z-0.5)
		},
		func(p plate) string {
			const corners = "(%g, %g, %g), (%g, %[2]g, %[3]g), (%[1]g, %[2]g, %[5]g)"
			return "draw_polygon([" + fmt.Sprintf(corners, x-3, p.thick, z-3, x+3, z+3) + "]); extrude(-1.5)\n"
		},
	}[random.IntN(9)]
}

// featuresOfWhole work on the ends and the sides, which move.
func featuresOfWhole(random *rand.Rand) []feature {
	way := random.IntN(3)
	return []feature{
		func(p plate) string {
			return "add_cube((4, 30, 36), anchor='corner', name='wall'); union('part', 'wall')\n" +
				pickEdge(way, 4, p.thick, 17) + "fillet(1)\n" +
				"draw_circle((4, 22, 11), 2.5, 20); extrude(-1, through=True)\n"
		},
		func(p plate) string {
			return fmt.Sprintf("draw_circle((20.3, 1.3, %g), 0.6, 12); extrude(-2)\n", p.width)
		},
		func(p plate) string {
			return "add_cube((2, 20, 80), (59, 2.5, -5), anchor='corner', name='saw'); difference('part', 'saw')\n" +
				fmt.Sprintf("select_surfaces(near=(63, %g, 20)); extrude(2)\n", p.thick)
		},
		func(p plate) string {
			return "select('part'); " + []string{
				fmt.Sprintf("select_surfaces(near=(%g, 1, 9))", p.length),
				fmt.Sprintf("select_faces(inside=((%g, -1, -1), (%g, 40, 60)))", p.length-0.1, p.length+0.1),
				fmt.Sprintf("select_clicked('part', (%g, 1, 9))", p.length),
			}[way] + "; extrude(3)\n" + pickEdge(way, p.length+3, 1, p.width) + "fillet(1.5)\n"
		},
	}
}

func randomDesign(random *rand.Rand) feature {
	var features []feature
	for _, slot := range random.Perm(8)[:2+random.IntN(3)] {
		features = append(features, featureAt(random, 13.1+12*float64(slot%4), 9.7+14*float64(slot/4)))
	}
	for _, f := range featuresOfWhole(random) {
		if random.IntN(2) == 0 {
			features = append(features, f)
		}
	}
	return func(p plate) string {
		var script strings.Builder
		fmt.Fprintf(&script, "add_cube((%g, %g, %g), anchor='corner', name='part')\n", p.length, p.thick, p.width)
		script.WriteString("set_tolerance(0.05)\n")
		for _, f := range features {
			script.WriteString(f(p))
		}
		return script.String()
	}
}

// fingerprint changes if any feature is missing, has another size or is somewhere else.
func fingerprint(s *opstest.Session) (print [5]float64) {
	now := s.Scene()
	h := now.Find("part")
	m := now.Object(h).Mesh
	print[0] = m.Volume(now.World(h))
	print[1] = m.Area(now.World(h))
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			corners := []mgl64.Vec3{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}
			for k, x := range geom.Mean(corners) {
				print[2+k] += x * geom.VectorArea(corners).Len()
			}
		}
	}
	return print
}

func TestAnAmendedPartIsThePartBuiltDirectly(t *testing.T) {
	agreed := 0
	for seed := range uint64(*randomParts) {
		random := rand.New(rand.NewPCG(seed, 21))
		design := randomDesign(random)
		first, second := randomPlate(random), randomPlate(random)
		direct := fingerprint(opstest.Run(t, design(second)))
		s := opstest.Run(t, design(first))
		s.Warnings = nil
		amendment := fmt.Sprintf("amend(1, size=(%g, %g, %g))", second.length, second.thick, second.width)
		err := s.Try(amendment)
		agrees := err == nil
		for k, x := range fingerprint(s) {
			agrees = agrees && math.Abs(x-direct[k]) <= 1e-6*direct[k]
		}
		switch {
		case agrees:
			agreed++
		case err == nil && len(s.Warnings) == 0:
			t.Errorf("part %d is silently wrong:\n%s%s", seed, design(first), amendment)
		default:
			t.Logf("part %d: %v %q\n%s%s", seed, err, s.Warnings, design(first), amendment)
		}
	}
	t.Logf("%d of %d agree", agreed, *randomParts)
	if 100*agreed < 99**randomParts {
		t.Error("99% must")
	}
}
