package unwrap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
)

// chart is faces that are laid flat in one piece. A node is a vertex, or one side of it where a cut passes through.
type chart struct {
	editor      *edit.Editor
	faces       []mesh.Face
	outline     []side
	stretch     float64
	mayBeHalved bool    // to pack it better
	cornerNodes []int32 // for the corners of the faces, in order
	triangles   [][3]int32
	points      []mgl64.Vec3   // per node
	uvs         []planar.Point // per node
}

// side is that of a face, between two nodes.
type side struct {
	from, to int32
	corner   mesh.Corner
}

// newChart joins faces, which are sorted, across the edges that isCut leaves whole.
func newChart(e *edit.Editor, faces []mesh.Face, isCut func(mesh.Corner) bool) *chart {
	m := e.Old

	// A slot numbers a corner among those of all the faces.
	starts := make([]int32, len(faces)+1)
	for i, f := range faces {
		starts[i+1] = starts[i] + int32(m.FaceSize(f))
	}
	slot := func(i int, corner mesh.Corner) int32 { return starts[i] + int32(corner-m.FirstCorner(faces[i])) }

	// The corners round a vertex are one fan, and get one node, as far as no seam or outline parts them.
	isJoined := make([]bool, starts[len(faces)])
	fans := geom.NewSets(int(starts[len(faces)]))
	for i, f := range faces {
		for corner := range m.Corners(f) {
			twin, ok := m.Twin(corner)
			if !ok || isCut(corner) {
				continue
			}
			if j, inChart := slices.BinarySearch(faces, m.FaceOf(twin)); inChart {
				fans.Join(slot(i, m.Next(corner)), slot(j, twin))
				isJoined[slot(i, corner)] = true
			}
		}
	}

	c := &chart{editor: e, faces: faces, stretch: 1}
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
		for corner := range m.Corners(f) {
			if at := slot(i, corner); !isJoined[at] {
				c.outline = append(c.outline, side{c.cornerNodes[at], c.cornerNodes[slot(i, m.Next(corner))], corner})
			}
		}
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			c.triangles = append(c.triangles, [3]int32{nodes[t[0]], nodes[t[1]], nodes[t[2]]})
		}
	}
	return c
}

// islands gives the charts that some sorted faces have on the texture, but for those that cover none of it.
func islands(e *edit.Editor, faces []mesh.Face) (charts []*chart) {
	m := e.Old
	if !m.HasUVs() {
		return nil
	}
	isCut := func(c mesh.Corner) bool { return !uvs.IsJoined(m, c) }
	for _, group := range flood(e, faces, func(_ mesh.Face, c mesh.Corner) bool { return !isCut(c) }) {
		c := newChart(e, group, isCut)
		c.uvs = make([]planar.Point, len(c.points))
		for s := range c.sides {
			c.uvs[s.from] = uvs.At(m, s.corner)
		}
		if c.mappedArea() > 0 {
			charts = append(charts, c)
		}
	}
	return charts
}

// sides yields those of all its faces.
func (c *chart) sides(yield func(side) bool) {
	m := c.editor.Old
	nodes := c.cornerNodes
	for _, f := range c.faces {
		size := m.FaceSize(f)
		for k := range size {
			if !yield(side{nodes[k], nodes[(k+1)%size], m.FirstCorner(f) + mesh.Corner(k)}) {
				return
			}
		}
		nodes = nodes[size:]
	}
}

// furtherCuts lists the edges of its outline that are no seam, and have one of some sorted faces beyond them.
func (c *chart) furtherCuts(faces []mesh.Face) (cuts []mesh.Edge) {
	m := c.editor.Old
	for _, s := range c.outline {
		if !isSeam(m, s.corner) && sorted.Has(faces, c.editor.FaceAcross(s.corner)) {
			cuts = append(cuts, m.EdgeAt(s.corner))
		}
	}
	return cuts
}

func (c *chart) surfaceArea() (area float64) {
	for _, t := range c.triangles {
		first := c.points[t[0]]
		area += c.points[t[1]].Sub(first).Cross(c.points[t[2]].Sub(first)).Len() / 2
	}
	return area
}

// curvature sums by how much the angles round each inner node miss a whole turn.
func (c *chart) curvature() (sum float64) {
	missing := slices.Repeat([]float64{2 * math.Pi}, len(c.points))
	for _, t := range c.triangles {
		for k, node := range t {
			first := c.points[t[(k+1)%3]].Sub(c.points[node])
			second := c.points[t[(k+2)%3]].Sub(c.points[node])
			missing[node] -= math.Atan2(first.Cross(second).Len(), first.Dot(second))
		}
	}
	for _, s := range c.outline {
		missing[s.from] = 0
	}
	for _, angle := range missing {
		sum += math.Abs(angle)
	}
	return sum
}

func (c *chart) mappedArea() (area float64) {
	for _, t := range c.triangles {
		first := c.uvs[t[0]]
		area += math.Abs(planar.Cross(c.uvs[t[1]].Sub(first), c.uvs[t[2]].Sub(first))) / 2
	}
	return area
}

func (c *chart) scale(factor float64) {
	for i, uv := range c.uvs {
		c.uvs[i] = uv.Mul(factor)
	}
}

func (c *chart) writeUVs() {
	e := c.editor
	slot := 0
	for _, f := range c.faces {
		for corner := range e.Old.Corners(f) {
			setUV(e, corner, c.uvs[c.cornerNodes[slot]])
			slot++
		}
	}
}
