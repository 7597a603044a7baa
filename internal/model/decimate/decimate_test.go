package decimate_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func decimated(t *testing.T, m *mesh.Mesh, triangles int) *mesh.Mesh {
	t.Helper()
	fewer, err := decimate.To(edit.Begin(m, identity), triangles, func(float64) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	meshtest.Check(t, fewer)
	return fewer
}

// sheet is a square of side 2 in the plane y = 0, of 10 × 10 quads.
func sheet() mesh.Data { return shape.Grid(2, 2, 10, 10) }

func TestSolidsKeepTheirGenusAndMostOfTheirVolume(t *testing.T) {
	cases := []struct {
		name             string
		m                *mesh.Mesh
		triangles, genus int
		volume           float64 // of the smooth solid
	}{
		{name: "sphere", m: meshtest.Build(shape.UVSphere(1, 48, 24)), triangles: 500, volume: 4 * math.Pi / 3},
		{name: "torus", m: meshtest.Torus(48), triangles: 1000, genus: 1, volume: 2 * math.Pi * math.Pi * 0.4 * 0.4},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := decimated(t, c.m, c.triangles)
			if got := m.Counts(); !got.Closed() || got.Triangles != c.triangles {
				t.Errorf("got %+v, want %d triangles", got, c.triangles)
			}
			if shells, genus := m.Shells(); shells != 1 || genus != c.genus {
				t.Errorf("%d shells of genus %d", shells, genus)
			}
			if volume := m.Volume(identity); math.Abs(volume/c.volume-1) > 0.04 {
				t.Errorf("the volume is %g, want about %g", volume, c.volume)
			}
		})
	}
}

func TestMeshesThatCanLoseNothing(t *testing.T) {
	tetrahedron := meshtest.Build(shape.Cone(3, 1, 0, 1))
	creased := meshtest.Cube().Edit()
	for c := range mesh.Corner(creased.CornerLimit()) {
		creased.SetEdgeData(creased.EdgeAt(c), mesh.EdgeData{Crease: 1})
	}
	cases := []struct {
		name        string
		m           *mesh.Mesh
		asked, want int
	}{
		{name: "small enough already", m: meshtest.Cube(), asked: 100, want: 12},
		{name: "tetrahedron", m: tetrahedron, asked: 1, want: 4},
		{name: "every edge creased", m: creased.Commit(), asked: 4, want: 12},
		{name: "empty", m: meshtest.Build(mesh.Data{})},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := decimated(t, c.m, c.asked)
			if got := m.Counts().Triangles; got != c.want {
				t.Errorf("%d triangles, want %d", got, c.want)
			}
			meshtest.Solid(t, m, c.m.Volume(identity), c.m.Area(identity))
		})
	}
}

func TestASheetKeepsItsBorderAndTheLineBetweenMaterials(t *testing.T) {
	d := meshtest.Build(sheet()).Edit()
	for f := range d.Faces() {
		if geom.Mean(d.AppendPoints(nil, f))[0] > 0.2 {
			d.SetFaceData(f, mesh.FaceData{Material: 1})
		}
	}
	m := decimated(t, d.Commit(), 12)
	if got := m.Counts().Triangles; got > 12 {
		t.Errorf("%d triangles are left", got)
	}
	var areas [2]float64
	for f := range m.Faces() {
		areas[m.FaceData(f).Material] += m.VectorArea(f)[1]
	}
	meshtest.Near(t, "the area of the first material", areas[0], 2*1.2)
	meshtest.Near(t, "the area of the second", areas[1], 2*0.8)
}

func TestUVsFollowTheVerticesThatMove(t *testing.T) {
	d := sheet()
	d.UVs = nil
	for _, v := range d.Corners {
		d.UVs = append(d.UVs, mesh.UV{float32(d.Positions[v][0]), float32(d.Positions[v][2])})
	}
	m := decimated(t, meshtest.Build(d), 50)
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			uv := m.CornerData(c).UV
			p := m.Position(m.VertOf(c))
			if math.Hypot(float64(uv[0])-p[0], float64(uv[1])-p[2]) > 1e-5 {
				t.Fatalf("the corner at %v has the UV %v", p, uv)
			}
		}
	}
}

func TestProgressCanStopTheWork(t *testing.T) {
	stopped := errors.New("stopped")
	_, err := decimate.To(edit.Begin(meshtest.Torus(8), identity), 20, func(float64) error { return stopped })
	if err != stopped {
		t.Errorf("the error is %v", err)
	}
}
