package boolean_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// stored is a box as a file would give it back: placed, in triangles, and rounded.
func stored(size vec, place mgl64.Mat4, round func(float64) float64) *mesh.Mesh {
	quads := shape.Box(size)
	var d mesh.Data
	for _, p := range quads.Positions {
		p = geom.Point(&place, p)
		d.Positions = append(d.Positions, vec{round(p[0]), round(p[1]), round(p[2])})
	}
	for q := quads.Corners; len(q) > 0; q = q[4:] {
		d.AddFace(q[0], q[1], q[2])
		d.AddFace(q[0], q[2], q[3])
	}
	return meshtest.Build(d)
}

func printed(format string) func(float64) float64 {
	return func(x float64) float64 {
		read, _ := strconv.ParseFloat(fmt.Sprintf(format, x), 64)
		return read
	}
}

func single(unit float64) func(float64) float64 {
	return func(x float64) float64 { return float64(float32(x/unit)) * unit }
}

func TestFlushAtThePrecisionOfAFile(t *testing.T) {
	formats := map[string]func(float64) float64{
		"singles":           single(1),
		"singles in metres": single(1000),
		"singles in inches": single(25.4),
		"six digits":        printed("%.6g"),
		"seven digits":      printed("%e"),
		"four places":       printed("%.4f"),
		"printed singles":   func(x float64) float64 { return printed("%.9g")(single(1)(x)) },
	}
	for name, round := range formats {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(7, 8))
			direction := func() vec {
				return geom.Unit(vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
			}
			for trial := range 15 {
				place := geom.Translation(direction().Mul(300))
				place = place.Mul4(geom.Rotation(360*random.Float64(), direction()).Mat4())
				m := stored(vec{20, 10, 30}, place, round)
				want := func(what string, volume, area float64) {
					t.Helper()
					shells, _ := m.Shells()
					if shells != 1 || math.Abs(m.Volume(identity)-volume) > 2 || math.Abs(m.Area(identity)-area) > 1 {
						t.Fatalf("trial %d, %s: %d shells, volume %g, area %g",
							trial, what, shells, m.Volume(identity), m.Area(identity))
					}
				}
				m = of(t, boolean.Difference, placed(m, identity), placed(box(6, 4, 8), place.Mul4(at(0, 3, 0))))
				want("pocket", 5808, 2312)
				m = of(t, boolean.Difference, placed(m, identity), placed(box(2, 2, 2), place.Mul4(at(5, 4, 10))))
				want("second pocket", 5800, 2328)
				boss := stored(vec{4, 4, 4}, place.Mul4(at(1, -7, 2)), round)
				m = of(t, boolean.Union, placed(m, identity), placed(boss, identity))
				want("boss from a file", 5864, 2392)
			}
		})
	}
}

func TestTypedSizesAreNotTakenForRounding(t *testing.T) {
	m := of(t, boolean.Difference, placed(box(100.0002, 100.0004, 100.0006), identity), placed(cube(100), identity))
	if shells, _ := m.Shells(); shells != 2 {
		t.Errorf("a thin wall leaves %d shells, want 2", shells)
	}
}

// About the axis the two are flush, and elsewhere they cross. To the first order, what is left grows with the angle.
func TestASolidLessItsSlightlyTurnedCopy(t *testing.T) {
	egg := edit.Transformed(meshtest.Build(shape.UVSphere(1, 30, 20)), mgl64.Scale3D(20, 10, 15))
	random := rand.New(rand.NewPCG(9, 10))
	for trial := range 6 {
		axis := geom.Unit(vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
		left := func(degrees float64) float64 {
			turn := geom.Rotation(degrees, axis).Mat4()
			return of(t, boolean.Difference, placed(egg, identity), placed(egg, turn)).Volume(identity)
		}
		want := left(0.1) / 100
		if got := left(0.001); math.Abs(got/want-1) > 0.02 {
			t.Errorf("trial %d leaves a volume of %g, want %g", trial, got, want)
		}
	}
}

// Gaps of every width lie between these two, so that some turns need a shift, which must be small.
func TestOfTellsOfAShift(t *testing.T) {
	torus := meshtest.Torus(6)
	var shifts []boolean.Shift
	for _, degrees := range []float64{1e-3, 3e-4, 1e-4, 3e-5} {
		turned := placed(torus, geom.Rotation(degrees, vec{1, 0, 0}).Mat4())
		result, err := boolean.Of(boolean.Difference, []boolean.Operand{{Mesh: torus}, turned}, noProgress)
		if err != nil {
			t.Fatal(err)
		}
		shifts = append(shifts, result.Shifts...)
	}
	if len(shifts) == 0 {
		t.Error("there was none")
	}
	for _, shift := range shifts {
		if shift.Operand != 1 || shift.Distance <= 0 || shift.Distance > 1e-4 {
			t.Errorf("the shift is %+v", shift)
		}
	}
}
