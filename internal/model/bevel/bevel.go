// Package bevel cuts edges and corners off a mesh. Each vertex that it reaches is worked out alone, for a width of one.
// The faces are then trimmed, a strip takes the place of each edge, and a patch closes each corner.
package bevel

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Edges bevels edges. Open ones are left as they are. It returns the width that there was room for.
func Edges(e *edit.Editor, edges []mesh.Edge, width float64, segments int) (fitted float64, err error) {
	var starts []mesh.Corner
	chosen := map[mesh.Edge]bool{}
	for _, edge := range edges {
		if _, open := e.Border(edge); !open {
			chosen[edge] = true
			for c := range e.Old.CornersAlong(edge) {
				starts = append(starts, c)
			}
		}
	}
	if starts == nil {
		return 0, errors.New("select edges that have a face on each side; for the corners of a sheet, select vertices")
	}
	return run(e, starts, chosen, width, segments)
}

// Vertices cuts corners off, width along each of their edges.
func Vertices(e *edit.Editor, verts []mesh.Vert, width float64, segments int) (fitted float64, err error) {
	var starts []mesh.Corner
	for _, v := range verts {
		starts = slices.AppendSeq(starts, e.Old.CornersAt(v))
	}
	return run(e, starts, nil, width, segments)
}

type bevel struct {
	e       *edit.Editor
	hubs    []*hub
	corners map[mesh.Corner]place
	faces   []mesh.Face // that have one of corners
	width   float64
}

// place is a corner's spoke.
type place struct {
	*hub
	index int
}

func run(e *edit.Editor, starts []mesh.Corner, chosen map[mesh.Edge]bool, width float64, segments int) (float64, error) {
	b := bevel{e: e, corners: map[mesh.Corner]place{}, width: width}
	for _, c := range sorted.Set(starts) {
		if _, done := b.corners[c]; done {
			continue
		}
		h, err := hubOf(e, c, func(edge mesh.Edge) bool { return chosen[edge] })
		if err != nil {
			return 0, err
		}
		for i, s := range h.spokes {
			if s.corner != gap {
				b.corners[s.corner] = place{h, i}
				b.faces = append(b.faces, e.Old.FaceOf(s.corner))
			}
		}
		if chosen == nil {
			h.placeForVertex()
		} else {
			h.placeForEdges()
		}
		h.join(segments, chosen == nil)
		b.hubs = append(b.hubs, h)
	}
	b.faces = sorted.Set(b.faces)
	b.clamp()
	b.trimFaces()
	b.addStrips()
	b.addPatches()
	return b.width, nil
}

// standIns lists the points that take the place of a corner, in the order of its face.
func (b *bevel) standIns(c mesh.Corner) []*point {
	at, ok := b.corners[c]
	if !ok {
		return []*point{{vert: b.e.Old.VertOf(c)}}
	}
	points := slices.Clone(at.spokes[at.index].side)
	slices.Reverse(points)
	return points
}

// clamp narrows the bevel, everywhere alike, until no face is turned over or crosses itself.
func (b *bevel) clamp() {
	m := b.e.Old
	for _, f := range b.faces {
		var bases, offsets []vec
		var edges []int // the points from which an old edge leaves
		shortest := math.Inf(1)
		origin := m.VertOf(m.FirstCorner(f))
		for c := range m.Corners(f) {
			for _, p := range b.standIns(c) {
				bases, offsets = append(bases, b.e.Reach(origin, m.VertOf(c))), append(offsets, p.offset)
			}
			edges = append(edges, len(bases)-1)
			shortest = min(shortest, b.e.Reach(m.VertOf(c), m.VertOf(m.Next(c))).Len())
		}
		points := make([]vec, len(bases))
		b.width = edit.Fit(b.width, shortest, func(width float64) bool {
			for i := range points {
				points[i] = bases[i].Add(offsets[i].Mul(width))
			}
			return !slices.ContainsFunc(edges, func(i int) bool {
				next := (i + 1) % len(points)
				return !edit.Holds(bases[next].Sub(bases[i]), points[next].Sub(points[i]))
			}) && edit.Sound(points, b.e.Facing(f))
		})
	}
}

// spot makes p, a point of the hub at corner c, as a corner that takes after the face of c.
func (b *bevel) spot(c mesh.Corner, p *point) edit.Spot {
	v := b.e.Old.VertOf(c)
	f := b.e.Old.FaceOf(c)
	if p.vert == v {
		return b.e.Spot(c)
	} else if p.vert < 0 {
		p.vert = b.e.Bind(f, b.e.Offshoot(v, p.offset.Mul(b.width)))
	}
	return b.e.On(f, p.vert)
}

func (b *bevel) trimFaces() {
	m := b.e.Old
	for _, f := range b.faces {
		var spots []edit.Spot
		for c := range m.Corners(f) {
			for _, p := range b.standIns(c) {
				spots = append(spots, b.spot(c, p))
			}
			b.e.Carry(m.EdgeAt(c), spots[len(spots)-1].Vert, b.spot(m.Next(c), b.standIns(m.Next(c))[0]).Vert)
		}
		b.e.Put(f, spots)
	}
}

// addStrips gives each face the half of each strip that is next to it.
func (b *bevel) addStrips() {
	m := b.e.Old
	b.e.SetRole("bevel")
	for _, f := range b.faces {
		for c := range m.Corners(f) {
			at, ok := b.corners[c]
			if !ok || !at.at(at.index).bevelled {
				continue
			}
			twin, _ := m.Twin(c)
			other := b.corners[twin]
			next := m.Next(c)
			near := at.at(at.index).profile
			far := other.at(other.index).profile
			segments := len(near) - 1
			for k := 0; 2*k+1 < segments || 2*k+1 == segments && c < twin; k++ {
				b.e.Grow(f, b.spot(c, near[segments-k-1]), b.spot(next, far[k+1]), b.spot(next, far[k]), b.spot(c, near[segments-k]))
			}
		}
	}
}

// addPatches lets each polygon take after the face that it most nearly lies along.
func (b *bevel) addPatches() {
	type piece struct {
		like    mesh.Corner
		polygon []*point
	}
	var pieces []piece
	for _, h := range b.hubs {
		for _, polygon := range h.patch() {
			var offsets []vec
			for _, p := range polygon {
				offsets = append(offsets, p.offset)
			}
			normal := geom.Unit(geom.VectorArea(offsets))
			like := h.spokes[0]
			for _, s := range h.spokes {
				if s.corner != gap && s.normal.Dot(normal) > like.normal.Dot(normal)+1e-6 {
					like = s
				}
			}
			pieces = append(pieces, piece{like.corner, polygon})
		}
	}
	slices.SortStableFunc(pieces, func(p, q piece) int { return cmp.Compare(b.e.Old.FaceOf(p.like), b.e.Old.FaceOf(q.like)) })
	b.e.SetRole("corner")
	for _, piece := range pieces {
		var spots []edit.Spot
		for _, p := range piece.polygon {
			spots = append(spots, b.spot(piece.like, p))
		}
		b.e.Grow(b.e.Old.FaceOf(piece.like), spots...)
	}
}
