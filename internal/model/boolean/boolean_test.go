package boolean_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

var identity = mgl64.Ident4()

func noProgress(float64) error { return nil }

func box(x, y, z float64) *mesh.Mesh { return meshtest.Build(shape.Box(vec{x, y, z})) }

func cube(side float64) *mesh.Mesh { return box(side, side, side) }

func at(x, y, z float64) mgl64.Mat4 { return mgl64.Translate3D(x, y, z) }

func combine(t *testing.T, op boolean.Op, a, b *mesh.Mesh, place mgl64.Mat4) *mesh.Mesh {
	t.Helper()
	m, err := boolean.Combine(op, a, b, place, 0, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestCombine(t *testing.T) {
	corner := at(0.5, 0.5, 0.5)
	eighthTurn := mgl64.HomogRotate3DY(math.Pi / 4)
	octagonSide := math.Sqrt2 - 1
	cases := []struct {
		name                 string
		op                   boolean.Op
		b                    *mesh.Mesh // with a unit cube
		place                mgl64.Mat4
		volume, area         float64
		faces, shells, genus int
	}{
		{
			name: "union at a corner", op: boolean.Union, b: cube(1), place: corner,
			volume: 1.875, area: 10.5, faces: 12, shells: 1,
		},
		{
			name: "difference at a corner", op: boolean.Difference, b: cube(1), place: corner,
			volume: 0.875, area: 6, faces: 9, shells: 1,
		},
		{
			name: "intersection at a corner", op: boolean.Intersection, b: cube(1), place: corner,
			volume: 0.125, area: 1.5, faces: 6, shells: 1,
		},
		{
			name: "enclosed cavity", op: boolean.Difference, b: cube(0.5), place: identity,
			volume: 0.875, area: 7.5, faces: 12, shells: 2,
		},
		{
			name: "tunnel, whose ends are two faces each", op: boolean.Difference, b: box(0.5, 2, 0.5), place: identity,
			volume: 0.75, area: 7.5, faces: 12, shells: 1, genus: 1,
		},
		{
			name: "cut in two", op: boolean.Difference, b: box(2, 0.5, 2), place: identity,
			volume: 0.5, area: 6, faces: 12, shells: 2,
		},
		{
			name: "union with itself", op: boolean.Union, b: cube(1), place: identity,
			volume: 1, area: 6, faces: 6, shells: 1,
		},
		{name: "difference from itself", op: boolean.Difference, b: cube(1), place: identity},
		{
			name: "union of solids apart", op: boolean.Union, b: cube(1), place: at(3, 0, 0),
			volume: 2, area: 12, faces: 12, shells: 2,
		},
		{name: "intersection of solids apart", op: boolean.Intersection, b: cube(1), place: at(-3, 0, 0)},
		{
			name: "touching along an edge", op: boolean.Union, b: cube(1), place: at(1, 1, 0),
			volume: 2, area: 12, faces: 12, shells: 2,
		},
		{
			name: "mirrored tool", op: boolean.Difference, b: cube(1), place: corner.Mul4(mgl64.Scale3D(-1, 1, 1)),
			volume: 0.875, area: 6, faces: 9, shells: 1,
		},
		{
			name: "octagonal prism", op: boolean.Intersection, b: cube(1), place: eighthTurn,
			volume: 2 * octagonSide, area: 12 * octagonSide, faces: 10, shells: 1,
		},
		{
			name: "empty tool", op: boolean.Difference, b: meshtest.Build(mesh.Data{}), place: identity,
			volume: 1, area: 6, faces: 6, shells: 1,
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := combine(t, c.op, cube(1), c.b, c.place)
			meshtest.Solid(t, m, c.volume, c.area)
			if shells, genus := m.Shells(); shells != c.shells || genus != c.genus {
				t.Errorf("%d shells of genus %d, want %d of %d", shells, genus, c.shells, c.genus)
			}
			if faces := m.Counts().Faces; faces != c.faces {
				t.Errorf("%d faces, want %d", faces, c.faces)
			}
		})
	}
}

func TestAGapUnderTheMarginIsFlush(t *testing.T) {
	margin := boolean.Margin(cube(1).Box(), cube(1).Box())
	cases := []struct {
		name   string
		gap    float64
		shells int
	}{
		{name: "no gap", gap: 0, shells: 1},
		{name: "a tenth of the margin", gap: margin / 10, shells: 1},
		{name: "a thousand margins", gap: margin * 1000, shells: 2},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := combine(t, boolean.Union, cube(1), cube(1), at(1+c.gap, 0, 0))
			if shells, _ := m.Shells(); shells != c.shells || math.Abs(m.Volume(identity)-2) > margin {
				t.Errorf("%d shells with a volume of %g, want %d with 2", shells, m.Volume(identity), c.shells)
			}
		})
	}
}

// The volumes of any two solids obey inclusion and exclusion.
func TestVolumesOfCurvedSolidsAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	a := meshtest.Torus(10)
	b := meshtest.Build(shape.UVSphere(0.8, 10, 6))
	for range 8 {
		centre := vec{random.Float64(), random.Float64(), random.Float64()}
		place := geom.About(centre, geom.Rotation(360*random.Float64(), geom.Unit(centre)))
		place = at(random.Float64(), 0, 0).Mul4(place)
		union := combine(t, boolean.Union, a, b, place).Volume(identity)
		difference := combine(t, boolean.Difference, a, b, place).Volume(identity)
		common := combine(t, boolean.Intersection, a, b, place).Volume(identity)
		if common <= 0 {
			t.Fatalf("the solids have a volume of %g in common", common)
		}
		meshtest.Near(t, "union and intersection", union+common, a.Volume(identity)+b.Volume(identity))
		meshtest.Near(t, "difference and intersection", difference+common, a.Volume(identity))
	}
}

func TestCutFacesKeepTheirUVsAndCreases(t *testing.T) {
	d := shape.Box(vec{1, 1, 1})
	d.UVs = nil
	uvAt := func(p vec) mesh.UV { return mesh.UV{float32(p[0] + p[1]), float32(p[2])} }
	for _, v := range d.Corners {
		d.UVs = append(d.UVs, uvAt(d.Positions[v]))
	}
	draft := meshtest.Build(d).Edit()
	for c := range mesh.Corner(draft.CornerLimit()) {
		draft.SetEdgeData(draft.EdgeAt(c), mesh.EdgeData{Crease: 1})
	}
	m := combine(t, boolean.Difference, draft.Commit(), cube(1), at(0.5, 0.5, 0.5))

	for f := range mesh.Face(6) {
		for c := range m.Corners(f) {
			got := m.CornerData(c).UV
			want := uvAt(m.Position(m.VertOf(c)))
			if mgl32.Vec2(got).Sub(mgl32.Vec2(want)).Len() > 1e-6 {
				t.Errorf("face %d has the UV %v, want %v", f, got, want)
			}
		}
	}
	creased := 0.0
	for edge := range m.MarkedEdges() {
		if !m.HasEdge(edge) {
			t.Errorf("%v is creased, and is no edge", edge)
		}
		creased += m.Position(edge.A).Sub(m.Position(edge.B)).Len()
	}
	meshtest.Near(t, "creased length", creased, 12-3*0.5)
}

func TestProgressCanStopTheWork(t *testing.T) {
	stopped := errors.New("stopped")
	stop := func(float64) error { return stopped }
	if _, err := boolean.Combine(boolean.Union, cube(1), cube(1), identity, 0, stop); err != stopped {
		t.Errorf("Combine gives %v", err)
	}
	if _, err := boolean.Of(boolean.Union, []boolean.Operand{{Mesh: cube(1)}}, stop); err != stopped {
		t.Errorf("Of gives %v", err)
	}
	if _, err := boolean.SelfUnion(cube(1), stop); err != stopped {
		t.Errorf("Untangled gives %v", err)
	}
}

func TestCombineRefusesWhatCannotBeClosed(t *testing.T) {
	sheet := meshtest.Polygon(0, 0, 1, 0, 0, 1)
	if _, err := boolean.Combine(boolean.Union, sheet, cube(1), at(5, 0, 0), 0, noProgress); err != boolean.ErrTangled {
		t.Errorf("the error is %v", err)
	}
}

func TestTidy(t *testing.T) {
	cases := []struct {
		name      string
		materials int32 // that the triangles take in turn
		faces     int
	}{
		{name: "coplanar triangles merge", materials: 1, faces: 6},
		{name: "materials keep them apart", materials: 2, faces: 12},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			quads := shape.Box(vec{1, 1, 1})
			d := mesh.Data{Positions: quads.Positions}
			for quad := range slices.Chunk(quads.Corners, 4) {
				d.AddFace(quad[0], quad[1], quad[2])
				d.AddFace(quad[0], quad[2], quad[3])
			}
			sources := map[mesh.Face]mesh.Face{}
			for f := range mesh.Face(12) {
				sources[f] = f / 2
				d.Faces = append(d.Faces, mesh.FaceData{Material: int32(f) % c.materials})
			}
			m := boolean.MergeCoplanar(meshtest.Build(d), sources, 1e-7)
			meshtest.Solid(t, m, 1, 6)
			if faces := m.Counts().Faces; faces != c.faces {
				t.Errorf("%d faces, want %d", faces, c.faces)
			}
		})
	}
}
