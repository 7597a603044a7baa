package subdivide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
)

// cage is a closed mesh that carries nothing on its corners, edges or vertices. Catmull-Clark then has no special cases,
// and each level's edges can be numbered from those of the last with no search (Dupuy and Vanhoey, 2021), so no mesh
// need be built between levels.
type cage struct {
	points []mgl64.Vec3
	starts []int32     // of each face's corners, and their end
	faces  []mesh.Face // their handles, at the first level
	verts  []mesh.Vert // per corner
	edgeOf []int32     // per corner, the edge that leaves it
	edges  int
}

// cageOf returns nil for a mesh that needs the general rules.
func cageOf(m *mesh.Mesh) *cage {
	if !m.Counts().Closed() || carriesCornerData(m) || m.HasMarkedEdges() || m.HasWeights() {
		return nil
	}
	mids, edges := numberEdges(m)
	c := &cage{points: make([]mgl64.Vec3, m.VertLimit()), starts: []int32{0}, edges: len(edges)}
	c.verts, c.edgeOf = make([]mesh.Vert, 0, 2*c.edges), make([]int32, 0, 2*c.edges)
	for v := range c.points {
		c.points[v] = m.Position(mesh.Vert(v))
	}
	for f := range m.Faces() {
		for corner := range m.Corners(f) {
			c.verts, c.edgeOf = append(c.verts, m.VertOf(corner)), append(c.edgeOf, int32(mids[corner])-int32(m.VertLimit()))
		}
		c.starts, c.faces = append(c.starts, int32(len(c.verts))), append(c.faces, f)
	}
	if len(c.verts) != 2*c.edges { // some face repeats a vertex
		return nil
	}
	return c
}

// refine makes a quad at each corner, and returns their sources. After the last level only mesh may be called.
func (c *cage) refine(last bool) (sources []mesh.Face) {
	corners := len(c.verts)
	next := cage{edges: 2*c.edges + corners}
	parallel.Both(func() { next.points = c.smoothed() }, func() {
		sources, next.verts = make([]mesh.Face, corners), make([]mesh.Vert, 4*corners)
		if !last {
			next.starts, next.edgeOf = make([]int32, corners+1), make([]int32, 4*corners)
		}
		parallel.Ranges(len(c.starts)-1, grain, func(lo, hi int) { c.split(&next, sources, lo, hi) })
	})
	if c.faces != nil {
		for i, f := range sources {
			sources[i] = c.faces[f]
		}
	}
	*c = next
	return sources
}

// split numbers the new vertices after the old: one for each edge, then one for each face. Edge e gives 2e at its lower
// vertex and 2e+1 at its higher, and after all those comes one from each corner's edge to the middle of its face.
func (c *cage) split(next *cage, sources []mesh.Face, lo, hi int) {
	mids := mesh.Vert(len(c.points))
	inner := int32(2 * c.edges)
	half := func(corner int32, at, far mesh.Vert) int32 { return 2*c.edgeOf[corner] + int32(uint32(far-at)>>31) }
	for f := lo; f < hi; f++ {
		first, end := c.starts[f], c.starts[f+1]
		for prev, k := end-1, first; k < end; prev, k = k, k+1 {
			v, quad := c.verts[k], next.verts[4*k:][:4]
			quad[0], quad[1], quad[2], quad[3] = v, mids+mesh.Vert(c.edgeOf[k]), mids+mesh.Vert(c.edges+f), mids+mesh.Vert(c.edgeOf[prev])
			sources[k] = mesh.Face(f)
			if next.edgeOf != nil {
				next.starts[k+1] = 4 * (k + 1)
				copy(next.edgeOf[4*k:], []int32{half(k, v, c.verts[first+(k+1-first)%(end-first)]), inner + k, inner + prev, half(prev, v, c.verts[prev])})
			}
		}
	}
}

// smoothed has each corner add its share to its vertex and its edge.
func (c *cage) smoothed() []mgl64.Vec3 {
	out, valence := make([]mgl64.Vec3, len(c.points)+c.edges+len(c.starts)-1), make([]int32, len(c.points))
	clear(out) // fresh memory that is read before it is written faults twice
	onEdges := out[len(c.points):]
	centres := out[len(c.points)+c.edges:]
	add := func(to *mgl64.Vec3, p geom.XYZ) { to[0], to[1], to[2] = to[0]+p.X, to[1]+p.Y, to[2]+p.Z }
	for f := range centres {
		first, end := c.starts[f], c.starts[f+1]
		var centre geom.XYZ
		for _, v := range c.verts[first:end] {
			centre = centre.Add(geom.Of(&c.points[v]))
		}
		centre = centre.Mul(1 / float64(end-first))
		add(&centres[f], centre)
		before := geom.Of(&c.points[c.verts[end-1]])
		for k := first; k < end; k++ {
			v := c.verts[k]
			p := geom.Of(&c.points[v])
			add(&onEdges[c.edgeOf[k]], p.Add(centre).Mul(0.25))
			add(&out[v], before.Sub(p).Add(centre.Sub(p)))
			before, valence[v] = p, valence[v]+1
		}
	}
	for v, n := range valence {
		out[v] = geom.Of(&c.points[v]).Add(geom.Of(&out[v]).Mul(1 / max(1, float64(n)*float64(n)))).Vec()
	}
	return out
}

// mesh takes the mesh that the cage was made of, and the sources of each level since.
func (c *cage) mesh(from *mesh.Mesh, trail [][]mesh.Face) (*mesh.Mesh, error) {
	d := mesh.Data{Positions: c.points, Corners: c.verts, FaceSizes: slices.Repeat([]int32{4}, len(c.verts)/4)}
	if from.HasFaceData() {
		d.Faces = make([]mesh.FaceData, len(d.FaceSizes))
		for f := range d.Faces {
			source := mesh.Face(f)
			for _, sources := range slices.Backward(trail) {
				source = sources[source]
			}
			d.Faces[f] = from.FaceData(source)
		}
	}
	m, err := mesh.Build(d)
	if err != nil {
		return nil, err
	}
	return m.Inside(inside.Key{}).Retraced(from, trail), nil
}
