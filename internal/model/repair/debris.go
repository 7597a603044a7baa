package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// Slivers lists the faces with no area.
func Slivers(m *mesh.Mesh) (faces []mesh.Face) {
	for f := range m.Faces() {
		if edit.IsSliver(m, f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// RemoveDebris takes out faces that repeat others or have no area, and the parts that are scraps beside the largest:
// those narrower than a share of it, those that are flat, and open ones of a few faces.
func RemoveDebris(e *edit.Editor, share float64) (removed int) {
	before := e.Old.Counts().Faces
	removeDuplicates(e)
	e.Commit()
	removeSlivers(e)
	e.Commit()
	removeScraps(e, share)
	return before - e.Commit().Counts().Faces
}

// removeDuplicates keeps the first of faces that have the same vertices, unless that is a wall between two solids.
func removeDuplicates(e *edit.Editor) {
	m := e.Old
	if m.Counts().Closed() {
		return
	}
	for f := range m.Faces() {
		first := m.FirstCorner(f)
		edge := m.EdgeAt(first)
		for c := range m.CornersAlong(edge) {
			other := m.FaceOf(c)
			if other <= f || !e.HasFace(other) || !e.HasFace(f) || !sameVerts(m, f, other) {
				continue
			}
			e.DeleteFace(other)
			// A wall is two faces back to back, along an edge that the others close without them.
			backToBack := m.VertOf(c) != m.VertOf(first)
			uses := region.FacesAlong(m, edge)
			if backToBack && uses > 2 && uses%2 == 0 {
				e.DeleteFace(f)
			}
		}
	}
}

func sameVerts(m *mesh.Mesh, f, g mesh.Face) bool {
	if m.FaceSize(f) != m.FaceSize(g) {
		return false
	}
	return slices.Equal(distinctVerts(m, f), distinctVerts(m, g))
}

func distinctVerts(m *mesh.Mesh, f mesh.Face) []mesh.Vert { return sorted.Set(m.AppendVerts(nil, f)) }

// removeSlivers opens no hole: it collapses their edges of no length, and merges the rest into their neighbours.
func removeSlivers(e *edit.Editor) {
	var shortEdgeEnds []mesh.Vert
	for _, f := range Slivers(e.Old) {
		for c := range e.Old.Corners(f) {
			ends := e.Ends(c)
			if e.Vector(ends[0], ends[1]).Len() <= e.Tolerance() {
				shortEdgeEnds = append(shortEdgeEnds, ends[0], ends[1])
			}
		}
	}
	for _, f := range Slivers(e.Old) {
		if len(distinctVerts(e.Old, f)) < 3 {
			e.DeleteFace(f)
		}
	}
	e.Commit()

	Weld(e, sorted.Where(sorted.Set(shortEdgeEnds), e.HasVert), e.Tolerance())
	e.Commit()

	for _, f := range Slivers(e.Old) {
		mergeIntoNeighbour(e, f)
	}
}

// mergeIntoNeighbour deletes a sliver, and puts its other vertices into the face along its longest edge.
func mergeIntoNeighbour(e *edit.Editor, sliver mesh.Face) {
	length := func(c mesh.Corner) float64 { return e.Vector(e.VertOf(c), e.VertOf(e.Next(c))).Len() }
	byLength := func(a, b mesh.Corner) int { return cmp.Compare(length(a), length(b)) }
	longest := slices.MaxFunc(slices.Collect(e.Corners(sliver)), byLength)

	if twin, ok := e.Twin(longest); ok && e.FaceOf(twin) != sliver {
		neighbour := e.FaceOf(twin)
		var inserted []edit.Corner
		for c := e.Next(e.Next(longest)); c != longest; c = e.Next(c) {
			inserted = append(inserted, e.InterpolateCorner(neighbour, e.VertOf(c)))
		}
		afterTwin := int(twin-e.FirstCorner(neighbour)) + 1
		e.SetCorners(neighbour, slices.Insert(e.CornersOf(neighbour), afterTwin, inserted...))
	}
	e.DeleteFace(sliver)
}

// part is a patch and its size.
type part struct {
	patch
	measures
}

// importance is high only for a part that is both large and detailed.
func (p *part) importance() float64 { return float64(len(p.faces)) * p.area }

func removeScraps(e *edit.Editor, share float64) {
	var parts []*part
	var largest *part
	for _, each := range patchesOf(e.Old) {
		p := &part{patch: each, measures: measure(e.Old, each.faces)}
		parts = append(parts, p)
		if largest == nil || p.importance() > largest.importance() {
			largest = p
		}
	}
	for _, p := range parts {
		if p != largest && p.isScrapBeside(largest, share) {
			for _, f := range p.faces {
				e.DeleteFace(f)
			}
		}
	}
}

func (p *part) isScrapBeside(largest *part, share float64) bool {
	if p.diagonal() < share*largest.diagonal() {
		return true
	}
	if p.open {
		fewFaces := len(p.faces) <= 2 && 2*len(p.faces) < len(largest.faces)
		return fewFaces || p.area < share*largest.area
	}
	return p.flipped == nil && p.flat()
}
