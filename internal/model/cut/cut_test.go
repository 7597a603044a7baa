package cut

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func areaOf(m *mesh.Mesh, faces []mesh.Face) (area float64) {
	for _, f := range faces {
		area += m.VectorArea(f).Len()
	}
	return area
}

func lengthOf(m *mesh.Mesh, edges []mesh.Edge) (length float64) {
	for _, e := range edges {
		length += m.Position(e.A).Sub(m.Position(e.B)).Len()
	}
	return length
}

// letterU is 3 by 3, with a slot 1 wide and 2 deep from the top.
func letterU() *mesh.Mesh { return meshtest.Polygon(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3) }

func TestBisectAndCap(t *testing.T) {
	cube := meshtest.Cube()
	ring := meshtest.Build(shape.Torus(3, 1, 4, 4))
	for _, c := range []struct {
		name          string
		m             *mesh.Mesh
		point, normal vec
		volume, area  float64
	}{
		{"across edges", cube, vec{0, 0.25, 0}, vec{0, 1, 0}, 0.75, 5},
		{"along edges", cube, vec{}, vec{1, 1, 0}.Normalize(), 0.5, 3 + math.Sqrt2},
		{"a hexagonal section", cube, vec{}, vec{1, 1, 1}.Normalize(), 0.5, 3 + 0.75*math.Sqrt(3)},
		{"in the top face", cube, vec{0, 0.5, 0}, vec{0, 1, 0}, 1, 6},
		{"a section with a hole", ring, vec{}, vec{0, 1, 0}, 12, 24*math.Sqrt(3) + 32 - 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			above := Bisect(e, c.point, c.normal)
			meshtest.Solid(t, e.Commit(), c.m.Volume(identity), c.m.Area(identity))
			Remove(e, above, c.normal, true)
			meshtest.Solid(t, e.Commit(), c.volume, c.area)
		})
	}
}

func TestBisectCutsAConcaveFaceOnlyWithinIt(t *testing.T) {
	e := edit.Begin(letterU(), identity)
	above := Bisect(e, vec{0, 2, 0}, vec{0, 1, 0})
	m := e.Commit()
	if len(above) != 2 || m.Counts().Faces != 3 {
		t.Errorf("%d above, of %d", len(above), m.Counts().Faces)
	}
	meshtest.Near(t, "area above", areaOf(m, above), 2)
}

func TestConnect(t *testing.T) {
	for _, c := range []struct {
		name  string
		verts []mesh.Vert
		made  []mesh.Edge
	}{
		{"a diagonal", []mesh.Vert{0, 5}, []mesh.Edge{{A: 0, B: 5}}},
		{"two sides of a triangle", []mesh.Vert{0, 1, 4}, []mesh.Edge{{A: 1, B: 4}, {A: 0, B: 4}}},
		{"an edge already", []mesh.Vert{0, 1}, nil},
		{"outside the face", []mesh.Vert{3, 6}, nil},
		{"across the outline", []mesh.Vert{1, 7}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(letterU(), identity)
			made := Connect(e, c.verts)
			m := e.Commit()
			if !slices.Equal(made, c.made) || m.Counts().Faces != 1+len(c.made) {
				t.Errorf("it made %v, and %d faces", made, m.Counts().Faces)
			}
			meshtest.Near(t, "area", m.Area(identity), 7)
		})
	}
}

func TestLoop(t *testing.T) {
	alongX, alongY := mesh.EdgeOf(0, 1), mesh.EdgeOf(0, 2)
	for _, c := range []struct {
		name        string
		seeds       []mesh.Edge
		cuts, faces int
		length      float64
	}{
		{"one cut", []mesh.Edge{alongX}, 1, 10, 4},
		{"three cuts", []mesh.Edge{alongX}, 3, 18, 12},
		{"rings that cross", []mesh.Edge{alongX, alongY}, 2, 4*3 + 2*9, 16},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(meshtest.Cube(), identity)
			made := Loop(e, c.seeds, c.cuts, 0)
			m := e.Commit()
			meshtest.Solid(t, m, 1, 6)
			meshtest.Near(t, "length of the cuts", lengthOf(m, made), c.length)
			if m.Counts().Faces != c.faces {
				t.Errorf("got %+v", m.Counts())
			}
		})
	}
}

func TestALoopSlidesToOneSide(t *testing.T) {
	e := edit.Begin(meshtest.Cube(), identity)
	made := Loop(e, []mesh.Edge{{A: 0, B: 1}}, 1, 0.5)
	if len(made) != 4 {
		t.Fatalf("it made %v", made)
	}
	for _, edge := range made {
		meshtest.Near(t, "x", e.At(edge.A).X(), 0.25)
		meshtest.Near(t, "x", e.At(edge.B).X(), 0.25)
	}
}

// fromAbove gives points in y = 0 from their x and z.
func fromAbove(xz ...float64) (points []vec) {
	for pair := range slices.Chunk(xz, 2) {
		points = append(points, vec{pair[0], 0, pair[1]})
	}
	return points
}

func TestImprint(t *testing.T) {
	grid := meshtest.Build(shape.Grid(4, 4, 2, 2))
	for _, c := range []struct {
		name             string
		path             []vec
		closed           bool
		length, enclosed float64
	}{
		{"right across", fromAbove(-3, 1, 3, 1), false, 4, 0},
		{"through vertices", fromAbove(-2, -2, 2, 2), false, 4 * math.Sqrt2, 0},
		{"with a bend in a face", fromAbove(-3, 1, -1, 1, -1, 3), false, 2, 0},
		{"an end that dangles", fromAbove(-3, 1, 1, 1), false, 2, 0},
		{"along an edge", fromAbove(-3, 0, 3, 0), false, 0, 0},
		{"a square over four faces", fromAbove(-1, -1, 1, -1, 1, 1, -1, 1), true, 8, 4},
		{"a square within one face", fromAbove(0.5, 0.5, 1.5, 0.5, 1.5, 1.5, 0.5, 1.5), true, 4, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(grid, identity)
			s, err := NewStencil(e, c.path, vec{0, 1, 0}, c.closed)
			if err != nil {
				t.Fatal(err)
			}
			made, enclosed := s.Imprint(e, s.Under(e))
			m := e.Commit()
			meshtest.Check(t, m)
			meshtest.Near(t, "whole area", m.Area(identity), 16)
			meshtest.Near(t, "length of the cuts", lengthOf(m, made), c.length)
			meshtest.Near(t, "enclosed area", areaOf(m, enclosed), c.enclosed)
		})
	}
}

func TestStencilRefusals(t *testing.T) {
	for _, c := range []struct {
		name string
		path []vec
		want string
	}{
		{"one point", fromAbove(0, 0), "at least two points"},
		{"seen end on", []vec{{}, {0, 1, 0}}, "no line or shape"},
		{"a crossing", fromAbove(0, 0, 1, 1, 1, 0, 0, 1), "crosses itself"},
	} {
		_, err := NewStencil(edit.Begin(meshtest.Cube(), identity), c.path, vec{0, 1, 0}, false)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
