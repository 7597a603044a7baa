// Package edit is what the modelling algorithms share: a draft that measures in world units and carries attributes.
package edit

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// Editor is a draft, with the mesh that it started from and the space to measure in. An "old" element is one of Old.
type Editor struct {
	*mesh.Draft
	Space
	Old *mesh.Mesh

	shapes  *known.List
	splits  map[mesh.Edge][]edgeSplit // that the faces along them do not have yet, in order from A
	sampled triangulatedFace
	areas   *sync.Map // of large old faces, which are asked for at each of their corners
	watch   watch
}

// Begin starts to edit the mesh of an object with a transform.
func Begin(m *mesh.Mesh, world mgl64.Mat4) *Editor { return newEditor(m, SpaceOf(world)) }

func newEditor(m *mesh.Mesh, space Space) *Editor {
	return &Editor{
		Draft:   m.Edit(),
		Space:   space,
		Old:     m,
		shapes:  shapesOf(m),
		splits:  map[mesh.Edge][]edgeSplit{},
		sampled: triangulatedFace{face: mesh.NoFace},
		areas:   new(sync.Map),
	}
}

// Commit makes what has been done so far the old mesh, and returns it.
func (e *Editor) Commit() *mesh.Mesh {
	e.applySplits()
	e.Restart(withShapes(e.Draft.Commit(), e.shapes))
	return e.Old
}

// Restart drops what has been done, and makes another mesh the old one.
func (e *Editor) Restart(m *mesh.Mesh) {
	watch := e.watch
	*e = *newEditor(m, e.Space)
	e.watch = watch
}

// AddVertAtOffset adds a vertex at an offset from v, with the same weights.
func (e *Editor) AddVertAtOffset(v mesh.Vert, offset vec) mesh.Vert {
	e.Worked(1)
	added := e.AddVert(e.Position(v).Add(e.ToLocal(offset)))
	e.SetWeights(added, e.Weights(v))
	return added
}

// AddVertBetween adds a vertex the fraction t of the way from a to b, with interpolated weights.
func (e *Editor) AddVertBetween(a, b mesh.Vert, t float64) mesh.Vert {
	from, to := e.Position(a), e.Position(b)
	added := e.AddVert(geom.Lerp(from, to, t))
	e.SetWeights(added, mix.Weights(e.Weights(a), e.Weights(b), float32(t)))
	return added
}

// Move moves v by an offset.
func (e *Editor) Move(v mesh.Vert, offset vec) {
	e.SetPosition(v, e.Position(v).Add(e.ToLocal(offset)))
}

// CopyEdgeData gives the edge ab the crease and the seam of an old one.
func (e *Editor) CopyEdgeData(old mesh.Edge, a, b mesh.Vert) {
	if data := e.Old.EdgeData(old); a != b && data != (mesh.EdgeData{}) {
		e.SetEdgeData(mesh.EdgeOf(a, b), data)
	}
}

// BoundaryCorner returns the one corner along an old edge, if it has just one.
func (e *Editor) BoundaryCorner(edge mesh.Edge) (c mesh.Corner, ok bool) {
	uses := 0
	for along := range e.Old.CornersAlong(edge) {
		c = along
		uses++
	}
	return c, uses == 1
}

// IsBoundary reports whether an old edge has a face on one side only.
func (e *Editor) IsBoundary(edge mesh.Edge) bool {
	_, ok := e.BoundaryCorner(edge)
	return ok
}

// FaceAcross returns the old face on the other side of the edge that leaves c, or NoFace.
func (e *Editor) FaceAcross(c mesh.Corner) mesh.Face {
	if twin, ok := e.Old.Twin(c); ok {
		return e.Old.FaceOf(twin)
	}
	return mesh.NoFace
}

// Ends returns the tail and the head of the old half-edge that leaves c.
func (e *Editor) Ends(c mesh.Corner) [2]mesh.Vert {
	return [2]mesh.Vert{e.Old.VertOf(c), e.Old.VertOf(e.Old.Next(c))}
}
