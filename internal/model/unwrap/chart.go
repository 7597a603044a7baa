package unwrap

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// chart is faces that are laid flat in one piece. A node is a vertex, or one side of it where a cut passes through.
type chart struct {
	faces       []mesh.Face
	cornerNodes []int32 // for the corners of the faces, in order
	triangles   [][3]int32
	points      []mgl64.Vec3   // per node
	uvs         []planar.Point // per node
}

func newChart(e *edit.Editor, faces []mesh.Face) *chart {
	m := e.Old

	// A slot numbers a corner among those of all the faces.
	starts := make([]int32, len(faces)+1)
	for i, f := range faces {
		starts[i+1] = starts[i] + int32(m.FaceSize(f))
	}
	slot := func(i int, corner mesh.Corner) int32 { return starts[i] + int32(corner-m.FirstCorner(faces[i])) }

	// The corners round a vertex are one fan, and get one node, as far as no seam or outline parts them.
	fans := geom.NewSets(int(starts[len(faces)]))
	for i, f := range faces {
		for corner := range m.Corners(f) {
			twin, ok := m.Twin(corner)
			if !ok || isSeam(m, corner) {
				continue
			}
			if j, inChart := slices.BinarySearch(faces, m.FaceOf(twin)); inChart {
				fans.Join(slot(i, m.Next(corner)), slot(j, twin))
			}
		}
	}

	c := &chart{faces: faces}
	var polygon mesh.Polygon
	for i, f := range faces {
		for corner := range m.Corners(f) {
			if first := fans.Find(slot(i, corner)); first != slot(i, corner) {
				c.cornerNodes = append(c.cornerNodes, c.cornerNodes[first])
				continue
			}
			c.cornerNodes = append(c.cornerNodes, int32(len(c.points)))
			c.points = append(c.points, e.At(m.VertOf(corner)))
		}
		nodes := c.cornerNodes[starts[i]:]
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			c.triangles = append(c.triangles, [3]int32{nodes[t[0]], nodes[t[1]], nodes[t[2]]})
		}
	}
	return c
}

func (c *chart) writeUVs(e *edit.Editor) {
	slot := 0
	for _, f := range c.faces {
		for corner := range e.Old.Corners(f) {
			setUV(e, corner, c.uvs[c.cornerNodes[slot]])
			slot++
		}
	}
}
