package shading_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func shaded(d mesh.Data, how mesh.FaceData) *mesh.Mesh {
	d.Faces = slices.Repeat([]mesh.FaceData{how}, len(d.FaceSizes))
	return meshtest.Build(d)
}

func normalsOf(m *mesh.Mesh) []mesh.Normal { return (&shading.Shader{Mesh: m}).All() }

// splits counts the different normals at each vertex.
func splits(m *mesh.Mesh) int {
	type split struct {
		v mesh.Vert
		n mesh.Normal
	}
	all := map[split]bool{}
	normals := normalsOf(m)
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			all[split{m.VertOf(c), normals[c]}] = true
		}
	}
	return len(all)
}

func TestNormalsAreWeightedByArea(t *testing.T) {
	m := shaded(shape.Box(mgl64.Vec3{1, 2, 4}), mesh.FaceData{Smooth: true})
	for c, n := range normalsOf(m) {
		for k, area := range []float64{8, 4, 2} {
			want := math.Copysign(area, m.Position(m.VertOf(mesh.Corner(c)))[k]) / math.Sqrt(84)
			if math.Abs(float64(n[k])-want) > 1e-6 {
				t.Fatalf("corner %d has %v", c, n)
			}
		}
	}
}

func TestHardEdgesPartNormals(t *testing.T) {
	ring := shape.Torus(2, 1, 12, 4) // which bends by up to 30 degrees one way, and about 90 the other
	for how, want := range map[mesh.FaceData]int{
		{Smooth: true}: 48, {Smooth: true, SmoothUpTo: 30}: 96, {Smooth: true, SmoothUpTo: 1}: 192, {Flat: true}: 192,
	} {
		if got := splits(shaded(ring, how)); got != want {
			t.Errorf("%+v gives %d normals, want %d", how, got, want)
		}
	}
}

func TestAnEditRedoesOnlyTheNormalsThatItTouches(t *testing.T) {
	for _, how := range []mesh.FaceData{{Smooth: true}, {Smooth: true, SmoothUpTo: 30}} {
		d := shape.Torus(2, 1, 12, 4)
		d.Normals = normalsOf(shaded(d, how))
		for c := range d.Normals { // so that they are not what would be worked out
			d.Normals[c] = geom.Singles(geom.Unit(geom.Doubles(d.Normals[c]).Add(mgl64.Vec3{0, 0.1, 0})))
		}
		before := meshtest.Build(d)
		draft := before.Edit()
		draft.SetPosition(0, before.Position(0).Add(mgl64.Vec3{1, 1, 0.5}))
		after := draft.Commit()
		if splits(after) != splits(before) {
			t.Errorf("with %+v, %d normals become %d", how, splits(before), splits(after))
		}
		for c, n := range normalsOf(after) {
			v := after.VertOf(mesh.Corner(c))
			isKept := geom.Doubles(n).ApproxFuncEqual(geom.Doubles(d.Normals[c]), func(a, b float64) bool {
				return math.Abs(a-b) < 1e-6
			})
			if v == 0 && isKept || after.Position(v)[0] < 0 && !isKept {
				t.Errorf("with %+v, the normal at %v goes from %v to %v", how, after.Position(v), d.Normals[c], n)
			}
		}
	}
}
