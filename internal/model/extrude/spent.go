package extrude

import (
	"container/heap"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// collapseSpentEdges lets the edges of a lone face that the width uses up shrink to nothing, as those of a rounded
// corner do. These are the edge events of a straight skeleton (Aichholzer and Aurenhammer, 1995).
func (in *inset) collapseSpentEdges(i int32, width float64) {
	const leastTurn = 1e-6 // the sine of the angle under which two edges are taken never to meet

	// From here on each slot is a fan of its own.
	if slices.Contains(in.onOutline[in.starts[i]:in.starts[i+1]], false) {
		return
	}
	o := in.outlineOf(i)
	normal := in.editor.FaceNormal(in.faces[i])
	for left := len(o.edges); left > 3 && len(o.spent) > 0; {
		event := heap.Pop(&o.spent).(edgeEvent)
		edge := o.edge(event.edge)
		if edge.collapsed || edge.version != event.version {
			continue
		}
		before, after := edge.before, edge.after
		turn := geom.Unit(in.editor.EdgeVector(before)).Cross(geom.Unit(in.editor.EdgeVector(after)))
		if turn.Dot(normal) < leastTurn {
			break
		}
		edge.collapsed = true
		left--
		o.edge(before).after = after
		o.edge(after).before = before

		// Only the ends of a collapsed run matter until the last event.
		meeting := in.meetingPoint(before, after, width)
		in.sendTo(i, in.m.Next(before), before, meeting)
		in.sendTo(i, after, before, meeting)
		o.review(before)
		o.review(after)
	}
	for c := range in.m.Corners(in.faces[i]) {
		if edge := o.edge(c); !edge.collapsed && edge.after != in.m.Next(c) {
			in.mergeBetween(i, c, edge.after, width)
		}
	}
}

// outline is the edges of a face as a circular list, from which they drop out as they collapse.
type outline struct {
	*inset
	face  int32
	first mesh.Corner
	edges []outlineEdge
	spent edgeEvents
}

type outlineEdge struct {
	before, after mesh.Corner
	collapsed     bool
	version       int // how often its length has been worked out
}

func (in *inset) outlineOf(i int32) *outline {
	f := in.faces[i]
	o := &outline{inset: in, face: i, first: in.m.FirstCorner(f), edges: make([]outlineEdge, in.m.FaceSize(f))}
	for c := range in.m.Corners(f) {
		*o.edge(c) = outlineEdge{before: in.m.Prev(c), after: in.m.Next(c)}
		o.review(c)
	}
	return o
}

func (o *outline) edge(c mesh.Corner) *outlineEdge { return &o.edges[c-o.first] }

// review queues an edge if it has no length left, and voids its earlier event.
func (o *outline) review(c mesh.Corner) {
	const (
		spentFraction = 1e-5 // of its old length
		tie           = 1e-9
	)
	edge := o.edge(c)
	edge.version++
	old := o.editor.EdgeVector(c)
	if left := o.placedEdge(o.face, c).Dot(old) / old.Dot(old); left < spentFraction-tie {
		heap.Push(&o.spent, edgeEvent{edge: c, version: edge.version, left: math.Round(left / tie)})
	}
}

type edgeEvent struct {
	edge    mesh.Corner
	version int
	left    float64 // rounded, so that equal edges go in their order
}

// edgeEvents is a heap, with the edge that has turned round the furthest on top.
type edgeEvents []edgeEvent

func (h edgeEvents) Len() int      { return len(h) }
func (h edgeEvents) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *edgeEvents) Push(x any)   { *h = append(*h, x.(edgeEvent)) }

func (h edgeEvents) Less(i, j int) bool {
	if h[i].left != h[j].left {
		return h[i].left < h[j].left
	}
	return h[i].edge < h[j].edge
}

func (h *edgeEvents) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// fromHead is the vector from the head of an edge to the vertex at c.
func (in *inset) fromHead(edge, c mesh.Corner) vec {
	return in.editor.Vector(in.m.VertOf(in.m.Next(edge)), in.m.VertOf(c))
}

// meetingPoint is where the offset lines of two edges meet, measured from the head of the first.
func (in *inset) meetingPoint(before, after mesh.Corner, width float64) vec {
	start := in.inward(before).Mul(width)
	along := geom.Unit(in.editor.EdgeVector(before))
	inward := in.inward(after)
	distance := in.fromHead(before, after).Sub(start).Dot(inward) + width
	return start.Add(along.Mul(distance / along.Dot(inward)))
}

// sendTo places the corner c of face i at a point that is measured from the head of an edge, and merges it with that.
func (in *inset) sendTo(i int32, c, edge mesh.Corner, point vec) {
	in.offsets[in.slot(i, c)] = point.Sub(in.fromHead(edge, c))
	in.mergedInto[in.slot(i, c)] = in.slot(i, in.m.Next(edge))
}

// mergeBetween sends every vertex between two edges of face i to where their offset lines meet.
func (in *inset) mergeBetween(i int32, before, after mesh.Corner, width float64) {
	meeting := in.meetingPoint(before, after, width)
	for c := before; c != after; {
		c = in.m.Next(c)
		in.sendTo(i, c, before, meeting)
	}
}
