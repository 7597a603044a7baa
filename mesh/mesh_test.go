package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func stamped(m *mesh.Mesh, step int) *mesh.Mesh { return m.Inside(inside.Key{}).Stamped(step) }

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// scramble makes edits with no regard for sense, so that open, non-manifold and degenerate faces all turn up.
func scramble(m *mesh.Mesh, random *rand.Rand) *mesh.Mesh {
	d := m.Edit()
	vert := func() mesh.Vert { return mesh.Vert(random.IntN(d.VertLimit())) }
	for range 1 + random.IntN(8) {
		f := mesh.Face(random.IntN(d.FaceLimit()))
		if !d.HasFace(f) {
			continue
		}
		point := mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()}
		verts := d.AppendVerts(nil, f)
		switch random.IntN(6) {
		case 0:
			d.SetPosition(vert(), point)
		case 1:
			d.SetRole(oneOf(random, "one", "other"))
			d.AddFace(oneOf(random, f, mesh.NoFace), verts[0], verts[1], d.AddVert(point))
		case 2:
			d.SetFace(f, append(verts, vert())...)
		case 3:
			d.FlipFace(f)
		case 4:
			d.DeleteFace(f)
		case 5:
			d.SetCornerData(d.FirstCorner(f), mesh.CornerData{UV: mesh.UV{random.Float32(), 1}})
		}
	}
	return d.Commit()
}

func TestRunningMeasuresChangesAndNamesSurviveAnyEdit(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	versions := []*mesh.Mesh{stamped(meshtest.Torus(24), 0)}
	depths := []int{0}
	for range 150 {
		from := max(0, len(versions)-1-random.IntN(3))
		step := depths[from] + random.IntN(2)
		versions = append(versions, stamped(scramble(versions[from], random), step))
		depths = append(depths, step)
	}
	for _, m := range versions {
		meshtest.Check(t, m)
		other := versions[random.IntN(len(versions))]
		changed, _ := m.ChangedFaces(other)
		for f := range mesh.Face(max(m.FaceLimit(), other.FaceLimit())) {
			same := slices.Equal(m.AppendPoints(nil, f), other.AppendPoints(nil, f)) &&
				(!m.HasFace(f) || m.CornerData(m.FirstCorner(f)) == other.CornerData(other.FirstCorner(f)))
			if !same && !slices.Contains(changed, f) {
				t.Fatalf("face %d differs, but is not among %v", f, changed)
			}
			if m.HasFace(f) {
				if found, ok := m.FindFace(m.FaceName(f)); !ok || found != f {
					t.Fatalf("face %d is named %s, which finds %d", f, m.FaceName(f), found)
				}
			}
		}
	}
}

func TestAFaceKeepsItsNameWhenAnEarlierStepChanges(t *testing.T) {
	build := func(sides int) *mesh.Mesh {
		m := stamped(meshtest.Build(shape.Prism(sides, 1, 1)), 1)
		m, _ = extrude.Faces(m, []mesh.Face{1}, extrude.Options{Distance: 1, ToWorld: identity})
		m, _, _ = subdivide.Whole(stamped(m, 2), subdivide.Plain, 1, nil, func(int) error { return nil })
		return stamped(m, 3)
	}
	const name = "1:face1/2:side2/3:part3"
	six, nine := build(6), build(9)
	a, okA := six.FindFace(name)
	b, okB := nine.FindFace(name)
	if !okA || !okB || a == b || six.FaceName(a) != name || nine.FaceName(b) != name {
		t.Fatalf("found %d and %d", a, b)
	}
	ya := geom.Mean(six.AppendPoints(nil, a))[1]
	yb := geom.Mean(nine.AppendPoints(nil, b))[1]
	if ya != -1.25 || yb != -1.25 {
		t.Errorf("the faces are at heights %g and %g, want both on the lower half of the new wall", ya, yb)
	}
	for _, wrong := range []string{"", "junk", "1:face1/2:side77/3:part0", "9:face0", "1:face1"} {
		if f, ok := six.FindFace(wrong); ok {
			t.Errorf("%q finds face %d", wrong, f)
		}
	}
}

func TestMeasuresFollowTransforms(t *testing.T) {
	cube := meshtest.Cube()
	d := cube.Edit()
	d.DeleteFace(3)
	open := d.Commit()
	place := geom.Translation(mgl64.Vec3{3, 10, 5}).Mul4(mgl64.Scale3D(-2, 3, 4))
	meshtest.Near(t, "mirrored volume", cube.Volume(place), 24)
	meshtest.Near(t, "mirrored area", cube.Area(place), 52)
	meshtest.Near(t, "open volume", open.Volume(place), 24-8*11.5/3) // less the cone from the origin to the lid

	torus := meshtest.Torus(80)
	turn := geom.About(mgl64.Vec3{1, 2, 3}, geom.Rotation(33, geom.Unit(mgl64.Vec3{1, 1, 0})))
	want := mesh.EmptyBox()
	for v := range torus.Verts() {
		want.Add(geom.Point(&turn, torus.Position(v)))
	}
	if got := torus.Bounds(turn); got != want {
		t.Errorf("bounds are %v, want %v", got, want)
	}
}

func TestASmallPartFarAwayKeepsItsVolume(t *testing.T) {
	d := meshtest.Torus(40).Edit()
	want := d.Commit().Volume(identity)
	for v := range d.Verts() {
		d.SetPosition(v, d.Position(v).Add(mgl64.Vec3{1e6, -1e6, 1e6}))
	}
	meshtest.Near(t, "volume", d.Commit().Volume(identity), want)
}

func TestShellsAndGenus(t *testing.T) {
	touching := mesh.Data{Positions: []mgl64.Vec3{
		{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0},
	}}
	for _, tips := range [][3]mesh.Vert{{1, 2, 3}, {4, 5, 6}} {
		a, b, c := tips[0], tips[1], tips[2]
		touching.AddFace(0, b, a)
		touching.AddFace(0, a, c)
		touching.AddFace(0, c, b)
		touching.AddFace(a, b, c)
	}
	cases := []struct {
		name          string
		m             *mesh.Mesh
		shells, genus int
	}{
		{name: "cube", m: meshtest.Cube(), shells: 1},
		{name: "torus", m: meshtest.Torus(9), shells: 1, genus: 1},
		{name: "tetrahedra that share a vertex", m: meshtest.Build(touching), shells: 2},
		{name: "empty", m: meshtest.Build(mesh.Data{})},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if shells, genus := c.m.Shells(); shells != c.shells || genus != c.genus {
				t.Errorf("%d shells of genus %d, want %d of %d", shells, genus, c.shells, c.genus)
			}
		})
	}
}

func TestBuildRefusesBadData(t *testing.T) {
	three := []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}}
	for name, d := range map[string]mesh.Data{
		"no such vertex": {Positions: three, FaceSizes: []int32{3}, Corners: []mesh.Vert{0, 1, 3}},
		"two corners":    {Positions: three, FaceSizes: []int32{2}, Corners: []mesh.Vert{0, 1}},
		"short corners":  {Positions: three, FaceSizes: []int32{4}, Corners: []mesh.Vert{0, 1, 2}},
		"short UVs":      {Positions: three, FaceSizes: []int32{3}, Corners: []mesh.Vert{0, 1, 2}, UVs: []mesh.UV{{}}},
		"NaN":            {Positions: []mgl64.Vec3{{math.NaN()}}},
	} {
		if _, err := mesh.Build(d); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestAnEditCopiesLittleOfALargeMesh(t *testing.T) {
	m := meshtest.Torus(1000)
	edited, _ := extrude.Faces(m, []mesh.Face{500_500}, extrude.Options{Distance: 0.1, ToWorld: identity})
	changed, _ := edited.ChangedFaces(m)
	if bytes := edited.Inside(inside.Key{}).BytesOver(m); bytes > 50_000 || len(changed) != 5 {
		t.Errorf("the edit holds %d bytes and changed %d faces", bytes, len(changed))
	}
	if perFace := m.Inside(inside.Key{}).BytesOver(nil) / 1_000_000; perFace > 90 {
		t.Errorf("a quad with no attributes takes %d bytes", perFace)
	}
}

func TestMovingAVertexDropsOnlyTheNormalsItSpoils(t *testing.T) {
	data := shape.Box(mgl64.Vec3{1, 1, 1})
	data.Normals = slices.Repeat([]mesh.Normal{{0, 1, 0}}, len(data.Corners))
	d := meshtest.Build(data).Edit()
	d.SetPosition(7, mgl64.Vec3{0.5, 0.9, 0.5})
	m := d.Commit()
	for f := range m.Faces() {
		if dropped := m.CornerData(m.FirstCorner(f)).Normal == (mesh.Normal{}); dropped != (f == 3) {
			t.Errorf("face %d: normal dropped is %v", f, dropped)
		}
	}
}

func TestAFlippedWarpedFaceKeepsItsShape(t *testing.T) {
	d := meshtest.Polygon(0, 0, 2, 0, 3, 1, 2, 3, 1, 2, 0, 3, -1, 1).Edit()
	d.SetPosition(2, mgl64.Vec3{3, 1, 1})
	d.SetPosition(5, mgl64.Vec3{0, 3, -1})
	want := d.Commit().Volume(identity)
	d.FlipFace(0)
	meshtest.Near(t, "volume", -d.Commit().Volume(identity), want)
}

func TestCounts(t *testing.T) {
	cases := []struct {
		name   string
		change func(d *mesh.Draft) // to a cube
		want   mesh.Counts
	}{
		{name: "whole", change: func(*mesh.Draft) {}, want: mesh.Counts{Verts: 8, Edges: 12, Faces: 6, Triangles: 12}},
		{
			name:   "open",
			change: func(d *mesh.Draft) { d.DeleteFace(3) },
			want:   mesh.Counts{Verts: 8, Edges: 12, Faces: 5, Triangles: 10, BoundaryEdges: 4},
		},
		{
			name:   "one face flipped",
			change: func(d *mesh.Draft) { d.FlipFace(3) },
			want:   mesh.Counts{Verts: 8, Edges: 12, Faces: 6, Triangles: 12, FlippedEdges: 4},
		},
		{
			name:   "with a fin",
			change: func(d *mesh.Draft) { d.AddFace(0, d.VertOf(0), d.VertOf(1), d.AddVert(mgl64.Vec3{2, 2, 2})) },
			want:   mesh.Counts{Verts: 9, Edges: 14, Faces: 7, Triangles: 13, BoundaryEdges: 2, NonManifoldEdges: 1},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			d := meshtest.Cube().Edit()
			c.change(d)
			edited := d.Commit()
			if got := edited.Counts(); got != c.want {
				t.Errorf("edited, it has %+v, want %+v", got, c.want)
			}
			if got := meshtest.Build(edited.Data()).Counts(); got != c.want {
				t.Errorf("built afresh, it has %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestBuildNamesTheFaceWithAMissingVertex(t *testing.T) {
	d := shape.Box(mgl64.Vec3{1, 1, 1})
	d.Corners[8] = -1 // the first of the third quad
	const want = "face 2 uses vertex -1, but the vertices run from 0 to 7"
	if _, err := mesh.Build(d); err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

func TestShiftsOf(t *testing.T) {
	along := func(target uint16, x float32) mesh.Shift { return mesh.Shift{Target: target, By: [3]float32{x, 0, 0}} }
	cases := []struct {
		name        string
		given, want []mesh.Shift
	}{
		{name: "sorted", given: []mesh.Shift{along(7, 1), along(2, 3)}, want: []mesh.Shift{along(2, 3), along(7, 1)}},
		{name: "added up", given: []mesh.Shift{along(1, 1), along(1, 2)}, want: []mesh.Shift{along(1, 3)}},
		{name: "cancelling", given: []mesh.Shift{along(1, 1), along(1, -1)}},
		{name: "not finite", given: []mesh.Shift{along(1, float32(math.Inf(1)))}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := slices.Collect(mesh.ShiftsOf(c.given...).All); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestBoxes(t *testing.T) {
	box := mesh.Box{Min: mgl64.Vec3{1, 2, 3}, Max: mgl64.Vec3{4, 6, 8}}
	if got := box.Corner(0b101); got != (mgl64.Vec3{4, 2, 8}) {
		t.Errorf("corner 5 is %v", got)
	}
	meshtest.Near(t, "the distance from outside", box.Distance(mgl64.Vec3{-2, 10, 5}), 5)
	meshtest.Near(t, "the distance from inside", box.Distance(box.Centre()), 0)
	mirrored := box.Transformed(mgl64.Scale3D(-1, 2, 1))
	meshtest.Within(t, "the mirrored box", mirrored, mgl64.Vec3{-4, 4, 3}, mgl64.Vec3{-1, 12, 8}, 0)
	if got := box.Join(mesh.EmptyBox()); got != box {
		t.Errorf("joined to nothing, it is %v", got)
	}
}
