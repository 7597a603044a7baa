package rewire

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

const bottom, top = 2, 3 // of a cube

var identity = mgl64.Ident4()

func begin(m *mesh.Mesh) *edit.Editor { return edit.Begin(m, identity) }

func allFaces(m *mesh.Mesh) []mesh.Face { return slices.Collect(m.Faces()) }

// grid is n by n unit squares in y = 0.
func grid(n int) *mesh.Mesh { return meshtest.Build(shape.Grid(float64(n), float64(n), n, n)) }

// withCopy adds a moved copy, whose handles follow those of m.
func withCopy(m *mesh.Mesh, offset vec) *mesh.Mesh {
	e := begin(m)
	e.CopyAll(m, geom.Translation(offset))
	return e.Commit()
}

func without(m *mesh.Mesh, faces ...mesh.Face) *mesh.Mesh {
	d := m.Edit()
	for _, f := range faces {
		d.DeleteFace(f)
	}
	return d.Commit()
}

func openEdges(m *mesh.Mesh) (edges []mesh.Edge) {
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			if region.FacesAlong(m, m.EdgeAt(c)) == 1 {
				edges = append(edges, m.EdgeAt(c))
			}
		}
	}
	return edges
}

// splitQuad is a quad in z = 0, as two triangles that meet along the edge from 0 to 2.
func splitQuad(xy ...float64) *mesh.Mesh {
	d := mesh.Data{Positions: meshtest.Polygon(xy...).Data().Positions}
	d.AddFace(0, 1, 2)
	d.AddFace(0, 2, 3)
	return meshtest.Build(d)
}

func TestBridgeAndFillMakeSolids(t *testing.T) {
	cube := meshtest.Cube()
	stacked := withCopy(cube, vec{0, 3, 0})
	facing := []mesh.Face{top, 6 + bottom}
	sheets := withCopy(grid(1), vec{0, 2, 0})
	coarseAndFine := begin(grid(1))
	coarseAndFine.CopyAll(meshtest.Build(shape.Grid(1, 1, 2, 1)), mgl64.Translate3D(0, 2, 0))
	var upperHalf []mesh.Face
	for ring := range mesh.Face(4) {
		upperHalf = append(upperHalf, 4*ring, 4*ring+1)
	}
	gutter := without(meshtest.Build(shape.Torus(3, 1, 4, 4)), upperHalf...)

	bridgeAll := func(e *edit.Editor) error { return BridgeFaces(e, allFaces(e.Old)) }
	bridgeOpen := func(e *edit.Editor) error { return BridgeEdges(e, openEdges(e.Old)) }
	fillOne := func(e *edit.Editor) error { return Fill(e, openEdges(e.Old)[:1]) }
	fillAll := func(e *edit.Editor) error { return Fill(e, openEdges(e.Old)) }
	for _, c := range []struct {
		name         string
		m            *mesh.Mesh
		run          func(*edit.Editor) error
		volume, area float64
	}{
		{"bridge two cubes", stacked, func(e *edit.Editor) error { return BridgeFaces(e, facing) }, 4, 18},
		{"bridge two sheets", sheets, bridgeAll, 2, 10},
		{"bridge four edges to six", coarseAndFine.Commit(), bridgeAll, 2, 10},
		{"bridge two holes", without(stacked, facing...), bridgeOpen, 4, 18},
		{"fill two holes", without(cube, top, bottom), fillAll, 1, 6},
		{"fill from one edge", without(cube, top), fillOne, 1, 6},
		{"fill between nested loops", gutter, fillAll, 12, 24*math.Sqrt(3) + 32 - 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := begin(c.m)
			if err := c.run(e); err != nil {
				t.Fatal(err)
			}
			meshtest.Solid(t, e.Commit(), c.volume, c.area)
		})
	}
}

func TestBridgeTwoRuns(t *testing.T) {
	e := begin(withCopy(grid(1), vec{3, 0, 0}))
	if err := BridgeEdges(e, []mesh.Edge{{A: 1, B: 3}, {A: 4, B: 6}}); err != nil {
		t.Fatal(err)
	}
	meshtest.Near(t, "upward area of the bridge", e.VectorArea(2).Y(), 2)
}

func TestDissolve(t *testing.T) {
	for _, c := range []struct {
		name   string
		faces  []mesh.Face
		merged int
	}{
		{"a row", []mesh.Face{0, 1, 2}, 1},
		{"two apart", []mesh.Face{0, 1, 7, 8}, 2},
		{"round a hole", []mesh.Face{0, 1, 2, 3, 5, 6, 7, 8}, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := begin(grid(3))
			merged, err := Dissolve(e, c.faces, Always)
			m := e.Commit()
			if err != nil || len(merged) != c.merged || m.Counts().Faces != 9-len(c.faces)+c.merged {
				t.Fatal(merged, err, m.Counts())
			}
			meshtest.Near(t, "area", m.Area(identity), 9)
		})
	}
}

func TestOnlyVerticesOfTwoEdgesAreTakenOut(t *testing.T) {
	e := begin(meshtest.Cube())
	middle := e.AddVertBetween(0, 1, 0.5)
	e.SplitEdge(mesh.EdgeOf(0, 1), 0.5, middle)
	e.Commit()
	DissolveVerts(e, []mesh.Vert{0, middle})
	m := e.Commit()
	meshtest.Solid(t, m, 1, 6)
	if m.HasVert(middle) || m.Counts().Verts != 8 {
		t.Errorf("got %+v", m.Counts())
	}
}

func TestAFlipJoinsTheOtherDiagonal(t *testing.T) {
	e := begin(splitQuad(0, 0, 1, 0, 1, 1, 0, 1))
	flipped, err := FlipEdge(e, mesh.EdgeOf(0, 2))
	m := e.Commit()
	if err != nil || flipped != mesh.EdgeOf(1, 3) || !m.HasEdge(flipped) || m.HasEdge(mesh.EdgeOf(0, 2)) {
		t.Fatal(flipped, err)
	}
	meshtest.Near(t, "area", m.VectorArea(0).Z()+m.VectorArea(1).Z(), 1)
}

func TestMergingVertices(t *testing.T) {
	type into = map[mesh.Vert]mesh.Vert
	for _, c := range []struct {
		name         string
		m            *mesh.Mesh
		into         into
		faces        int
		volume, area float64
	}{
		{"a cube becomes a wedge", meshtest.Cube(), into{3: 2, 7: 6}, 5, 0.5, 3 + math.Sqrt2},
		{"faces back to back go", withCopy(meshtest.Cube(), vec{1, 0, 0}), into{8: 1, 10: 3, 12: 5, 14: 7}, 10, 2, 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := begin(c.m)
			MergeVerts(e, c.into)
			m := e.Commit()
			meshtest.Solid(t, m, c.volume, c.area)
			if m.Counts().Faces != c.faces {
				t.Errorf("got %+v", m.Counts())
			}
		})
	}
}

func TestAPinchedFacePartsInTwo(t *testing.T) {
	e := begin(meshtest.Polygon(0, 0, 1, 1, 2, 0, 2, 2, 1, 1, 0, 2))
	MergeVerts(e, map[mesh.Vert]mesh.Vert{4: 1})
	if counts := e.Commit().Counts(); counts.Faces != 2 || counts.Triangles != 2 {
		t.Errorf("got %+v", counts)
	}
}

func TestCubesThatTouchAreSeparated(t *testing.T) {
	for _, c := range []struct {
		name   string
		offset vec
		into   map[mesh.Vert]mesh.Vert
	}{
		{"at a vertex", vec{1, 1, 1}, map[mesh.Vert]mesh.Vert{8: 7}},
		{"along an edge", vec{1, 1, 0}, map[mesh.Vert]mesh.Vert{8: 3, 12: 7}},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := begin(withCopy(meshtest.Cube(), c.offset))
			MergeVerts(e, c.into)
			SplitNonManifold(e, slices.Collect(e.Commit().Verts()))
			m := e.Commit()
			meshtest.Solid(t, m, 2, 12)
			if shells, _ := m.Shells(); shells != 2 || m.Counts().Verts != 16 {
				t.Errorf("%d shells, %+v", shells, m.Counts())
			}
		})
	}
}

func TestTrianglesAndBack(t *testing.T) {
	for _, c := range []struct {
		name  string
		seam  bool
		faces int
	}{
		{"every pair joins", false, 6},
		{"a seam stays", true, 7},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := begin(meshtest.Cube())
			triangles := sorted.Set(Triangulate(e, allFaces(e.Old)))
			if len(triangles) != 12 {
				t.Fatalf("%d triangles", len(triangles))
			}
			for _, diagonal := range []mesh.Edge{{A: 2, B: 7}, {A: 3, B: 6}} {
				if e.HasEdge(diagonal) {
					e.SetEdgeData(diagonal, mesh.EdgeData{Seam: c.seam})
				}
			}
			e.Commit()
			if left := Quads(e, triangles, 0.1); len(left) != c.faces {
				t.Errorf("%d faces are left", len(left))
			}
			meshtest.Solid(t, e.Commit(), 1, 6)
		})
	}
}

func TestADiagonalThatIsTakenGetsAMidpoint(t *testing.T) {
	d := meshtest.Polygon(0, 0, 2, -1, 1, 0, 2, 1).Data() // a dart, whose only diagonal is from 0 to 2
	d.AddFace(0, 3, 2, 1)
	e := begin(meshtest.Build(mesh.Data{Positions: d.Positions, FaceSizes: d.FaceSizes, Corners: d.Corners}))
	triangles := Triangulate(e, []mesh.Face{0, 1})
	if counts := e.Commit().Counts(); len(triangles) != 2+4 || !counts.Closed() {
		t.Errorf("%d triangles, %+v", len(triangles), counts)
	}
}

func TestRefusals(t *testing.T) {
	cube := meshtest.Cube()
	tube := without(cube, top, bottom)
	tubes := withCopy(tube, vec{3, 0, 0})
	dissolve := func(faces ...mesh.Face) error {
		_, err := Dissolve(begin(cube), faces, Always)
		return err
	}
	flip := func(m *mesh.Mesh, a, b mesh.Vert) error {
		_, err := FlipEdge(begin(m), mesh.EdgeOf(a, b))
		return err
	}
	tetrahedron := meshtest.Build(shape.Cone(3, 1, 0, 1))
	for _, c := range []struct {
		name string
		err  error
		want string
	}{
		{"bridge one patch", BridgeFaces(begin(cube), []mesh.Face{top}), "select two"},
		{"bridge patches that touch", BridgeFaces(begin(grid(2)), []mesh.Face{0, 3}), "must not touch"},
		{"bridge a ring", BridgeFaces(begin(tubes), []mesh.Face{0, 1, 4, 5, 6}), "single outline"},
		{"bridge closed edges", BridgeEdges(begin(cube), []mesh.Edge{{A: 0, B: 1}, {A: 6, B: 7}}), "select two"},
		{"bridge the ends of a tube", BridgeEdges(begin(tube), openEdges(tube)), "joined already"},
		{"fill a closed edge", Fill(begin(cube), []mesh.Edge{{A: 0, B: 1}}), "open edges"},
		{"dissolve a band", dissolve(0, 1, 4, 5), "must be flat"},
		{"flip an open edge", flip(grid(1), 0, 1), "between two faces"},
		{"flip in a tetrahedron", flip(tetrahedron, 0, 1), "joined already"},
		{"flip in a dart", flip(splitQuad(0, 0, 2, -1, 1, 0, 2, 1), 0, 2), "outside its faces"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, c.err, c.want)
		}
	}
}
