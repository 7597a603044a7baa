package mesh

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
)

// census is how the faces of a snapshot hang together. An edited mesh inherits it, and brings it up to date if asked.
type census struct {
	of     columns
	shells int
	// Where shells or handles only touch at a vertex, Euler's formula needs that vertex once for each fan of faces.
	fans int
}

// Shells counts the pieces that edges hold together, and their handles. The genus means something only for a closed
// mesh. The first call scans the whole mesh. After an edit it costs what that touched, unless pieces may have parted
// or joined.
func (m *Mesh) Shells() (shells, genus int) {
	now := m.census.Load().updatedTo(m)
	if now == nil {
		now = m.manifoldCensus()
	}
	if now == nil {
		now, _ = m.takeCensus()
	}
	m.census.Store(now)
	counts := m.Counts()
	eulerCharacteristic := now.fans - counts.Edges + counts.Faces
	return now.shells, now.shells - eulerCharacteristic/2
}

// manifoldCensus is quicker than takeCensus, but returns nil unless the mesh is closed, and one fan of faces goes round
// each vertex. Then what vertices hold together, edges do too.
func (m *Mesh) manifoldCensus() *census {
	counts := m.Counts()
	if !counts.Closed() {
		return nil
	}
	n := &census{of: m.columns, shells: counts.Verts, fans: counts.Verts}
	var isPinched atomic.Bool
	parallel.Both(func() {
		pieces := geom.NewSets(m.VertLimit())
		var verts []Vert
		for f := range m.liveRuns {
			verts = m.AppendVerts(verts[:0], f)
			for _, v := range verts[1:] {
				n.shells -= pieces.Join(int32(verts[0]), int32(v))
			}
		}
	}, func() {
		parallel.Ranges(m.VertLimit(), 1<<14, func(lo, hi int) {
			for v := Vert(lo); v < Vert(hi) && !isPinched.Load(); v++ {
				if !m.hasOneFan(v) {
					isPinched.Store(true)
				}
			}
		})
	})
	if isPinched.Load() {
		return nil
	}
	return n
}

// hasOneFan takes a vertex of a closed mesh. One that no face uses passes.
func (m *Mesh) hasOneFan(v Vert) bool {
	// Each face gives the neighbour before v in the high half, and the one after it in the low.
	rim := make([]uint64, 0, 16)
	for c := range m.CornersAt(v) {
		r := m.runs.At(int(m.FaceOf(c)))
		before, after := m.VertOf(r.prev(c)), m.VertOf(r.next(c))
		if after == v {
			return false
		}
		rim = append(rim, uint64(before)<<32|uint64(after))
	}
	slices.Sort(rim)

	// The walk from face to face must come back to the first only after all the others.
	at := 0
	for range len(rim) - 1 {
		at, _ = slices.BinarySearch(rim, rim[at]<<32)
		if at == 0 || at == len(rim) {
			return false
		}
	}
	return true
}

// takeCensus also gives the faces of each shell.
func (m *Mesh) takeCensus() (*census, geom.Sets) {
	pieces := geom.NewSets(m.FaceLimit())
	fans := geom.NewSets(m.CornerLimit())
	counts := m.Counts()
	// Every face starts as a shell, and every corner as a fan.
	n := &census{of: m.columns, shells: counts.Faces, fans: counts.Triangles + 2*counts.Faces}
	for f, r := range m.liveRuns {
		for c := r.first; c < r.end(); c++ {
			next := r.next(c)
			from, to := m.VertOf(c), m.VertOf(next)
			if from == to {
				n.fans -= fans.Join(int32(c), int32(next))
				continue
			}
			if from > to && counts.Closed() {
				continue // its twin does the work
			}
			for other := range m.CornersAlong(EdgeOf(from, to)) {
				if other == c {
					continue
				}
				n.shells -= pieces.Join(int32(f), int32(m.FaceOf(other)))
				if m.VertOf(other) == to {
					n.fans -= fans.Join(int32(c), int32(m.Next(other)))
					n.fans -= fans.Join(int32(next), int32(other))
				}
			}
		}
	}
	return n, pieces
}

func (m *columns) liveRuns(yield func(Face, run) bool) {
	for f := range m.FaceLimit() {
		if r := m.runs.At(f); r.size > 0 && !yield(Face(f), r) {
			return
		}
	}
}

// updatedTo compares the neighbourhood of an edit before and after. If the faces round it hang together as they did,
// nothing farther off can have changed. Otherwise, or if the edit is large, it returns nil.
func (old *census) updatedTo(m *Mesh) *census {
	if old == nil {
		return nil
	}
	reshaped := m.reshapedFrom(&old.of)
	if len(reshaped) == 0 {
		return &census{of: m.columns, shells: old.shells, fans: old.fans}
	}
	if 8*len(reshaped) > m.Counts().Faces {
		return nil
	}
	rim := m.facesRound(reshaped, &old.of)
	faces := slices.Concat(rim, reshaped)
	before, piecesBefore := old.of.outline(faces).takeCensus()
	after, piecesAfter := m.outline(faces).takeCensus()
	for i := range int32(len(rim)) {
		// Each leads to the lowest of its set, which is on the rim too.
		if piecesBefore.Find(i) != piecesAfter.Find(i) {
			return nil
		}
	}
	return &census{
		of:     m.columns,
		shells: old.shells + after.shells - before.shells,
		fans:   old.fans + after.fans - before.fans,
	}
}

// facesRound lists the other faces at the vertices that some have, or had in old.
func (m *columns) facesRound(faces []Face, old *columns) (round []Face) {
	var verts []Vert
	for _, f := range faces {
		verts = old.AppendVerts(verts, f)
		verts = m.AppendVerts(verts, f)
	}
	for _, v := range sorted.Set(verts) {
		for c := range m.CornersAt(v) {
			if f := m.FaceOf(c); !sorted.Has(faces, f) {
				round = append(round, f)
			}
		}
	}
	return sorted.Set(round)
}

// outline is a mesh of just those of some faces that exist, in their order, with every vertex at the origin.
func (m *columns) outline(faces []Face) *Mesh {
	var d Data
	for _, f := range faces {
		if m.HasFace(f) {
			d.AddFace(m.AppendVerts(nil, f)...)
		}
	}
	verts := sorted.Set(slices.Clone(d.Corners))
	for c, v := range d.Corners {
		at, _ := slices.BinarySearch(verts, v)
		d.Corners[c] = Vert(at)
	}
	d.Positions = make([]mgl64.Vec3, len(verts))
	outline, _ := Build(d) // faces of a mesh are valid
	return outline
}
