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

// cage is a closed mesh that carries nothing on its corners, edges or vertices. Catmull-Clark then has no special
// cases, and each level's edges can be numbered from those of the last with no search (Dupuy and Vanhoey, 2021), so no
// mesh need be built between levels.
type cage struct {
	points    []mgl64.Vec3
	starts    []int32     // of each face's corners, and their end
	handles   []mesh.Face // of the faces, at the first level only
	verts     []mesh.Vert // per corner
	edges     []int32     // per corner, the edge that leaves it
	edgeCount int
}

// cageOf returns nil for a mesh that needs the general rules.
func cageOf(m *mesh.Mesh) *cage {
	if !m.Counts().Closed() || edit.HasCornerData(m) || m.HasMarkedEdges() || m.HasWeights() {
		return nil
	}
	midpoints, edges := numberEdges(m)
	corners := 2 * len(edges)
	c := &cage{
		points:    make([]mgl64.Vec3, m.VertLimit()),
		starts:    []int32{0},
		verts:     make([]mesh.Vert, 0, corners),
		edges:     make([]int32, 0, corners),
		edgeCount: len(edges),
	}
	for v := range c.points {
		c.points[v] = m.Position(mesh.Vert(v))
	}
	firstMidpoint := mesh.Vert(m.VertLimit())
	for f := range m.Faces() {
		for corner := range m.Corners(f) {
			c.verts = append(c.verts, m.VertOf(corner))
			c.edges = append(c.edges, int32(midpoints[corner]-firstMidpoint))
		}
		c.starts = append(c.starts, int32(len(c.verts)))
		c.handles = append(c.handles, f)
	}
	if len(c.verts) != corners { // some face repeats a vertex
		return nil
	}
	return c
}

func (c *cage) faceCount() int { return len(c.starts) - 1 }

// refine makes a quad at each corner, and returns their sources. After the last level only build may be called.
func (c *cage) refine(last bool) (sources []mesh.Face) {
	quads := len(c.verts)
	next := cage{edgeCount: 2*c.edgeCount + quads}
	findPoints := func() { next.points = c.refinedPoints() }
	findTopology := func() {
		sources = make([]mesh.Face, quads)
		next.verts = make([]mesh.Vert, 4*quads)
		if !last {
			next.starts = make([]int32, quads+1)
			next.edges = make([]int32, 4*quads)
		}
		parallel.Ranges(c.faceCount(), grain, func(lo, hi int) { c.splitFaces(&next, sources, lo, hi) })
	}
	parallel.Both(findPoints, findTopology)
	if c.handles != nil {
		for i, f := range sources {
			sources[i] = c.handles[f]
		}
	}
	*c = next
	return sources
}

// splitFaces numbers the new vertices after the old: one for each edge, then one for each face. The halves of the old
// edges come first among the new, and then one for each corner, from the middle of its edge to the middle of its face.
func (c *cage) splitFaces(next *cage, sources []mesh.Face, lo, hi int) {
	firstEdgePoint := mesh.Vert(len(c.points))
	firstFacePoint := firstEdgePoint + mesh.Vert(c.edgeCount)
	firstInnerEdge := int32(2 * c.edgeCount)
	for f := lo; f < hi; f++ {
		first, end := c.starts[f], c.starts[f+1]
		previous := end - 1
		for k := first; k < end; k++ {
			v := c.verts[k]
			leaving, arriving := c.edges[k], c.edges[previous]
			sources[k] = mesh.Face(f)
			quad := next.verts[4*k:][:4]
			quad[0] = v
			quad[1] = firstEdgePoint + mesh.Vert(leaving)
			quad[2] = firstFacePoint + mesh.Vert(f)
			quad[3] = firstEdgePoint + mesh.Vert(arriving)
			if next.edges != nil {
				following := k + 1
				if following == end {
					following = first
				}
				next.starts[k+1] = 4 * (k + 1)
				sides := next.edges[4*k:][:4]
				sides[0] = halfOfEdge(leaving, v, c.verts[following])
				sides[1] = firstInnerEdge + k
				sides[2] = firstInnerEdge + previous
				sides[3] = halfOfEdge(arriving, v, c.verts[previous])
			}
			previous = k
		}
	}
}

// halfOfEdge numbers the half of an edge that is at its end near. Edge e gives 2e at its lower vertex, and 2e+1 at its
// higher.
func halfOfEdge(edge int32, near, far mesh.Vert) int32 {
	half := 2 * edge
	if near > far {
		half++
	}
	return half
}

// refinedPoints returns the points of the next level. Each corner adds its part to its vertex and to its edge.
func (c *cage) refinedPoints() []mgl64.Vec3 {
	points := make([]mgl64.Vec3, len(c.points)+c.edgeCount+c.faceCount())
	// Fresh memory that is read before it is written faults twice. One long clear cannot be preempted, and would
	// hold up every goroutine once the collector waits for it.
	parallel.Ranges(len(points), 1<<16, func(lo, hi int) { clear(points[lo:hi]) })
	edgePoints := points[len(c.points):]
	facePoints := points[len(c.points)+c.edgeCount:]
	valences := make([]int32, len(c.points))
	for f := range facePoints {
		first, end := c.starts[f], c.starts[f+1]
		var centre geom.XYZ
		for _, v := range c.verts[first:end] {
			centre = centre.Add(geom.Of(&c.points[v]))
		}
		centre = centre.Mul(1 / float64(end-first))
		accumulate(&facePoints[f], centre)
		previous := geom.Of(&c.points[c.verts[end-1]])
		for k := first; k < end; k++ {
			v := c.verts[k]
			p := geom.Of(&c.points[v])
			accumulate(&edgePoints[c.edges[k]], p.Add(centre).Mul(0.25))
			accumulate(&points[v], previous.Sub(p).Add(centre.Sub(p)))
			valences[v]++
			previous = p
		}
	}

	// So far a vertex holds the sum of the vectors to its neighbours, and to the centres of its faces.
	for v, valence := range valences {
		n := float64(valence)
		offset := geom.Of(&points[v]).Mul(1 / max(1, n*n))
		points[v] = geom.Of(&c.points[v]).Add(offset).Vec()
	}
	return points
}

func accumulate(sum *mgl64.Vec3, p geom.XYZ) {
	sum[0] += p.X
	sum[1] += p.Y
	sum[2] += p.Z
}

// build takes the mesh that the cage was made of, and the sources of each level since.
func (c *cage) build(from *mesh.Mesh, sourcesByLevel [][]mesh.Face) (*mesh.Mesh, error) {
	quads := len(c.verts) / 4
	d := mesh.Data{Positions: c.points, Corners: c.verts, FaceSizes: slices.Repeat([]int32{4}, quads)}
	if from.HasFaceData() {
		d.Faces = make([]mesh.FaceData, quads)
		for f := range d.Faces {
			source := mesh.Face(f)
			for _, sources := range slices.Backward(sourcesByLevel) {
				source = sources[source]
			}
			d.Faces[f] = from.FaceData(source)
		}
	}
	m, err := mesh.Build(d)
	if err != nil {
		return nil, err
	}
	return m.Inside(inside.Key{}).Retraced(from, sourcesByLevel), nil
}
