package repair

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// Weld makes one of those of some vertices that are within a distance of each other. Corners keep their own UVs, so
// seams stay.
func (j *Job) Weld(e *edit.Editor, verts []mesh.Vert, distance float64) (welded int) {
	// The welder's grid needs cells of some size, even if the distance is zero.
	welder := edit.NewWelder(max(distance, e.Tolerance()/1000, math.SmallestNonzeroFloat32))
	return j.merge(e, verts, func(v mesh.Vert) mesh.Vert {
		if to, ok := welder.Find(e.At(v)); ok {
			return to
		}
		welder.Add(e.At(v), v)
		return v
	})
}

// merge puts in the place of each vertex its target, which is itself or an earlier one that stays.
func (j *Job) merge(e *edit.Editor, verts []mesh.Vert, target func(mesh.Vert) mesh.Vert) (merged int) {
	into := map[mesh.Vert]mesh.Vert{}
	for _, v := range verts {
		if j.stopped() {
			return 0
		}
		if to := target(v); to != v {
			into[v] = to
			merged++
		}
		if len(into) == mostPerCommit {
			rewire.MergeVerts(e, into)
			e.Commit()
			clear(into)
		}
	}
	rewire.MergeVerts(e, into)
	return merged
}

// The widest crack is the lesser of these, unless a file's rounding is more.
const (
	crackPerShortEdge = 0.02
	crackInMargins    = 1e5
)

// crackWidth is a distance that is small beside some edges, and beside the mesh.
func crackWidth(e *edit.Editor, open uses) float64 {
	lengths := make([]float64, len(open))
	for i, u := range open {
		lengths[i] = e.Vector(u.edge.A, u.edge.B).Len()
	}
	slices.Sort(lengths)
	shortEdge := lengths[len(lengths)/10] // the tenth percentile
	return max(min(rounding(e), shortEdge/4), min(crackPerShortEdge*shortEdge, crackInMargins*e.Tolerance()))
}

// WeldCracks is Weld along open edges alone. It starts with the vertices that only rounding has parted, so that detail
// which is finer than a crack stays wherever those close it.
func (j *Job) WeldCracks(e *edit.Editor) (welded int) {
	open := j.oddUses(e.Old)
	if open == nil {
		return 0
	}
	widest := crackWidth(e, open)
	for _, weld := range []func() int{
		func() int { return j.Weld(e, open.ends(), 0) },
		func() int { return j.Weld(e, open.ends(), min(rounding(e), widest)) },
		func() int { return j.matchEdges(e, open) },
		func() int { return j.Weld(e, open.ends(), widest) },
	} {
		if n := weld(); n > 0 {
			welded += n
			open = j.oddUses(e.Commit())
		}
	}
	return welded
}

// ends lists the vertices of the edges.
func (us uses) ends() []mesh.Vert {
	verts := make([]mesh.Vert, 0, 2*len(us))
	for _, u := range us {
		verts = append(verts, u.edge.A, u.edge.B)
	}
	return sorted.Set(verts)
}
