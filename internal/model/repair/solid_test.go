package repair_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// joined is one mesh that holds two, which share no vertex.
func joined(a, b *mesh.Mesh, offset vec) *mesh.Mesh {
	e := edit.Begin(a, identity)
	e.CopyAll(b, geom.Translation(offset))
	return e.Commit()
}

func welded(m *mesh.Mesh) *mesh.Mesh {
	d := m.Data()
	for c, v := range d.Corners {
		d.Corners[c] = mesh.Vert(slices.Index(d.Positions, d.Positions[v]))
	}
	return meshtest.Build(d)
}

// withFinerTop is a unit cube whose top is a grid, with vertices that its sides lack.
func withFinerTop(cells int) *mesh.Mesh {
	d := without(cube(1), top).Data()
	at := func(i, k int) mesh.Vert {
		d.Positions = append(d.Positions, vec{float64(i)/float64(cells) - 0.5, 0.5, float64(k)/float64(cells) - 0.5})
		return mesh.Vert(len(d.Positions) - 1)
	}
	for i := range cells {
		for k := range cells {
			d.AddFace(at(i, k), at(i, k+1), at(i+1, k+1), at(i+1, k))
		}
	}
	return meshtest.Build(d)
}

func triangulated(m *mesh.Mesh) *mesh.Mesh {
	d := mesh.Data{Positions: m.Data().Positions}
	m = meshtest.Build(m.Data())
	for f := range m.Faces() {
		verts := m.AppendVerts(nil, f)
		for k := 2; k < len(verts); k++ {
			d.AddFace(verts[0], verts[k-1], verts[k])
		}
	}
	return meshtest.Build(d)
}

func withFin(m *mesh.Mesh) *mesh.Mesh {
	d := m.Edit()
	verts := d.AppendVerts(nil, top)
	d.AddFace(top, verts[0], verts[1], d.AddVert(vec{0, 2, 0}))
	return d.Commit()
}

// withoutCaps takes from a prism the ends that look along y by some signs.
func withoutCaps(m *mesh.Mesh, signs ...float64) *mesh.Mesh {
	for f := range m.Faces() {
		if slices.Contains(signs, math.Round(m.Normal(f)[1])) {
			m = without(m, f)
		}
	}
	return m
}

// shattered gives each face vertices of its own, shrinks it, shakes it and turns it at random.
func shattered(m *mesh.Mesh, shrink, shake float64) *mesh.Mesh {
	random := rand.New(rand.NewPCG(3, 4))
	var d mesh.Data
	for f := range m.Faces() {
		points := m.AppendPoints(nil, f)
		var verts []mesh.Vert
		for _, p := range points {
			noise := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(shake)
			verts = append(verts, mesh.Vert(len(d.Positions)))
			d.Positions = append(d.Positions, p.Add(geom.Mean(points).Sub(p).Mul(shrink)).Add(noise))
		}
		if random.IntN(2) == 0 {
			slices.Reverse(verts)
		}
		d.AddFace(verts...)
	}
	return meshtest.Build(d)
}

// printable repairs a mesh, and checks that no fault is left.
func printable(t *testing.T, m *mesh.Mesh) (*mesh.Mesh, repair.Changes) {
	t.Helper()
	solid, changes, err := new(repair.Job).Solid(m, identity)
	if err != nil {
		t.Fatal(err)
	}
	meshtest.Check(t, solid)
	crossed, _ := crossing.Faces(solid, func(float64) error { return nil })
	faults := len(crossed) + len(job.NonManifoldVerts(solid)) + len(job.Slivers(solid)) + len(job.InsideOut(solid))
	if !solid.Counts().Closed() || faults > 0 {
		t.Errorf("%d faults are left, and %+v", faults, solid.Counts())
	}
	return solid, changes
}

func TestRepairKeepsTheDesign(t *testing.T) {
	void := insideOut(cube(0.5))
	hollow := withCube(void, vec{})
	stud := withoutCaps(meshtest.Build(shape.Box(vec{0.1, 0.02, 0.1})), -1)
	twoSided := func(m *mesh.Mesh) *mesh.Mesh { return welded(joined(m, insideOut(m), vec{})) }
	for _, c := range []struct {
		name         string
		m            *mesh.Mesh
		volume, area float64
		shells       int
	}{
		{name: "overlap", m: withCube(cube(1), vec{0.5, 0.5, 0.5}), volume: 1.875, area: 10.5, shells: 1},
		{
			name: "inverted overlap", m: withCube(insideOut(cube(1)), vec{0.5, 0.5, 0.5}),
			volume: 1.875, area: 10.5, shells: 1,
		},
		{name: "buried solid", m: withCube(cube(0.5), vec{}), volume: 1, area: 6, shells: 1},
		{name: "wall", m: weldedCubes(vec{1, 0, 0}), volume: 2, area: 10, shells: 1},
		{name: "shared edge", m: weldedCubes(vec{1, 1, 0}), volume: 2, area: 12, shells: 2},
		{name: "written twice", m: weldedCubes(vec{}), volume: 1, area: 6, shells: 1},
		{name: "two-sided", m: twoSided(cube(1)), volume: 1, area: 6, shells: 1},
		{name: "inlay", m: withCube(twoSided(void), vec{}), volume: 1, area: 6, shells: 1},
		{name: "fin", m: withFin(cube(1)), volume: 1, area: 6, shells: 1},
		{name: "cavity in an open box", m: without(hollow, top), volume: 0.875, area: 7.5, shells: 2},
		{name: "open cavity", m: withCube(without(void, top), vec{}), volume: 0.875, area: 7.5, shells: 2},
		{name: "all inside out", m: insideOut(hollow), volume: 0.875, area: 7.5, shells: 2},
		{name: "outside inside out", m: joined(insideOut(cube(1)), void, vec{}), volume: 0.875, area: 7.5, shells: 2},
		{
			name: "tiny cavity", m: without(withCube(insideOut(cube(0.005)), vec{}), top),
			volume: 1 - 0.005*0.005*0.005, area: 6 + 6*0.005*0.005, shells: 2,
		},
		{name: "open stud", m: withCube(stud, vec{0, 0.5, 0}), volume: 1.0001, area: 6.004, shells: 1},
		{name: "floating shred", m: withCube(stud, vec{0, 0.6, 0}), volume: 1, area: 6, shells: 1},
		{name: "speck", m: without(withCube(cube(0.005), vec{2}), top), volume: 1, area: 6, shells: 1},
		{name: "T-junctions", m: withFinerTop(3), volume: 1, area: 6, shells: 1},
		{name: "T-junctions in triangles", m: triangulated(withFinerTop(5)), volume: 1, area: 6, shells: 1},
		{
			name: "thin plate with no sides", m: withoutCaps(meshtest.Build(shape.Box(vec{1, 0.03, 1})), 1, -1),
			volume: 0.03, area: 2.12, shells: 1,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			solid, changes := printable(t, c.m)
			volume := solid.Volume(identity)
			area := solid.Area(identity)
			shells, _ := solid.Shells()
			if math.Abs(volume-c.volume) > 1e-8 || math.Abs(area-c.area) > 1e-8 || shells != c.shells {
				t.Errorf("volume %v, area %v and %d shells, after %+v", volume, area, shells, changes)
			}
			if again, changes := printable(t, solid); again != solid {
				t.Errorf("a second repair did %+v", changes)
			}
		})
	}
}

func TestASoundSolidComesBackAsItIs(t *testing.T) {
	for name, m := range map[string]*mesh.Mesh{
		"torus":      meshtest.Torus(8),
		"hollow":     withCube(insideOut(cube(0.5)), vec{}),
		"small part": withCube(cube(0.005), vec{2}),
		"far away":   edit.Transformed(withCube(cube(1), vec{2}), geom.Translation(vec{1e6, -1e6, 1e6})),
	} {
		if solid, changes := printable(t, m); solid != m || changes != (repair.Changes{}) {
			t.Errorf("%s: %+v", name, changes)
		}
	}
}

func TestSoundFacesAreLeftAlone(t *testing.T) {
	open := without(meshtest.Torus(30), 7)
	solid, changes := printable(t, open)
	if changed, _ := solid.ChangedFaces(open); len(changed) != 1 || changes != (repair.Changes{Filled: 1}) {
		t.Errorf("faces %v changed, by %+v", changed, changes)
	}
}

func TestACrackIsStitchedAndNotCapped(t *testing.T) {
	_, changes := printable(t, withFinerTop(3))
	if changes.Stitched != 8 || changes.Filled != 0 || changes.Removed != 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestACrackAlongACurveIsBridged(t *testing.T) {
	lower := withoutCaps(meshtest.Build(shape.Prism(31, 1, 1)), 1)
	upper := withoutCaps(meshtest.Build(shape.Prism(40, 1, 1)), -1)
	solid, changes := printable(t, joined(lower, upper, vec{0, 1.01, 0}))
	if shells, genus := solid.Shells(); shells != 1 || genus != 0 || changes != (repair.Changes{Bridged: 1}) {
		t.Errorf("%d shells of genus %d, after %+v", shells, genus, changes)
	}
}

func TestShakenFacesAreJoinedAgain(t *testing.T) {
	torus := triangulated(meshtest.Torus(24))
	solid, changes := printable(t, shattered(torus, 0, 0.0005))
	if solid.Counts() != torus.Counts() || changes.Filled+changes.Untangled > 0 {
		t.Errorf("%+v, after %+v", solid.Counts(), changes)
	}
}

func TestSoupIsRemeshed(t *testing.T) {
	torus := meshtest.Torus(24)
	solid, changes := printable(t, shattered(torus, 0.05, 0.004))
	shells, genus := solid.Shells()
	share := solid.Volume(identity) / torus.Volume(identity)
	if !changes.Remeshed || shells != 1 || genus != 1 || math.Abs(share-1) > 0.05 {
		t.Errorf("%d shells of genus %d have %v of the volume, after %+v", shells, genus, share, changes)
	}
}

func TestASheetWrapsNoVolume(t *testing.T) {
	if _, _, err := new(repair.Job).Solid(meshtest.Polygon(0, 0, 1, 0, 0, 1), identity); err != repair.ErrNoVolume {
		t.Errorf("got %v", err)
	}
}

func TestRepairGivesUpWheneverProgressFails(t *testing.T) {
	stop := errors.New("stop")
	m := joined(withFin(triangulated(withFinerTop(6))), insideOut(without(meshtest.Torus(16), 3, 50)), vec{2})
	for allowed := int64(0); ; allowed += 1 + allowed/16 {
		var calls atomic.Int64
		_, _, err := repair.NewJob(func(float64) error {
			if calls.Add(1) > allowed {
				return stop
			}
			return nil
		}).Solid(m, identity)
		if calls.Load() <= allowed {
			return
		}
		if err != stop {
			t.Fatalf("after %d calls: %v", allowed, err)
		}
	}
}

func TestACavityIsKnownBeforeTheMeshIsClosed(t *testing.T) {
	hollow := withCube(insideOut(cube(0.5)), vec{})
	for name, m := range map[string]*mesh.Mesh{
		"open box":    without(hollow, top),
		"loose faces": joined(looseFaces(0.01), insideOut(cube(0.5)), vec{}),
	} {
		if inverted := job.InsideOut(m); inverted != nil {
			t.Errorf("%s: %v are inside out", name, inverted)
		}
	}
}

func TestOpenEdgesAreFoundNearAnEditAndElsewhere(t *testing.T) {
	edited := without(meshtest.Torus(100), 5000)
	built := meshtest.Build(edited.Data())
	for _, c := range []struct {
		name      string
		m         *mesh.Mesh
		edges     int
		mostScans int64 // each range of vertices that is searched reports progress once
	}{
		{name: "deleted", m: edited, edges: 4},
		{name: "the last face deleted", m: without(edited, 9999), edges: 8},
		{name: "built so", m: built, edges: 4, mostScans: 3},
		{name: "both", m: without(built, 10), edges: 8, mostScans: 3},
	} {
		var scans atomic.Int64
		edges := repair.NewJob(func(float64) error {
			scans.Add(1)
			return nil
		}).OpenEdges(c.m)
		if len(edges) != c.edges || scans.Load() > c.mostScans {
			t.Errorf("%s: %d edges, by %d scans", c.name, len(edges), scans.Load())
		}
	}
}

func BenchmarkFillOneHole(b *testing.B) {
	open := without(meshtest.Torus(1225), 700_000)
	for b.Loop() {
		e := edit.Begin(open, identity)
		fillHoles(e)
		e.Commit()
	}
}
