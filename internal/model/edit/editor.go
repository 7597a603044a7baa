// Package edit is what the modelling algorithms share: a draft that measures in world units and carries attributes.
package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// Spot is a corner that is yet to be made.
type Spot struct {
	Vert mesh.Vert
	Data mesh.CornerData
}

// Editor is a draft, with the mesh that it started from and the space to measure in.
type Editor struct {
	*mesh.Draft
	Space
	Old *mesh.Mesh

	splits  map[mesh.Edge][]split // that the faces along them do not have yet
	sampled sampler
}

type split struct {
	share float64 // of the way from A
	vert  mesh.Vert
}

// Begin starts to edit the mesh of an object with a transform.
func Begin(m *mesh.Mesh, world mgl64.Mat4) *Editor { return resume(m, SpaceOf(world)) }

func resume(m *mesh.Mesh, space Space) *Editor {
	return &Editor{Draft: m.Edit(), Space: space, Old: m, splits: map[mesh.Edge][]split{}, sampled: sampler{face: mesh.NoFace}}
}

// Commit makes what has been done so far the old mesh, and returns it.
func (e *Editor) Commit() *mesh.Mesh {
	var faces []mesh.Face
	for _, edge := range slices.SortedFunc(maps.Keys(e.splits), mesh.Edge.Compare) {
		for c := range e.Old.CornersAlong(edge) {
			faces = append(faces, e.Old.FaceOf(c))
		}
		chain := e.Chain(edge.A, edge.B)
		for i := range chain[1:] {
			e.Carry(edge, chain[i], chain[i+1])
		}
	}
	for _, f := range sorted.Set(faces) {
		if e.HasFace(f) && e.FirstCorner(f) == e.Old.FirstCorner(f) {
			e.Put(f, e.Outline(f))
		}
	}
	*e = *resume(e.Draft.Commit(), e.Space)
	return e.Old
}

// Offshoot adds a vertex at an offset from v, bound to the same bones.
func (e *Editor) Offshoot(v mesh.Vert, offset vec) mesh.Vert {
	fresh := e.AddVert(e.Position(v).Add(e.Local(offset)))
	e.SetWeights(fresh, e.Weights(v))
	return fresh
}

// Move moves v by an offset.
func (e *Editor) Move(v mesh.Vert, by vec) { e.SetPosition(v, e.Position(v).Add(e.Local(by))) }

// Between adds a vertex the share t of the way from a to b.
func (e *Editor) Between(a, b mesh.Vert, t float64) mesh.Vert {
	v := e.AddVert(e.Position(a).Add(e.Position(b).Sub(e.Position(a)).Mul(t)))
	e.SetWeights(v, mix.Weights(e.Weights(a), e.Weights(b), float32(t)))
	return v
}

// Split puts v into an old edge, the share t of the way from A. Every face along it gains v, unless it is rewritten.
func (e *Editor) Split(edge mesh.Edge, t float64, v mesh.Vert) {
	list := e.splits[edge]
	if at, found := slices.BinarySearchFunc(list, t, func(s split, t float64) int { return cmp.Compare(s.share, t) }); !found {
		e.splits[edge] = slices.Insert(list, at, split{t, v})
	}
}

func (e *Editor) splitsFrom(a, b mesh.Vert) []split {
	list := e.splits[mesh.EdgeOf(a, b)]
	if a > b {
		list = slices.Clone(list)
		slices.Reverse(list)
		for i := range list {
			list[i].share = 1 - list[i].share
		}
	}
	return list
}

// Chain lists a, the vertices that split the old edge from there to b, and b.
func (e *Editor) Chain(a, b mesh.Vert) []mesh.Vert {
	chain := []mesh.Vert{a}
	for _, s := range e.splitsFrom(a, b) {
		chain = append(chain, s.vert)
	}
	return append(chain, b)
}

// Spot is an old corner.
func (e *Editor) Spot(c mesh.Corner) Spot { return Spot{e.Old.VertOf(c), e.Old.CornerData(c)} }

// Outline is the corners of an old face, with the splits of its edges.
func (e *Editor) Outline(f mesh.Face) (spots []Spot) {
	for c := range e.Old.Corners(f) {
		from, to := e.Spot(c), e.Spot(e.Old.Next(c))
		spots = append(spots, from)
		for _, s := range e.splitsFrom(from.Vert, to.Vert) {
			spots = append(spots, Spot{s.vert, mix.Corners(from.Data, to.Data, float32(s.share))})
		}
	}
	return spots
}

// Spots is the corners that f has now.
func (e *Editor) Spots(f mesh.Face) (spots []Spot) {
	for c := range e.Corners(f) {
		spots = append(spots, Spot{e.VertOf(c), e.CornerData(c)})
	}
	return spots
}

// Verts lists the vertices of some spots.
func Verts(spots []Spot) []mesh.Vert {
	verts := make([]mesh.Vert, len(spots))
	for i, s := range spots {
		verts[i] = s.Vert
	}
	return verts
}

// Tidy drops each spot that has the vertex of the one before it.
func Tidy(spots []Spot) []Spot {
	spots = slices.CompactFunc(spots, func(a, b Spot) bool { return a.Vert == b.Vert })
	if last := len(spots) - 1; last > 0 && spots[0].Vert == spots[last].Vert {
		return spots[:last]
	}
	return spots
}

// Put gives f new corners.
func (e *Editor) Put(f mesh.Face, spots []Spot) {
	e.SetFace(f, Verts(spots)...)
	e.dress(f, spots)
}

// Add adds a face that grew from source.
func (e *Editor) Add(source mesh.Face, spots []Spot) mesh.Face {
	var room [8]mesh.Vert
	verts := room[:0]
	for i := range spots {
		verts = append(verts, spots[i].Vert)
	}
	f := e.AddFace(source, verts...)
	e.dress(f, spots)
	return f
}

// Grow is Add for a face that lies in a new plane, where its source's normals would be wrong.
func (e *Editor) Grow(source mesh.Face, spots ...Spot) mesh.Face {
	spots = Tidy(spots)
	for i := range spots {
		spots[i].Data.Normal = mesh.Normal{}
	}
	if len(spots) < 3 {
		return mesh.NoFace
	}
	return e.Add(source, spots)
}

func (e *Editor) dress(f mesh.Face, spots []Spot) {
	first := e.FirstCorner(f)
	painted := e.HasUVs() || e.HasNormals() || e.HasColours()
	for i, s := range spots {
		if painted || s.Data != (mesh.CornerData{}) {
			e.SetCornerData(first+mesh.Corner(i), s.Data)
		}
	}
}

// Replace puts some pieces in the place of f. The first keeps its handle.
func (e *Editor) Replace(f mesh.Face, pieces [][]Spot) (faces []mesh.Face) {
	if len(pieces) == 0 {
		e.DeleteFace(f)
		return nil
	}
	e.Put(f, pieces[0])
	faces = append(faces, f)
	for _, piece := range pieces[1:] {
		faces = append(faces, e.Add(f, piece))
	}
	return faces
}

// Carry gives the edge ab the crease and the seam of an old one.
func (e *Editor) Carry(old mesh.Edge, a, b mesh.Vert) {
	if data := e.Old.EdgeData(old); a != b && data != (mesh.EdgeData{}) {
		e.SetEdgeData(mesh.EdgeOf(a, b), data)
	}
}

// Added lists the faces that the edit has added so far.
func (e *Editor) Added() (faces []mesh.Face) {
	for f := mesh.Face(e.Old.FaceLimit()); int(f) < e.FaceLimit(); f++ {
		if e.HasFace(f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// Border returns the one corner along an old edge, if it has just one.
func (e *Editor) Border(edge mesh.Edge) (c mesh.Corner, ok bool) {
	uses := 0
	for c = range e.Old.CornersAlong(edge) {
		uses++
	}
	return c, uses == 1
}

// Across returns the old face on the other side of the edge that leaves c, or NoFace.
func (e *Editor) Across(c mesh.Corner) mesh.Face {
	if twin, ok := e.Old.Twin(c); ok {
		return e.Old.FaceOf(twin)
	}
	return mesh.NoFace
}

// Ends is the old edge that leaves c, as c runs along it.
func (e *Editor) Ends(c mesh.Corner) [2]mesh.Vert {
	return [2]mesh.Vert{e.Old.VertOf(c), e.Old.VertOf(e.Old.Next(c))}
}
