package subdivide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// grain is the number of elements in a chunk of parallel work.
const grain = 4096

func chunkCount(elements int) int { return (elements + grain - 1) / grain }

// oneLevel splits every triangle into four and every other face into quads. Catmull-Clark makes quads of triangles too.
// The plain scheme keeps the shape, except that an unedited sphere gets rounder. It also returns, for each new face,
// the old one that it is part of.
//
// The old vertices keep their handles. After them comes one for each edge, and then those within faces.
func oneLevel(m *mesh.Mesh, scheme Scheme) (result *mesh.Mesh, sources []mesh.Face, err error) {
	midpoints, edges := numberEdges(m)
	chunks := make([]mesh.Data, chunkCount(m.FaceLimit()))
	parallel.Ranges(m.FaceLimit(), grain, func(lo, hi int) {
		chunks[lo/grain] = splitChunk(m, scheme, midpoints, lo, hi)
	})
	d := joinChunks(m, m.VertLimit()+len(edges), chunks)
	if scheme == Plain {
		d.SphereRadius = m.SphereRadius()
	}

	r := &rules{m: m, scheme: scheme, isSelected: func(mesh.Face) bool { return true }}
	if scheme == CatmullClark {
		r.cacheFacePoints()
	}
	placeVertexPoints(&d, r)
	placeEdgePoints(&d, r, edges)
	d.Edges = splitMarkedEdges(r, edges)
	result, err = mesh.Build(d)
	return result, d.Sources, err
}

func placeVertexPoints(d *mesh.Data, r *rules) {
	parallel.Ranges(r.m.VertLimit(), grain, func(lo, hi int) {
		var scratch []mesh.Vert
		for v := mesh.Vert(lo); v < mesh.Vert(hi); v++ {
			d.Positions[v] = r.vertexPoint(v, &scratch)
			if d.Weights != nil {
				d.Weights[v] = r.m.Weights(v)
			}
		}
	})
}

func placeEdgePoints(d *mesh.Data, r *rules, edges []usedEdge) {
	first := r.m.VertLimit()
	parallel.Ranges(len(edges), grain, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			e := &edges[i]
			point, weights := r.edgePoint(e.Edge, e.uses[:e.count])
			if d.SphereRadius > 0 {
				point = geom.Unit(point).Mul(d.SphereRadius)
			}
			d.Positions[first+i] = point
			if d.Weights != nil {
				d.Weights[first+i] = weights
			}
		}
	})
}

// splitMarkedEdges returns the two halves of each edge that carries anything.
func splitMarkedEdges(r *rules, edges []usedEdge) (halves []mesh.MarkedEdge) {
	for e, whole := range r.m.MarkedEdges() {
		i, ok := slices.BinarySearchFunc(edges, e, usedEdge.Compare)
		if !ok {
			continue
		}
		midpoint := mesh.Vert(r.m.VertLimit() + i)
		data := r.splitEdgeData(whole)
		halves = append(halves,
			mesh.MarkedEdge{Edge: mesh.EdgeOf(e.A, midpoint), Data: data},
			mesh.MarkedEdge{Edge: mesh.EdgeOf(e.B, midpoint), Data: data})
	}
	return halves
}

// splitChunk splits the faces from lo up to hi. The vertices that it adds within them have no handles until the chunks
// are joined, so its vertex i appears in Corners as ^i, which is negative.
func splitChunk(m *mesh.Mesh, scheme Scheme, midpoints []mesh.Vert, lo, hi int) mesh.Data {
	pieces := 4 * (hi - lo)
	d := mesh.Data{
		Positions: make([]mgl64.Vec3, 0, hi-lo),
		FaceSizes: make([]int32, 0, pieces),
		Sources:   make([]mesh.Face, 0, pieces),
		Corners:   make([]mesh.Vert, 0, 4*pieces),
	}
	if m.HasUVs() {
		d.UVs = make([]mesh.UV, 0, 4*pieces)
	}
	s := splitter{m: m, scheme: scheme, hasCornerData: edit.HasCornerData(m)}
	s.midpointOf = func(c mesh.Corner) mesh.Vert { return midpoints[c] }
	s.addVert = func(p mgl64.Vec3, w mesh.Weights) mesh.Vert {
		d.Positions = append(d.Positions, p)
		if m.HasWeights() {
			d.Weights = append(d.Weights, w)
		}
		return ^mesh.Vert(len(d.Positions) - 1)
	}
	s.addFace = func(source mesh.Face, corners []edit.Corner) {
		d.FaceSizes = append(d.FaceSizes, int32(len(corners)))
		d.Sources = append(d.Sources, source)
		if m.HasFaceData() {
			d.Faces = append(d.Faces, m.FaceData(source))
		}
		for i := range corners {
			d.Corners = append(d.Corners, corners[i].Vert)
			if s.hasCornerData {
				appendCornerData(&d, m, &corners[i].Data)
			}
		}
	}
	for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
		if m.HasFace(f) {
			s.split(f)
		}
	}
	return d
}

// appendCornerData adds to d those attributes of a corner that m has.
func appendCornerData(d *mesh.Data, m *mesh.Mesh, data *mesh.CornerData) {
	if m.HasUVs() {
		d.UVs = append(d.UVs, data.UV)
	}
	if m.HasNormals() {
		d.Normals = append(d.Normals, data.Normal)
	}
	if m.HasColours() {
		d.Colours = append(d.Colours, data.Colour)
	}
	if m.HasMore(inside.Key{}) {
		d.More = append(d.More, data.More)
	}
}

// joinChunks leaves room for the vertices that the chunks share, before their own.
func joinChunks(m *mesh.Mesh, sharedVerts int, chunks []mesh.Data) mesh.Data {
	firstVerts := []mesh.Vert{mesh.Vert(sharedVerts)}
	for i := range chunks {
		firstVerts = append(firstVerts, firstVerts[i]+mesh.Vert(len(chunks[i].Positions)))
	}
	parallel.Ranges(len(chunks), 1, func(k, _ int) {
		for i, v := range chunks[k].Corners {
			if v < 0 {
				chunks[k].Corners[i] = firstVerts[k] + ^v
			}
		}
	})
	d := mesh.Data{
		From:      m,
		Positions: concat(sharedVerts, chunks, func(d *mesh.Data) []mgl64.Vec3 { return d.Positions }),
		FaceSizes: concat(0, chunks, func(d *mesh.Data) []int32 { return d.FaceSizes }),
		Corners:   concat(0, chunks, func(d *mesh.Data) []mesh.Vert { return d.Corners }),
		UVs:       concat(0, chunks, func(d *mesh.Data) []mesh.UV { return d.UVs }),
		Normals:   concat(0, chunks, func(d *mesh.Data) []mesh.Normal { return d.Normals }),
		Colours:   concat(0, chunks, func(d *mesh.Data) []mesh.Colour { return d.Colours }),
		More:      concat(0, chunks, func(d *mesh.Data) []mesh.Layers { return d.More }),
		Faces:     concat(0, chunks, func(d *mesh.Data) []mesh.FaceData { return d.Faces }),
		Sources:   concat(0, chunks, func(d *mesh.Data) []mesh.Face { return d.Sources }),
	}
	if m.HasWeights() {
		d.Weights = concat(sharedVerts, chunks, func(d *mesh.Data) []mesh.Weights { return d.Weights })
	}
	return d
}

// concat joins one column of all the chunks, after some zero elements.
func concat[T any](zeros int, chunks []mesh.Data, column func(*mesh.Data) []T) []T {
	starts := []int{zeros}
	for i := range chunks {
		starts = append(starts, starts[i]+len(column(&chunks[i])))
	}
	all := make([]T, starts[len(chunks)])
	parallel.Ranges(len(chunks), 1, func(i, _ int) { copy(all[starts[i]:], column(&chunks[i])) })
	return all
}
