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
			d.SetRole([]string{"one", "other"}[random.IntN(2)])
			d.AddFace([]mesh.Face{f, mesh.NoFace}[random.IntN(2)], verts[0], verts[1], d.AddVert(point))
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
	versions := []*mesh.Mesh{meshtest.Torus(24).Inside(inside.Key{}).Stamped(0)}
	depths := []int{0}
	for range 150 {
		from := max(0, len(versions)-1-random.IntN(3))
		step := depths[from] + random.IntN(2)
		versions, depths = append(versions, scramble(versions[from], random).Inside(inside.Key{}).Stamped(step)), append(depths, step)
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
		m := meshtest.Build(shape.Prism(sides, 1, 1)).Inside(inside.Key{}).Stamped(1)
		m, _ = extrude.Faces(m, []mesh.Face{1}, extrude.Options{Distance: 1, ToWorld: identity})
		m, _, _ = subdivide.Whole(m.Inside(inside.Key{}).Stamped(2), subdivide.Plain, 1, nil, func(int) error { return nil })
		return m.Inside(inside.Key{}).Stamped(3)
	}
	const name = "1:face1/2:side2/3:part3"
	six, nine := build(6), build(9)
	a, okA := six.FindFace(name)
	b, okB := nine.FindFace(name)
	if !okA || !okB || a == b || six.FaceName(a) != name || nine.FaceName(b) != name {
		t.Fatalf("found %d and %d", a, b)
	}
	if ya, yb := geom.Mean(six.AppendPoints(nil, a))[1], geom.Mean(nine.AppendPoints(nil, b))[1]; ya != -1.25 || yb != -1.25 {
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
	// Two tetrahedra that share one vertex.
	touching := mesh.Data{Positions: []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}}
	for _, o := range []mesh.Vert{0, 3} {
		for _, f := range [][]mesh.Vert{{0, o + 2, o + 1}, {0, o + 1, o + 3}, {0, o + 3, o + 2}, {o + 1, o + 2, o + 3}} {
			touching.AddFace(f...)
		}
	}
	for _, c := range []struct {
		m             *mesh.Mesh
		shells, genus int
	}{{meshtest.Cube(), 1, 0}, {meshtest.Torus(9), 1, 1}, {meshtest.Build(touching), 2, 0}, {meshtest.Build(mesh.Data{}), 0, 0}} {
		if shells, genus := c.m.Shells(); shells != c.shells || genus != c.genus {
			t.Errorf("%d shells of genus %d, want %d of %d", shells, genus, c.shells, c.genus)
		}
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
	if bytes := edited.BytesOver(m); bytes > 50_000 || len(changed) != 5 {
		t.Errorf("the edit holds %d bytes and changed %d faces", bytes, len(changed))
	}
	if perFace := m.BytesOver(nil) / 1_000_000; perFace > 90 {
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
