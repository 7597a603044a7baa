package bevel

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var identity = mgl64.Ident4()

func allEdges(m *mesh.Mesh) (edges []mesh.Edge) {
	for v := range m.Verts() {
		edges = append(edges, region.EdgesAt(m, v)...)
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return slices.Compact(edges)
}

func TestEdgesOfACube(t *testing.T) {
	const w = 0.25
	cube := meshtest.Cube()
	one := []mesh.Edge{{A: 0, B: 1}}
	// rounded is the area that a quarter circle of n chords takes off a square corner.
	rounded := func(n float64) float64 { return w * w * (1 - n/2*math.Sin(math.Pi/2/n)) }
	for _, c := range []struct {
		name            string
		edges           []mesh.Edge
		segments, faces int
		volume          float64
	}{
		{"one chamfer", one, 1, 7, 1 - w*w/2},
		{"an even number of segments", one, 4, 10, 1 - rounded(4)},
		{"an odd number of segments", one, 3, 9, 1 - rounded(3)},
		{"two that meet", []mesh.Edge{{A: 0, B: 1}, {A: 0, B: 2}}, 1, 8, 1 - w*w + w*w*w/3},
		// An inner cube, 6 slabs, 12 wedges and 8 tetrahedra.
		{"all", allEdges(cube), 1, 26, 0.125 + 6*0.25*w + 12*0.5*w*w/2 + 8*w*w*w/6},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(cube, identity)
			width, err := Edges(e, c.edges, w, c.segments)
			m := e.Commit()
			if err != nil || width != w || !m.Counts().Closed() || m.Counts().Faces != c.faces {
				t.Fatalf("width %v, %+v, %v", width, m.Counts(), err)
			}
			meshtest.Check(t, m)
			meshtest.Near(t, "volume", m.Volume(identity), c.volume)
		})
	}
}

func TestTheCornersOfARoundedCubeAreNearlySpheres(t *testing.T) {
	const (
		radius    = 0.25
		tolerance = 0.07 // the patch only approximates a sphere
	)
	cube := meshtest.Cube()
	core := mesh.Box{Min: vec{-0.25, -0.25, -0.25}, Max: vec{0.25, 0.25, 0.25}}
	for segments := 2; segments <= 5; segments++ {
		e := edit.Begin(cube, identity)
		if _, err := Edges(e, allEdges(cube), radius, segments); err != nil {
			t.Fatal(err)
		}
		m := e.Commit()
		for v := range m.Verts() {
			if distance := core.Distance(m.Position(v)); math.Abs(distance-radius) > tolerance*radius {
				t.Fatalf("with %d segments a vertex is %v from the core", segments, distance)
			}
		}
	}
}

func TestVertices(t *testing.T) {
	const w = 0.25
	e := edit.Begin(meshtest.Cube(), identity)
	if _, err := Vertices(e, []mesh.Vert{0, 7}, w, 1); err != nil {
		t.Fatal(err)
	}
	meshtest.Solid(t, e.Commit(), 1-2*w*w*w/6, 6+2*w*w*(math.Sqrt(3)-3)/2)

	e = edit.Begin(meshtest.Polygon(0, 0, 1, 0, 1, 1, 0, 1), identity)
	if _, err := Vertices(e, []mesh.Vert{0, 1, 2, 3}, w, 3); err != nil {
		t.Fatal(err)
	}
	// The four corners together lose a square, less a regular dodecagon.
	meshtest.Near(t, "area of a rounded square", e.Commit().Area(identity), 1-4*w*w+3*w*w)
}

func TestTheWidthIsClamped(t *testing.T) {
	cube := meshtest.Cube()
	width, err := Edges(edit.Begin(cube, identity), allEdges(cube), 2, 1)
	if err != nil || width < 0.45 || width >= 0.5 {
		t.Error(width, err)
	}
}

func TestAnyChoiceOfEdgesStaysClosed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, data := range map[string]mesh.Data{
		"prism": shape.Prism(16, 1, 1),
		"globe": shape.UVSphere(1, 6, 4),
		"torus": shape.Torus(1, 0.3, 6, 4),
	} {
		solid := meshtest.Build(data)
		_, wantGenus := solid.Shells()
		for range 20 {
			edges := slices.DeleteFunc(allEdges(solid), func(mesh.Edge) bool { return random.IntN(2) == 0 })
			e := edit.Begin(solid, identity)
			_, err := Edges(e, edges, 0.02, 1+random.IntN(3))
			m := e.Commit()
			if _, genus := m.Shells(); err != nil || !m.Counts().Closed() || genus != wantGenus {
				t.Fatalf("edges %v of the %s give %+v of genus %d (%v)", edges, name, m.Counts(), genus, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	flipped := meshtest.Cube().Edit()
	flipped.FlipFace(0)
	for _, c := range []struct {
		name string
		m    *mesh.Mesh
		want error
	}{
		{"an open edge", meshtest.Polygon(0, 0, 1, 0, 0, 1), errOnlyOpen},
		{"an edge that ends at a flipped face", flipped.Commit(), errNotManifold},
	} {
		if _, err := Edges(edit.Begin(c.m, identity), []mesh.Edge{{A: 0, B: 1}}, 0.1, 1); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
