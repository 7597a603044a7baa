package extrude

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestKnownSolids(t *testing.T) {
	cube := meshtest.Cube()
	ell := meshtest.Polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)
	keyhole := mesh.Data{Positions: []vec{
		{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0},
		{1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0},
	}}
	keyhole.AddFace(0, 1, 2, 3, 0, 4, 5, 6, 7, 4)
	for name, c := range map[string]struct {
		m                      *mesh.Mesh
		faces                  []mesh.Face
		each                   bool
		distance, volume, area float64
	}{
		"top":                 {cube, []mesh.Face{3}, false, 0.5, 1.5, 8},
		"top and bottom":      {cube, []mesh.Face{2, 3}, false, 0.5, 2, 10},
		"every face alone":    {cube, []mesh.Face{0, 1, 2, 3, 4, 5}, true, 1, 7, 30},
		"whole solid":         {cube, []mesh.Face{0, 1, 2, 3, 4, 5}, false, 0.5, 8, 24},
		"band":                {cube, []mesh.Face{0, 1, 4, 5}, false, 0.5, 4, 16},
		"sheet":               {ell, []mesh.Face{0}, false, 1, 3, 14},
		"sheet backwards":     {ell, []mesh.Face{0}, false, -1, 3, 14},
		"sheet round a hole":  {meshtest.Build(keyhole), []mesh.Face{0}, false, 1, 8, 32},
		"sheet, face by face": {ell, []mesh.Face{0}, true, 1, 3, 14},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := Faces(c.m, c.faces, Options{Distance: c.distance, Each: c.each, ToWorld: mgl64.Ident4()})
			if err != nil {
				t.Fatal(err)
			}
			meshtest.Solid(t, m, c.volume, c.area)
		})
	}
}

func TestAnyChoiceOfFacesStaysClosed(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 200 {
		m := meshtest.Torus(6)
		share := random.Float64()
		faces := slices.DeleteFunc(slices.Collect(m.Faces()), func(mesh.Face) bool { return random.Float64() > share })
		m, err := Faces(m, faces, Options{Distance: random.NormFloat64(), Each: round%4 == 0, ToWorld: mgl64.Ident4()})
		if err != nil {
			t.Fatal(err)
		}
		meshtest.Check(t, m)
		if _, genus := m.Shells(); !m.Counts().Closed() || genus != 1 {
			t.Fatalf("faces %v give %+v of genus %d", faces, m.Counts(), genus)
		}
	}
}

func TestAttributesAreCarried(t *testing.T) {
	data := shape.Box(mgl64.Vec3{1, 1, 1})
	data.Faces = []mesh.FaceData{3: {Material: 7}, 5: {}}
	data.Weights = slices.Repeat([]mesh.Weights{{Bones: [4]uint16{2}, Shares: [4]float32{1}}}, 8)
	for _, v := range data.Corners {
		data.UVs = append(data.UVs, mesh.UV{float32(data.Positions[v][0]), float32(data.Positions[v][2])})
	}
	m, _ := Faces(meshtest.Build(data), []mesh.Face{3}, Options{Distance: 1, ToWorld: mgl64.Ident4()})
	for f := range m.Faces() {
		if carried := m.FaceData(f).Material == 7; carried != (f == 3 || f > 5) {
			t.Errorf("face %d has %+v", f, m.FaceData(f))
		}
		for c := range m.Corners(f) {
			p := m.Position(m.VertOf(c))
			wantUV := mesh.UV{float32(p[0]), float32(p[2])}
			if f > 5 && p[1] < 1 { // the foot of a wall is unfolded, by the wall's height
				normal := m.Normal(f)
				wantUV = mesh.UV{float32(p[0] + normal[0]), float32(p[2] + normal[2])}
			}
			if m.CornerData(c).UV != wantUV || m.Weights(m.VertOf(c)) != data.Weights[0] {
				t.Errorf("the corner at %v has %+v", p, m.CornerData(c))
			}
		}
	}
}

func TestAFaceWithNoAreaIsRefused(t *testing.T) {
	line := meshtest.Polygon(0, 0, 1, 0, 2, 0)
	if _, err := Faces(line, []mesh.Face{0}, Options{Distance: 1, ToWorld: mgl64.Ident4()}); err == nil {
		t.Error("no error")
	}
}

func TestDistancesAndDirectionsAreThoseOfTheWorld(t *testing.T) {
	stretched, mirrored := mgl64.Scale3D(1, 2, 1), mgl64.Scale3D(-1, 2, 1)
	for _, c := range []struct {
		name    string
		options Options
		max     vec // of the box, in the mesh's own space
	}{
		{"stretched", Options{ToWorld: stretched}, vec{0.5, 1, 0.5}},
		{"mirrored", Options{ToWorld: mirrored}, vec{0.5, 1, 0.5}},
		{"slanting", Options{ToWorld: stretched, Direction: vec{3, 4, 0}}, vec{1.1, 0.9, 0.5}},
		{"slanting and mirrored", Options{ToWorld: mirrored, Direction: vec{-3, 4, 0}}, vec{1.1, 0.9, 0.5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.options.Distance = 1
			m, err := Faces(meshtest.Cube(), top, c.options)
			if err != nil {
				t.Fatal(err)
			}
			meshtest.Within(t, "box", m.Box(), vec{-0.5, -0.5, -0.5}, c.max, 1e-12)
		})
	}
}

// Stored documents name faces by their roles and their order.
func TestTheBackComesBeforeTheWalls(t *testing.T) {
	m, err := Faces(meshtest.Polygon(0, 0, 1, 0, 0, 1), []mesh.Face{0}, Options{Distance: 1, ToWorld: mgl64.Ident4()})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct {
		suffix string
		normal vec
	}{
		{"face0", vec{0, 0, 1}},
		{"back0", vec{0, 0, -1}},
		{"side0", vec{0, -1, 0}},
		{"side1", vec{1, 1, 0}.Normalize()},
		{"side2", vec{-1, 0, 0}},
	} {
		f := mesh.Face(i)
		if !strings.HasSuffix(m.FaceName(f), want.suffix) || m.Normal(f).Sub(want.normal).Len() > 1e-12 {
			t.Errorf("face %d is %s and looks along %v, want %v", f, m.FaceName(f), m.Normal(f), want)
		}
	}
}
