package boolean_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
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
	if painted := d.Commit(); merged(t, painted) != painted {
		t.Error("it was searched after an edit that moved nothing")
	}
	meshtest.Solid(t, merged(t, edit.Transformed(stamped, at(1, 0, 0))), 1.875, 10.5)
}

// The mesh is a torus and, in its hole, a cube. A search of what changed must find what a search of everything does.
func TestMergedSearchesWhatHasChanged(t *testing.T) {
	torus := meshtest.Build(shape.Torus(1, 0.4, 40, 40))
	e := edit.Begin(torus, identity)
	e.CopyAll(cube(0.1), identity)
	start := merged(t, e.Commit())
	whole := start.Volume(identity)
	cubeFace := mesh.Face(torus.FaceLimit())
	moveCube := func(to vec) func(*edit.Editor) {
		return func(e *edit.Editor) {
			for v := mesh.Vert(torus.VertLimit()); int(v) < start.VertLimit(); v++ {
				e.Move(v, to)
			}
		}
	}
	cases := []struct {
		name      string
		edit      func(*edit.Editor)
		volume    float64
		unchanged bool
	}{
		{name: "moved in the clear", edit: moveCube(vec{0, 1, 0}), volume: whole, unchanged: true},
		{name: "buried", edit: moveCube(vec{1, 0, 0}), volume: whole - 0.001},
		{name: "crossed", edit: func(e *edit.Editor) { e.CopyAll(cube(0.1), at(0.05, 0, 0)) }, volume: whole + 0.0005},
		{name: "swallowed", edit: func(e *edit.Editor) { e.CopyAll(cube(0.2), identity) }, volume: whole + 0.007},
		{
			name: "hollowed", edit: func(e *edit.Editor) { e.CopyAll(insideOut(cube(0.1)), at(1, 0, 0)) },
			volume: whole - 0.001, unchanged: true,
		},
		{
			name: "turned inside out", volume: whole,
			edit: func(e *edit.Editor) {
				for f := range mesh.Face(6) {
					e.FlipFace(cubeFace + f)
				}
			},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(start, identity)
			c.edit(e)
			e.Commit()
			e.SetFaceData(0, mesh.FaceData{Smooth: true}) // a second edit must not hide the first
			edited := e.Commit()
			solid := merged(t, edited)
			meshtest.Near(t, "volume", solid.Volume(identity), c.volume)
			if unchanged := solid == edited; unchanged != c.unchanged {
				t.Errorf("the mesh itself came back: %v, want %v", unchanged, c.unchanged)
			}
		})
	}

	// An overlap that is falsely remembered as none shows that the rest is left alone.
	e = edit.Begin(start, identity)
	e.CopyAll(cube(0.1), at(1, 0, 0))
	boolean.MarkOverlapFree(e.Commit())
	moveCube(vec{0, 0.1, 0})(e)
	if edited := e.Commit(); merged(t, edited) != edited {
		t.Error("faces far from the edit were searched")
	}
}

// Each of its faces looks away from its centre, but it goes round that twice.
func TestMergedFindsTheOverlapInAPointedPentagramPrism(t *testing.T) {
	d := mesh.Data{Positions: []vec{{0, 0, 1.5}, {0, 0, -1.5}}}
	for i := range mesh.Vert(5) {
		sin, cos := math.Sincos(float64(i) * 4 * math.Pi / 5)
		d.Positions = append(d.Positions, vec{cos, sin, 0.5}, vec{cos, sin, -0.5})
		top := 2 + 2*i
		next := 2 + 2*((i+1)%5)
		d.AddFace(0, top, next)
		d.AddFace(top, top+1, next+1, next)
		d.AddFace(1, next+1, top+1)
	}
	inner := math.Cos(2*math.Pi/5) / math.Cos(math.Pi/5)
	starArea := 5 * inner * math.Sin(math.Pi/5)
	meshtest.Near(t, "volume", merged(t, meshtest.Build(d)).Volume(identity), starArea*(1+2.0/3))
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
			if faces, _ := crossing.Faces(c.m, noProgress); len(faces) != c.crossing {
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
