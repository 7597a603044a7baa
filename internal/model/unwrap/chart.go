// Package unwrap gives faces their UVs.
package unwrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// chart is faces that are laid flat in one piece. A node is a vertex, or one side of it where a cut passes through.
type chart struct {
	faces     []mesh.Face
	nodes     []int32 // for the corners of those, in order
	points    []mgl64.Vec3
	triangles [][3]int32
	flat      []planar.Point
}

// Faces lays faces, which are sorted, flat in the unit square, all at one scale. It cuts at seams, and where a face
// turns further than limit, in radians, from the first of its chart.
func Faces(e *edit.Editor, faces []mesh.Face, limit, margin float64, progress func(float64) error) error {
	var charts []*chart
	var err error
	done := 0
	stopped := func() bool {
		err = cmp.Or(err, progress(float64(done)/float64(len(faces))))
		return err != nil
	}
	for todo := grow(e, faces, limit); len(todo) > 0 && !stopped(); todo = todo[1:] {
		c := newChart(e, todo[0])
		spread := 0.0
		for _, f := range c.faces {
			spread = max(spread, e.Bend(f, c.faces[0]))
		}
		// One that will not lie flat, such as a closed surface with no seam, is cut smaller.
		if !c.flatten(e, stopped) && spread > 0.01 {
			if smaller := grow(e, c.faces, min(spread/2, 1.1)); len(smaller) > 1 {
				todo = append(todo, smaller...)
				continue
			}
		}
		charts = append(charts, c)
		done = done + len(c.faces)
	}
	if err != nil {
		return err
	}
	pack(charts, margin)
	for _, c := range charts {
		nodes := c.nodes
		for _, f := range c.faces {
			for corner := range e.Old.Corners(f) {
				setUV(e, corner, c.flat[nodes[0]])
				nodes = nodes[1:]
			}
		}
	}
	return nil
}

func setUV(e *edit.Editor, c mesh.Corner, p planar.Point) {
	data := e.Old.CornerData(c)
	data.UV = mesh.UV{float32(p[0]), float32(p[1])}
	e.SetCornerData(c, data)
}

func seam(e *edit.Editor, c mesh.Corner) bool { return e.Old.EdgeData(e.Old.EdgeAt(c)).Seam }

func grow(e *edit.Editor, faces []mesh.Face, limit float64) (groups [][]mesh.Face) {
	taken := make([]bool, len(faces))
	for i, seed := range faces {
		if taken[i] {
			continue
		}
		group := []mesh.Face{seed}
		normal := e.Facing(seed)
		taken[i] = true
		for k := 0; k < len(group); k++ {
			for c := range e.Old.Corners(group[k]) {
				j, chosen := slices.BinarySearch(faces, e.Across(c))
				if chosen && !taken[j] && !seam(e, c) && e.Facing(faces[j]).Dot(normal) >= math.Cos(limit)-1e-6 {
					taken[j] = true
					group = append(group, faces[j])
				}
			}
		}
		groups = append(groups, sorted.Set(group))
	}
	return groups
}

func newChart(e *edit.Editor, faces []mesh.Face) *chart {
	m := e.Old
	c := &chart{faces: faces}
	starts := make([]int32, len(faces)+1)
	for i, f := range faces {
		starts[i+1] = starts[i] + int32(m.FaceSize(f))
	}
	slot := func(i int, corner mesh.Corner) int32 { return starts[i] + int32(corner-m.FirstCorner(faces[i])) }
	fans := geom.NewSets(int(starts[len(faces)]))
	for i, f := range faces {
		for corner := range m.Corners(f) {
			twin, ok := m.Twin(corner)
			if j, inside := slices.BinarySearch(faces, m.FaceOf(twin)); ok && inside && !seam(e, corner) {
				fans.Join(slot(i, m.Next(corner)), slot(j, twin))
			}
		}
	}
	var polygon mesh.Polygon
	for i, f := range faces {
		for corner := range m.Corners(f) {
			if fan := fans.Find(slot(i, corner)); fan == slot(i, corner) {
				c.nodes, c.points = append(c.nodes, int32(len(c.points))), append(c.points, e.At(m.VertOf(corner)))
			} else {
				c.nodes = append(c.nodes, c.nodes[fan])
			}
		}
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			own := c.nodes[starts[i]:]
			c.triangles = append(c.triangles, [3]int32{own[t[0]], own[t[1]], own[t[2]]})
		}
	}
	return c
}
