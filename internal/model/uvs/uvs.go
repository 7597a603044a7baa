// Package uvs edits and judges the UVs that a mesh has. An island is faces whose UVs agree along their shared edges.
package uvs

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// ErrNone is that of a command which needs some.
var ErrNone = errors.New("the selection has no UVs; unwrap gives it some")

// Source is a mesh or a draft.
type Source interface {
	CornerData(mesh.Corner) mesh.CornerData
}

// At is the UV of a corner.
func At(m Source, c mesh.Corner) planar.Point {
	uv := m.CornerData(c).UV
	return planar.Point{float64(uv[0]), float64(uv[1])}
}

// Of lists those of a face.
func Of(m *mesh.Mesh, f mesh.Face) (polygon []planar.Point) {
	for c := range m.Corners(f) {
		polygon = append(polygon, At(m, c))
	}
	return polygon
}

// Map replaces the UVs of some corners.
func Map(d *mesh.Draft, corners []mesh.Corner, change func(planar.Point) planar.Point) {
	for _, c := range corners {
		data := d.CornerData(c)
		uv := change(At(d, c))
		data.UV = mesh.UV{float32(uv[0]), float32(uv[1])}
		d.SetCornerData(c, data)
	}
}

// CornersOf lists those of some faces.
func CornersOf(m *mesh.Mesh, faces []mesh.Face) (corners []mesh.Corner) {
	for _, f := range faces {
		corners = slices.AppendSeq(corners, m.Corners(f))
	}
	return corners
}

// Box holds the UVs of some corners, at z = 0.
func Box(m Source, corners []mesh.Corner) mesh.Box {
	box := mesh.EmptyBox()
	for _, c := range corners {
		box.Add(At(m, c).Vec3(0))
	}
	return box
}

// IsJoined reports whether the face across a corner's side has the same UVs along it.
func IsJoined(m *mesh.Mesh, c mesh.Corner) bool {
	twin, ok := m.Twin(c)
	return ok && At(m, c) == At(m, m.Next(twin)) && At(m, m.Next(c)) == At(m, twin)
}

// IsBorder reports a corner's side that has no face beyond it on the texture: a seam, or a fold such as the middle of
// a mirrored object. A concave corner may pass for a fold.
func IsBorder(m *mesh.Mesh, c mesh.Corner) bool {
	if !IsJoined(m, c) {
		return true
	}
	twin, _ := m.Twin(c)
	from := At(m, c)
	side := At(m, twin).Sub(from)
	beside := func(c mesh.Corner) float64 { return planar.Cross(side, At(m, m.Prev(c)).Sub(from)) }
	return beside(c)*beside(twin) > 0
}

// Islands lists those that have any of some faces, each sorted.
func Islands(m *mesh.Mesh, faces []mesh.Face) (islands [][]mesh.Face) {
	taken := map[mesh.Face]bool{}
	for _, first := range faces {
		if taken[first] {
			continue
		}
		taken[first] = true
		island := []mesh.Face{first}
		for i := 0; i < len(island); i++ {
			for c := range m.Corners(island[i]) {
				if twin, _ := m.Twin(c); IsJoined(m, c) && !taken[m.FaceOf(twin)] {
					taken[m.FaceOf(twin)] = true
					island = append(island, m.FaceOf(twin))
				}
			}
		}
		islands = append(islands, sorted.Set(island))
	}
	return islands
}

// Density is the share of the texture's side that a unit of length takes, on average over some faces.
func Density(m *mesh.Mesh, faces []mesh.Face, areaMap mgl64.Mat3) float64 {
	surface := 0.0
	for _, f := range faces {
		surface += areaMap.Mul3x1(m.VectorArea(f)).Len()
	}
	return math.Sqrt(area(m, faces) / cmp.Or(surface, 1))
}

// area is the share of the texture that some faces take.
func area(m *mesh.Mesh, faces []mesh.Face) (sum float64) {
	for _, f := range faces {
		sum += math.Abs(planar.Area(Of(m, f)))
	}
	return sum
}

func complexOf(p planar.Point) complex128 { return complex(p[0], p[1]) }

// Turning gives the map that multiplies UVs, as complex numbers, about one point and puts that at another.
func Turning(factor complex128, from, to planar.Point) func(planar.Point) planar.Point {
	return func(uv planar.Point) planar.Point {
		z := complexOf(uv.Sub(from)) * factor
		return to.Add(planar.Point{real(z), imag(z)})
	}
}

// Straighten turns each island that has one of some edges, by the least that makes that level or upright.
func Straighten(m *mesh.Mesh, edges []mesh.Edge) *mesh.Mesh {
	d := m.Edit()
	done := map[mesh.Face]bool{}
	for _, edge := range edges {
		for c := range m.CornersAlong(edge) {
			if done[m.FaceOf(c)] {
				continue
			}
			island := Islands(m, []mesh.Face{m.FaceOf(c)})[0]
			for _, f := range island {
				done[f] = true
			}
			along := At(m, m.Next(c)).Sub(At(m, c))
			sin, cos := math.Sincos(-math.Remainder(math.Atan2(along[1], along[0]), math.Pi/2))
			corners := CornersOf(m, island)
			middle := Box(m, corners).Centre().Vec2()
			Map(d, corners, Turning(complex(cos, sin), middle, middle))
		}
	}
	return d.Commit()
}

// Stitch joins the islands beside each of some edges, which is then no seam. The smaller moves to meet the larger.
func Stitch(m *mesh.Mesh, edges []mesh.Edge) *mesh.Mesh {
	for _, edge := range edges {
		for c := range m.CornersAlong(edge) {
			if twin, ok := m.Twin(c); ok && !IsJoined(m, c) {
				m = stitch(m, c, twin)
			}
		}
	}
	return m
}

func stitch(m *mesh.Mesh, fixed, loose mesh.Corner) *mesh.Mesh {
	d := m.Edit()
	islands := Islands(m, []mesh.Face{m.FaceOf(fixed), m.FaceOf(loose)})
	if len(islands) == 2 && area(m, islands[1]) > area(m, islands[0]) {
		fixed, loose = loose, fixed
		slices.Reverse(islands)
	}
	from := complexOf(At(m, m.Next(loose)).Sub(At(m, loose)))
	to := complexOf(At(m, fixed).Sub(At(m, m.Next(fixed))))
	if len(islands) == 2 && from != 0 && to != 0 {
		Map(d, CornersOf(m, islands[1]), Turning(to/from, At(m, loose), At(m, m.Next(fixed))))
	}
	for _, pair := range [][2]mesh.Corner{{loose, m.Next(fixed)}, {m.Next(loose), fixed}} {
		same := sorted.Where(slices.Collect(m.CornersAt(m.VertOf(pair[0]))), func(c mesh.Corner) bool {
			return At(m, c) == At(m, pair[0]) && sorted.Has(islands[len(islands)-1], m.FaceOf(c))
		})
		Map(d, same, func(planar.Point) planar.Point { return At(m, pair[1]) })
	}
	data := m.EdgeData(m.EdgeAt(fixed))
	data.Seam = false
	d.SetEdgeData(m.EdgeAt(fixed), data)
	return d.Commit()
}
