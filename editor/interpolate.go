package editor

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// source is a face that others take their attributes from.
type source struct {
	corners   []edit.Corner
	points    []mgl64.Vec3
	triangles []geom.Triangle
}

// sourceOf gives a face as it first was, or nil if nothing is known of it.
func (m *Mesh) sourceOf(f mesh.Face) *source {
	if known := m.sources[f]; known != nil || f == mesh.NoFace || !m.draft.HasFace(f) {
		return known
	}
	s := &source{corners: m.draft.CornersOf(f)}
	s.points = m.draft.Points(edit.Verts(s.corners))
	s.triangles = geom.Triangulate(nil, s.points)
	return s
}

// interpolate also gives a new vertex its weights.
func (m *Mesh) interpolate(from *source, v mesh.Vert) mesh.CornerData {
	if at := slices.IndexFunc(from.corners, func(c edit.Corner) bool { return c.Vert == v }); at >= 0 {
		return from.corners[at].Data
	}
	in, place := mix.Locate(from.points, from.triangles, m.draft.At(v))
	a, b, c := from.corners[in[0]], from.corners[in[1]], from.corners[in[2]]
	if m.unplaced[v] {
		delete(m.unplaced, v)
		weights := m.draft.Weights
		m.draft.SetWeights(v, mix.WeightsAt(weights(a.Vert), weights(b.Vert), weights(c.Vert), place))
	}
	return mix.CornersAt(a.Data, b.Data, c.Data, place)
}

func uvsOf(corners []edit.Corner) []planar.Point {
	uvs := make([]planar.Point, len(corners))
	for i, c := range corners {
		uvs[i] = planar.Point{float64(c.Data.UV[0]), float64(c.Data.UV[1])}
	}
	return uvs
}

// unfoldIfFlattened lays a face out in its true shape from its longest side in the texture, if its UVs have far less
// area than that side would give it. from may be nil.
func (m *Mesh) unfoldIfFlattened(corners []edit.Corner, from *source) {
	const leastShare = 0.3
	uvs := uvsOf(corners)
	points := m.draft.Points(edit.Verts(corners))
	area := geom.VectorArea(points)
	side := func(i int) planar.Point { return uvs[(i+1)%len(uvs)].Sub(uvs[i]) }
	first := 0
	for i := range uvs {
		if side(i).Len() > side(first).Len()*1.001 {
			first = i
		}
	}
	edge := points[(first+1)%len(points)].Sub(points[first])
	if edge.Len() == 0 {
		return
	}
	along := side(first).Mul(1 / edge.Len())
	across := planar.Point{-along[1], along[0]}
	share := math.Abs(planar.Area(uvs)) / (area.Len() * along.LenSqr())
	if from != nil {
		density := planar.Area(uvsOf(from.corners)) / geom.VectorArea(from.points).Len()
		share = math.Abs(planar.Area(uvs) / area.Len() / density)
		across = across.Mul(math.Copysign(1, density))
	}
	if !(share < leastShare) {
		return
	}
	u := geom.Unit(edge)
	v := geom.Unit(area).Cross(u)
	for i, p := range points {
		offset := p.Sub(points[first])
		uv := uvs[first].Add(along.Mul(offset.Dot(u))).Add(across.Mul(offset.Dot(v)))
		corners[i].Data.UV = mesh.UV{float32(uv[0]), float32(uv[1])}
	}
}
