package rewire

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// SplitNonManifold makes the mesh manifold at some vertices, which are sorted, without moving anything. Round an edge
// with many faces, the two that bound each wedge of solid stay joined. Each fan of faces then gets a vertex of its own.
func SplitNonManifold(e *edit.Editor, verts []mesh.Vert) {
	s := stitcher{
		editor:    e,
		partners:  map[mesh.Corner]mesh.Corner{},
		newVerts:  map[mesh.Corner]mesh.Vert{},
		midpoints: map[mesh.Corner]mesh.Vert{},
	}
	for _, v := range verts {
		s.separateFans(v)
	}
	s.splitSharedEdges()
	s.rewriteFaces()
}

// HasOneFan reports a vertex that SplitNonManifold would leave alone: its faces, if any, go once round it, and each
// edge there has two. It may report false of a vertex with many.
func HasOneFan(e *edit.Editor, v mesh.Vert) bool {
	var buffers [2][32]mesh.Vert
	before := buffers[0][:0]
	after := buffers[1][:0]
	for c := range e.CornersAt(v) {
		if len(before) == cap(before) {
			return false
		}
		before = append(before, e.VertOf(e.Prev(c)))
		after = append(after, e.VertOf(e.Next(c)))
	}
	// Step from each face to the next. Only if the edges pair off does that come back to the first after them all.
	at := 0
	for step := range before {
		at = slices.Index(after, before[at])
		isLast := step == len(before)-1
		if at < 0 || (at == 0) != isLast {
			return false
		}
	}
	return true
}

type stitcher struct {
	editor      *edit.Editor
	partners    map[mesh.Corner]mesh.Corner // of the corners that have no twin; one with no partner has itself
	nonManifold []mesh.Corner               // along edges that are neither open nor between twins
	newVerts    map[mesh.Corner]mesh.Vert
	midpoints   map[mesh.Corner]mesh.Vert // to go into the edge that leaves a corner
}

// vertOf is the vertex that c will have.
func (s *stitcher) vertOf(c mesh.Corner) mesh.Vert {
	if v, ok := s.newVerts[c]; ok {
		return v
	}
	return s.editor.VertOf(c)
}

// partner returns the corner that stays joined to c along the edge that leaves it, or c.
func (s *stitcher) partner(c mesh.Corner) mesh.Corner {
	if twin, ok := s.editor.Twin(c); ok {
		return twin
	}
	if _, ok := s.partners[c]; !ok {
		s.pairRadially(s.editor.EdgeAt(c))
	}
	return s.partners[c]
}

// pairRadially sorts the faces round an edge, and pairs the two that bound each wedge of solid.
func (s *stitcher) pairRadially(edge mesh.Edge) {
	e := s.editor
	section := planar.FrameOf(vec{}, geom.Unit(e.Position(edge.B).Sub(e.Position(edge.A))))
	angle := func(c mesh.Corner) float64 {
		along := e.Position(e.VertOf(e.Next(c))).Sub(e.Position(e.VertOf(c)))
		intoFace := section.Flatten(e.VectorArea(e.FaceOf(c)).Cross(along))
		return math.Atan2(intoFace[1], intoFace[0])
	}
	corners := slices.Sorted(e.CornersAlong(edge))
	slices.SortStableFunc(corners, func(a, b mesh.Corner) int { return cmp.Compare(angle(b), angle(a)) })
	for _, c := range corners {
		s.partners[c] = c
	}

	// Going clockwise, the solid starts at a face that runs forward, and ends at one that runs back.
	runsForward := func(c mesh.Corner) bool { return e.VertOf(c) == edge.A }
	for i, c := range corners {
		next := corners[(i+1)%len(corners)]
		if runsForward(c) && !runsForward(next) {
			s.partners[c] = next
			s.partners[next] = c
		}
	}
	if len(corners) > 1 {
		s.nonManifold = append(s.nonManifold, corners...)
	}
}

// separateFans gives each fan at v but the first a new vertex.
func (s *stitcher) separateFans(v mesh.Vert) {
	corners := slices.Sorted(s.editor.CornersAt(v))
	fans := geom.NewSets(len(corners))
	for i, c := range corners {
		if partner := s.partner(c); partner != c {
			j, _ := slices.BinarySearch(corners, s.editor.Next(partner))
			fans.Join(int32(i), int32(j))
		}
	}
	for i, c := range corners {
		switch first := int(fans.Find(int32(i))); first {
		case 0: // keeps v
		case i:
			s.newVerts[c] = s.editor.AddVertAtOffset(v, vec{})
		default:
			s.newVerts[c] = s.newVerts[corners[first]]
		}
	}
}

// splitSharedEdges serves the edges that several pairs of faces still share, because the fans at both of their ends go
// round and meet. Each pair but the first gets a midpoint.
func (s *stitcher) splitSharedEdges() {
	taken := map[mesh.Edge]bool{}
	for _, c := range s.nonManifold {
		edge := mesh.EdgeOf(s.vertOf(c), s.vertOf(s.editor.Next(c)))
		partner := s.partners[c]
		if partner < c || edge.A == edge.B { // the lower corner acts for a pair
			continue
		}
		if taken[edge] {
			midpoint := s.editor.AddVertBetween(edge.A, edge.B, 0.5)
			s.midpoints[c] = midpoint
			s.midpoints[partner] = midpoint
		}
		taken[edge] = true
	}
}

func (s *stitcher) rewriteFaces() {
	e := s.editor
	var faces []mesh.Face
	for c := range s.newVerts {
		faces = append(faces, e.FaceOf(c))
	}
	for c := range s.midpoints {
		faces = append(faces, e.FaceOf(c))
	}
	for _, f := range sorted.Set(faces) {
		var corners []edit.Corner
		for c := range e.Corners(f) {
			corners = append(corners, edit.Corner{Vert: s.vertOf(c), Data: e.CornerData(c)})
			if midpoint, ok := s.midpoints[c]; ok {
				data := mix.Corners(e.CornerData(c), e.CornerData(e.Next(c)), 0.5)
				corners = append(corners, edit.Corner{Vert: midpoint, Data: data})
			}
		}
		e.SetCorners(f, corners)
	}
}
