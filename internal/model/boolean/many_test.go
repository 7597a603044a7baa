package boolean_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func of(t *testing.T, op boolean.Op, operands ...boolean.Operand) *mesh.Mesh {
	t.Helper()
	result, err := boolean.Of(op, operands, noProgress)
	if err != nil || result.Shifts != nil {
		t.Fatalf("the error is %v, and the shifts are %v", err, result.Shifts)
	}
	return result.Mesh
}

func placed(m *mesh.Mesh, place mgl64.Mat4) boolean.Operand {
	return boolean.Operand{Mesh: m, Place: place}
}

// Boxes on a grid are flush in every way, and their cells can be counted.
func TestManyBoxesAgreeWithTheirCells(t *testing.T) {
	const side = 5
	type cell [3]int
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 90 {
		op := []boolean.Op{boolean.Union, boolean.Difference, boolean.Intersection}[round%3]
		turn := identity
		if round%2 == 1 {
			turn = geom.Rotation(360*random.Float64(), geom.Unit(vec{1, 2, 3})).Mat4()
		}
		var operands []boolean.Operand
		var filled map[cell]bool
		for i := range 3 + random.IntN(8) {
			var low, size vec
			for k := range low {
				low[k] = float64(random.IntN(side))
				size[k] = float64(1 + random.IntN(side-int(low[k])))
			}
			if i == 0 && round%3 != 0 {
				low = vec{}
				size = vec{side, side, side}
			}
			d := shape.Box(size)
			for v, p := range d.Positions {
				d.Positions[v] = geom.Point(&turn, p.Add(low).Add(size.Mul(0.5)))
			}
			operands = append(operands, placed(meshtest.Build(d), identity))

			box := mesh.Box{Min: low, Max: low.Add(size)}
			next := map[cell]bool{}
			for n := range side * side * side {
				c := cell{n % side, n / side % side, n / side / side}
				inBox := box.Distance(vec{float64(c[0]) + 0.5, float64(c[1]) + 0.5, float64(c[2]) + 0.5}) == 0
				if (i == 0 && inBox) || (i > 0 && op(filled[c], inBox)) {
					next[c] = true
				}
			}
			filled = next
		}
		area := 6 * len(filled)
		for c := range filled {
			for k := range c {
				neighbour := c
				neighbour[k]++
				if filled[neighbour] {
					area -= 2
				}
			}
		}
		meshtest.Solid(t, of(t, op, operands...), float64(len(filled)), float64(area))
	}
}

func TestManyCurvedToolsAgreeWithOneAtATime(t *testing.T) {
	globe := meshtest.Build(shape.UVSphere(0.5, 8, 5))
	for name, reach := range map[string]float64{"spread out": 2, "in a heap": 0.3} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(5, 6))
			operands := []boolean.Operand{placed(cube(1), identity)}
			want := cube(1)
			for range 20 {
				centre := vec{random.Float64(), random.Float64(), random.Float64()}.Mul(reach)
				place := geom.Translation(centre).Mul4(geom.Rotation(50, geom.Unit(centre)).Mat4())
				operands = append(operands, placed(globe, place))
				want = combine(t, boolean.Union, want, globe, place)
			}
			meshtest.Solid(t, of(t, boolean.Union, operands...), want.Volume(identity), want.Area(identity))
		})
	}
}

func TestHolesInAFaceOfManyCorners(t *testing.T) {
	const sides, holes = 400, 25
	polygonArea := func(n, radius float64) float64 { return n / 2 * radius * radius * math.Sin(2*math.Pi/n) }
	perimeter := func(sides, radius float64) float64 { return 2 * sides * radius * math.Sin(math.Pi/sides) }
	operands := []boolean.Operand{placed(meshtest.Build(shape.Prism(sides, 20, 2)), identity)}
	for i := range holes {
		height := float64(2 + i%2) // every other one is flush
		drill := meshtest.Build(shape.Prism(60, 1, height))
		operands = append(operands, placed(drill, at(float64(i%5*3-6), 0, float64(i/5*3-6))))
	}
	m := of(t, boolean.Difference, operands...)
	top := polygonArea(sides, 20) - holes*polygonArea(60, 1)
	meshtest.Solid(t, m, 2*top, 2*top+2*(perimeter(sides, 20)+holes*perimeter(60, 1)))
	if _, genus := m.Shells(); genus != holes {
		t.Errorf("the genus is %d, want %d", genus, holes)
	}
	half := of(t, boolean.Difference, placed(m, identity), placed(cube(50), at(25, 0, 0)))
	meshtest.Near(t, "half of the volume", half.Volume(identity), top)
}

func TestToolsThatAreEmptyOrFarAway(t *testing.T) {
	empty := placed(meshtest.Build(mesh.Data{}), identity)
	far := placed(cube(1), at(9, 0, 0))
	near := placed(cube(1), at(0.5, 0, 0))
	meshtest.Solid(t, of(t, boolean.Difference, placed(cube(1), identity), empty, far, near), 0.5, 4)
	meshtest.Solid(t, of(t, boolean.Union, empty, far, near), 2, 12)
	meshtest.Solid(t, of(t, boolean.Intersection, placed(cube(1), identity), near, empty), 0, 0)
}
