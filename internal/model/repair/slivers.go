package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Slivers lists the faces with no area.
func (j *Job) Slivers(m *mesh.Mesh) []mesh.Face {
	return gather(j, m.FaceLimit(), func(lo, hi int) (faces []mesh.Face) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			if m.HasFace(f) && edit.IsSliver(m, f) {
				faces = append(faces, f)
			}
		}
		return faces
	})
}

func distinctVerts(m *mesh.Mesh, f mesh.Face) []mesh.Vert { return sorted.Set(m.AppendVerts(nil, f)) }

// removeSlivers opens no hole: it collapses their edges of no length, and merges the rest into their neighbours.
func (j *Job) removeSlivers(e *edit.Editor) {
	slivers := j.Slivers(e.Old)
	if slivers == nil {
		return
	}
	var shortEdgeEnds []mesh.Vert
	for _, f := range slivers {
		for c := range e.Old.Corners(f) {
			ends := e.Ends(c)
			if e.Vector(ends[0], ends[1]).Len() <= e.Tolerance() {
				shortEdgeEnds = append(shortEdgeEnds, ends[0], ends[1])
			}
		}
	}
	for _, f := range slivers {
		if len(distinctVerts(e.Old, f)) < 3 {
			e.DeleteFace(f)
		}
	}
	e.Commit()

	j.Weld(e, sorted.Where(sorted.Set(shortEdgeEnds), e.HasVert), e.Tolerance())
	e.Commit()

	for _, f := range j.Slivers(e.Old) {
		if j.stopped() {
			return
		}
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
