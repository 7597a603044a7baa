package fit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

func built(t testing.TB, d mesh.Data) *mesh.Mesh {
	m, err := mesh.Build(d)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func proceed(float64) error { return nil }

func TestGapsAndOverlapsOfCubes(t *testing.T) {
	turned := geom.Rotation(33, geom.Unit(vec{1, 2, 3})).Mat4()
	for name, c := range map[string]struct {
		size        float64
		at          vec
		turn        mgl64.Mat3
		gap, common float64
	}{
		"edge to edge":      {10, vec{10.3, 10.4, 0}, mgl64.Ident3(), 0.5, 0},
		"an edge to a face": {10, vec{13, 0, 0}, geom.Rotation(45, vec{0, 1, 0}), 8 - 5*math.Sqrt2, 0},
		"face to face":      {10, vec{10, 3, 3}, mgl64.Ident3(), 0, 0},
		"overlapping":       {10, vec{9.2, 0, 0}, mgl64.Ident3(), 0, 80},
		"the same":          {10, vec{}, mgl64.Ident3(), 0, 1000},
		"buried":            {2, vec{1, 1, 1}, mgl64.Ident3(), 0, 8},
	} {
		a := NewBody(built(t, shape.Box(vec{10, 10, 10})), turned)
		place := turned.Mul4(geom.Translation(c.at)).Mul4(c.turn.Mat4())
		b := NewBody(built(t, shape.Box(vec{c.size, c.size, c.size})), place)
		for _, pair := range [][2]*Body{{a, b}, {b, a}} {
			gap := Between(pair[0], pair[1])
			if math.Abs(gap.Distance-c.gap) > 1e-9 || math.Abs(gap.To.Sub(gap.From).Len()-c.gap) > 1e-9 {
				t.Errorf("%s: the gap is %+v, want %g", name, gap, c.gap)
			}
			common, err := Overlap(pair[0], pair[1], proceed)
			if err != nil || (common == nil) != (c.common == 0) {
				t.Fatalf("%s: the overlap is %v (%v)", name, common, err)
			}
			if common != nil && math.Abs(common.Volume(pair[0].World)-c.common) > 1e-6 {
				t.Errorf("%s: they share %g, want %g", name, common.Volume(pair[0].World), c.common)
			}
		}
	}
}

func TestASheetOverlapsOnlyWhatItPassesThrough(t *testing.T) {
	cube := NewBody(built(t, shape.Box(vec{2, 2, 2})), mgl64.Ident4())
	for height, want := range map[float64]bool{0.5: true, 1: false, 2: false} {
		sheet := NewBody(built(t, shape.Grid(5, 5, 1, 1)), geom.Translation(vec{0, height, 0}))
		if common, _ := Overlap(sheet, cube, proceed); (common != nil) != want {
			t.Errorf("at a height of %g the overlap is %v", height, common)
		}
	}
}

// A ring fits in the hole of another, so that many pairs are about as near and the search is shared out.
func TestTheGapIsTheLeastOfAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outer := NewBody(built(t, shape.Torus(10, 2, 24, 12)), mgl64.Ident4())
	for range 5 {
		at := vec{random.Float64(), random.Float64(), random.Float64()}
		place := geom.Translation(at).Mul4(geom.Rotation(90*random.Float64(), geom.Unit(at)).Mat4())
		inner := NewBody(built(t, shape.Torus(4, 1.5, 16, 8)), place)
		want := math.Inf(1)
		for i := range int32(len(outer.normals)) {
			for j := range int32(len(inner.normals)) {
				want = min(want, between(outer.triangle(i), inner.triangle(j)).Distance)
			}
		}
		if got := Between(outer, inner).Distance; math.Abs(got-want) > 1e-8 {
			t.Errorf("the gap is %g, want %g", got, want)
		}
	}
}

// ballInCup is a ball, and a thin hollow one round it that is not closed, of about as many triangles each.
func ballInCup(t testing.TB, sides int) (ball, cup *mesh.Mesh) {
	hollow := shape.UVSphere(20.2, sides, sides/2)
	last := len(hollow.FaceSizes) - 1
	hollow.Corners = hollow.Corners[:len(hollow.Corners)-int(hollow.FaceSizes[last])]
	hollow.FaceSizes = hollow.FaceSizes[:last]
	return built(t, shape.UVSphere(20, sides, sides/2)), built(t, hollow)
}

func TestABallHasAnEvenGapInItsCup(t *testing.T) {
	ball, cup := ballInCup(t, 120)
	gap := Between(NewBody(ball, geom.Translation(vec{0.05, 0, 0})), NewBody(cup, mgl64.Ident4()))
	if math.Abs(gap.Distance-0.15) > 1e-3 || gap.From[0] < 19 {
		t.Errorf("the gap is %+v", gap)
	}
}

func TestSpansAndRoom(t *testing.T) {
	ring := NewBody(built(t, shape.Torus(10, 2, 64, 32)), mgl64.Ident4())
	spans := ring.Spans(vec{}, vec{1, 0, 0})
	if len(spans) != 2 || math.Abs(spans[0].From+12) > 1e-6 || math.Abs(spans[1].From-8) > 1e-6 {
		t.Errorf("the spans are %v", spans)
	}
	if ring.Contains(vec{}) || !ring.Contains(vec{0, 0, 10}) {
		t.Error("the hole is inside, or the ring is not")
	}
	from := vec{0, -5, 0}
	to := vec{0, 5, 0}
	if !ring.Clears(from, to, 7.98) || ring.Clears(from, to, 8.02) {
		t.Error("the axis is not 8 from the ring")
	}
	if room := ring.Room(vec{}, 100); math.Abs(room-8) > 0.02 {
		t.Errorf("the axis has %g of room", room)
	}
}

func BenchmarkGapOf100kTrianglesEach(b *testing.B) {
	ball, cup := ballInCup(b, 318)
	turned := geom.Rotation(33, geom.Unit(vec{1, 2, 3})).Mat4()
	for name, place := range map[string]mgl64.Mat4{"beside": geom.Translation(vec{41, 0, 0}), "nested": turned} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var first, second *Body
				parallel.Both(func() { first = NewBody(ball, place) }, func() { second = NewBody(cup, mgl64.Ident4()) })
				Between(first, second)
			}
		})
	}
}
