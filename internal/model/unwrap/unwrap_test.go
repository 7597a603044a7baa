package unwrap

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func proceed(float64) error { return nil }

func allFaces(m *mesh.Mesh) []mesh.Face { return slices.Collect(m.Faces()) }

func uvsOf(m *mesh.Mesh, f mesh.Face) (uvs []planar.Point) {
	for c := range m.Corners(f) {
		uv := m.CornerData(c).UV
		uvs = append(uvs, planar.Point{float64(uv[0]), float64(uv[1])})
	}
	return uvs
}

// seamedTube is the wall of a prism, with a seam up one edge.
func seamedTube() *mesh.Mesh {
	d := meshtest.Build(shape.Prism(12, 1, 2)).Edit()
	d.DeleteFace(0)
	d.DeleteFace(1)
	d.SetEdgeData(mesh.EdgeOf(0, 1), mesh.EdgeData{Seam: true})
	return d.Commit()
}

// countCharts counts the groups of faces whose UVs agree along the edges between them.
func countCharts(m *mesh.Mesh) (charts int) {
	sets := geom.NewSets(m.FaceLimit())
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			if twin, ok := m.Twin(c); ok && m.CornerData(c).UV == m.CornerData(m.Next(twin)).UV {
				sets.Join(int32(f), int32(m.FaceOf(twin)))
			}
		}
	}
	for f := range m.Faces() {
		if sets.Find(int32(f)) == int32(f) {
			charts++
		}
	}
	return charts
}

// checkLayout requires every face to lie in the unit square the right way up, with its middle in no other.
func checkLayout(t *testing.T, m *mesh.Mesh) {
	t.Helper()
	for f := range m.Faces() {
		uvs := uvsOf(m, f)
		var middle planar.Point
		for _, uv := range uvs {
			if min(uv.X(), uv.Y()) < 0 || max(uv.X(), uv.Y()) > 1 {
				t.Fatalf("face %d has the UV %v", f, uv)
			}
			middle = middle.Add(uv.Mul(1 / float64(len(uvs))))
		}
		if !(planar.Area(uvs) > 0) {
			t.Fatalf("face %d is turned over", f)
		}
		for g := range m.Faces() {
			if g != f && planar.SignedDistance(middle, uvsOf(m, g)) > 0 {
				t.Fatalf("faces %d and %d overlap", f, g)
			}
		}
	}
}

func TestDevelopableSurfacesKeepTheirProportions(t *testing.T) {
	for _, c := range []struct {
		name   string
		m      *mesh.Mesh
		limit  float64
		charts int
	}{
		{"a grid", meshtest.Build(shape.Grid(3, 2, 3, 2)), 1, 1},
		{"a box, cut at its edges", meshtest.Build(shape.Box(mgl64.Vec3{1, 2, 3})), 1, 6},
		{"a tube, cut at its seam", seamedTube(), math.Pi, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			if _, err := Faces(e, allFaces(c.m), Options{Limit: c.limit, Margin: 0.01}, proceed); err != nil {
				t.Fatal(err)
			}
			m := e.Commit()
			checkLayout(t, m)
			if charts := countCharts(m); charts != c.charts {
				t.Errorf("%d charts, want %d", charts, c.charts)
			}
			var scales []float64
			for f := range m.Faces() {
				uvs := uvsOf(m, f)
				points := m.AppendPoints(nil, f)
				for i := 1; i < len(uvs); i++ {
					scales = append(scales, uvs[i].Sub(uvs[0]).Len()/points[i].Sub(points[0]).Len())
				}
			}
			least := slices.Min(scales)
			most := slices.Max(scales)
			if most > least*(1+1e-4) {
				t.Errorf("lengths are scaled by %v to %v", least, most)
			}
		})
	}
}

func TestAClosedSurfaceWithNoSeamIsCutSmaller(t *testing.T) {
	globe := meshtest.Build(shape.UVSphere(1, 10, 6))
	e := edit.Begin(globe, identity)
	if _, err := Faces(e, allFaces(globe), Options{Limit: math.Pi, Margin: 0.01}, proceed); err != nil {
		t.Fatal(err)
	}
	checkLayout(t, e.Commit())
}

func TestFacesStopsWhenTold(t *testing.T) {
	stop := errors.New("stop")
	tube := seamedTube()
	for name, stopAt := range map[string]int{"before a chart": 1, "in the solver": 2} {
		calls := 0
		e := edit.Begin(tube, identity)
		_, err := Faces(e, allFaces(tube), Options{Limit: math.Pi}, func(float64) error {
			calls++
			if calls == stopAt {
				return stop
			}
			return nil
		})
		if !errors.Is(err, stop) || e.HasUVs() {
			t.Errorf("%s: got %v, and UVs: %v", name, err, e.HasUVs())
		}
	}
}

func TestProjections(t *testing.T) {
	up := mgl64.Vec3{0, 1, 0}
	for _, c := range []struct {
		name       string
		m          *mesh.Mesh
		projection Projection
		size       float64
		area       float64 // of each face's UVs
	}{
		{"a plane fits the longest extent", meshtest.Build(shape.Grid(4, 2, 1, 1)), Plane(up), 0, 0.5},
		{"a plane at a size", meshtest.Build(shape.Grid(4, 2, 1, 1)), Plane(up), 1, 8},
		{"a box sees every face head on", meshtest.Cube(), Box, 2, 0.25},
		{"a cylinder goes once round", seamedTube(), Cylinder(up), 2, 1.0 / 12},
		{"a cylinder's cap is flat", meshtest.Build(shape.Grid(4, 2, 1, 1)), Cylinder(up), 1, 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			Project(e, allFaces(c.m), c.projection, c.size)
			m := e.Commit()
			for f := range m.Faces() {
				if area := planar.Area(uvsOf(m, f)); !(math.Abs(area-c.area) < 1e-6) {
					t.Errorf("face %d covers %v, want %v", f, area, c.area)
				}
			}
		})
	}
}
