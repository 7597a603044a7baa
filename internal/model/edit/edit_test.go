package edit_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

var identity = mgl64.Ident4()

// texturedSquare is the unit square in z = 0. Its UVs are its positions, its normals are +z, its first edge is creased,
// and bone 1 moves its left side and bone 2 its right.
func texturedSquare() *mesh.Mesh {
	d := meshtest.Polygon(0, 0, 1, 0, 1, 1, 0, 1).Data()
	for _, p := range d.Positions {
		d.UVs = append(d.UVs, mesh.UV{float32(p.X()), float32(p.Y())})
		d.Normals = append(d.Normals, mesh.Normal{0, 0, 1})
		d.Weights = append(d.Weights, mesh.Weights{Bones: [4]uint16{1 + uint16(p.X())}, Shares: [4]float32{1}})
	}
	d.Edges = []mesh.MarkedEdge{{Edge: mesh.EdgeOf(0, 1), Data: mesh.EdgeData{Crease: 1}}}
	return meshtest.Build(d)
}

func TestMeasuresAreThoseOfTheWorld(t *testing.T) {
	const top, right = 3, 1
	for name, world := range map[string]mgl64.Mat4{
		"scaled":   mgl64.Scale3D(2, 3, 4),
		"mirrored": mgl64.Scale3D(-2, 3, 4),
		"far away": mgl64.Translate3D(1e12, 0, 0).Mul4(mgl64.Scale3D(2, 3, 4)),
	} {
		t.Run(name, func(t *testing.T) {
			e := edit.Begin(meshtest.Cube(), world)
			meshtest.Near(t, "diagonal", e.Vector(0, 7).Len(), math.Sqrt(4+9+16))
			meshtest.Near(t, "upward area", e.Direction(e.Area(top)).Y(), 8)
			meshtest.Near(t, "angle", e.NormalAngle(top, right), math.Pi/2)
			raised := e.AddVertAtOffset(7, e.Direction(vec{0, 3, 0}))
			meshtest.Near(t, "own height", e.Position(raised).Y(), 1.5)
			corner := mgl64.TransformCoordinate(e.Position(7), world)
			meshtest.Near(t, "error of a point from the world", e.FromWorld(corner).Sub(e.At(7)).Len(), 0)
		})
	}
}

func TestASplitReachesTheFacesOnBothSides(t *testing.T) {
	e := edit.Begin(meshtest.Cube(), identity)
	edge := mesh.EdgeOf(0, 1)
	late, early := e.AddVertBetween(0, 1, 0.75), e.AddVertBetween(0, 1, 0.25)
	e.SplitEdge(edge, 0.75, late)
	e.SplitEdge(edge, 0.25, early)
	if got := e.VertsAlong(1, 0); !slices.Equal(got, []mesh.Vert{1, late, early, 0}) {
		t.Errorf("along the edge are %v", got)
	}
	m := e.Commit()
	meshtest.Solid(t, m, 1, 6)
	if m.Counts().Verts != 10 {
		t.Errorf("got %+v", m.Counts())
	}
}

func TestASplitCarriesAttributes(t *testing.T) {
	e := edit.Begin(texturedSquare(), identity)
	v := e.AddVertBetween(0, 1, 0.25)
	e.SplitEdge(mesh.EdgeOf(0, 1), 0.25, v)
	m := e.Commit()
	if uv := m.CornerData(m.FirstCorner(0) + 1).UV; uv != (mesh.UV{0.25, 0}) {
		t.Errorf("the UV is %v", uv)
	}
	if m.EdgeData(mesh.EdgeOf(0, v)).Crease != 1 || m.EdgeData(mesh.EdgeOf(v, 1)).Crease != 1 {
		t.Error("a part of the edge lost its crease")
	}
}

func TestInterpolationInAFace(t *testing.T) {
	for _, c := range []struct {
		name     string
		at       vec
		meanBone float64
	}{
		{"in one triangle", vec{0.75, 0.25, 0}, 1.75},
		{"in the other", vec{0.25, 0.5, 0}, 1.25},
		{"outside, where UVs go on and weights stop", vec{2, 0.5, 0}, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(texturedSquare(), identity)
			v := e.AddVert(c.at)
			if uv := e.InterpolateCorner(0, v).Data.UV; uv != (mesh.UV{float32(c.at.X()), float32(c.at.Y())}) {
				t.Errorf("the UV is %v", uv)
			}
			e.InterpolateWeights(0, v)
			w := e.Weights(v)
			meanBone := float32(w.Bones[0])*w.Shares[0] + float32(w.Bones[1])*w.Shares[1]
			if math.Abs(float64(meanBone)-c.meanBone) > 1e-6 {
				t.Errorf("the weights are %v", w)
			}
		})
	}
}

func TestAFaceInANewPlaneDropsRepeatsAndNormals(t *testing.T) {
	e := edit.Begin(texturedSquare(), identity)
	a, b := e.OldCorner(0), e.OldCorner(1)
	if f := e.AddInNewPlane(0, a, b, b, a); f != mesh.NoFace {
		t.Errorf("two vertices made face %d", f)
	}
	apex := edit.Corner{Vert: e.AddVertAtOffset(0, vec{0, 0, 1})}
	f := e.AddInNewPlane(0, b, a, apex, apex)
	if data := e.CornerData(e.FirstCorner(f)); e.FaceSize(f) != 3 || data != (mesh.CornerData{UV: b.Data.UV}) {
		t.Errorf("%d corners, the first with %v", e.FaceSize(f), data)
	}
	if added := e.Added(); !slices.Equal(added, []mesh.Face{f}) {
		t.Errorf("added %v", added)
	}
}

func TestCopies(t *testing.T) {
	for _, c := range []struct {
		name         string
		transform    mgl64.Mat4
		volume, area float64
	}{
		{"moved", mgl64.Translate3D(5, 0, 0), 1, 6},
		{"mirrored", mgl64.Scale3D(-2, 2, 2), 8, 24},
	} {
		t.Run(c.name, func(t *testing.T) {
			cube := meshtest.Cube()
			meshtest.Solid(t, edit.Transformed(cube, c.transform), c.volume, c.area)
			e := edit.Begin(cube, identity)
			e.CopyAll(cube, c.transform)
			e.Copy(cube, slices.Collect(cube.Faces()), c.transform, map[mesh.Vert]mesh.Vert{})
			meshtest.Solid(t, e.Commit(), 1+2*c.volume, 6+2*c.area)
		})
	}
}

func TestAMirrorTurnsNormalsAndKeepsUVs(t *testing.T) {
	m := edit.Transformed(texturedSquare(), mgl64.Scale3D(1, 1, -1))
	for c := range m.Corners(0) {
		p := m.Position(m.VertOf(c))
		want := mesh.CornerData{UV: mesh.UV{float32(p.X()), float32(p.Y())}, Normal: mesh.Normal{0, 0, -1}}
		if m.CornerData(c) != want {
			t.Errorf("the corner at %v has %v", p, m.CornerData(c))
		}
	}
}

func TestClampWidth(t *testing.T) {
	for _, c := range []struct {
		name        string
		limit, want float64
	}{
		{"it fits", 2, 1},
		{"it is too wide", 0.3, 0.98 * 0.3},
		{"nothing fits", 0, 1},
	} {
		got := edit.ClampWidth(1, 1, func(width float64) bool { return width < c.limit })
		if math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestPolygonChecks(t *testing.T) {
	for _, c := range []struct {
		name           string
		xy             []float64
		simple, sliver bool
	}{
		{name: "concave", xy: []float64{0, 0, 2, 0, 1, 1, 2, 2, 0, 2}, simple: true},
		{name: "clockwise", xy: []float64{0, 0, 0, 1, 1, 0}},
		{name: "bow tie", xy: []float64{0, 0, 4, 0, 1, 3, 3, 3}},
		{name: "line", xy: []float64{0, 0, 1, 0, 2, 0}, sliver: true},
	} {
		m := meshtest.Polygon(c.xy...)
		simple := edit.IsSimplePolygon(m.AppendPoints(nil, 0), vec{0, 0, 1})
		if sliver := edit.IsSliver(m, 0); simple != c.simple || sliver != c.sliver {
			t.Errorf("%s: simple is %v and sliver is %v", c.name, simple, sliver)
		}
	}
}

func TestAWelderAgreesWithASearchOfEveryPoint(t *testing.T) {
	const radius = 0.06
	random := rand.New(rand.NewPCG(1, 2))
	welder := edit.NewWelder(radius)
	var points []vec
	for range 1000 {
		p := vec{random.Float64(), random.Float64(), random.Float64()}
		want := -1
		nearest := radius
		for i, q := range points {
			if distance := p.Sub(q).Len(); distance < nearest {
				want = i
				nearest = distance
			}
		}
		if got, ok := welder.Find(p); ok != (want >= 0) || ok && int(got) != want {
			t.Fatalf("at %v it found %d (%v), want %d", p, got, ok, want)
		}
		welder.Add(p, mesh.Vert(len(points)))
		points = append(points, p)
	}
}
