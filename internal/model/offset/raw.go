package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// joinery says how a raw offset joins the faces that cross.
type joinery int

const (
	// lean joins them straight, or keeps them together. That gives few crossings, and may give false shells.
	lean joinery = iota
	// full joins them by way of their old edge, so that each face sweeps a prism (Chen and McMains, 2005). It goes by
	// the faces' own normals, and so does not depend on the shapes that were found.
	full
)

// builder makes the raw offset.
type builder struct {
	*job
	style  joinery
	editor *edit.Editor
	// arcs has, for each corner, the new vertices at its old one: from those of the face across its edge to its own.
	arcs    [][]mesh.Vert
	origins []mesh.Vert // the old vertex of each new one
	onAxes  *edit.Welder
}

// raw keeps the handle of every face.
func (j *job) raw(style joinery) *mesh.Mesh {
	b := builder{job: j, style: style, editor: edit.Begin(j.Mesh, j.World)}
	b.arcs = make([][]mesh.Vert, j.Mesh.CornerLimit())
	b.onAxes = edit.NewWelder(max(j.Slack, min(j.Tolerance, 0.01*math.Abs(j.distance))))
	b.editor.StopWhen(func() error { return j.Progress(0.1) })
	b.editor.SetRole("corner")
	for f := range j.Mesh.Faces() {
		for c := range j.Mesh.Corners(f) {
			if b.arcs[c] == nil {
				b.spread(b.vertexAt(c, style))
			}
			for j.Mesh.VertLimit()+len(b.origins) < b.editor.VertLimit() {
				b.origins = append(b.origins, j.Mesh.VertOf(c))
			}
		}
	}
	b.editor.SetRole("edge")
	for f := range j.Mesh.Faces() {
		var corners []edit.Corner
		for c := range j.Mesh.Corners(f) {
			corners = append(corners, edit.Corner{Vert: b.own(c), Data: j.Mesh.CornerData(c)})
			b.editor.CopyEdgeData(j.Mesh.EdgeAt(c), b.own(c), b.own(j.Mesh.Next(c)))
			if twin, _ := j.Mesh.Twin(c); c < twin {
				b.addStrip(c, twin)
			}
		}
		corners = edit.DropRepeats(corners)
		if len(corners) < 3 {
			b.editor.DeleteFace(f)
		} else {
			b.editor.SetCorners(f, corners)
		}
	}
	return b.retract(b.editor.Commit())
}

// own is the new vertex of a corner.
func (b *builder) own(c mesh.Corner) mesh.Vert { return b.arcs[c][len(b.arcs[c])-1] }

// addStrip fills the gap along an edge, between the arcs at its two ends.
func (b *builder) addStrip(c, twin mesh.Corner) {
	tail := b.arcs[c]
	head := slices.Clone(b.arcs[twin])
	slices.Reverse(head) // both now end at the face of c
	steps := [2]int{len(tail) - 1, len(head) - 1}
	for i, k := 0, 0; i < steps[0] || k < steps[1]; {
		source := b.Mesh.FaceOf(c)
		if 2*(i+k+1) < steps[0]+steps[1] {
			source = b.Mesh.FaceOf(twin)
		}
		switch lead := (2*i+1)*steps[1] - (2*k+1)*steps[0]; {
		case steps[0] == steps[1]:
			b.addQuad(source, tail[i+1], tail[i], head[k], head[k+1])
			i++
			k++
		case k == steps[1] || i < steps[0] && lead <= 0:
			b.addFace(source, tail[i+1], tail[i], head[k])
			i++
		default:
			b.addFace(source, tail[i], head[k], head[k+1])
			k++
		}
	}
}

func (b *builder) addQuad(source mesh.Face, verts ...mesh.Vert) {
	if geom.IsFlatAndConvex(b.editor.Points(verts), b.flush/8) {
		b.addFace(source, verts...)
		return
	}
	b.addFace(source, verts[0], verts[1], verts[2])
	b.addFace(source, verts[0], verts[2], verts[3])
}

func (b *builder) addFace(source mesh.Face, verts ...mesh.Vert) {
	corners := make([]edit.Corner, len(verts))
	for i, v := range verts {
		corners[i] = b.editor.InterpolateCorner(source, v)
	}
	b.editor.AddInNewPlane(source, corners...)
}
