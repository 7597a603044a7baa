// Package unwrap gives faces their UVs.
package unwrap

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Faces lays faces, which are sorted, flat in the unit square, all at one scale. It cuts at seams, and where a face
// turns further than limit, in radians, from the first of its chart.
func Faces(e *edit.Editor, faces []mesh.Face, limit, margin float64, progress func(float64) error) error {
	var charts []*chart
	done := 0
	poll := func() error { return progress(float64(done) / float64(len(faces))) }
	for queue := growCharts(e, faces, limit); len(queue) > 0; queue = queue[1:] {
		if err := poll(); err != nil {
			return err
		}
		c := newChart(e, queue[0])
		ok, err := c.flatten(e, poll)
		if err != nil {
			return err
		}
		if !ok {
			if smaller := splitChart(e, c.faces); len(smaller) > 1 {
				queue = append(queue, smaller...)
				continue
			}
		}
		charts = append(charts, c)
		done += len(c.faces)
	}
	pack(charts, margin)
	for _, c := range charts {
		c.writeUVs(e)
	}
	return nil
}

// growCharts groups faces, which are sorted, by flooding from each that is left as far as the seams and the limit let
// it.
func growCharts(e *edit.Editor, faces []mesh.Face, limit float64) (groups [][]mesh.Face) {
	const tolerance = 1e-6
	leastCosine := math.Cos(limit) - tolerance
	taken := make([]bool, len(faces))
	for i, seed := range faces {
		if taken[i] {
			continue
		}
		group := []mesh.Face{seed}
		normal := e.FaceNormal(seed)
		taken[i] = true
		for k := 0; k < len(group); k++ {
			for c := range e.Old.Corners(group[k]) {
				j, selected := slices.BinarySearch(faces, e.FaceAcross(c))
				if selected && !taken[j] && !isSeam(e.Old, c) && e.FaceNormal(faces[j]).Dot(normal) >= leastCosine {
					taken[j] = true
					group = append(group, faces[j])
				}
			}
		}
		groups = append(groups, sorted.Set(group))
	}
	return groups
}

// splitChart regroups the faces of a chart that will not lie flat, such as a closed surface with no seam, by a tighter
// limit. It returns nothing if they all face much the same way.
func splitChart(e *edit.Editor, faces []mesh.Face) [][]mesh.Face {
	const leastSpread, widestLimit = 0.01, 1.1 // in radians
	spread := 0.0
	for _, f := range faces {
		spread = max(spread, e.NormalAngle(f, faces[0]))
	}
	if spread <= leastSpread {
		return nil
	}
	return growCharts(e, faces, min(spread/2, widestLimit))
}

func isSeam(m *mesh.Mesh, c mesh.Corner) bool { return m.EdgeData(m.EdgeAt(c)).Seam }

func setUV(e *edit.Editor, c mesh.Corner, uv planar.Point) {
	data := e.Old.CornerData(c)
	data.UV = mesh.UV{float32(uv[0]), float32(uv[1])}
	e.SetCornerData(c, data)
}
