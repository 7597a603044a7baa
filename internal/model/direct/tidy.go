package direct

import (
	"maps"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// Tidy merges the faces of each flat surface into as few polygons as its holes and its attributes allow, and drops the
// vertices that are then in the middle of straight edges.
func (p *Part) Tidy(chosen []*surface) (Result, error) {
	result, err := p.tidy(chosen)
	for isBlocked(err) {
		// Where a part is a hair thick, other diagonals can make it cross itself.
		spared := map[*surface]bool{}
		for _, s := range blockersOf(err) {
			maps.Copy(spared, setOf(append(p.Neighbours(s), s)))
		}
		fewer := sorted.Where(chosen, func(s *surface) bool { return !spared[s] })
		if len(fewer) == len(chosen) {
			break
		}
		chosen = fewer
		result, err = p.tidy(chosen)
	}
	return result, err
}

func (p *Part) tidy(chosen []*surface) (Result, error) {
	j := p.newJob(nil)
	e := j.editor
	var faces []mesh.Face
	var verts []mesh.Vert
	for _, s := range chosen {
		if s.Kind != analytic.Plane {
			faces = append(faces, s.Faces...)
			continue
		}
		for _, group := range rewire.Groups(e, s.Faces, j.isSeamless) {
			for _, f := range j.merge(s, group) {
				faces = append(faces, f)
				verts = e.AppendVerts(verts, f)
			}
		}
	}
	j.dropCornersInLine(verts)
	m, err := j.finish(p.Surfaces[0])
	return Result{Mesh: m, Faces: sorted.Set(faces)}, err
}

// isSeamless reports whether the two faces along the edge of a corner carry the same there.
func (j *job) isSeamless(c mesh.Corner) bool {
	m := j.Mesh
	twin, _ := m.Twin(c)
	return m.FaceData(m.FaceOf(c)) == m.FaceData(m.FaceOf(twin)) && m.EdgeData(m.EdgeAt(c)) == mesh.EdgeData{} &&
		m.CornerData(c) == m.CornerData(m.Next(twin)) && m.CornerData(m.Next(c)) == m.CornerData(twin)
}

// merge leaves alone the faces that would not become fewer.
func (j *job) merge(plane *surface, group []mesh.Face) []mesh.Face {
	if len(group) == 1 {
		return group
	}
	e := j.editor
	outline, beside := rewire.Outline(e, group)
	frame := planar.FrameOf(plane.Point, plane.Axis)
	polygons := planar.Faces(outline, func(v mesh.Vert) planar.Point { return frame.Flatten(e.At(v)) })
	if len(polygons) == 0 || len(polygons) >= len(group) {
		return group
	}
	pieces := make([][]edit.Corner, len(polygons))
	for i, polygon := range polygons {
		if len(polygon) < 3 || isThin(e.Points(polygon)) {
			return group
		}
		for _, v := range polygon {
			pieces[i] = append(pieces[i], e.OldCorner(beside[v]))
		}
	}
	for _, f := range group[1:] {
		e.DeleteFace(f)
	}
	return e.Replace(group[0], pieces)
}
