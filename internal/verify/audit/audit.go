// Package audit has slow, plain checks that share no code with the fast ones.
package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Recount compares the adjacency and the running measures of m with a count from scratch.
func Recount(m *mesh.Mesh) error {
	want := tallyOf(m)
	for v := range mesh.Vert(m.VertLimit()) {
		listed := slices.Sorted(m.CornersAt(v))
		slices.Sort(want.cornersAt[v])
		if !slices.Equal(listed, want.cornersAt[v]) {
			return fmt.Errorf("vertex %d lists corners %v, want %v", v, listed, want.cornersAt[v])
		}
	}
	if m.Counts() != want.counts || m.Box() != want.box {
		return fmt.Errorf("measures are %+v in %v, want %+v in %v", m.Counts(), m.Box(), want.counts, want.box)
	}
	volume := m.Volume(mgl64.Ident4())
	area := m.Area(mgl64.Ident4())
	if !near(volume, want.volume) || !near(area, want.area) {
		return fmt.Errorf("the running volume and area are %.12g and %.12g, want %.12g and %.12g",
			volume, area, want.volume, want.area)
	}
	return nil
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) }

// tally is what a walk over every face finds.
type tally struct {
	counts       mesh.Counts
	box          mesh.Box
	volume, area float64
	cornersAt    map[mesh.Vert][]mesh.Corner
	halfEdges    map[mesh.Edge]halfEdges
}

// halfEdges counts those of one edge: towards its higher vertex, and towards its lower.
type halfEdges struct{ up, down int }

func tallyOf(m *mesh.Mesh) *tally {
	t := &tally{box: mesh.EmptyBox(), cornersAt: map[mesh.Vert][]mesh.Corner{}, halfEdges: map[mesh.Edge]halfEdges{}}
	var polygon mesh.Polygon
	for f := range m.Faces() {
		t.addFace(m, f)
		m.Triangulate(f, &polygon)
		t.addTriangles(&polygon)
	}
	t.counts.Verts = len(t.cornersAt)
	t.counts.Edges = len(t.halfEdges)
	for _, h := range t.halfEdges {
		switch {
		case h.up+h.down == 1:
			t.counts.BoundaryEdges++
		case h.up+h.down > 2:
			t.counts.NonManifoldEdges++
		case h.up != h.down:
			t.counts.FlippedEdges++
		}
	}
	return t
}

func (t *tally) addFace(m *mesh.Mesh, f mesh.Face) {
	verts := m.AppendVerts(nil, f)
	t.counts.Faces++
	t.counts.Triangles += len(verts) - 2
	for i, v := range verts {
		t.cornersAt[v] = append(t.cornersAt[v], m.FirstCorner(f)+mesh.Corner(i))
		t.box.Add(m.Position(v))
		next := verts[(i+1)%len(verts)]
		if next == v {
			continue
		}
		edge := mesh.EdgeOf(v, next)
		h := t.halfEdges[edge]
		if next > v {
			h.up++
		} else {
			h.down++
		}
		t.halfEdges[edge] = h
	}
}

func (t *tally) addTriangles(p *mesh.Polygon) {
	for _, tri := range p.Triangles {
		a, b, c := p.Points[tri[0]], p.Points[tri[1]], p.Points[tri[2]]
		normal := b.Sub(a).Cross(c.Sub(a)) // b×c would lose the digits of a face that is far from the origin
		t.volume += a.Dot(normal) / 6
		t.area += normal.Len() / 2
	}
}

// Dump writes out everything in a scene, so that two can be compared as text.
func Dump(s *scene.Scene) string {
	var b strings.Builder
	for h, o := range s.Objects() {
		fmt.Fprintln(&b, h, o.ID, o.Name, o.Parent, [16]float64(o.Transform), o.Hidden, o.Locked, o.Mesh.SphereRadius())
		dumpMesh(&b, o.Mesh)
		fmt.Fprintln(&b, o.Bone, o.Skin, o.Body)
		for _, name := range o.Data.Names() {
			fmt.Fprintln(&b, name, string(o.Data.Value(name)))
		}
		if a := o.Animation; a != nil {
			fmt.Fprintln(&b, a.Rest, a.Morphs)
			for _, m := range a.Motions {
				fmt.Fprintln(&b, m)
			}
		}
		if o.Details != nil {
			for _, level := range o.Details.Levels {
				fmt.Fprintln(&b, o.Details.Box, o.Details.Stale, level.Share)
				dumpMesh(&b, level.Mesh)
			}
		}
	}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		for _, place := range []**scene.Texture{
			&m.ColourMap, &m.NormalMap, &m.EmissiveMap, &m.RoughnessMap, &m.OcclusionMap,
		} {
			if t := *place; t != nil {
				fmt.Fprint(&b, t.Name, t.Data)
			}
			fmt.Fprintln(&b)
			*place = nil
		}
		if m.Kept != nil {
			kept := m.Kept.Inside(inside.Key{})
			fmt.Fprintln(&b, kept.JSON, len(kept.Images))
			m.Kept = nil
		}
		fmt.Fprintln(&b, m)
	}
	fmt.Fprintln(&b, s.Selection().Mode(), s.Selection().Parts(), s.Numbered(), s.HasFloor(), s.Softness(), s.Unit())
	if s.Tolerance() != 0 || s.BySurface() {
		fmt.Fprintln(&b, s.Tolerance(), s.BySurface())
	}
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
