package subdivide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

const grain = 4096

// once splits every triangle into four and every other face into quads. Catmull-Clark makes quads of triangles too.
// The plain scheme keeps the shape, except that an unedited sphere gets rounder. It also returns, for each new face, the old one that it is part of.
func once(m *mesh.Mesh, scheme Scheme) (result *mesh.Mesh, sources []mesh.Face, err error) {
	mids, edges := numberEdges(m)
	parts := make([]mesh.Data, (m.FaceLimit()+grain-1)/grain)
	parallel.Ranges(m.FaceLimit(), grain, func(lo, hi int) { parts[lo/grain] = splitRange(m, scheme, mids, lo, hi) })
	rules := smoother{m: m, scheme: scheme, moves: func(mesh.Face) bool { return true }}
	if scheme == CatmullClark {
		rules.findCentres()
	}

	d := gather(m, m.VertLimit()+len(edges), parts)
	if scheme == Plain {
		d.SphereRadius = m.SphereRadius()
	}
	parallel.Ranges(m.VertLimit()+len(edges), grain, func(lo, hi int) {
		var room []mesh.Vert
		for v := lo; v < hi; v++ {
			var weights mesh.Weights
			if p := &d.Positions[v]; v < m.VertLimit() {
				*p = rules.vertexPoint(mesh.Vert(v), &room)
				weights = m.Weights(mesh.Vert(v))
			} else {
				e := &edges[v-m.VertLimit()]
				*p, weights = rules.edgePoint(e.Edge, e.uses[:e.count])
				if d.SphereRadius > 0 {
					*p = geom.Unit(*p).Mul(m.SphereRadius())
				}
			}
			if d.Weights != nil {
				d.Weights[v] = weights
			}
		}
	})
	for e, data := range m.MarkedEdges() {
		if i, ok := slices.BinarySearchFunc(edges, e, usedEdge.Compare); ok {
			mid := mesh.Vert(m.VertLimit() + i)
			data := rules.halved(data)
			d.Edges = append(d.Edges, mesh.MarkedEdge{Edge: mesh.EdgeOf(e.A, mid), Data: data}, mesh.MarkedEdge{Edge: mesh.EdgeOf(e.B, mid), Data: data})
		}
	}
	result, err = mesh.Build(d)
	return result, d.Sources, err
}

// usedEdge has the first few corners from which faces run along it.
type usedEdge struct {
	mesh.Edge
	uses  [3]mesh.Corner
	count int32
}

// numberEdges lists the edges in order, and gives each corner the new vertex in the middle of the edge that leaves it.
func numberEdges(m *mesh.Mesh) (mids []mesh.Vert, edges []usedEdge) {
	mids = make([]mesh.Vert, m.CornerLimit())
	found := make([][]usedEdge, (m.VertLimit()+grain-1)/grain)
	parallel.Ranges(m.VertLimit(), grain, func(lo, hi int) {
		var uses []int64 // the far vertex above, the corner below
		own := make([]usedEdge, 0, 2*(hi-lo))
		for v := mesh.Vert(lo); v < mesh.Vert(hi); v++ {
			uses = uses[:0]
			for c := range m.CornersAt(v) {
				if far := m.VertOf(m.Next(c)); far >= v {
					uses = append(uses, int64(far)<<32|int64(c))
				}
				if prev := m.Prev(c); m.VertOf(prev) > v {
					uses = append(uses, int64(m.VertOf(prev))<<32|int64(prev))
				}
			}
			slices.Sort(uses)
			for _, use := range uses {
				if e := mesh.EdgeOf(v, mesh.Vert(use>>32)); len(own) == 0 || own[len(own)-1].Edge != e {
					own = append(own, usedEdge{Edge: e})
				}
				if e := &own[len(own)-1]; e.count < 3 {
					e.uses[e.count] = mesh.Corner(uint32(use))
					e.count = e.count + 1
				}
				mids[uint32(use)] = mesh.Vert(len(own) - 1)
			}
		}
		found[lo/grain] = own
	})
	firsts := make([]mesh.Vert, len(found)+1)
	firsts[0] = mesh.Vert(m.VertLimit())
	for i, own := range found {
		firsts[i+1] = firsts[i] + mesh.Vert(len(own))
	}
	parallel.Ranges(m.FaceLimit(), grain, func(lo, hi int) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			first := m.FirstCorner(f)
			size := mesh.Corner(m.FaceSize(f))
			for c, next := first+size-1, first; next < first+size; c, next = next, next+1 {
				if e := mesh.EdgeOf(m.VertOf(c), m.VertOf(next)); e.A == e.B {
					mids[c] = e.A // a vertex repeated in a face has no edge to split
				} else {
					mids[c] += firsts[e.A/grain]
				}
			}
		}
	})
	return mids, slices.Concat(found...)
}

// splitRange splits the faces from lo up to hi. Vertex i of its own appears in Corners as ^i.
func splitRange(m *mesh.Mesh, scheme Scheme, mids []mesh.Vert, lo, hi int) mesh.Data {
	pieces := 4 * (hi - lo)
	d := mesh.Data{Positions: make([]mgl64.Vec3, 0, hi-lo), FaceSizes: make([]int32, 0, pieces), Sources: make([]mesh.Face, 0, pieces), Corners: make([]mesh.Vert, 0, 4*pieces)}
	s := splitter{m: m, scheme: scheme, carries: carriesCornerData(m), midOf: func(c mesh.Corner) mesh.Vert { return mids[c] }}
	s.addVert = func(p mgl64.Vec3, w mesh.Weights) mesh.Vert {
		d.Positions = append(d.Positions, p)
		d.Weights = appendIf(m.HasWeights(), d.Weights, w)
		return ^mesh.Vert(len(d.Positions) - 1)
	}
	s.addFace = func(source mesh.Face, spots []spot) {
		d.FaceSizes, d.Sources = append(d.FaceSizes, int32(len(spots))), append(d.Sources, source)
		if m.HasFaceData() {
			d.Faces = append(d.Faces, m.FaceData(source))
		}
		for i := range spots {
			d.Corners = append(d.Corners, spots[i].vert)
			if s.carries {
				d.UVs = appendIf(m.HasUVs(), d.UVs, spots[i].data.UV)
				d.Normals = appendIf(m.HasNormals(), d.Normals, spots[i].data.Normal)
				d.Colours = appendIf(m.HasColours(), d.Colours, spots[i].data.Colour)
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

func appendIf[T any](wanted bool, s []T, v T) []T {
	if wanted {
		return append(s, v)
	}
	return s
}

// gather joins the parts, leaving room for the vertices that they share before their own.
func gather(m *mesh.Mesh, shared int, parts []mesh.Data) mesh.Data {
	firsts := []mesh.Vert{mesh.Vert(shared)}
	for i := range parts {
		firsts = append(firsts, firsts[i]+mesh.Vert(len(parts[i].Positions)))
	}
	parallel.Ranges(len(parts), 1, func(k, _ int) {
		for i, v := range parts[k].Corners {
			if v < 0 {
				parts[k].Corners[i] = firsts[k] + ^v
			}
		}
	})
	d := mesh.Data{
		From:      m,
		Positions: concat(shared, parts, func(d *mesh.Data) []mgl64.Vec3 { return d.Positions }),
		FaceSizes: concat(0, parts, func(d *mesh.Data) []int32 { return d.FaceSizes }),
		Corners:   concat(0, parts, func(d *mesh.Data) []mesh.Vert { return d.Corners }),
		UVs:       concat(0, parts, func(d *mesh.Data) []mesh.UV { return d.UVs }),
		Normals:   concat(0, parts, func(d *mesh.Data) []mesh.Normal { return d.Normals }),
		Colours:   concat(0, parts, func(d *mesh.Data) []mesh.Colour { return d.Colours }),
		Faces:     concat(0, parts, func(d *mesh.Data) []mesh.FaceData { return d.Faces }),
		Sources:   concat(0, parts, func(d *mesh.Data) []mesh.Face { return d.Sources }),
	}
	if m.HasWeights() {
		d.Weights = concat(shared, parts, func(d *mesh.Data) []mesh.Weights { return d.Weights })
	}
	return d
}

func concat[T any](room int, parts []mesh.Data, column func(*mesh.Data) []T) []T {
	starts := []int{room}
	for i := range parts {
		starts = append(starts, starts[i]+len(column(&parts[i])))
	}
	all := make([]T, starts[len(parts)])
	parallel.Ranges(len(parts), 1, func(i, _ int) { copy(all[starts[i]:], column(&parts[i])) })
	return all
}
