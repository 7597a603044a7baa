// Package meshtest gives tests meshes to work on, and slow, plain checks that share no code with the fast ones.
package meshtest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// T is the part of testing.T that property tests have too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Root is the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path in the test data beside the checkout, and skips the test if that is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}

// Build builds d, which must be valid.
func Build(d mesh.Data) *mesh.Mesh {
	m, err := mesh.Build(d)
	if err != nil {
		panic(err)
	}
	return m
}

// Cube is a unit cube. Its face 3 is the top.
func Cube() *mesh.Mesh { return Build(shape.Box(mgl64.Vec3{1, 1, 1})) }

// Torus has side × side quads.
func Torus(side int) *mesh.Mesh { return Build(shape.Torus(1, 0.4, side, side)) }

// Polygon is one face in the plane z = 0.
func Polygon(xy ...float64) *mesh.Mesh {
	d := mesh.Data{FaceSizes: []int32{int32(len(xy) / 2)}}
	for i := 0; i < len(xy); i += 2 {
		d.Positions, d.Corners = append(d.Positions, mgl64.Vec3{xy[i], xy[i+1], 0}), append(d.Corners, mesh.Vert(i/2))
	}
	return Build(d)
}

// Scene holds the given objects.
func Scene(objects ...scene.Object) *scene.Scene {
	d := new(scene.Scene).Edit(0)
	for _, o := range objects {
		d.Add(o)
	}
	return Commit(d)
}

// Commit commits d, which must be valid.
func Commit(d *scene.Draft) *scene.Scene {
	s, err := d.Commit()
	if err != nil {
		panic(err)
	}
	return s
}

// Near fails the test unless got is within 1e-9 of want, relative above 1.
func Near(t T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
		t.Fatalf("%s is %.12g, want %.12g", what, got, want)
	}
}

// Solid checks m, and that it is closed with the given volume and area.
func Solid(t T, m *mesh.Mesh, volume, area float64) {
	t.Helper()
	if Check(t, m); !m.Counts().Closed() {
		t.Fatalf("not closed: %+v", m.Counts())
	}
	Near(t, "volume", m.Volume(mgl64.Ident4()), volume)
	Near(t, "area", m.Area(mgl64.Ident4()), area)
}

// Check compares the adjacency and the running measures of m with a count from scratch.
func Check(t T, m *mesh.Mesh) {
	t.Helper()
	var want mesh.Counts
	var volume, area float64
	var p mesh.Polygon
	box, cornersAt, uses := mesh.EmptyBox(), map[mesh.Vert][]mesh.Corner{}, map[mesh.Edge][2]int{}
	for f := range m.Faces() {
		verts := m.AppendVerts(nil, f)
		want.Faces, want.Triangles = want.Faces+1, want.Triangles+len(verts)-2
		for i, v := range verts {
			cornersAt[v] = append(cornersAt[v], m.FirstCorner(f)+mesh.Corner(i))
			box.Add(m.Position(v))
			if next := verts[(i+1)%len(verts)]; next != v {
				use := uses[mesh.EdgeOf(v, next)]
				use[min(1, max(0, next-v))]++
				uses[mesh.EdgeOf(v, next)] = use
			}
		}
		m.Triangulate(f, &p)
		for _, tri := range p.Triangles {
			a, b, c := p.Points[tri[0]], p.Points[tri[1]], p.Points[tri[2]]
			volume, area = volume+a.Dot(b.Cross(c))/6, area+b.Sub(a).Cross(c.Sub(a)).Len()/2
		}
	}
	want.Verts, want.Edges = len(cornersAt), len(uses)
	for _, use := range uses {
		switch {
		case use[0]+use[1] == 1:
			want.BoundaryEdges++
		case use[0]+use[1] > 2:
			want.NonManifoldEdges++
		case use[0] != use[1]:
			want.FlippedEdges++
		}
	}
	for v := range mesh.Vert(m.VertLimit()) {
		if slices.Sort(cornersAt[v]); !slices.Equal(slices.Sorted(m.CornersAt(v)), cornersAt[v]) {
			t.Fatalf("vertex %d lists corners %v, want %v", v, slices.Sorted(m.CornersAt(v)), cornersAt[v])
		}
	}
	if m.Counts() != want || m.Box() != box {
		t.Fatalf("measures are %+v in %v, want %+v in %v", m.Counts(), m.Box(), want, box)
	}
	Near(t, "running volume", m.Volume(mgl64.Ident4()), volume)
	Near(t, "running area", m.Area(mgl64.Ident4()), area)
}

// Dump writes out everything in a scene, so that two can be compared as text.
func Dump(s *scene.Scene) string {
	var b strings.Builder
	for h, o := range s.Objects() {
		fmt.Fprintln(&b, h, o.ID, o.Name, o.Parent, [16]float64(o.Transform), o.Hidden, o.Locked, o.Mesh.SphereRadius())
		dumpMesh(&b, o.Mesh)
		fmt.Fprintln(&b, o.Bone, o.Skin, o.Body)
		if a := o.Animation; a != nil {
			fmt.Fprintln(&b, a.Rest, a.Morphs)
			for _, m := range a.Motions {
				fmt.Fprintln(&b, m)
			}
		}
		for i := 0; o.Details != nil && i < len(o.Details.Levels); i++ {
			fmt.Fprintln(&b, o.Details.Box, o.Details.Stale, o.Details.Levels[i].Share)
			dumpMesh(&b, o.Details.Levels[i].Mesh)
		}
	}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		fmt.Fprintln(&b, m.ColourMap, m.NormalMap, m.EmissiveMap)
		m.ColourMap, m.NormalMap, m.EmissiveMap = nil, nil, nil
		fmt.Fprintln(&b, m)
	}
	fmt.Fprintln(&b, s.Selection().Mode(), s.Selection().Parts(), s.Numbered(), s.HasFloor(), s.Softness(), s.Unit())
	return b.String()
}

func dumpMesh(b *strings.Builder, m *mesh.Mesh) {
	for f := range m.Faces() {
		fmt.Fprint(b, f, m.FaceName(f), m.FaceData(f), m.GroupName(m.FaceData(f).Group))
		for c := range m.Corners(f) {
			fmt.Fprint(b, m.VertOf(c), m.Position(m.VertOf(c)), m.CornerData(c), m.Weights(m.VertOf(c)), m.EdgeData(m.EdgeAt(c)))
		}
		fmt.Fprintln(b)
	}
}
