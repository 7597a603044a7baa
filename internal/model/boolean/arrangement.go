package boolean

import (
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// action is what becomes of a face or a piece.
type action int8

const (
	drop action = iota
	keep
	flip // keep, facing the other way
)

// actionFor keeps a face that parts the result's inside from its outside, looking out.
func actionFor(solidInFront, solidBehind bool) action {
	switch {
	case solidInFront == solidBehind:
		return drop
	case solidBehind:
		return keep
	}
	return flip
}

// classifier says what becomes of the patch that has a probe on a face. Several goroutines call it at once.
type classifier func(mesh.Face, probe) action

// arrangement is one attempt: some surfaces of a mesh, cut along their seams into pieces.
type arrangement struct {
	e       *edit.Editor
	margin  float64
	seams   *seams
	pieces  []piece  // sorted by face
	actions []action // of each piece
}

// arrange takes two surfaces to cut against each other, or one to cut against itself. They have the same margin.
func arrange(e *edit.Editor, surfaces []*Surface, classify classifier) *arrangement {
	first := surfaces[0]
	last := surfaces[len(surfaces)-1]
	a := &arrangement{e: e, margin: first.margin}
	a.seams = newSeams(e, contacts(first, last), a.margin, first == last)
	for _, s := range surfaces {
		a.addPieces(s)
	}
	a.classifyPatches(classify)
	return a
}

// addPieces divides the faces of s that are near a seam, and adds the others whole.
func (a *arrangement) addPieces(s *Surface) {
	nearSeam := make([]bool, len(s.faces))
	for _, v := range a.seams.verts {
		s.tree.Near(boxOf(a.e.Position(v)), func(i int32) { nearSeam[i] = true })
	}
	divided := make([][]piece, len(s.faces))
	parallel.Ranges(len(s.faces), 256, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			if nearSeam[i] {
				divided[i] = a.seams.divide(s.facetsOf(int32(i)))
			}
		}
	})
	a.pieces = slices.Grow(a.pieces, len(s.faces)+len(a.seams.verts))
	for i, f := range s.faces {
		if nearSeam[i] {
			a.pieces = append(a.pieces, divided[i]...)
		} else {
			a.pieces = append(a.pieces, piece{face: f})
		}
	}
}

// classifyPatches sets the action of every piece, with one call of classify for each patch.
func (a *arrangement) classifyPatches(classify classifier) {
	patches := a.findPatches()
	samples := a.samplePatches(patches)
	a.actions = make([]action, len(a.pieces))
	parallel.Ranges(len(samples), 64, func(lo, hi int) {
		for _, s := range samples[lo:hi] {
			if s.probe.clearance > 0 {
				a.actions[s.firstPiece] = classify(s.face, s.probe)
			}
		}
	})
	for i := range a.pieces {
		if a.pieces[i].collapsed() {
			a.actions[i] = drop
		} else {
			a.actions[i] = a.actions[patches.Find(int32(i))]
		}
	}
}

// findPatches groups the pieces that share a vertex off the seams. A patch is all inside a solid, or all outside.
func (a *arrangement) findPatches() geom.Sets {
	const unused, onSeam = 0, -1
	// By vertex: one of those two, or a piece that uses it, plus one. A paged column costs only what is touched.
	var users, empty paged.Column[int32]
	for _, v := range a.seams.verts {
		users.Set(&empty, int(v), onSeam)
	}
	patches := geom.NewSets(len(a.pieces))
	var buffer []mesh.Vert
	for i := range a.pieces {
		verts := a.pieces[i].verts
		if a.pieces[i].untouched() {
			buffer = a.e.Old.AppendVerts(buffer[:0], a.pieces[i].face)
			verts = buffer
		}
		for _, v := range verts {
			user := users.At(int(v))
			if user == unused {
				users.Set(&empty, int(v), int32(i+1))
			} else if user != onSeam {
				patches.Join(user-1, int32(i))
			}
		}
	}
	return patches
}

// patchSample is where a patch is classified.
type patchSample struct {
	firstPiece int32
	face       mesh.Face
	probe      probe
}

// samplePatches finds, for each patch, a probe that has ample clearance, or else the best that it has.
func (a *arrangement) samplePatches(patches geom.Sets) (samples []patchSample) {
	sampleOf := make([]int32, len(a.pieces)) // by the first piece of a patch
	for i := range int32(len(a.pieces)) {
		first := patches.Find(i)
		if first == i {
			sampleOf[i] = int32(len(samples))
			samples = append(samples, patchSample{firstPiece: i})
		}
		sample := &samples[sampleOf[first]]
		p := &a.pieces[i]
		if p.collapsed() || sample.probe.clearance >= ampleClearance*a.margin {
			continue
		}
		if found := a.probeOn(p); found.clearance > sample.probe.clearance {
			sample.probe = found
			sample.face = p.face
		}
	}
	return samples
}

// probeOn lies on the face as it was, since a seam vertex may be a little off that.
func (a *arrangement) probeOn(p *piece) probe {
	if p.facet == nil || p.facet.degenerate() {
		return probeOf(a.e.Old.AppendPoints(nil, p.face))
	}
	found := probeOf(a.e.Points(p.verts))
	found.normal = p.facet.plane.Normal
	found.at = found.at.Sub(found.normal.Mul(p.facet.height(found.at)))
	return found
}

// result is the mesh of the pieces that stay, or nil if that is not closed.
func (a *arrangement) result() *mesh.Mesh {
	sources := a.replaceFaces()
	rewire.SplitNonManifold(a.e, a.seams.verts)
	m := a.e.Commit()
	if !m.Counts().Closed() {
		return nil
	}
	return MergeCoplanar(m, sources, a.margin)
}

// replaceFaces puts the pieces that stay in the place of their faces. It returns those that were cut from a face, each
// with that source.
func (a *arrangement) replaceFaces() (sources map[mesh.Face]mesh.Face) {
	sources = map[mesh.Face]mesh.Face{}
	var replaced []mesh.Face
	a.e.SetRole("piece")
	for lo, hi := 0, 0; lo < len(a.pieces); lo = hi {
		f := a.pieces[lo].face
		for hi < len(a.pieces) && a.pieces[hi].face == f {
			hi++
		}
		if hi-lo == 1 && a.isWholeFace(&a.pieces[lo]) {
			a.applyToFace(f, a.actions[lo])
			continue
		}
		replaced = append(replaced, f)
		for _, made := range a.e.Replace(f, a.outlines(f, a.pieces[lo:hi], a.actions[lo:hi])) {
			sources[made] = f
		}
	}
	for _, f := range replaced {
		a.carryEdgeData(f)
	}
	return sources
}

func (a *arrangement) isWholeFace(p *piece) bool {
	return p.untouched() || slices.Equal(p.verts, a.e.Old.AppendVerts(nil, p.face))
}

func (a *arrangement) applyToFace(f mesh.Face, act action) {
	switch act {
	case drop:
		a.e.DeleteFace(f)
	case flip:
		a.e.FlipFace(f)
	}
}

// carryEdgeData gives what each edge of f carries to the parts of it that stay.
func (a *arrangement) carryEdgeData(f mesh.Face) {
	old := a.e.Old
	for c := range old.Corners(f) {
		edge := old.EdgeAt(c)
		if old.EdgeData(edge) == (mesh.EdgeData{}) {
			continue
		}
		for _, part := range a.seams.appendPath(nil, a.seams.welded(edge.A), a.seams.welded(edge.B)) {
			if a.e.HasEdge(mesh.EdgeOf(part[0], part[1])) {
				a.e.CopyEdgeData(edge, part[0], part[1])
			}
		}
	}
}

// outlines gives the corners of those pieces of f that stay. A new corner's data is interpolated on f.
func (a *arrangement) outlines(f mesh.Face, pieces []piece, actions []action) (outlines [][]edit.Corner) {
	old := a.e.Old
	oldData := map[mesh.Vert]mesh.CornerData{}
	for c := range old.Corners(f) {
		oldData[a.seams.welded(old.VertOf(c))] = old.CornerData(c)
	}
	for i, p := range pieces {
		if actions[i] == drop {
			continue
		}
		corners := make([]edit.Corner, len(p.verts))
		for k, v := range p.verts {
			data, ok := oldData[v]
			if !ok {
				data = a.e.InterpolateCorner(f, v).Data
			}
			if actions[i] == flip {
				data.Normal = mesh.Normal{}
			}
			corners[k] = edit.Corner{Vert: v, Data: data}
		}
		if actions[i] == flip {
			slices.Reverse(corners[1:])
		}
		outlines = append(outlines, corners)
	}
	return outlines
}
