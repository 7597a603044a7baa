package boolean

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// cutFaces are pieces, each with the face that it was cut from.
type cutFaces struct {
	faces   []mesh.Face
	sources paged.Column[mesh.Face] // by piece, plus one
}

func (c *cutFaces) add(piece, source mesh.Face) {
	var empty paged.Column[mesh.Face]
	c.faces = append(c.faces, piece)
	c.sources.Set(&empty, int(piece), source+1)
}

// sourceOf is NoFace for a face that is no piece.
func (c *cutFaces) sourceOf(f mesh.Face) mesh.Face { return c.sources.At(int(f)) - 1 }

func mergeCoplanar(w *watch, m *mesh.Mesh, cut *cutFaces, margin float64) *mesh.Mesh {
	t := tidier{watch: w, e: edit.Begin(m, mgl64.Ident4()), m: m, cut: cut, margin: margin}
	t.faces = sorted.Set(cut.faces)
	t.measureFaces()
	t.mergeCoplanarFaces()
	t.dissolveRedundantVerts()
	w.check()
	tidied := t.e.Commit()
	if !tidied.Counts().Closed() || hasNewSliver(tidied, m) || areasDiffer(tidied, m, margin) {
		return m
	}
	return tidied
}

type tidier struct {
	watch  *watch
	e      *edit.Editor
	m      *mesh.Mesh
	cut    *cutFaces
	faces  []mesh.Face         // those of cut, sorted
	areas  []geom.XYZ          // the vector area of each
	warped []bool              // whether each strays from its own plane
	places paged.Column[int32] // by face, its index in faces
	margin float64
}

func (t *tidier) measureFaces() {
	var empty paged.Column[int32]
	for i, f := range t.faces {
		t.places.Set(&empty, int(f), int32(i))
	}
	t.warped = make([]bool, len(t.faces))
	t.areas = make([]geom.XYZ, len(t.faces))
	parallel.Ranges(len(t.faces), 1024, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			area := t.m.VectorArea(t.faces[i])
			t.areas[i] = geom.Of(&area)
			t.warped[i] = t.strays(t.faces[i], t.faces[i])
		}
	})
}

func (t *tidier) areaOf(f mesh.Face) geom.XYZ { return t.areas[t.places.At(int(f))] }

func (t *tidier) mergeCoplanarFaces() {
	// Find the edges that may go, on all cores, and group the faces across them.
	across := make([][]mesh.Face, len(t.faces))
	parallel.Ranges(len(t.faces), 256, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			across[i] = t.mergeableAcross(t.faces[i])
		}
	})
	sets := geom.NewSets(len(t.faces))
	for i := range across {
		for _, g := range across[i] {
			sets.Join(int32(i), t.places.At(int(g)))
		}
	}
	others := make([][]mesh.Face, len(t.faces)) // by the first of each group
	innerEdges := make([]int, len(t.faces))
	for i, f := range t.faces {
		first := sets.Find(int32(i))
		innerEdges[first] += len(across[i])
		if int(first) != i {
			others[first] = append(others[first], f)
		}
	}

	for i, f := range t.faces {
		if others[i] == nil {
			continue
		}
		t.watch.check()
		group := slices.Insert(others[i], 0, f)
		if !t.onlyBridgesHoles(group, innerEdges[i]) && t.coplanar(group...) {
			rewire.Dissolve(t.e, group, rewire.Always) // a group that cannot be merged stays as it is
		}
	}
}

// mergeableAcross lists the later piece that lies across each edge of f that may go.
func (t *tidier) mergeableAcross(f mesh.Face) (faces []mesh.Face) {
	t.watch.check()
	var known map[mesh.Face]bool // two large faces can share many edges, so their answer is kept
	if t.m.FaceSize(f) > fewEdges {
		known = map[mesh.Face]bool{}
	}
	for c := range t.m.Corners(f) {
		g := t.e.FaceAcross(c)
		if g <= f || t.cut.sourceOf(g) == mesh.NoFace {
			continue
		}
		mergeable, ok := known[g]
		if !ok {
			mergeable = t.lookAlike(f, g) && t.coplanar(f, g)
		}
		if known != nil {
			known[g] = mergeable
		}
		if mergeable && t.m.EdgeData(t.m.EdgeAt(c)) == (mesh.EdgeData{}) {
			faces = append(faces, g)
		}
	}
	return faces
}

// onlyBridgesHoles reports a group that is as few faces as merging would make of it: one, and one more for each hole.
func (t *tidier) onlyBridgesHoles(group []mesh.Face, innerEdges int) bool {
	var corners []mesh.Vert
	for _, f := range group {
		corners = t.m.AppendVerts(corners, f)
	}
	edges := len(corners) - innerEdges
	eulerCharacteristic := len(sorted.Set(corners)) - edges + len(group)
	holes := 1 - eulerCharacteristic
	return len(group) <= 1+holes
}

// lookAlike trusts UVs and colours to be continuous only between pieces of one face.
func (t *tidier) lookAlike(f, g mesh.Face) bool {
	if t.m.FaceData(f) != t.m.FaceData(g) {
		return false
	}
	hasCornerData := t.m.HasUVs() || t.m.HasColours() || t.m.HasMore(inside.Key{})
	return !hasCornerData || t.cut.sourceOf(f) == t.cut.sourceOf(g)
}

// coplanar reports whether some faces all lie in the plane of the largest, and look the same way.
func (t *tidier) coplanar(faces ...mesh.Face) bool {
	largest := faces[0]
	for _, f := range faces[1:] {
		if t.areaOf(f).Len() > t.areaOf(largest).Len() {
			largest = f
		}
	}
	area := t.areaOf(largest)
	// The normals come first, since they tell most faces apart without a walk round them.
	const leastCosine = 0.5
	turnsAway := func(f mesh.Face) bool { return t.areaOf(f).Dot(area) < leastCosine*t.areaOf(f).Len()*area.Len() }
	strays := func(f mesh.Face) bool { return f != largest && t.strays(f, largest) }
	warped := t.warped[t.places.At(int(largest))]
	return !warped && !slices.ContainsFunc(faces, turnsAway) && !slices.ContainsFunc(faces, strays)
}

// strays reports a face with a corner off the plane of another.
func (t *tidier) strays(f, other mesh.Face) bool {
	area := t.areaOf(other)
	origin := t.m.Position(t.m.VertOf(t.m.FirstCorner(other)))
	limit := area.Len() * t.margin / 2
	for c := range t.m.Corners(f) {
		p := t.m.Position(t.m.VertOf(c))
		if math.Abs(geom.Of(&p).Sub(geom.Of(&origin)).Dot(area)) > limit {
			return true
		}
	}
	return false
}

func (t *tidier) dissolveRedundantVerts() {
	var verts []mesh.Vert
	for _, f := range t.faces {
		verts = t.m.AppendVerts(verts, f)
	}
	verts = sorted.Set(verts)
	redundant := make([]bool, len(verts))
	parallel.Ranges(len(verts), 1024, func(lo, hi int) {
		t.watch.check()
		for i := lo; i < hi; i++ {
			redundant[i] = t.isRedundant(verts[i])
		}
	})
	var candidates []mesh.Vert
	for i, v := range verts {
		if redundant[i] {
			candidates = append(candidates, v)
		}
	}
	// Each is asked again, because taking out its neighbour has changed its edge.
	rewire.DissolveVertsIf(t.e, candidates, func(before, v, after mesh.Vert) bool {
		t.watch.check()
		return t.isInLine(before, v, after)
	})
}

func (t *tidier) isInLine(before, v, after mesh.Vert) bool {
	p := t.e.Position(v)
	return geom.ClosestOnSegment(p, t.e.Position(before), t.e.Position(after)).Sub(p).Len() <= t.margin/2
}

// isRedundant reports a vertex that only the faces being tidied use, each in the middle of a straight edge.
func (t *tidier) isRedundant(v mesh.Vert) bool {
	e := t.e
	if !e.HasVert(v) {
		return false
	}
	for c := range e.CornersAt(v) {
		isPiece := t.cut.sourceOf(e.FaceOf(c)) != mesh.NoFace
		isMerged := int(e.FaceOf(c)) >= t.m.FaceLimit()
		if !isPiece && !isMerged {
			return false
		}
		if !t.isInLine(e.VertOf(e.Prev(c)), v, e.VertOf(e.Next(c))) {
			return false
		}
	}
	return true
}

func hasNewSliver(tidied, old *mesh.Mesh) bool {
	isSliver := func(m *mesh.Mesh, f mesh.Face) bool { return m.HasFace(f) && edit.IsSliver(m, f) }
	changed, _ := tidied.ChangedFaces(old)
	return slices.ContainsFunc(changed, func(f mesh.Face) bool { return isSliver(tidied, f) && !isSliver(old, f) })
}

// areasDiffer allows for rounding, and for edges that have moved by the margin.
func areasDiffer(tidied, old *mesh.Mesh, margin float64) bool {
	area := old.Area(mgl64.Ident4())
	tolerance := 1e-12*area + 10*margin*old.Box().Size().Len()
	return math.Abs(tidied.Area(mgl64.Ident4())-area) > tolerance
}
