package subdivide

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func slab(xy ...float64) *mesh.Mesh {
	m, _ := extrude.Faces(meshtest.Polygon(xy...), []mesh.Face{0}, extrude.Options{Distance: 1, ToWorld: identity})
	return m
}

func TestTheShapeStays(t *testing.T) {
	warp := meshtest.Cube().Edit()
	warp.SetPosition(7, mgl64.Vec3{0.7, 0.9, 0.6})
	for name, c := range map[string]struct {
		m     *mesh.Mesh
		faces int
	}{
		"cube":             {meshtest.Cube(), 24},
		"warped cube":      {warp.Commit(), 24},
		"triangular prism": {meshtest.Build(shape.Prism(3, 1, 1)), 20},
		"L":                {slab(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2), 36},
		"U":                {slab(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3), 8*4 + 2*6*3},
		"large torus":      {meshtest.Torus(70), 4 * 4900},
	} {
		t.Run(name, func(t *testing.T) {
			whole, _, err := oneLevel(c.m, Plain)
			if err != nil || whole.Counts().Faces != c.faces {
				t.Fatalf("%+v, %v; want %d faces", whole.Counts(), err, c.faces)
			}
			meshtest.Solid(t, whole, c.m.Volume(identity), c.m.Area(identity))
			if each, _ := Faces(c.m, slices.Collect(c.m.Faces()), Plain); each.Counts() != whole.Counts() {
				t.Errorf("face by face gives %+v, in bulk %+v", each.Counts(), whole.Counts())
			}
		})
	}
}

func TestOneFaceLeavesNoCrack(t *testing.T) {
	m, pieces := Faces(meshtest.Cube(), []mesh.Face{3}, Plain)
	meshtest.Solid(t, m, 1, 6)
	if c := m.Counts(); len(pieces) != 4 || c.Faces != 9 || c.Verts != 13 {
		t.Errorf("%d pieces, %+v", len(pieces), c)
	}
}

func TestAttributesAreInterpolated(t *testing.T) {
	data := shape.Box(mgl64.Vec3{1, 1, 1})
	data.Edges = []mesh.MarkedEdge{{Edge: mesh.EdgeOf(2, 3), Data: mesh.EdgeData{Crease: 1}}}
	for _, p := range data.Positions {
		data.Weights = append(data.Weights, mesh.Weights{Bones: [4]uint16{uint16(p[0] + 1.5)}, Shares: [4]float32{1}})
	}
	for _, v := range data.Corners {
		data.UVs = append(data.UVs, mesh.UV{float32(data.Positions[v][0]), float32(data.Positions[v][1])})
	}
	cube := meshtest.Build(data)
	whole, _, _ := oneLevel(cube, Plain)
	top, _ := Faces(cube, []mesh.Face{3}, Plain)
	for _, m := range []*mesh.Mesh{whole, top} {
		for f := range m.Faces() {
			for c := range m.Corners(f) {
				p := m.Position(m.VertOf(c))
				uv := m.CornerData(c).UV
				w := m.Weights(m.VertOf(c))
				meanBone := float64(float32(w.Bones[0])*w.Shares[0] + float32(w.Bones[1])*w.Shares[1])
				got := mgl64.Vec3{float64(uv[0]), float64(uv[1]), meanBone}
				if want := (mgl64.Vec3{p[0], p[1], p[0] + 1.5}); got.Sub(want).Len() > 1e-6 {
					t.Fatalf("the corner at %v has %v and %v", p, uv, w)
				}
			}
		}
		if creases := maps.Collect(m.MarkedEdges()); len(creases) != 2 {
			t.Errorf("creases are %v, want the two halves", creases)
		}
	}
}

func TestACageAgreesWithTheGeneralRules(t *testing.T) {
	stepped, _ := extrude.Faces(meshtest.Cube(), []mesh.Face{3}, extrude.Options{Distance: 1, ToWorld: identity})
	painted := stepped.Edit()
	painted.SetFaceData(1, mesh.FaceData{Material: 2})
	prism := meshtest.Build(shape.Prism(3, 1, 1))
	ell := slab(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)
	for _, m := range []*mesh.Mesh{painted.Commit(), prism, ell, meshtest.Torus(35)} {
		want := m
		for levels := 1; levels <= 3; levels++ {
			want, _, _ = oneLevel(want, CatmullClark)
			got, _, err := Whole(m, CatmullClark, levels, nil, func(int) error { return nil })
			if err != nil || cageOf(m) == nil || got.Counts() != want.Counts() {
				t.Fatalf("%d levels give %+v, want %+v (%v)", levels, got.Counts(), want.Counts(), err)
			}
			for c := range mesh.Corner(want.CornerLimit()) {
				p, q := got.Position(got.VertOf(c)), want.Position(want.VertOf(c))
				if p.Sub(q).Len() > 1e-14 {
					t.Fatalf("after %d levels corner %d is at %v, want %v", levels, c, p, q)
				}
			}
			for f := range want.Faces() {
				if got.FaceData(f) != want.FaceData(f) || got.FaceName(f) != want.FaceName(f) {
					t.Fatalf("after %d levels face %d is %s, with %+v", levels, f, got.FaceName(f), got.FaceData(f))
				}
			}
		}
	}
}
