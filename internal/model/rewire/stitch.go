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

// Stitch makes the mesh manifold at some vertices, which are sorted, without moving anything. Round an edge with many
// faces, the two that bound each wedge of solid stay joined. Each fan of faces then gets a vertex of its own.
func Stitch(e *edit.Editor, verts []mesh.Vert) {
	s := stitcher{e: e, partners: map[mesh.Corner]mesh.Corner{}, moved: map[mesh.Corner]mesh.Vert{}}
	for _, v := range verts {
		s.part(v)
	}
	middles := s.middles()
	var faces []mesh.Face
	for _, corners := range []map[mesh.Corner]mesh.Vert{s.moved, middles} {
		for c := range corners {
			faces = append(faces, e.FaceOf(c))
		}
	}
	for _, f := range sorted.Set(faces) {
		var spots []edit.Spot
		for c := range e.Corners(f) {
			spots = append(spots, edit.Spot{Vert: s.vertOf(c), Data: e.CornerData(c)})
			if middle, ok := middles[c]; ok {
				spots = append(spots, edit.Spot{Vert: middle, Data: mix.Corners(e.CornerData(c), e.CornerData(e.Next(c)), 0.5)})
			}
		}
		e.Put(f, spots)
	}
}

type stitcher struct {
	e        *edit.Editor
	partners map[mesh.Corner]mesh.Corner // along crowded edges; a corner with none has itself
	crowded  []mesh.Corner
	moved    map[mesh.Corner]mesh.Vert
}

func (s *stitcher) vertOf(c mesh.Corner) mesh.Vert {
	if v, ok := s.moved[c]; ok {
		return v
	}
	return s.e.VertOf(c)
}

// partner returns the corner that stays joined to c along the edge that leaves it, or c.
func (s *stitcher) partner(c mesh.Corner) mesh.Corner {
	if twin, ok := s.e.Twin(c); ok {
		return twin
	}
	if _, ok := s.partners[c]; !ok {
		s.pairUp(s.e.EdgeAt(c))
	}
	return s.partners[c]
}

func (s *stitcher) pairUp(edge mesh.Edge) {
	e := s.e
	corners := slices.Sorted(e.CornersAlong(edge))
	axis := planar.FrameOf(vec{}, geom.Unit(e.Position(edge.B).Sub(e.Position(edge.A))))
	forward := func(c mesh.Corner) bool { return e.VertOf(c) == edge.A }
	angle := func(c mesh.Corner) float64 {
		inward := axis.Flatten(e.VectorArea(e.FaceOf(c)).Cross(e.Position(e.VertOf(e.Next(c))).Sub(e.Position(e.VertOf(c)))))
		return math.Atan2(inward[1], inward[0])
	}
	slices.SortStableFunc(corners, func(a, b mesh.Corner) int { return cmp.Compare(angle(b), angle(a)) })
	for _, c := range corners {
		s.partners[c] = c
	}
	for i, c := range corners { // clockwise, the solid starts at a face that runs forward
		if next := corners[(i+1)%len(corners)]; forward(c) && !forward(next) {
			s.partners[c], s.partners[next] = next, c
		}
	}
	if len(corners) > 1 {
		s.crowded = append(s.crowded, corners...)
	}
}

// part gives each fan at v but the first a new vertex.
func (s *stitcher) part(v mesh.Vert) {
	corners := slices.Sorted(s.e.CornersAt(v))
	fans := geom.NewSets(len(corners))
	for i, c := range corners {
		if partner := s.partner(c); partner != c {
			j, _ := slices.BinarySearch(corners, s.e.Next(partner))
			fans.Join(int32(i), int32(j))
		}
	}
	for i, c := range corners {
		if fan := fans.Find(int32(i)); fan == int32(i) && i > 0 {
			s.moved[c] = s.e.Offshoot(v, vec{})
		} else if fan > 0 {
			s.moved[c] = s.moved[corners[fan]]
		}
	}
}

// middles splits the edges that are still crowded because the fans at both of their ends go round and meet.
func (s *stitcher) middles() map[mesh.Corner]mesh.Vert {
	middles := map[mesh.Corner]mesh.Vert{}
	taken := map[mesh.Edge]bool{}
	for _, c := range s.crowded {
		if edge := mesh.EdgeOf(s.vertOf(c), s.vertOf(s.e.Next(c))); s.partners[c] >= c && edge.A != edge.B {
			if taken[edge] {
				middles[c] = s.e.Between(edge.A, edge.B, 0.5)
				middles[s.partners[c]] = middles[c]
			}
			taken[edge] = true
		}
	}
	return middles
}
