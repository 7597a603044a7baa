package subdivide

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func proceed(int) error { return nil }

// creasedCube has the same crease on every edge.
func creasedCube(crease float32) *mesh.Mesh {
	d := meshtest.Cube().Edit()
	for c := range mesh.Corner(d.CornerLimit()) {
		d.SetEdgeData(d.EdgeAt(c), mesh.EdgeData{Crease: crease})
	}
	return d.Commit()
}

func TestWhereAVertexGoes(t *testing.T) {
	octahedron := meshtest.Build(shape.Octahedron(1))
	sheet := meshtest.Build(shape.Grid(2, 2, 2, 1)).Edit()
	sheet.SetPosition(1, mgl64.Vec3{0, 1, -1})
	roof := sheet.Commit()
	const cubeEdge01, octahedronEdge01 = 8, 6 // the first edge's point comes after the old vertices
	for _, c := range []struct {
		name   string
		m      *mesh.Mesh
		scheme Scheme
		vert   mesh.Vert
		want   mgl64.Vec3
	}{
		{"Catmull-Clark, a vertex", meshtest.Cube(), CatmullClark, 7, mgl64.Vec3{5, 5, 5}.Mul(1.0 / 18)},
		{"Catmull-Clark, an edge", meshtest.Cube(), CatmullClark, cubeEdge01, mgl64.Vec3{0, -0.375, -0.375}},
		{"three full creases", creasedCube(1), CatmullClark, 7, mgl64.Vec3{0.5, 0.5, 0.5}},
		// A crease of 0.25 has a sharpness of 0.625.
		{"a soft crease", creasedCube(0.25), CatmullClark, cubeEdge01, mgl64.Vec3{0, -1, -1}.Mul(0.375 + 0.625/8)},
		{"an open border", roof, CatmullClark, 1, mgl64.Vec3{0, 0.75, -1}},
		{"the corner of a sheet", roof, CatmullClark, 0, mgl64.Vec3{-1, 0, -1}},
		{"Loop, a vertex", octahedron, Loop, 0, mgl64.Vec3{33.0 / 64, 0, 0}},
		{"Loop, an edge", octahedron, Loop, octahedronEdge01, mgl64.Vec3{0.375, 0, -0.375}},
		{"a sphere gets rounder", octahedron, Plain, octahedronEdge01, mgl64.Vec3{1, 0, -1}.Normalize()},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, _, err := Whole(c.m, c.scheme, 1, nil, proceed)
			if err != nil {
				t.Fatal(err)
			}
			if got := m.Position(c.vert); !(got.Sub(c.want).Len() < 1e-12) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestWholeTracksPiecesAndStopsWhenTold(t *testing.T) {
	stop := errors.New("stop")
	for _, scheme := range []Scheme{Plain, CatmullClark} {
		m, pieces, err := Whole(meshtest.Cube(), scheme, 2, []mesh.Face{3}, proceed)
		if err != nil || len(pieces) != 16 {
			t.Fatalf("scheme %d gives %d pieces (%v)", scheme, len(pieces), err)
		}
		for _, f := range pieces {
			if m.Normal(f).Y() < 0.5 {
				t.Errorf("scheme %d gives the top a piece that looks along %v", scheme, m.Normal(f))
			}
		}
		if _, _, err := Whole(m, scheme, 1, nil, func(int) error { return stop }); !errors.Is(err, stop) {
			t.Errorf("scheme %d gives %v", scheme, err)
		}
	}
}
