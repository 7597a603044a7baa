package region

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// grid is 3 by 3 quads in y = 0. Its vertices go by rows of four.
func grid() *mesh.Mesh { return meshtest.Build(shape.Grid(3, 3, 3, 3)) }

func TestLoopsAndRings(t *testing.T) {
	prism := meshtest.Build(shape.Prism(6, 1, 1))
	for _, c := range []struct {
		name       string
		m          *mesh.Mesh
		seed       mesh.Edge
		loop, ring int
	}{
		{"inside a grid", grid(), mesh.EdgeOf(5, 6), 3, 4},
		{"along its border", grid(), mesh.EdgeOf(1, 2), 12, 4},
		{"round a torus", meshtest.Build(shape.Torus(2, 1, 7, 5)), mesh.EdgeOf(0, 1), 5, 7},
		{"round a cap", prism, mesh.EdgeOf(0, 2), 6, 2},
		{"up a prism", prism, mesh.EdgeOf(0, 1), 1, 6},
		{"on a cube", meshtest.Cube(), mesh.EdgeOf(0, 1), 1, 4},
	} {
		loop := Loops(c.m, []mesh.Edge{c.seed})
		ring := Rings(c.m, []mesh.Edge{c.seed})
		if len(loop) != c.loop || len(ring) != c.ring {
			t.Errorf("%s: the loop is %v and the ring %v", c.name, loop, ring)
		}
	}
}

func TestEdgesAtAVertex(t *testing.T) {
	m := grid()
	want := []mesh.Edge{{A: 0, B: 1}, {A: 1, B: 2}, {A: 1, B: 5}}
	if got := EdgesAt(m, 1); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	for edge, want := range map[mesh.Edge]int{{A: 0, B: 1}: 1, {A: 1, B: 5}: 2, {A: 0, B: 5}: 0} {
		if got := FacesAlong(m, edge); got != want {
			t.Errorf("%d faces along %v", got, edge)
		}
	}
}

func TestSetsOfFaces(t *testing.T) {
	// A cube, and a triangle that touches it at one vertex.
	data := shape.Box(mgl64.Vec3{1, 1, 1})
	data.Positions = append(data.Positions, mgl64.Vec3{2, 0, 0}, mgl64.Vec3{2, 2, 0})
	data.AddFace(7, 8, 9)
	touching := meshtest.Build(data)
	cube := []mesh.Face{0, 1, 2, 3, 4, 5}

	d := grid().Edit()
	d.SetPosition(15, mgl64.Vec3{1.5, 0.01, 1.5})
	dogEared := d.Commit()

	inFirstRow := func(_, to mesh.Face) bool { return to < 3 }
	for _, c := range []struct {
		name      string
		got, want []mesh.Face
	}{
		{"a flood stops where told", Flood(grid(), []mesh.Face{1}, inFirstRow), []mesh.Face{0, 1, 2}},
		{"a vertex does not link", Linked(touching, []mesh.Face{2}), cube},
		{"sheets", Sheets(touching), []mesh.Face{6}},
		{"a solid has no sheets", Sheets(meshtest.Cube()), nil},
		{"flat stops at a corner", Coplanar(touching, 3, 100), []mesh.Face{3}},
		{"flat stops at a slight bend", Coplanar(dogEared, 0, 100), []mesh.Face{0, 1, 2, 3, 4, 5, 6, 7}},
		{"flat stops at its limit", Coplanar(grid(), 0, 3), []mesh.Face{0, 1, 3}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
	if got := Shells(touching); !slices.EqualFunc(got, [][]mesh.Face{cube, {6}}, slices.Equal) {
		t.Errorf("the shells are %v", got)
	}
}
