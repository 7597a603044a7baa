package audit

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// triangles builds some on the origin, the three unit points and (0, -1, 0).
func triangles(t *testing.T, corners ...mesh.Vert) *mesh.Mesh {
	t.Helper()
	d := mesh.Data{Positions: []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}}, Corners: corners}
	for range len(corners) / 3 {
		d.FaceSizes = append(d.FaceSizes, 3)
	}
	m, err := mesh.Build(d)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheTallyMatchesAHandCount(t *testing.T) {
	for _, c := range []struct {
		name         string
		corners      []mesh.Vert
		counts       mesh.Counts
		volume, area float64
	}{
		{
			name:    "tetrahedron",
			corners: []mesh.Vert{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
			counts:  mesh.Counts{Verts: 4, Edges: 6, Faces: 4, Triangles: 4},
			volume:  1.0 / 6,
			area:    1.5 + math.Sqrt(3)/2,
		},
		{
			name:    "flipped neighbour",
			corners: []mesh.Vert{0, 1, 2, 0, 1, 3},
			counts:  mesh.Counts{Verts: 4, Edges: 5, Faces: 2, Triangles: 2, BoundaryEdges: 4, FlippedEdges: 1},
			area:    1,
		},
		{
			name:    "three faces on an edge",
			corners: []mesh.Vert{0, 1, 2, 1, 0, 3, 1, 0, 4},
			counts:  mesh.Counts{Verts: 5, Edges: 7, Faces: 3, Triangles: 3, BoundaryEdges: 6, NonManifoldEdges: 1},
			area:    1.5,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := triangles(t, c.corners...)
			if got := tallyOf(m); got.counts != c.counts || !near(got.volume, c.volume) || !near(got.area, c.area) {
				t.Errorf("it has %+v, a volume of %g and an area of %g", got.counts, got.volume, got.area)
			}
			if err := Recount(m); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestDumpShowsEachChange(t *testing.T) {
	dump := func(change func(*scene.Draft, *mesh.Draft)) string {
		d := new(scene.Scene).Edit(0)
		m := triangles(t, 0, 1, 2).Edit()
		h := d.Add(scene.Object{Name: "a", Mesh: triangles(t, 0, 1, 2)})
		change(d, m)
		d.SetMesh(h, m.Commit())
		s, err := d.Commit()
		if err != nil {
			t.Fatal(err)
		}
		return Dump(s)
	}
	unchanged := func(*scene.Draft, *mesh.Draft) {}
	plain := dump(unchanged)
	if dump(unchanged) != plain {
		t.Fatal("equal scenes differ")
	}
	for name, change := range map[string]func(*scene.Draft, *mesh.Draft){
		"position":  func(_ *scene.Draft, m *mesh.Draft) { m.SetPosition(0, mgl64.Vec3{1e-12, 0, 0}) },
		"UV":        func(_ *scene.Draft, m *mesh.Draft) { m.SetCornerData(0, mesh.CornerData{UV: mesh.UV{1, 0}}) },
		"smoothing": func(_ *scene.Draft, m *mesh.Draft) { m.SetFaceData(0, mesh.FaceData{Smooth: true}) },
		"transform": func(d *scene.Draft, _ *mesh.Draft) { d.SetWorld(1, mgl64.Translate3D(1, 0, 0)) },
		"selection": func(d *scene.Draft, _ *mesh.Draft) { d.Select(scene.SelectObjects(1)) },
		"material":  func(d *scene.Draft, _ *mesh.Draft) { d.AddMaterial(scene.NewMaterial("paint")) },
		"floor":     func(d *scene.Draft, _ *mesh.Draft) { d.SetFloor(true) },
	} {
		if dump(change) == plain {
			t.Errorf("a change of %s does not show", name)
		}
	}
}
