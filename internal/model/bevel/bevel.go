// Package bevel cuts edges and corners off a mesh. Each vertex that it reaches is worked out alone, for a width of one.
// The faces are then trimmed, a strip takes the place of each edge, and a patch closes each corner.
//
// Every edge at such a vertex must be open, or have two faces that agree on which side is outside.
package bevel

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

var errOnlyOpen = errors.New("select edges that have a face on each side; for the corners of a sheet, select vertices")

// Edges bevels edges. Open ones are left as they are. It returns the width that there was room for.
func Edges(e *edit.Editor, edges []mesh.Edge, width float64, segments int) (fitted float64, err error) {
	var corners []mesh.Corner
	bevelled := map[mesh.Edge]bool{}
	for _, edge := range edges {
		e.Worked(2)
		if !e.IsBoundary(edge) {
			bevelled[edge] = true
			corners = slices.AppendSeq(corners, e.Old.CornersAlong(edge))
		}
	}
	if corners == nil {
		return 0, errOnlyOpen
	}
	b, err := newBevel(e, corners, bevelled)
	if err != nil {
		return 0, err
	}
	for _, f := range b.fans {
		f.placeForEdges()
		f.drawEdgeBoundary(segments)
		e.Worked(len(f.edges) * segments)
	}
	return b.build(width), nil
}

// Vertices cuts corners off, width along each of their edges.
func Vertices(e *edit.Editor, verts []mesh.Vert, width float64, segments int) (fitted float64, err error) {
	var corners []mesh.Corner
	for _, v := range verts {
		corners = slices.AppendSeq(corners, e.Old.CornersAt(v))
	}
	b, err := newBevel(e, corners, nil)
	if err != nil {
		return 0, err
	}
	for _, f := range b.fans {
		f.placeForVertex()
		f.drawVertexBoundary(segments)
		e.Worked(len(f.edges) * segments)
	}
	return b.build(width), nil
}

type bevel struct {
	editor    *edit.Editor
	fans      []*fan
	halfEdges map[mesh.Corner]*halfEdge // of all the fans
	faces     []mesh.Face               // that are in some fan, sorted
	width     float64
	patches   [][]*point
}

// newBevel gathers the fans that some corners are in.
func newBevel(e *edit.Editor, corners []mesh.Corner, bevelled map[mesh.Edge]bool) (*bevel, error) {
	b := &bevel{editor: e, halfEdges: map[mesh.Corner]*halfEdge{}}
	for _, c := range sorted.Set(corners) {
		if b.halfEdges[c] != nil {
			continue
		}
		f, err := gatherFan(e, c, bevelled)
		if err != nil {
			return nil, err
		}
		for i := range f.edges {
			if h := f.edge(i); h.hasFace() {
				b.halfEdges[h.corner] = h
				b.faces = append(b.faces, e.Old.FaceOf(h.corner))
			}
		}
		b.fans = append(b.fans, f)
		e.Worked(len(f.edges))
	}
	b.faces = sorted.Set(b.faces)
	return b, nil
}

// build edits the mesh once the fans are worked out, and returns the width that there was room for.
func (b *bevel) build(width float64) float64 {
	for _, f := range b.faces {
		width = b.clampWidth(f, width)
	}
	b.width = width
	b.trimFaces()
	b.addStrips()
	b.addPatches()
	b.noteShapes()
	return width
}

// replacements lists the points that take the place of a corner, in the order of its face.
func (b *bevel) replacements(c mesh.Corner) []*point {
	h, ok := b.halfEdges[c]
	if !ok {
		return []*point{{vert: b.editor.Old.VertOf(c)}}
	}
	points := slices.Clone(h.trim)
	slices.Reverse(points)
	return points
}

// clampWidth narrows a width until the trimmed face neither turns over nor crosses itself.
func (b *bevel) clampWidth(f mesh.Face, width float64) float64 {
	e := b.editor
	var bases, offsets []vec
	var edgeStarts []int // the points from which an old edge leaves
	shortest := math.Inf(1)
	origin := e.Old.VertOf(e.Old.FirstCorner(f))
	for c := range e.Old.Corners(f) {
		for _, p := range b.replacements(c) {
			bases = append(bases, e.Vector(origin, e.Old.VertOf(c)))
			offsets = append(offsets, p.offset)
		}
		edgeStarts = append(edgeStarts, len(bases)-1)
		shortest = min(shortest, e.EdgeVector(c).Len())
	}
	points := make([]vec, len(bases))
	return edit.ClampWidth(width, shortest, func(trial float64) bool {
		e.Worked(len(points))
		for i := range points {
			points[i] = bases[i].Add(offsets[i].Mul(trial))
		}
		for _, i := range edgeStarts {
			next := (i + 1) % len(points)
			if !edit.KeepsDirection(bases[next].Sub(bases[i]), points[next].Sub(points[i])) {
				return false
			}
		}
		return edit.IsSimplePolygon(points, e.FaceNormal(f))
	})
}

// cornerAt returns a corner at p, a point of the fan that c is in, with attributes from the face of c. It makes the
// point's vertex on first use.
func (b *bevel) cornerAt(c mesh.Corner, p *point) edit.Corner {
	v := b.editor.Old.VertOf(c)
	if p.vert == v {
		return b.editor.OldCorner(c)
	}
	f := b.editor.Old.FaceOf(c)
	if p.vert == notMade {
		p.vert = b.editor.AddVertAtOffset(v, p.offset.Mul(b.width))
		b.editor.InterpolateWeights(f, p.vert)
	}
	return b.editor.InterpolateCorner(f, p.vert)
}

func (b *bevel) trimFaces() {
	m := b.editor.Old
	for _, f := range b.faces {
		var corners []edit.Corner
		for c := range m.Corners(f) {
			for _, p := range b.replacements(c) {
				corners = append(corners, b.cornerAt(c, p))
			}
			next := m.Next(c)
			from := corners[len(corners)-1]
			to := b.cornerAt(next, b.replacements(next)[0])
			b.editor.CopyEdgeData(m.EdgeAt(c), from.Vert, to.Vert)
		}
		b.editor.SetCorners(f, corners)
	}
}

func (b *bevel) addStrips() {
	b.editor.SetRole("bevel")
	for _, f := range b.faces {
		for c := range b.editor.Old.Corners(f) {
			if h, ok := b.halfEdges[c]; ok && h.bevelled {
				b.addHalfStrip(c)
			}
		}
	}
}

// addHalfStrip adds the half of an edge's strip that lies next to the face of c, and derives from it. Of an odd number
// of segments, the middle one goes to the lower corner.
func (b *bevel) addHalfStrip(c mesh.Corner) {
	m := b.editor.Old
	twin, _ := m.Twin(c)
	next := m.Next(c)
	near := b.halfEdges[c].profile   // ends at this face
	far := b.halfEdges[twin].profile // starts at this face
	segments := len(near) - 1
	quads := segments / 2
	if segments%2 == 1 && c < twin {
		quads++
	}
	for k := range quads {
		b.editor.AddInNewPlane(m.FaceOf(c),
			b.cornerAt(c, near[segments-k-1]),
			b.cornerAt(next, far[k+1]),
			b.cornerAt(next, far[k]),
			b.cornerAt(c, near[segments-k]))
	}
}

// addPatches derives each polygon from the face that it most nearly lies along, in the order of those faces.
func (b *bevel) addPatches() {
	type piece struct {
		source  mesh.Corner
		polygon []*point
	}
	var pieces []piece
	for _, f := range b.fans {
		patch := f.patch()
		b.editor.Worked(4 * len(patch))
		if len(patch) > 1 {
			b.patches = append(b.patches, patch...)
		}
		for k, polygon := range patch {
			pieces = append(pieces, piece{f.mostParallel(patch, k), polygon})
		}
	}
	m := b.editor.Old
	slices.SortStableFunc(pieces, func(p, q piece) int { return cmp.Compare(m.FaceOf(p.source), m.FaceOf(q.source)) })

	b.editor.SetRole("corner")
	for _, piece := range pieces {
		var corners []edit.Corner
		for _, p := range piece.polygon {
			corners = append(corners, b.cornerAt(piece.source, p))
		}
		b.editor.AddInNewPlane(m.FaceOf(piece.source), corners...)
	}
}
