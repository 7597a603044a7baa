package boolean_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// withCube is one mesh that holds a unit cube, as faces 0 to 5, and then another mesh.
func withCube(other *mesh.Mesh, place mgl64.Mat4) *mesh.Mesh {
	e := edit.Begin(cube(1), identity)
	e.CopyAll(other, place)
	return e.Commit()
}

func insideOut(m *mesh.Mesh) *mesh.Mesh {
	d := m.Edit()
	for f := range m.Faces() {
		d.FlipFace(f)
	}
	return d.Commit()
}

func merged(t *testing.T, m *mesh.Mesh) *mesh.Mesh {
	t.Helper()
	solid, err := boolean.Merged(m, noProgress)
	if err != nil {
		t.Fatal(err)
	}
	return solid
}

func TestMerged(t *testing.T) {
	cases := []struct {
		name         string
		m            *mesh.Mesh
		volume, area float64
		unchanged    bool
	}{
		{name: "one solid", m: cube(1), volume: 1, area: 6, unchanged: true},
		{name: "solids apart", m: withCube(cube(1), at(2, 0, 0)), volume: 2, area: 12, unchanged: true},
		{name: "cavity", m: withCube(insideOut(cube(0.5)), identity), volume: 0.875, area: 7.5, unchanged: true},
		{name: "overlapping solids", m: withCube(cube(1), at(0.5, 0.5, 0.5)), volume: 1.875, area: 10.5},
		{name: "buried solid", m: withCube(cube(0.5), identity), volume: 1, area: 6},
		{name: "the same solid twice", m: withCube(cube(1), identity), volume: 1, area: 6},
		{name: "face to face", m: withCube(cube(1), at(1, 0, 0)), volume: 2, area: 10},
		{name: "inside out", m: insideOut(cube(1)), volume: 1, area: 6},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			solid := merged(t, c.m)
			meshtest.Solid(t, solid, c.volume, c.area)
			if unchanged := solid == c.m; unchanged != c.unchanged {
				t.Errorf("the mesh itself came back: %v, want %v", unchanged, c.unchanged)
			}
			if marked := c.m.Inside(inside.Key{}).OverlapFree(); marked != c.unchanged {
				t.Errorf("the mesh is marked as free of overlaps: %v, want %v", marked, c.unchanged)
			}
		})
	}
}

// A mesh that is remembered falsely shows whether Merged has searched it.
func TestMergedTrustsARememberedMeshUntilItIsEdited(t *testing.T) {
	overlapping := withCube(cube(1), at(0.5, 0.5, 0.5))
	boolean.MarkOverlapFree(overlapping)
	if merged(t, overlapping) != overlapping {
		t.Error("a remembered mesh was searched")
	}
	stamped := overlapping.Inside(inside.Key{}).Stamped(1)
	if stamped == overlapping || merged(t, stamped) != stamped {
		t.Error("its stamped copy was searched, or is no copy")
	}
	d := stamped.Edit()
	d.SetFaceData(0, mesh.FaceData{Smooth: true})
	meshtest.Solid(t, merged(t, d.Commit()), 1.875, 10.5)
}

func TestCrossingsAndTouches(t *testing.T) {
	cases := []struct {
		name     string
		m        *mesh.Mesh
		crossing int
		touches  bool
	}{
		{name: "solids apart", m: withCube(cube(1), at(2, 0, 0))},
		{name: "overlapping corners", m: withCube(cube(1), at(0.5, 0.5, 0.5)), crossing: 6, touches: true},
		{name: "rod through one face", m: withCube(box(1, 0.2, 0.2), at(0.5, 0, 0)), crossing: 5, touches: true},
		{name: "the same solid twice", m: withCube(cube(1), identity), crossing: 12, touches: true},
		{name: "edge to edge", m: withCube(cube(1), at(1, 1, 0)), touches: true},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if faces := boolean.Crossings(c.m, noProgress); len(faces) != c.crossing {
				t.Errorf("faces %v cross, want %d of them", faces, c.crossing)
			}
			if touches := boolean.Touches(c.m, []mesh.Face{0, 1, 2, 3, 4, 5}); touches != c.touches {
				t.Errorf("the cube touches the rest: %v, want %v", touches, c.touches)
			}
		})
	}
}

func TestWindingNumbers(t *testing.T) {
	m := withCube(cube(0.5), identity)
	surface := boolean.SurfaceOf(m, slices.Collect(m.Faces()), 1e-7)
	cases := []struct {
		name string
		p    vec
		want int
	}{
		{name: "in both", p: vec{}, want: 2},
		{name: "in the outer", p: vec{-0.4, 0, 0}, want: 1},
		{name: "outside", p: vec{-2, 0, 0}, want: 0},
		{name: "ray along an edge", p: vec{-0.4, 0.25, 0.25}, want: 1},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := surface.Winding(c.p); got != c.want {
				t.Errorf("the winding number is %d, want %d", got, c.want)
			}
		})
	}
	if front, back := surface.WindingsBeside([]mesh.Face{6}); front != 1 || back != 2 {
		t.Errorf("the inner cube has %d in front and %d behind, want 1 and 2", front, back)
	}
}
