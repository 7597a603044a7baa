package repair_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

var identity = mgl64.Ident4()

const top mesh.Face = 3 // of a cube

func cube(side float64) *mesh.Mesh { return meshtest.Build(shape.Box(vec{side, side, side})) }

func without(m *mesh.Mesh, faces ...mesh.Face) *mesh.Mesh {
	d := m.Edit()
	for _, f := range faces {
		d.DeleteFace(f)
	}
	return d.Commit()
}

func flipped(m *mesh.Mesh, faces ...mesh.Face) *mesh.Mesh {
	d := m.Edit()
	for _, f := range faces {
		d.FlipFace(f)
	}
	return d.Commit()
}

func insideOut(m *mesh.Mesh) *mesh.Mesh { return flipped(m, slices.Collect(m.Faces())...) }

// withCube is one mesh that holds a unit cube and then another mesh, which shares no vertex with it.
func withCube(other *mesh.Mesh, offset vec) *mesh.Mesh {
	e := edit.Begin(cube(1), identity)
	e.CopyAll(other, geom.Translation(offset))
	return e.Commit()
}

// weldedCubes is two unit cubes that share the vertices that coincide.
func weldedCubes(offset vec) *mesh.Mesh {
	d := withCube(cube(1), offset).Data()
	for c, v := range d.Corners {
		d.Corners[c] = mesh.Vert(slices.Index(d.Positions, d.Positions[v]))
	}
	return meshtest.Build(d)
}

// looseFaces is a unit cube whose faces share no vertices, and each stand out by a gap.
func looseFaces(gap float64) *mesh.Mesh {
	whole := cube(1)
	var d mesh.Data
	for f := range whole.Faces() {
		first := mesh.Vert(len(d.Positions))
		for _, p := range whole.AppendPoints(nil, f) {
			d.Positions = append(d.Positions, p.Add(whole.Normal(f).Mul(gap)))
		}
		d.AddFace(first, first+1, first+2, first+3)
	}
	return meshtest.Build(d)
}

// withSliver is a closed unit cube with a triangle of no area along an edge of its top. Its third vertex is a share of
// the way along that edge.
func withSliver(share float64) *mesh.Mesh {
	e := edit.Begin(cube(1), identity)
	verts := e.AppendVerts(nil, top)
	between := e.AddVertBetween(verts[0], verts[1], share)
	e.AddFace(top, verts[0], verts[1], between)
	e.SetFace(top, slices.Insert(verts, 1, between)...)
	return e.Commit()
}

func withTopTwice() *mesh.Mesh {
	d := cube(1).Edit()
	d.AddFace(top, d.AppendVerts(nil, top)...)
	return d.Commit()
}

var job repair.Job

func weldAll(e *edit.Editor) int      { return new(repair.Job).Weld(e, slices.Collect(e.Verts()), 1e-6) }
func fillHoles(e *edit.Editor) int    { return job.FillHoles(e, math.MaxInt) }
func removeDebris(e *edit.Editor) int { return job.RemoveDebris(e, 0.01) }
func split(e *edit.Editor) int        { return job.Split(e) }

func TestStepsMendASolid(t *testing.T) {
	hollow := withCube(insideOut(cube(0.5)), vec{})
	scrap := meshtest.Polygon(0, 0, 1, 0, 0, 1)
	cases := []struct {
		name         string
		m            *mesh.Mesh
		step         func(*edit.Editor) int
		count        int
		volume, area float64
	}{
		{name: "weld loose faces", m: looseFaces(0), step: weldAll, count: 16, volume: 1, area: 6},
		{name: "weld cracks", m: looseFaces(1e-11), step: job.WeldCracks, count: 16, volume: 1, area: 6},
		{name: "fill one hole", m: without(cube(1), top), step: fillHoles, count: 1, volume: 1, area: 6},
		{name: "fill opposite holes", m: without(cube(1), 2, top), step: fillHoles, count: 2, volume: 1, area: 6},
		{name: "turn two faces", m: flipped(cube(1), 0, top), step: job.Orient, count: 2, volume: 1, area: 6},
		{name: "turn four faces", m: flipped(cube(1), 0, 1, 2, 3), step: job.Orient, count: 4, volume: 1, area: 6},
		{name: "turn a shell", m: insideOut(cube(1)), step: job.Orient, count: 6, volume: 1, area: 6},
		{name: "leave a cavity", m: hollow, step: job.Orient, count: 0, volume: 0.875, area: 7.5},
		{name: "remove a repeated face", m: withTopTwice(), step: removeDebris, count: 1, volume: 1, area: 6},
		{name: "remove a wall", m: weldedCubes(vec{1, 0, 0}), step: removeDebris, count: 2, volume: 2, area: 10},
		{name: "remove a flat sliver", m: withSliver(0.5), step: removeDebris, count: 1, volume: 1, area: 6},
		{name: "remove a needle", m: withSliver(0), step: removeDebris, count: 1, volume: 1, area: 6},
		{name: "remove a speck", m: withCube(cube(0.001), vec{2}), step: removeDebris, count: 6, volume: 1, area: 6},
		{name: "remove a loose face", m: withCube(scrap, vec{2}), step: removeDebris, count: 1, volume: 1, area: 6},
		{name: "keep a small part", m: withCube(cube(0.5), vec{2}), step: removeDebris, volume: 1.125, area: 7.5},
		{name: "split a vertex", m: weldedCubes(vec{1, 1, 1}), step: split, count: 1, volume: 2, area: 12},
		{name: "split an edge", m: weldedCubes(vec{1, 1, 0}), step: split, count: 2, volume: 2, area: 12},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			if count := c.step(e); count != c.count {
				t.Errorf("the step did %d things, want %d", count, c.count)
			}
			m := e.Commit()
			meshtest.Solid(t, m, c.volume, c.area)
			if job.NonManifoldVerts(m) != nil || new(repair.Job).Slivers(m) != nil {
				t.Errorf("vertices %v are pinched, and faces %v are slivers",
					job.NonManifoldVerts(m), new(repair.Job).Slivers(m))
			}
		})
	}
}

func TestStepsThatMustChangeNothing(t *testing.T) {
	torus := meshtest.Torus(8)
	fillTriangles := func(e *edit.Editor) int { return job.FillHoles(e, 3) }
	cases := []struct {
		name string
		m    *mesh.Mesh
		step func(*edit.Editor) int
	}{
		{name: "weld a sound solid", m: torus, step: weldAll},
		{name: "weld its cracks", m: torus, step: job.WeldCracks},
		{name: "fill its holes", m: torus, step: fillHoles},
		{name: "orient it", m: torus, step: job.Orient},
		{name: "remove its debris", m: torus, step: removeDebris},
		{name: "split it", m: torus, step: split},
		{name: "gaps too wide for cracks", m: looseFaces(0.1), step: job.WeldCracks},
		{name: "a hole with too many edges", m: without(cube(1), top), step: fillTriangles},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			count := c.step(e)
			if changed, _ := e.Commit().ChangedFaces(c.m); count != 0 || len(changed) > 0 {
				t.Errorf("the step did %d things, and changed faces %v", count, changed)
			}
		})
	}
}

func TestAWarpedHoleIsFilledWithTriangles(t *testing.T) {
	cases := []struct {
		name  string
		sides int
	}{
		{name: "short enough to solve exactly", sides: 12},
		{name: "split by chords first", sides: 200},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := without(meshtest.Build(shape.Prism(c.sides, 1, 1)), 0).Edit()
			for v := range d.Verts() {
				if p := d.Position(v); p[1] > 0 {
					d.SetPosition(v, p.Add(vec{0, 0.2 * p[0] * p[2], 0})) // a saddle
				}
			}
			open := d.Commit()
			e := edit.Begin(open, identity)
			fillHoles(e)
			m := e.Commit()
			meshtest.Check(t, m)
			if added := m.Counts().Faces - open.Counts().Faces; !m.Counts().Closed() || added != c.sides-2 {
				t.Errorf("%d faces were added, want %d; now %+v", added, c.sides-2, m.Counts())
			}
		})
	}
}

func TestFindingFaults(t *testing.T) {
	type faults struct{ openEdges, crowdedEdges, pinches, flipped, insideOut, slivers int }
	cases := []struct {
		name string
		m    *mesh.Mesh
		want faults
	}{
		{name: "sound solid", m: cube(1)},
		{name: "cavity", m: withCube(insideOut(cube(0.5)), vec{})},
		{name: "open box", m: without(cube(1), top), want: faults{openEdges: 4}},
		{name: "shared edge", m: weldedCubes(vec{1, 1, 0}), want: faults{crowdedEdges: 1}},
		{name: "shared vertex", m: weldedCubes(vec{1, 1, 1}), want: faults{pinches: 1}},
		{name: "first face flipped", m: flipped(cube(1), 0), want: faults{flipped: 1}},
		{name: "inside out beside a solid", m: withCube(insideOut(cube(1)), vec{2}), want: faults{insideOut: 1}},
		{name: "open box inside out", m: insideOut(without(cube(1), top)), want: faults{openEdges: 4, insideOut: 1}},
		{name: "sliver", m: withSliver(0.5), want: faults{slivers: 1}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := faults{
				openEdges:    len(job.OpenEdges(c.m)),
				crowdedEdges: len(job.NonManifoldEdges(c.m)),
				pinches:      len(job.NonManifoldVerts(c.m)),
				flipped:      len(job.Flipped(c.m)),
				insideOut:    len(job.InsideOut(c.m)),
				slivers:      len(new(repair.Job).Slivers(c.m)),
			}
			if got != c.want {
				t.Errorf("found %+v, want %+v", got, c.want)
			}
		})
	}
}
