// Package audit has slow, plain checks that share no code with the fast ones.
package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Recount compares the adjacency and the running measures of m with a count from scratch.
func Recount(m *mesh.Mesh) error {
	var want mesh.Counts
	var volume, area float64
	var p mesh.Polygon
	box := mesh.EmptyBox()
	cornersAt := map[mesh.Vert][]mesh.Corner{}
	uses := map[mesh.Edge][2]int{}
	for f := range m.Faces() {
		verts := m.AppendVerts(nil, f)
		want.Faces = want.Faces + 1
		want.Triangles = want.Triangles + len(verts) - 2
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
			normal := b.Sub(a).Cross(c.Sub(a)) // b×c would lose the digits of a face that is far from the origin
			volume = volume + a.Dot(normal)/6
			area = area + normal.Len()/2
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
		slices.Sort(cornersAt[v])
		if !slices.Equal(slices.Sorted(m.CornersAt(v)), cornersAt[v]) {
			return fmt.Errorf("vertex %d lists corners %v, want %v", v, slices.Sorted(m.CornersAt(v)), cornersAt[v])
		}
	}
	if m.Counts() != want || m.Box() != box {
		return fmt.Errorf("measures are %+v in %v, want %+v in %v", m.Counts(), m.Box(), want, box)
	}
	near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }
	kept := m.Volume(mgl64.Ident4())
	keptArea := m.Area(mgl64.Ident4())
	if !near(kept, volume) || !near(keptArea, area) {
		return fmt.Errorf("the running volume and area are %.12g and %.12g, want %.12g and %.12g",
			kept, keptArea, volume, area)
	}
	return nil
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
			v := m.VertOf(c)
			fmt.Fprint(b, v, m.Position(v), m.CornerData(c), m.Weights(v), m.EdgeData(m.EdgeAt(c)))
		}
		fmt.Fprintln(b)
	}
}
