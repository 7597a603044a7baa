package blend

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/mesh"
)

var (
	box     = solidtest.Box
	combine = solidtest.Combine
)

func partOf(t testing.TB, m *mesh.Mesh) *Part {
	t.Helper()
	all, err := surfaces.Find(m, mgl64.Ident4(), meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	return &Part{surfaces.Part{Map: all, World: mgl64.Ident4(), Tolerance: 0.001, Progress: meshtest.Proceed}}
}

func rod(radius, height float64) *mesh.Mesh { return meshtest.Build(shape.Prism(180, radius, height)) }

// edgesWhere gives the sharp edges whose ends both pass a test, once a move has been undone.
func edgesWhere(p *Part, move mgl64.Mat4, passes func(vec) bool) []mesh.Edge {
	back := move.Inv()
	return sorted.Where(p.SharpEdges(), func(e mesh.Edge) bool {
		return passes(geom.Point(&back, p.At(e.A))) && passes(geom.Point(&back, p.At(e.B)))
	})
}

func everywhere(vec) bool { return true }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

// The area between a right angle and a fillet of radius one, and how far its centroid is from each face.
const (
	spandrel = 1 - math.Pi/4
	centroid = (10 - 3*math.Pi) / (12 - 3*math.Pi)
)

// revolved is the volume of a fillet of radius one whose centroid goes once round at some radius.
func revolved(radius float64) float64 { return spandrel * 2 * math.Pi * radius }

func TestBlendsChangeTheVolumeAsTheirFormulasSay(t *testing.T) {
	cube := box(10, 10, 10)
	top := func(p vec) bool { return near(p[1], 5) }
	front := func(p vec) bool { return near(p[1], 5) && near(p[2], 5) }
	boss := combine(t, boolean.Union, box(20, 10, 20), rod(4, 6), vec{0, 7, 0})
	block := combine(t, boolean.Union, box(20, 10, 20), box(8, 6, 8), vec{0, 7, 0})
	isOnBlock := func(p vec) bool { return max(math.Abs(p[0]), math.Abs(p[2])) < 5 }
	foot := func(p vec) bool { return top(p) && isOnBlock(p) }
	step := combine(t, boolean.Union, cube, box(10, 1, 5), vec{0, 5, -2.5})
	// A post stands 0.5 from the edge, for 2 of its length.
	crowded := combine(t, boolean.Union, cube, box(2, 4, 2), vec{0, 6, 3.5})
	hair := combine(t, boolean.Union, cube, box(10, 0.2, 5), vec{0, 5, -2.5})
	chamfered, err := partOf(t, cube).Edges(edgesWhere(partOf(t, cube), mgl64.Ident4(), front), Chamfer, 0.1)
	if err != nil {
		t.Fatal(err)
	}
	// within is a spandrel's part that is within some height of one face.
	within := func(height float64) float64 {
		rest := 1 - height
		return height - (math.Pi/4 - (rest*math.Sqrt(1-rest*rest)+math.Asin(rest))/2)
	}
	nearHalf := within(0.5)
	// The fillet of the chamfer's upper edge starts tan(22.5°) before it. It is summed in strips, as far as the side.
	start := -0.1 - math.Tan(math.Pi/8)
	pastChamfer := math.Asin(-start) * math.Pow(5*degree, 2) / 12 // what its facets of 5 degrees take
	for i := range 1000 {
		z := start * (float64(i) + 0.5) / 1000
		arc := math.Sqrt(1-(z-start)*(z-start)) - 1
		pastChamfer += (min(0, -0.1-z) - arc) * -start / 1000
	}
	// Where two fillets are mitred, each reaches on by the distance of its centroid.
	mitre := 2 * spandrel * centroid

	cases := []struct {
		name    string
		solid   *mesh.Mesh
		edges   func(vec) bool
		profile Profile
		size    float64
		change  float64
	}{
		{"one edge", cube, front, Fillet, 1, -10 * spandrel},
		{"a mitred outline", cube, top, Fillet, 1, -40*spandrel + 4*mitre},
		{"ball corners", cube, everywhere, Fillet, 1, -96*spandrel - (8 - 4*math.Pi/3)},
		{"every face used up", cube, everywhere, Fillet, 5, 500*math.Pi/3 - 1000},
		{"chamfered corners", cube, everywhere, Chamfer, 1, -96*0.5 - 8*5.0/6},
		{"a chamfered outline", cube, top, Chamfer, 2, -40*2 + 4*8.0/3},
		{"a rim", rod(4, 10), top, Fillet, 1, -revolved(4 - centroid)},
		{"a dome", rod(1, 10), top, Fillet, 1, -math.Pi / 3},
		{"the foot of a boss", boss, foot, Fillet, 1, revolved(4 + centroid)},
		{"the foot of a block", block, foot, Fillet, 1, 32*spandrel + 4*mitre},
		{"a concave fillet round convex ones", block, isOnBlock, Fillet, 1,
			24*spandrel + revolved(1+centroid) - (4*4+24)*spandrel - (4 - 2*math.Pi/3)},
		{"over a low step, which it ends on", step, func(p vec) bool { return near(p[1], 5.5) && near(p[2], 0) },
			Fillet, 1, -10 * nearHalf},
		{"at the foot of that step", step, func(p vec) bool { return near(p[1], 5) && near(p[2], 0) }, Fillet, 1,
			10 * nearHalf},
		{"at the foot of a step that is a tenth of its size", hair, func(p vec) bool { return top(p) && near(p[2], 0) },
			Fillet, 1, 10 * within(0.1)},
		{"past a small chamfer, which it uses up", chamfered.Mesh,
			func(p vec) bool { return near(p[1], 5) && near(p[2], 4.9) }, Fillet, 1, -10 * pastChamfer},
		{"past a post, which stays whole", crowded, front, Fillet, 1, -8*spandrel - 2*nearHalf},
	}
	for _, c := range cases {
		for kind, move := range map[string]mgl64.Mat4{"": mgl64.Ident4(), " in an STL": solidtest.Download} {
			t.Run(c.name+kind, func(t *testing.T) {
				m := c.solid
				if kind != "" {
					m = solidtest.Downloaded(m)
				}
				p := partOf(t, m)
				result, err := p.Edges(edgesWhere(p, move, c.edges), c.profile, c.size)
				if err != nil {
					t.Fatal(err)
				}
				within := 0.008 * math.Abs(c.change)
				solidtest.Sound(t, result.Mesh, 1, m.Volume(mgl64.Ident4())+c.change, within)
			})
		}
	}
}

func TestAFilletIsASurfaceOfItsRadius(t *testing.T) {
	p := partOf(t, rod(4, 10))
	result, err := p.Edges(p.SharpEdges(), Fillet, 1.5)
	if err != nil {
		t.Fatal(err)
	}
	made := partOf(t, result.Mesh).Holding(result.Faces)
	if len(made) != 2 {
		t.Fatalf("its new faces are on %d surfaces", len(made))
	}
	for _, s := range made {
		if s.Kind != analytic.Torus || !near(s.Radius, 1.5) || !near(s.Ring, 2.5) {
			t.Errorf("it has made %+v", s.Shape)
		}
	}
}

func TestAFilletRoundALowPadLeavesThePlateWhole(t *testing.T) {
	plate := box(20, 10, 20)
	p := partOf(t, combine(t, boolean.Union, plate, box(8, 1, 8), vec{0, 5, 0}))
	result, err := p.Edges(edgesWhere(p, mgl64.Ident4(), func(p vec) bool { return p[1] > 5.2 }), Fillet, 1)
	if err != nil {
		t.Fatal(err)
	}
	if missing := combine(t, boolean.Difference, plate, result.Mesh, vec{}); missing.Volume(mgl64.Ident4()) > 1e-6 {
		t.Errorf("%g of the plate is gone", missing.Volume(mgl64.Ident4()))
	}
	// Each level of the pad is a square, whose sides are set back as far as the fillet is there.
	pad := 0.0
	for i := range 1000 {
		rise := 1 - 0.5*(float64(i)+0.5)/1000
		pad += 0.5 / 1000 * math.Pow(6+2*math.Sqrt(1-rise*rise), 2)
	}
	solidtest.Sound(t, result.Mesh, 1, 4000+pad, 0.04)
}

func TestASizeWithNoRoomGivesTheLargestThatFits(t *testing.T) {
	step := combine(t, boolean.Union, box(40, 10, 40), box(20, 3, 20), vec{0, 6.5, 0})
	cases := []struct {
		name  string
		solid *mesh.Mesh
		edges func(vec) bool
		want  float64
	}{
		{"every edge of a cube", box(10, 10, 10), everywhere, 5},
		{"the outline of a plate", box(40, 2.5, 40), func(p vec) bool { return p[1] > 0 }, 2.5},
		{"the end of a pin", rod(2, 30), func(p vec) bool { return p[1] > 0 }, 2},
		{"both edges of a step", step, func(p vec) bool { return math.Abs(p[0]) < 11 }, 1.5},
	}
	for _, c := range cases {
		p := partOf(t, c.solid)
		_, err := p.Edges(edgesWhere(p, mgl64.Ident4(), c.edges), Fillet, 8)
		blocked, is := errors.AsType[*NoRoom](err)
		if !is || len(blocked.Edges) == 0 || math.Abs(blocked.Largest-c.want) > 0.011 {
			t.Errorf("%s: %v, want %g", c.name, err, c.want)
		}
	}
}

func TestWhatABlendDoesNotReachKeepsItsFaces(t *testing.T) {
	m := solidtest.Downloaded(combine(t, boolean.Difference, box(40, 10, 40), rod(3, 20), vec{}))
	p := partOf(t, m)
	upright := func(p vec) bool { return near(p[0], 20) && near(p[2], 20) }
	result, err := p.Edges(edgesWhere(p, solidtest.Download, upright), Fillet, 1)
	if err != nil {
		t.Fatal(err)
	}
	changed, _ := result.Mesh.ChangedFaces(m)
	for _, f := range sorted.Where(changed, m.HasFace) {
		if p.Of(f).Kind != analytic.Plane {
			t.Fatalf("a face of the %v has changed", p.Of(f).Kind)
		}
	}
}

// BenchmarkOneChain fillets the rim of a hole in one of some plates, of 260 triangles each.
func BenchmarkOneChain(b *testing.B) {
	plate := combine(b, boolean.Difference, box(20, 10, 20), meshtest.Build(shape.Prism(61, 3, 20)), vec{})
	for _, side := range []int{6, 60} {
		var places []mgl64.Mat4
		for i := range side * side {
			places = append(places, mgl64.Translate3D(float64(i%side)*25, 0, float64(i/side)*25))
		}
		m := solidtest.Downloaded(meshtest.Joined(plate, places...))
		p := partOf(b, m)
		p.Tolerance = 0.01
		rim := edgesWhere(p, solidtest.Download, func(p vec) bool { return p.Sub(vec{0, 5, 0}).Len() < 4 })
		b.Run(fmt.Sprint(m.Counts().Triangles), func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Edges(rim, Fillet, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
