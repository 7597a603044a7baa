package cut

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// pathVert is a vertex that lies under the path.
type pathVert struct {
	parameter float64
	vert      mesh.Vert
}

// edgePoint is the fraction t of the way along an edge.
type edgePoint struct {
	edge mesh.Edge
	t    float64
}

// imprint is the state of one call of Imprint.
type imprint struct {
	*Stencil
	editor *edit.Editor
	hits   map[mesh.Edge][]pathVert
	// onEdge says where the vertices made on edges lie. One goes into its edge only if a cut ends there.
	onEdge map[mesh.Vert]edgePoint
}

// Imprint cuts faces along the path, and returns the new edges, and the faces that a closed path encloses. A cut that
// ends inside a face is left out.
func (s *Stencil) Imprint(e *edit.Editor, faces []mesh.Face) (made []mesh.Edge, enclosed []mesh.Face) {
	im := imprint{Stencil: s, editor: e, hits: map[mesh.Edge][]pathVert{}, onEdge: map[mesh.Vert]edgePoint{}}

	// Every edge is split before any face is divided, since a face needs the splits that its neighbours make.
	cuts := make([][]segment, len(faces))
	for i, f := range faces {
		cuts[i] = im.cutsIn(f)
		im.splitEdgesUnder(cuts[i])
	}

	e.SetRole("piece")
	for i, f := range faces {
		pieces := []mesh.Face{f}
		if len(cuts[i]) > 0 {
			pieces = e.SplitFace(f, divide(e, f, cuts[i]))
			made = append(made, edgesOf(cuts[i])...)
		}
		for _, piece := range pieces {
			if s.closed && im.encloses(piece) {
				enclosed = append(enclosed, piece)
			}
		}
	}
	return made, sorted.Set(enclosed)
}

func (im *imprint) splitEdgesUnder(cuts []segment) {
	for _, cut := range cuts {
		for _, v := range cut {
			if at, ok := im.onEdge[v]; ok {
				im.editor.SplitEdge(at.edge, at.t, v)
			}
		}
	}
}

// encloses reports whether a face that the path does not cross is inside it, by the middle of its largest triangle.
func (im *imprint) encloses(f mesh.Face) bool {
	var polygon mesh.Polygon
	im.editor.Triangulate(f, &polygon)
	points := func(t [3]int32) []vec {
		return []vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}
	}
	largest := slices.MaxFunc(polygon.Triangles, func(a, b [3]int32) int {
		return cmp.Compare(geom.VectorArea(points(a)).Len(), geom.VectorArea(points(b)).Len())
	})
	middle := im.editor.FromLocal(geom.Mean(points(largest)))
	return planar.SignedDistance(im.view.Flatten(middle), im.path[1:]) > 0
}

// hitsOn finds where the path meets an edge or its ends. Both faces along it get the same answer.
func (im *imprint) hitsOn(edge mesh.Edge) []pathVert {
	hits, ok := im.hits[edge]
	if ok {
		return hits
	}
	e := im.editor
	a, b := im.view.Flatten(e.At(edge.A)), im.view.Flatten(e.At(edge.B))
	length := b.Sub(a).Len()
	vertAt := map[float64]mesh.Vert{}
	hitInterior := func(parameter, t float64) {
		if t*length <= im.margin || (1-t)*length <= im.margin {
			return
		}
		v, ok := vertAt[t]
		if !ok {
			v = e.AddVertBetween(edge.A, edge.B, t)
			vertAt[t] = v
			im.onEdge[v] = edgePoint{edge, t}
		}
		hits = append(hits, pathVert{parameter, v})
	}
	for i := range len(im.path) - 1 {
		p, q := im.path[i], im.path[i+1]
		touches := false

		// An end of the edge may lie on this segment of the path.
		for _, v := range [2]mesh.Vert{edge.A, edge.B} {
			if s, distance := planar.Along(im.view.Flatten(e.At(v)), p, q); distance <= im.margin {
				touches = true
				hits = append(hits, pathVert{float64(i) + s, v})
			}
		}

		// An end of the segment may lie on the edge.
		for end := i; end <= i+1; end++ {
			if t, distance := planar.Along(im.path[end], a, b); distance <= im.margin {
				touches = true
				hitInterior(float64(end), t)
			}
		}

		if s, t, crosses := planar.Crossing(p, q, a, b); crosses && !touches {
			hitInterior(float64(i)+s, t)
		}
	}
	im.hits[edge] = hits
	return hits
}

// addInteriorVerts adds a vertex for each point of the path that is inside a face, whose outline is given as seen.
func (im *imprint) addInteriorVerts(f mesh.Face, outline []planar.Point) (interior []pathVert) {
	e := im.editor
	plane := e.Plane(f)
	vertAt := map[planar.Point]mesh.Vert{} // a closed path passes its first point twice
	for i, p := range im.path {
		if planar.SignedDistance(p, outline) <= im.margin {
			continue
		}
		v, ok := vertAt[p]
		if !ok {
			v = e.AddVert(e.ToLocal(im.projectOnto(&plane, p)))
			e.InterpolateWeights(f, v)
			vertAt[p] = v
		}
		interior = append(interior, pathVert{float64(i), v})
	}
	return interior
}

// cutsIn returns the stretches of the path that run through an old face, in order.
func (im *imprint) cutsIn(f mesh.Face) (cuts []segment) {
	m := im.editor.Old
	outline := im.view.FlattenAll(im.editor.FacePoints(f))
	var stops []pathVert
	for c := range m.Corners(f) {
		stops = append(stops, im.hitsOn(m.EdgeAt(c))...)
	}
	interior := im.addInteriorVerts(f, outline)
	stops = append(stops, interior...)
	slices.SortStableFunc(stops, func(a, b pathVert) int { return cmp.Compare(a.parameter, b.parameter) })

	for i := 1; i < len(stops); i++ {
		from, to := stops[i-1], stops[i]
		if from.vert == to.vert {
			continue
		}
		middle := im.pointAt((from.parameter + to.parameter) / 2)
		if planar.SignedDistance(middle, outline) > im.margin/2 && !m.HasEdge(mesh.EdgeOf(from.vert, to.vert)) {
			cuts = append(cuts, segment{from.vert, to.vert})
		}
	}
	if im.closed {
		return cuts
	}
	return trimDangling(cuts, interior)
}

// trimDangling drops the cuts at each end of an open path that lead to no edge of the face.
func trimDangling(cuts []segment, interior []pathVert) []segment {
	isInterior := func(v mesh.Vert) bool {
		return slices.ContainsFunc(interior, func(p pathVert) bool { return p.vert == v })
	}
	for len(cuts) > 0 && isInterior(cuts[0][0]) {
		cuts = cuts[1:]
	}
	for len(cuts) > 0 && isInterior(cuts[len(cuts)-1][1]) {
		cuts = cuts[:len(cuts)-1]
	}
	return cuts
}
