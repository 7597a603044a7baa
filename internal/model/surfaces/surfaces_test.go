package surfaces

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/mesh"
)

func find(t testing.TB, m *mesh.Mesh) *Map {
	t.Helper()
	all, err := Find(m, mgl64.Ident4(), meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func cut(t testing.TB, from *mesh.Mesh, tool mesh.Data, place mgl64.Mat4) *mesh.Mesh {
	t.Helper()
	m, err := boolean.Combine(boolean.Difference, from, meshtest.Build(tool), place, 0, meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type census = [analytic.Torus + 1]int

func count(all *Map) (kinds census) {
	for _, s := range all.Surfaces {
		kinds[s.Kind]++
	}
	return kinds
}

func plate() *mesh.Mesh { return meshtest.Build(shape.Box(vec{40, 4, 20})) }

func TestKindsOfSurface(t *testing.T) {
	const plane, cylinder = analytic.Plane, analytic.Cylinder
	none := mgl64.Ident4()
	rod := meshtest.Build(shape.Prism(40, 8, 30))
	cases := []struct {
		name string
		mesh *mesh.Mesh
		want census
	}{
		{"a nut trap", cut(t, plate(), shape.Prism(6, 3, 9), none), census{plane: 12}},
		{"a hole of eleven sides", cut(t, plate(), shape.Prism(11, 3, 9), none), census{plane: 17}},
		{"a hole of twelve", cut(t, plate(), shape.Prism(12, 3, 9), none), census{plane: 6, cylinder: 1}},
		{"a cross hole, whose rim is on facets", cut(t, rod, shape.Prism(24, 3, 30), mgl64.HomogRotate3DX(1.3)),
			census{plane: 2, cylinder: 2}},
		{"a cone", meshtest.Build(shape.Cone(32, 5, 2, 6)), census{plane: 2, analytic.Cone: 1}},
		{"a ball", meshtest.Build(shape.UVSphere(5, 32, 16)), census{analytic.Sphere: 1}},
		{"a ring", meshtest.Build(shape.Torus(9, 2, 48, 24)), census{analytic.Torus: 1}},
		{"a rough ring", rough(60), census{analytic.Free: 1}},
	}
	for _, c := range cases {
		if got := count(find(t, c.mesh)); got != c.want {
			t.Errorf("%s has %v, want %v", c.name, got, c.want)
		}
		if got := count(find(t, solidtest.Downloaded(c.mesh))); got != c.want {
			t.Errorf("%s, downloaded, has %v, want %v", c.name, got, c.want)
		}
	}
}

// rough is a torus with waves on it.
func rough(side int) *mesh.Mesh {
	data := shape.Torus(9, 3, side, side)
	for i, p := range data.Positions {
		data.Positions[i] = p.Mul(1 + 0.02*math.Sin(p[0]+2*p[1])*math.Cos(p[2]))
	}
	return meshtest.Build(data)
}

func TestHolesAreNamed(t *testing.T) {
	m := cut(t, plate(), shape.Prism(32, 2.6, 9), mgl64.Translate3D(-10, 0, 0))
	m = cut(t, m, shape.Prism(32, 1.5, 6), mgl64.Translate3D(10, 2, 0))
	all := find(t, solidtest.Downloaded(m))
	var names []string
	for _, hole := range all.Holes() {
		names = append(names, all.Describe(hole.Surface))
	}
	slices.Sort(names)
	if want := []string{"Hole, Ø3, 3 deep", "Hole, Ø5.2, through"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAChainGoesRoundARim(t *testing.T) {
	all := find(t, solidtest.Downloaded(cut(t, plate(), shape.Prism(32, 3, 9), mgl64.Ident4())))
	chain := all.ChainAt(all.Outline(all.Holes()[0].Surface)[0])
	if len(chain) != 1 || !chain[0].Closed || len(chain[0].Edges()) < 32 {
		t.Errorf("the chain is %+v", chain)
	}
}

func TestAnEditIsSearchedOnlyWhereItReaches(t *testing.T) {
	ring := meshtest.Build(shape.Torus(9, 2, 96, 48))
	e := edit.Begin(ring, mgl64.Ident4())
	e.CopyAll(plate(), mgl64.Translate3D(0, 10, 0))
	before := e.Commit()
	find(t, before)
	after := cut(t, before, shape.Prism(32, 3, 6), mgl64.Translate3D(0, 10, 0))
	got := count(find(t, after))

	survey, _ := recent.nearest(after, surveySpace(mgl64.Ident4()))
	if most := after.Counts().Faces - ring.Counts().Faces; survey.searched > most {
		t.Errorf("it searched %d faces, and the plate has %d", survey.searched, most)
	}
	if want := count(find(t, meshtest.Build(after.Extract(slices.Collect(after.Faces()))))); got != want {
		t.Errorf("it has %v, and a fresh search finds %v", got, want)
	}
}

// BenchmarkFind takes meshes of 200,000 triangles.
func BenchmarkFind(b *testing.B) {
	drilled := cut(b, plate(), shape.Prism(64, 3, 9), mgl64.Ident4())
	var places []mgl64.Mat4
	for i := range 740 {
		places = append(places, mgl64.Translate3D(float64(i%30)*50, 0, float64(i/30)*30))
	}
	for name, m := range map[string]*mesh.Mesh{
		"torus":  solidtest.Downloaded(meshtest.Build(shape.Torus(9, 3, 316, 316))),
		"scan":   solidtest.Downloaded(rough(316)),
		"plates": solidtest.Downloaded(meshtest.Joined(drilled, places...)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := newSurvey(m, surveySpace(mgl64.Ident4()), nil, meshtest.Proceed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
