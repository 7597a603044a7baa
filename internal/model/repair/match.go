package repair

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// The ends of two edges that match are nearer than both of these.
const (
	gapPerEdge = 0.3
	gapPerSize = 0.002
)

// matchEdges joins a mesh whose faces have come apart by more than a crack, by pairing each open edge with the one most
// like it. Moving vertices that far is a guess, so it does nothing unless nearly all the edges find a partner.
func (j *Job) matchEdges(e *edit.Editor, open uses) (welded int) {
	const leastOpen, leastMatched = 0.1, 0.7
	if float64(len(open)) < leastOpen*float64(e.Old.Counts().Edges) {
		return 0
	}
	matches := j.nearestEdges(e, open)
	sets := geom.NewSets(e.VertLimit())
	matched := 0
	for i, m := range matches {
		if m.other >= 0 && matches[m.other].other == int32(i) {
			sets.Join(int32(open[i].edge.A), int32(m.ends[0]))
			sets.Join(int32(open[i].edge.B), int32(m.ends[1]))
			matched++
		}
	}
	if float64(matched) < leastMatched*float64(len(open)) {
		return 0
	}
	return j.merge(e, open.ends(), func(v mesh.Vert) mesh.Vert { return mesh.Vert(sets.Find(int32(v))) })
}

// match is the open edge that is nearest to one.
type match struct {
	other int32        // its index, or -1
	ends  [2]mesh.Vert // those that go with A and with B
}

func (j *Job) nearestEdges(e *edit.Editor, open uses) []match {
	widest := gapPerSize * e.Old.Box().Transformed(e.Linear()).Size().Len()
	middles := make([]mesh.Box, len(open))
	for i, u := range open {
		middle := e.At(u.edge.A).Add(e.At(u.edge.B)).Mul(0.5)
		middles[i] = mesh.Box{Min: middle, Max: middle}
	}
	tree := boxtree.New(middles)

	matches := slices.Repeat([]match{{other: -1}}, len(open))
	for i, u := range open {
		if j.stopped() {
			break
		}
		least := min(widest, gapPerEdge*e.Vector(u.edge.A, u.edge.B).Len())
		tree.Near(boxtree.Grown(middles[i], least), func(k int32) {
			if e.Old.FaceOf(open[k].corner) == e.Old.FaceOf(u.corner) {
				return
			}
			edge := open[k].edge
			for _, ends := range [2][2]mesh.Vert{{edge.A, edge.B}, {edge.B, edge.A}} {
				if gap := max(e.Vector(u.edge.A, ends[0]).Len(), e.Vector(u.edge.B, ends[1]).Len()); gap < least {
					least = gap
					matches[i] = match{other: k, ends: ends}
				}
			}
		})
	}
	return matches
}
