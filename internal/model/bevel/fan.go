package bevel

import (
	"errors"
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

const (
	notMade  = mesh.Vert(-1)
	noCorner = mesh.Corner(-1)
)

// point is a vertex of the result, placed for a width of one.
type point struct {
	offset vec // from the old vertex
	normal vec // of the rounded surface there, at any length
	vert   mesh.Vert
}

func newPoint(offset vec) *point { return &point{offset: offset, vert: notMade} }

// halfEdge is an edge that leaves the vertex of a fan, and the face that follows it counter-clockwise.
type halfEdge struct {
	corner    mesh.Corner // noCorner for the last of an open fan, which no face follows
	direction vec
	normal    vec     // of the face
	faceAngle float64 // of the face, at the vertex
	bend      float64 // between the normals of the face and the one before
	bevelled  bool
	smooth    bool // it lies within a surface, and so goes wherever that does

	// before and after are where the edge now starts, in the face on each side. They are one point unless it is
	// bevelled.
	before, after *point
	profile       []*point // the section of a bevelled edge, from before to after
	trim          []*point // the face's new corner, from after to the next half-edge's before
}

func (h *halfEdge) hasFace() bool { return h.corner != noCorner }

// fan is the faces that edges join round a vertex that the bevel reaches.
type fan struct {
	centre *point // the vertex itself, where it stays
	edges  []halfEdge
	// boundary points to the profiles and trims that go round the hole which the bevel leaves at the vertex.
	boundary []*[]*point
}

// edge counts on round the fan, from -1 up.
func (f *fan) edge(i int) *halfEdge { return &f.edges[(i+len(f.edges))%len(f.edges)] }

var errNotManifold = errors.New(
	"it cannot reach an edge with more than two faces, or whose faces point opposite ways; mend those first")

// gatherFan returns the fan that c is in.
func gatherFan(e *edit.Editor, c mesh.Corner, bevelled map[mesh.Edge]bool) (*fan, error) {
	m := e.Old
	v := m.VertOf(c)
	f := &fan{centre: &point{vert: v}}
	addEdge := func(head mesh.Vert, c mesh.Corner) {
		f.edges = append(f.edges, halfEdge{
			corner:    c,
			direction: geom.Unit(e.Vector(v, head)),
			bend:      math.Pi, // until it is known to have two faces
			bevelled:  bevelled[mesh.EdgeOf(v, head)],
		})
	}
	first := firstOfFan(m, c)
	for c := first; ; {
		addEdge(m.VertOf(m.Next(c)), c)
		next, ok := m.Twin(m.Prev(c))
		if !ok {
			addEdge(m.VertOf(m.Prev(c)), noCorner)
			if !e.IsBoundary(m.EdgeAt(first)) || !e.IsBoundary(m.EdgeAt(m.Prev(c))) {
				return nil, errNotManifold
			}
			break
		}
		if next == first {
			break
		}
		c = next
	}
	f.measure(e)
	return f, nil
}

// firstOfFan turns clockwise from c as far as it can. If the fan is closed it returns c.
func firstOfFan(m *mesh.Mesh, c mesh.Corner) mesh.Corner {
	start := c
	for {
		twin, ok := m.Twin(c)
		if !ok {
			return c
		}
		c = m.Next(twin)
		if c == start {
			return c
		}
	}
}

// measure finds the normals and the angles.
func (f *fan) measure(e *edit.Editor) {
	for i := range f.edges {
		h, next := f.edge(i), f.edge(i+1)
		if !h.hasFace() {
			continue
		}
		face := e.Old.FaceOf(h.corner)
		h.normal = e.FaceNormal(face)
		sin := h.direction.Cross(next.direction).Dot(h.normal)
		cos := h.direction.Dot(next.direction)
		h.faceAngle = math.Pi - math.Atan2(sin, -cos) // from 0 to 2π
		if next.hasFace() {
			next.bend = e.NormalAngle(face, e.Old.FaceOf(next.corner))
		}
	}
}

// sector spans the faces from half-edge i up to the next that ends it, or all the way round. It returns that one's
// index, which is more than i, and the sum of the faces' angles.
func (f *fan) sector(i int, endsIt func(*halfEdge) bool) (end int, angle float64) {
	angle = f.edge(i).faceAngle
	for end = i + 1; end < i+len(f.edges) && !endsIt(f.edge(end)); end++ {
		angle += f.edge(end).faceAngle
	}
	return end, angle
}

func isSharp(h *halfEdge) bool    { return !h.smooth }
func isBevelled(h *halfEdge) bool { return h.bevelled }

func (f *fan) countBevelled() (n int) {
	for i := range f.edges {
		if f.edges[i].bevelled {
			n++
		}
	}
	return n
}

// mostParallel returns the corner of the fan whose face most nearly lies along polygon k of its patch. The polygons go
// round as the faces do, so that in a very large fan only the faces near it need be tried.
func (f *fan) mostParallel(patch [][]*point, k int) mesh.Corner {
	const (
		tie       = 1e-6
		mostTried = 128
	)
	first, tried := 0, len(f.edges)
	if tried > mostTried && len(patch) > 1 {
		tried = mostTried
		first = k*len(f.edges)/len(patch) - mostTried/2 + len(f.edges)
	}
	var offsets []vec
	for _, p := range patch[k] {
		offsets = append(offsets, p.offset)
	}
	normal := geom.Unit(geom.VectorArea(offsets))
	best := f.edge(0)
	for i := first; i < first+tried; i++ {
		if h := f.edge(i); h.hasFace() && h.normal.Dot(normal) > best.normal.Dot(normal)+tie {
			best = h
		}
	}
	return best.corner
}
