package surfaces

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// sharpCosine is that of the crease that no curved surface is taken to have.
var sharpCosine = math.Cos(35 * math.Pi / 180)

// graph is some faces of a mesh, as facets that know their neighbours. Faces and corners are numbered afresh.
type graph struct {
	precision
	known   knowledge
	faces   []face
	corners []corner
	facets  []facet
	nodes   []node
}

type face struct {
	handle     mesh.Face
	first, end int32 // its corners
	area       vec
	width      float64 // across its longest side
	facet      int32
	warped     bool
}

type corner struct {
	at   vec
	face int32
	twin int32 // none where the edge does not have two faces of the graph
}

const none = -1

// facet is connected faces in one plane.
type facet struct {
	analytic.Facet
	area, width float64
	faces       []int32
	nodes       []int32
	links       []link
	warped      bool

	// What the search keeps. Only the goroutine of the facet's component touches it.
	region *region
	stamp  int32
	tried  bool
}

// isTriangle reports what a mesher leaves on a curved surface where it cannot make flat strips.
func (f *facet) isTriangle() bool { return len(f.nodes) == 3 }

// link joins a facet to another across creases that are not sharp.
type link struct {
	facet  int32
	length float64
}

// node is a vertex, as the facets on one side of its sharp edges have it.
type node struct {
	at     vec
	facets []int32
	onRim  bool // a sharp or an open edge ends here
	stamp  int32
}

// newGraph takes faces that are sorted.
func newGraph(m *mesh.Mesh, space *edit.Space, handles []mesh.Face, p precision) *graph {
	g := &graph{precision: p, faces: make([]face, len(handles))}
	g.known = newKnowledge(space.ShapesOf(m), p.fit)
	total := int32(0)
	for i, f := range handles {
		size := int32(m.FaceSize(f))
		g.faces[i] = face{handle: f, first: total, end: total + size, facet: none}
		total += size
	}
	g.corners = make([]corner, total)
	parallel.Ranges(len(handles), 4096, func(lo, hi int) {
		var points []vec
		for i := lo; i < hi; i++ {
			points = g.readFace(m, space, handles, int32(i), points[:0])
		}
	})
	g.mergeFacets()
	g.link()
	return g
}

// readFace returns the face's points, so that their memory can serve again.
func (g *graph) readFace(m *mesh.Mesh, space *edit.Space, handles []mesh.Face, i int32, points []vec) []vec {
	f := &g.faces[i]
	for c := range m.Corners(f.handle) {
		k := corner{at: space.FromLocal(m.Position(m.VertOf(c))), face: i, twin: none}
		if twin, paired := m.Twin(c); paired {
			other := m.FaceOf(twin)
			if j, inGraph := indexAmong(handles, other); inGraph {
				k.twin = g.faces[j].first + int32(twin-m.FirstCorner(other))
			}
		}
		g.corners[int(f.first)+len(points)] = k
		points = append(points, k.at)
	}
	f.area = geom.VectorArea(points)
	normal := geom.Unit(f.area)
	longest := 0.0
	for k, p := range points {
		longest = max(longest, p.Sub(points[0]).Len(), p.Sub(points[(k+1)%len(points)]).Len())
		f.warped = f.warped || len(points) > 3 && math.Abs(p.Sub(points[0]).Dot(normal)) > 2*g.fit
	}
	f.width = f.area.Len() / max(longest, g.noise)
	return points
}

func indexAmong(handles []mesh.Face, f mesh.Face) (int, bool) {
	if int(f) < len(handles) && handles[f] == f {
		return int(f), true
	}
	return slices.BinarySearch(handles, f)
}

func (g *graph) next(c int32) int32 {
	if f := &g.faces[g.corners[c].face]; c+1 == f.end {
		return f.first
	}
	return c + 1
}

// mergeFacets starts from the widest faces, whose planes are the surest. The facets are in that order.
func (g *graph) mergeFacets() {
	order := make([]int32, len(g.faces))
	widths := make([]float32, len(g.faces))
	for i := range order {
		order[i] = int32(i)
		widths[i] = float32(g.faces[i].width)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(widths[b], widths[a]), int(a-b)) })
	g.facets = make([]facet, 0, len(g.faces))
	members := make([]int32, 0, len(g.faces))
	for _, seed := range order {
		if g.faces[seed].facet == none {
			members = g.growFacet(seed, members[len(members):])
		}
	}
}

// growFacet appends the faces of a new facet to an empty slice, and returns that.
func (g *graph) growFacet(seed int32, members []int32) []int32 {
	f := facet{warped: g.faces[seed].warped, width: g.faces[seed].width}
	var area, moment vec
	var reach float64
	origin := g.corners[g.faces[seed].first].at
	take := func(i int32) {
		taken := &g.faces[i]
		taken.facet = int32(len(g.facets))
		members = append(members, i)
		area = area.Add(taken.area)
		var sum vec
		for _, c := range g.corners[taken.first:taken.end] {
			sum = sum.Add(c.at.Sub(origin))
			reach = max(reach, c.at.Sub(origin).Len())
		}
		weight := max(taken.area.Len(), g.noise*g.noise)
		moment = moment.Add(sum.Mul(weight / float64(taken.end-taken.first)))
		f.area += weight
		f.Centre = origin.Add(moment.Mul(1 / f.area))
		f.Normal = geom.Unit(area)
		f.width = max(f.width, f.area/max(reach, g.noise))
	}
	take(seed)
	for i := 0; i < len(members) && !f.warped; i++ {
		from := &g.faces[members[i]]
		for _, c := range g.corners[from.first:from.end] {
			if c.twin == none {
				continue
			}
			if other := g.corners[c.twin].face; g.faces[other].facet == none && g.liesIn(&g.faces[other], &f) {
				take(other)
			}
		}
	}
	f.faces = slices.Clip(members)
	g.facets = append(g.facets, f)
	return members
}

// liesIn allows for the tilt that rounding may have given a narrow facet.
func (g *graph) liesIn(f *face, in *facet) bool {
	const steepestTilt = 2e-3
	tilt := min(g.noise/in.width, steepestTilt)
	for _, c := range g.corners[f.first:f.end] {
		offset := geom.Of(&c.at).Sub(geom.Of(&in.Centre))
		if math.Abs(offset.Dot(geom.Of(&in.Normal))) > 1.5*g.noise+0.5*tilt*offset.Len() {
			return false
		}
	}
	return f.area.Dot(in.Normal) > 0 || f.width < 2*g.noise
}

// across gives the facet on the other side of a corner's edge, unless the edge is sharp.
func (g *graph) across(c int32) int32 {
	twin := g.corners[c].twin
	if twin == none {
		return none
	}
	own, other := g.facetAt(c), g.facetAt(twin)
	if own != other && g.facets[own].Normal.Dot(g.facets[other].Normal) < sharpCosine {
		return none
	}
	return other
}

func (g *graph) facetAt(c int32) int32 { return g.faces[g.corners[c].face].facet }

// link gives each facet its nodes and its links, and each node its facets.
func (g *graph) link() {
	neighbours := make([]int32, len(g.corners))
	fans := geom.NewSets(len(g.corners))
	for c := range int32(len(g.corners)) {
		neighbours[c] = g.across(c)
		if neighbours[c] != none {
			fans.Join(c, g.next(g.corners[c].twin))
		}
	}

	nodeOf := make([]int32, len(g.corners))
	var sizes []int32
	for c := range int32(len(g.corners)) {
		if first := fans.Find(c); first != c {
			nodeOf[c] = nodeOf[first]
		} else {
			nodeOf[c] = int32(len(sizes))
			sizes = append(sizes, 0)
		}
		sizes[nodeOf[c]]++
	}
	g.nodes = make([]node, len(sizes))
	room := make([]int32, len(g.corners))
	for i, size := range sizes {
		g.nodes[i].facets = room[:0:size]
		room = room[size:]
	}

	nodes := make([]int32, 0, len(g.corners))
	links := make([]link, 0, len(g.corners))
	for i := range int32(len(g.facets)) {
		f := &g.facets[i]
		nodes = nodes[len(nodes):]
		links = links[len(links):]
		for _, member := range f.faces {
			for c := g.faces[member].first; c < g.faces[member].end; c++ {
				n := &g.nodes[nodeOf[c]]
				n.at = g.corners[c].at
				n.onRim = n.onRim || neighbours[c] == none
				if len(n.facets) == 0 || n.facets[len(n.facets)-1] != i {
					n.facets = append(n.facets, i)
					nodes = append(nodes, nodeOf[c])
				}
				if other := neighbours[c]; other != none && other != i {
					links = append(links, link{other, g.corners[g.next(c)].at.Sub(n.at).Len()})
				}
			}
		}
		f.nodes = slices.Clip(nodes)
		f.links = sumLinks(links)
	}
}

// sumLinks makes one, in place, of the links to each facet.
func sumLinks(links []link) []link {
	slices.SortFunc(links, func(a, b link) int { return int(a.facet - b.facet) })
	summed := links[:0]
	for _, l := range links {
		if last := len(summed) - 1; last >= 0 && summed[last].facet == l.facet {
			summed[last].length += l.length
		} else {
			summed = append(summed, l)
		}
	}
	return slices.Clip(summed)
}

// components lists the facets of each, in order.
func (g *graph) components() [][]int32 {
	sets := geom.NewSets(len(g.facets))
	for i := range int32(len(g.facets)) {
		for _, l := range g.facets[i].links {
			sets.Join(i, l.facet)
		}
	}
	members := make([][]int32, len(g.facets))
	for i := range int32(len(g.facets)) {
		members[sets.Find(i)] = append(members[sets.Find(i)], i)
	}
	return slices.DeleteFunc(members, func(facets []int32) bool { return facets == nil })
}
