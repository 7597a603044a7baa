package boolean

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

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
func actionFor(solid sides) action {
	switch {
	case solid.inFront == solid.behind:
		return drop
	case solid.behind:
		return keep
	}
	return flip
}

// classifier says what becomes of the patch that has a probe on a face of one of the surfaces. Several goroutines call
// it at once.
type classifier func(surface int, f mesh.Face, p probe) action

// arrangement is some surfaces of a mesh, cut along their seams into pieces.
type arrangement struct {
	watch  *watch
	e      *edit.Editor
	margin float64
	seams  *seams
	pieces [][]piece // of each surface
}

// arrange takes several surfaces to cut against each other, or one to cut against itself, and their seams. They
// have the same margin, and their faces are in order.
func arrange(w *watch, surfaces []*Surface, found *seams, classify classifier) *arrangement {
	a := &arrangement{watch: w, e: found.e, margin: surfaces[0].margin, seams: found}
	a.pieces = make([][]piece, len(surfaces))
	parallel.Ranges(len(surfaces), 1, func(i, _ int) {
		a.pieces[i] = a.piecesOf(surfaces[i])
		a.classifyPatches(i, a.pieces[i], classify)
	})
	return a
}

// result is the mesh of the pieces that stay, or nil if that is not closed.
func (a *arrangement) result() *mesh.Mesh {
	cut := a.replaceFaces()
	rewire.SplitNonManifold(a.e, a.pinchedVerts())
	a.watch.check()
	m := a.e.Commit()
	if !m.Counts().Closed() {
		return nil
	}
	return mergeCoplanar(a.watch, m, cut, a.margin)
}

// pinchedVerts lists the seam vertices that are not simply surrounded by faces.
func (a *arrangement) pinchedVerts() (verts []mesh.Vert) {
	pinched := make([]bool, len(a.seams.verts))
	parallel.Ranges(len(pinched), 1024, func(lo, hi int) {
		a.watch.check()
		for i := lo; i < hi; i++ {
			pinched[i] = !rewire.HasOneFan(a.e, a.seams.verts[i])
		}
	})
	for i, v := range a.seams.verts {
		if pinched[i] {
			verts = append(verts, v)
		}
	}
	return verts
}

// replaceFaces puts the pieces that stay in the place of their faces. It returns those that were cut from a face.
func (a *arrangement) replaceFaces() (cut *cutFaces) {
	cut = new(cutFaces)
	var replaced []mesh.Face
	a.e.SetRole("piece")
	for _, pieces := range a.pieces {
		for len(pieces) > 0 {
			a.watch.check()
			f := pieces[0].face
			count := 1
			for count < len(pieces) && pieces[count].face == f {
				count++
			}
			if count == 1 && a.isWholeFace(&pieces[0]) {
				a.applyToFace(f, pieces[0].act)
			} else {
				replaced = append(replaced, f)
				a.replaceFace(f, pieces[:count], cut)
			}
			pieces = pieces[count:]
		}
	}
	if a.e.Old.HasMarkedEdges() {
		for _, f := range replaced {
			a.carryEdgeData(f)
		}
	}
	return cut
}

// replaceFace gives the first piece that stays the handle of f.
func (a *arrangement) replaceFace(f mesh.Face, pieces []piece, cut *cutFaces) {
	made := mesh.NoFace
	hasData := edit.HasCornerData(a.e.Old)
	corners := map[mesh.Vert]mesh.Corner{} // the old ones, by the vertices that they now have
	if hasData && slices.ContainsFunc(pieces, func(p piece) bool { return p.act != drop }) {
		for c := range a.e.Old.Corners(f) {
			corners[a.seams.welded(a.e.Old.VertOf(c))] = c
		}
	}
	for i := range pieces {
		p := &pieces[i]
		if p.act == drop {
			continue
		}
		if p.act == flip {
			slices.Reverse(p.verts[1:])
		}
		if made == mesh.NoFace {
			a.e.SetFace(f, p.verts...)
			made = f
		} else {
			made = a.e.AddFace(f, p.verts...)
		}
		cut.add(made, f)
		if hasData {
			a.carryCornerData(p, made, corners)
		}
	}
	if made == mesh.NoFace {
		a.e.DeleteFace(f)
	}
}

// carryCornerData interpolates on the old face what a corner of a piece carries, unless it is an old one.
func (a *arrangement) carryCornerData(p *piece, made mesh.Face, corners map[mesh.Vert]mesh.Corner) {
	first := a.e.FirstCorner(made)
	for i, v := range p.verts {
		a.watch.check()
		var data mesh.CornerData
		if c, ok := corners[v]; ok {
			data = a.e.Old.CornerData(c)
		} else {
			data = a.e.InterpolateCorner(p.face, v).Data
		}
		if p.act == flip {
			data.Normal = geom.Singles(mgl64.Vec3{}.Sub(geom.Doubles(data.Normal)))
		}
		a.e.SetCornerData(first+mesh.Corner(i), data)
	}
}

func (a *arrangement) isWholeFace(p *piece) bool {
	var buffer [fewCorners]mesh.Vert
	return p.untouched() || slices.Equal(p.verts, a.e.Old.AppendVerts(buffer[:0], p.face))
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
		for _, part := range a.seams.appendPath(nil, a.seams.welded(edge.A), a.seams.welded(edge.B), nil) {
			if a.e.HasEdge(mesh.EdgeOf(part[0], part[1])) {
				a.e.CopyEdgeData(edge, part[0], part[1])
			}
		}
	}
}
