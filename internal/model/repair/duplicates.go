package repair

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/winding"
	"github.com/scorp/scorp/mesh"
)

// stack is faces that have the same vertices.
type stack struct {
	faces   []mesh.Face // sorted
	against []mesh.Face // those that look the other way from the first
}

// cancelled lists the faces that are back to back in pairs.
func (s stack) cancelled() []mesh.Face {
	along := sorted.Where(s.faces, func(f mesh.Face) bool { return !sorted.Has(s.against, f) })
	pairs := min(len(along), len(s.against))
	return slices.Concat(along[len(along)-pairs:], s.against[len(s.against)-pairs:])
}

// removeDuplicates decides for each region of repeated faces. If they were written twice by mistake, it keeps the
// first. If they are where two solids meet, it removes those that are back to back, and leaves those that each solid
// needs.
func (j *Job) removeDuplicates(e *edit.Editor) {
	m := e.Old
	var field *winding.Field
	isEnclosed := func(s stack) bool {
		if field == nil {
			field = j.fieldOf(m, slices.Collect(m.Faces()))
		}
		t := winding.TrianglesOf(m, s.faces[:1])[0]
		return field.At(t.Centre().Add(geom.Unit(t.VectorArea()).Mul(1e-3*t[1].Sub(t[0]).Len()))) > 0.5
	}

	for _, region := range j.regionsOf(m, j.stacksOf(m)) {
		var repeats, walls []mesh.Face
		for _, s := range region {
			repeats = append(repeats, s.faces[1:]...)
			walls = append(walls, s.cancelled()...)
		}
		doomed := repeats
		if j.isIsolated(m, region) {
			// This is a surface with two sides, unless it is one solid that fills a cavity in another.
			if walls != nil && isEnclosed(region[0]) {
				doomed = walls
			}
		} else if j.oddEdgesGained(m, repeats) > 0 {
			doomed = walls
		}
		for _, f := range doomed {
			e.DeleteFace(f)
		}
	}
}

func (j *Job) stacksOf(m *mesh.Mesh) (stacks []stack) {
	if m.Counts().Closed() {
		return nil
	}
	return gather(j, m.FaceLimit(), func(lo, hi int) (stacks []stack) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			if !m.HasFace(f) {
				continue
			}
			if s := stackOn(m, f); len(s.faces) > 1 && s.faces[0] == f {
				stacks = append(stacks, s)
			}
		}
		return stacks
	})
}

// stackOn gives that of a face, if the face is repeated.
func stackOn(m *mesh.Mesh, f mesh.Face) (s stack) {
	first := m.FirstCorner(f)
	for c := range m.CornersAlong(m.EdgeAt(first)) {
		if other := m.FaceOf(c); other != f && sameVerts(m, f, other) {
			s.faces = append(s.faces, f, other)
			if m.VertOf(c) != m.VertOf(first) {
				s.against = append(s.against, other)
			}
		}
	}
	return stack{faces: sorted.Set(s.faces), against: sorted.Set(s.against)}
}

func sameVerts(m *mesh.Mesh, f, g mesh.Face) bool {
	if m.FaceSize(f) != m.FaceSize(g) {
		return false
	}
	sum := 0
	for c := range m.Corners(f) {
		sum += int(m.VertOf(c))
	}
	for c := range m.Corners(g) {
		sum -= int(m.VertOf(c))
	}
	return sum == 0 && slices.Equal(distinctVerts(m, f), distinctVerts(m, g))
}

// regionsOf groups the stacks that share edges.
func (j *Job) regionsOf(m *mesh.Mesh, stacks []stack) (regions [][]stack) {
	sets := geom.NewSets(len(stacks))
	firstAlong := map[mesh.Edge]int32{}
	for i, s := range stacks {
		if j.stopped() {
			return nil
		}
		for c := range m.Corners(s.faces[0]) {
			if other, ok := firstAlong[m.EdgeAt(c)]; ok {
				sets.Join(int32(i), other)
			} else {
				firstAlong[m.EdgeAt(c)] = int32(i)
			}
		}
	}
	return groups(sets, stacks)
}

// groups sorts items into their sets, and keeps their order.
func groups[T any](sets geom.Sets, items []T) [][]T {
	all := make([][]T, len(items))
	for i, item := range items {
		set := sets.Find(int32(i))
		all[set] = append(all[set], item)
	}
	return slices.DeleteFunc(all, func(group []T) bool { return group == nil })
}

// isIsolated reports a region that shares no edge with other faces.
func (j *Job) isIsolated(m *mesh.Mesh, region []stack) bool {
	var faces []mesh.Face
	for _, s := range region {
		faces = append(faces, s.faces...)
	}
	for edge, own := range j.edgeCounts(m, faces) {
		if j.stopped() || len(usesOf(m, edge)) > own {
			return false
		}
	}
	return true
}

// oddEdgesGained is how many more edges would have an odd number of faces without some.
func (j *Job) oddEdgesGained(m *mesh.Mesh, faces []mesh.Face) (gained int) {
	for edge, lost := range j.edgeCounts(m, faces) {
		if lost%2 == 1 && !j.stopped() {
			gained += 1 - 2*(len(usesOf(m, edge))%2)
		}
	}
	return gained
}

// edgeCounts gives how many of some faces each of their edges has.
func (j *Job) edgeCounts(m *mesh.Mesh, faces []mesh.Face) map[mesh.Edge]int {
	counts := map[mesh.Edge]int{}
	for _, f := range faces {
		if j.stopped() {
			break
		}
		for c := range m.Corners(f) {
			counts[m.EdgeAt(c)]++
		}
	}
	return counts
}
