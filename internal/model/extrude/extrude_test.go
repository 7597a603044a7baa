package extrude

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestKnownSolids(t *testing.T) {
	cube := meshtest.Cube()
	ell := meshtest.Polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)
	keyhole := mesh.Data{Positions: []mgl64.Vec3{{}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}}}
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
			if m.CornerData(c).UV != (mesh.UV{float32(p[0]), float32(p[2])}) || m.Weights(m.VertOf(c)) != data.Weights[0] {
				t.Errorf("the corner at %v has %+v", p, m.CornerData(c))
			}
		}
	}
}

func TestAFaceWithNoAreaIsRefused(t *testing.T) {
	if _, err := Faces(meshtest.Polygon(0, 0, 1, 0, 2, 0), []mesh.Face{0}, Options{Distance: 1, ToWorld: mgl64.Ident4()}); err == nil {
		t.Error("no error")
	}
}
