package rewire

import (
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

var (
	errFlipNeedsTwoFaces = errors.New("only an edge between two faces can be turned")
	errFlipJoined        = errors.New("the vertices that the edge would join are joined already")
	errFlipOutside       = errors.New("the turned edge would lie outside its faces")
)

// FlipEdge flips an edge: it joins the next two vertices of the edge's faces in its place, and returns the new edge.
func FlipEdge(e *edit.Editor, edge mesh.Edge) (mesh.Edge, error) {
	const leastArea = 1e-9 // of a new face, as a fraction of both

	corners := slices.Collect(e.CornersAlong(edge))
	if len(corners) != 2 {
		return edge, errFlipNeedsTwoFaces
	}
	c, twin := corners[0], corners[1]
	f, g := e.FaceOf(c), e.FaceOf(twin)
	if e.VertOf(c) == e.VertOf(twin) || f == g {
		return edge, errFlipNeedsTwoFaces
	}

	// Round both faces together, the old edge joins corners 0 and split-1, and the new one joins 1 and split.
	outline := slices.Concat(otherCorners(e, c), otherCorners(e, twin))
	split := e.FaceSize(f)
	flipped := mesh.EdgeOf(outline[1].Vert, outline[split].Vert)
	if flipped.A == flipped.B || e.HasEdge(flipped) {
		return edge, errFlipJoined
	}
	area := e.VectorArea(f).Add(e.VectorArea(g))
	e.SetCorners(f, outline[1:split+1])
	e.SetCorners(g, slices.Concat(outline[split:], outline[:2]))
	least := leastArea * area.Dot(area)
	if e.VectorArea(f).Dot(area) <= least || e.VectorArea(g).Dot(area) <= least {
		return edge, errFlipOutside
	}
	return flipped, nil
}

// otherCorners lists the corners of the face of c, from the one after c to the one before it.
func otherCorners(e *edit.Editor, c mesh.Corner) []edit.Corner {
	f := e.FaceOf(c)
	corners := e.CornersOf(f)
	i := c - e.FirstCorner(f)
	return slices.Concat(corners[i+1:], corners[:i])
}
