// Package repair mends meshes. Each step returns how much it did, and does nothing to a sound solid.
package repair

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Weld makes one of those of some vertices that are within a distance of each other. Corners keep their own UVs, so
// seams stay.
func Weld(e *edit.Editor, verts []mesh.Vert, distance float64) (welded int) {
	welder := edit.NewWelder(max(distance, e.Margin()/1000, math.SmallestNonzeroFloat32))
	into := map[mesh.Vert]mesh.Vert{}
	for _, v := range verts {
		if to, ok := welder.Find(e.At(v)); ok {
			into[v] = to
		} else {
			welder.Add(e.At(v), v)
		}
	}
	rewire.Fuse(e, into)
	return len(into)
}

// EdgesWhere lists, in order, the edges for which a test of how many faces run each way along them holds.
func EdgesWhere(m *mesh.Mesh, holds func(forward, backward int) bool) (edges []mesh.Edge) {
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			edge := m.EdgeAt(c)
			first := c
			var uses [2]int
			for along := range m.CornersAlong(edge) {
				uses[min(1, m.VertOf(along)-edge.A)]++
				first = min(first, along)
			}
			if c == first && edge.A != edge.B && holds(uses[0], uses[1]) {
				edges = append(edges, edge)
			}
		}
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return edges
}

// OpenEdges lists those with one face.
func OpenEdges(m *mesh.Mesh) []mesh.Edge {
	if m.Counts().BoundaryEdges == 0 {
		return nil
	}
	return EdgesWhere(m, func(forward, backward int) bool { return forward+backward == 1 })
}

// WeldCracks is Weld along open edges alone, by a distance that is small beside them.
func WeldCracks(e *edit.Editor) (welded int) {
	var verts []mesh.Vert
	var lengths []float64
	for _, edge := range OpenEdges(e.Old) {
		verts, lengths = append(verts, edge.A, edge.B), append(lengths, e.Reach(edge.A, edge.B).Len())
	}
	if verts == nil {
		return 0
	}
	slices.Sort(lengths)
	return Weld(e, sorted.Set(verts), min(0.02*lengths[len(lengths)/10], 1e5*e.Margin()))
}

// Pinches lists the vertices at which fans of faces meet that share no edge there.
func Pinches(m *mesh.Mesh) (verts []mesh.Vert) {
	var links [][2]mesh.Vert
	for v := range m.Verts() {
		links = links[:0]
		var ends []mesh.Vert
		for c := range m.CornersAt(v) {
			links = append(links, [2]mesh.Vert{m.VertOf(m.Prev(c)), m.VertOf(m.Next(c))})
			ends = append(ends, links[len(links)-1][:]...)
		}
		ends = sorted.Set(ends)
		sets := geom.NewSets(len(ends))
		fans := len(ends)
		for _, link := range links {
			a, _ := slices.BinarySearch(ends, link[0])
			b, _ := slices.BinarySearch(ends, link[1])
			fans -= sets.Join(int32(a), int32(b))
		}
		if fans > 1 {
			verts = append(verts, v)
		}
	}
	return verts
}

// Split parts the faces at each pinched vertex and each edge with more than two. With flipped, it also parts two that
// disagree on which side is out.
func Split(e *edit.Editor, flipped bool) (places int) {
	verts := Pinches(e.Old)
	if counts := e.Old.Counts(); counts.NonManifoldEdges > 0 || flipped && counts.FlippedEdges > 0 {
		for _, edge := range EdgesWhere(e.Old, func(a, b int) bool { return a+b > 2 || flipped && max(a, b) == 2 }) {
			verts = append(verts, edge.A, edge.B)
		}
	}
	verts = sorted.Set(verts)
	rewire.Stitch(e, verts)
	return len(verts)
}
