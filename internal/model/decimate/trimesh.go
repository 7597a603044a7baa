package decimate

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
)

// vertexKind says how a vertex may move. The kinds go from the freest to the least free.
type vertexKind uint8

const (
	free      vertexKind = iota
	onFeature            // a border, a seam or a change of material: only along that
	pinned
)

const (
	// featureWeight is how much more it costs to bend a feature line than the surface.
	featureWeight = 100
	// highestValence bounds the corners at a vertex that may move, since the work on it grows with their square.
	highestValence = 200
)

// triMesh is the mesh as triangles in flat arrays, about its own centre.
type triMesh struct {
	original *mesh.Mesh
	normals  []mesh.Normal // by corner of that; nil unless they are carried over

	// Per vertex.
	points   []vec
	quadrics []quadric
	colours  []colourQuadric // nil if there are none
	kinds    []vertexKind
	weights  []mesh.Weights // nil if there are none

	// Per corner, three to a triangle.
	corners []int32           // its vertex; negative in the first of a triangle that has collapsed
	data    []mesh.CornerData // nil if there is none

	sources []mesh.Face // per triangle

	// The corners at v are around[starts[v]:starts[v+1]], as of the start of the round.
	starts, around []int32
}

func firstOfTriangle(c int32) int32 { return c - c%3 }
func next(c int32) int32            { return firstOfTriangle(c) + (c+1)%3 }
func prev(c int32) int32            { return firstOfTriangle(c) + (c+2)%3 }

func (t *triMesh) triangles() int { return len(t.sources) }

func (t *triMesh) cornersAt(v int32) []int32 { return t.around[t.starts[v]:t.starts[v+1]] }

// farEnds gives the other two vertices of the triangle of c.
func (t *triMesh) farEnds(c int32) (after, before int32) {
	return t.corners[next(c)], t.corners[prev(c)]
}

func (t *triMesh) alive(c int32) bool { return t.corners[firstOfTriangle(c)] >= 0 }

func (t *triMesh) remove(c int32) { t.corners[firstOfTriangle(c)] = -1 }

func newTriMesh(e *edit.Editor, centre vec) *triMesh {
	m := e.Old
	verts := m.VertLimit()
	t := &triMesh{
		original: m,
		normals:  normalsToCarry(m),
		points:   make([]vec, verts),
		quadrics: make([]quadric, verts),
		kinds:    make([]vertexKind, verts),
		corners:  make([]int32, 0, 3*m.Counts().Triangles),
		sources:  make([]mesh.Face, 0, m.Counts().Triangles),
		starts:   make([]int32, verts+2),
	}
	for v := range mesh.Vert(verts) {
		t.points[v] = e.At(v).Sub(centre)
		if m.HasWeights() {
			t.weights = append(t.weights, m.Weights(v))
		}
	}
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, triangle := range polygon.Triangles {
			t.addTriangle(f, triangle)
		}
	}
	t.reindex()

	// The plane of an average triangle has a weight of one.
	weightPerArea := float64(t.triangles()) / max(2*m.Area(e.Linear()), leastArea)
	everyTriangleKept := t.triangles() == m.Counts().Triangles
	featureless := t.data == nil && !m.HasFaceData() && m.Counts().Closed() && everyTriangleKept
	if m.HasColours() {
		t.colours = make([]colourQuadric, verts)
	}
	parallel.Ranges(verts, 4096, func(lo, hi int) {
		for v := lo; v < hi; v++ {
			t.initVertex(int32(v), weightPerArea, featureless)
			if t.colours != nil {
				t.initColour(int32(v), weightPerArea)
			}
		}
	})
	for edge := range m.MarkedEdges() {
		t.kinds[edge.A] = pinned
		t.kinds[edge.B] = pinned
	}
	return t
}

// normalsToCarry gives none for a mesh that is mostly facets, whose hard edges would leave nothing free to move.
func normalsToCarry(m *mesh.Mesh) []mesh.Normal {
	if !m.HasNormals() {
		return nil
	}
	normals := (&shading.Shader{Mesh: m}).All()
	onHardEdges := 0
	for v := range m.Verts() {
		var first mesh.Normal
		for c := range m.CornersAt(v) {
			first = cmp.Or(first, normals[c])
			if normals[c] != first {
				onHardEdges++
				break
			}
		}
	}
	if onHardEdges > m.Counts().Verts/3 {
		return nil
	}
	return normals
}

// addTriangle takes offsets from the first corner of f. It leaves out a triangle that has a vertex twice.
func (t *triMesh) addTriangle(f mesh.Face, offsets [3]int32) {
	m := t.original
	first := m.FirstCorner(f)
	a := int32(m.VertOf(first + mesh.Corner(offsets[0])))
	b := int32(m.VertOf(first + mesh.Corner(offsets[1])))
	c := int32(m.VertOf(first + mesh.Corner(offsets[2])))
	if a == b || b == c || c == a {
		return
	}
	t.corners = append(t.corners, a, b, c)
	t.sources = append(t.sources, f)
	if m.HasUVs() || m.HasColours() || m.HasMore(inside.Key{}) || t.normals != nil {
		for _, offset := range offsets {
			data := m.CornerData(first + mesh.Corner(offset))
			data.Normal = mesh.Normal{}
			if t.normals != nil {
				data.Normal = t.normals[first+mesh.Corner(offset)]
			} else {
				data.More = mesh.Layers(layers.Set(data.More).WithoutDirections())
			}
			t.data = append(t.data, data)
		}
	}
}

// reindex drops the triangles that have collapsed, and lists the corners at each vertex by a counting sort.
func (t *triMesh) reindex() {
	// The count of v goes in starts[v+2]. Summing puts its start in starts[v+1], and filling moves that to its end.
	clear(t.starts)
	kept := 0
	for i, source := range t.sources {
		if t.corners[3*i] < 0 {
			continue
		}
		for k := range 3 {
			v := t.corners[3*i+k]
			t.corners[3*kept+k] = v
			t.starts[v+2]++
			if t.data != nil {
				t.data[3*kept+k] = t.data[3*i+k]
			}
		}
		t.sources[kept] = source
		kept++
	}
	t.corners = t.corners[:3*kept]
	t.sources = t.sources[:kept]

	for v := 1; v < len(t.starts); v++ {
		t.starts[v] += t.starts[v-1]
	}
	t.around = resized(t.around, len(t.corners))
	for c, v := range t.corners {
		t.around[t.starts[v+1]] = int32(c)
		t.starts[v+1]++
	}
}

// classifyEdge reports whether the edge from a to b is on a feature line, and whether it is manifold.
func (t *triMesh) classifyEdge(a, b int32) (feature, manifold bool) {
	// The corners at a of the triangle that runs out to b, and of the one that runs back.
	out := int32(-1)
	back := int32(-1)
	uses := 0
	for _, c := range t.cornersAt(a) {
		if !t.alive(c) {
			continue
		}
		if t.corners[next(c)] == b {
			out = c
			uses++
		} else if t.corners[prev(c)] == b {
			back = c
			uses++
		}
	}
	if out < 0 || back < 0 || uses > 2 {
		return true, uses == 1
	}
	if t.data != nil && (t.data[out] != t.data[back] || t.data[next(out)] != t.data[prev(back)]) {
		return true, true // a seam
	}
	m := t.original
	return m.HasFaceData() && m.FaceData(t.sources[out/3]) != m.FaceData(t.sources[back/3]), true
}

// initVertex gives a vertex its quadric and its kind. featureless says that no edge of the mesh can be a feature.
func (t *triMesh) initVertex(v int32, weightPerArea float64, featureless bool) {
	p := geom.Of(&t.points[v])
	if len(t.cornersAt(v)) > highestValence {
		t.kinds[v] = pinned
		featureless = true // spare the search, since it cannot move
	}
	var buffer [3]int32
	featureEnds := buffer[:0] // the far ends of its feature edges; three is as good as more
	for _, c := range t.cornersAt(v) {
		after, before := t.farEnds(c)
		area := geom.Of(&t.points[after]).Sub(p).Cross(geom.Of(&t.points[before]).Sub(p))
		normal := area.Unit()
		weight := area.Len() * weightPerArea
		t.quadrics[v].addPlane(normal, p, weight)
		if featureless {
			continue
		}
		for _, far := range [2]int32{after, before} {
			feature, manifold := t.classifyEdge(v, far)
			if !manifold {
				t.kinds[v] = pinned
			}
			if !feature {
				continue
			}
			// A plane that stands on the edge holds the vertex to it.
			across := normal.Cross(geom.Of(&t.points[far]).Sub(p)).Unit()
			t.quadrics[v].addPlane(across, p, featureWeight*max(weight, 1))
			if len(featureEnds) < len(buffer) && !slices.Contains(featureEnds, far) {
				featureEnds = append(featureEnds, far)
			}
		}
	}
	if len(featureEnds) == 2 {
		t.kinds[v] = max(t.kinds[v], onFeature)
	} else if len(featureEnds) > 0 {
		t.kinds[v] = pinned // lines end or meet here
	}
}

// toMesh builds the triangles that are left.
func (t *triMesh) toMesh(e *edit.Editor, centre vec) (*mesh.Mesh, error) {
	m := t.original
	d := mesh.Data{
		From:      m,
		Sources:   slices.Clone(t.sources), // the original has room for every triangle that went
		FaceSizes: slices.Repeat([]int32{3}, t.triangles()),
		Corners:   make([]mesh.Vert, len(t.corners)),
	}
	renumbered := make([]mesh.Vert, len(t.points))
	for v, p := range t.points {
		renumbered[v] = mesh.Vert(len(d.Positions))
		if len(t.cornersAt(int32(v))) == 0 {
			continue
		}
		position := m.Position(mesh.Vert(v)) // exact, if it has not moved
		if p != e.At(mesh.Vert(v)).Sub(centre) {
			position = e.ToLocal(p.Add(centre))
		}
		d.Positions = append(d.Positions, position)
		if t.weights != nil {
			d.Weights = append(d.Weights, t.weights[v])
		}
	}
	for c, v := range t.corners {
		d.Corners[c] = renumbered[v]
		if m.HasUVs() {
			d.UVs = append(d.UVs, t.data[c].UV)
		}
		if m.HasColours() {
			d.Colours = append(d.Colours, t.data[c].Colour)
		}
		if m.HasMore(inside.Key{}) {
			d.More = append(d.More, t.data[c].More)
		}
		if t.normals != nil {
			d.Normals = append(d.Normals, t.data[c].Normal)
		}
	}
	if m.HasFaceData() {
		for _, source := range t.sources {
			d.Faces = append(d.Faces, m.FaceData(source))
		}
	}
	for old, data := range m.MarkedEdges() {
		edge := mesh.EdgeOf(renumbered[old.A], renumbered[old.B])
		if edge.A != edge.B && int(edge.B) < len(d.Positions) {
			d.Edges = append(d.Edges, mesh.MarkedEdge{Edge: edge, Data: data})
		}
	}
	return mesh.Build(d)
}
