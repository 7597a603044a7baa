// Package mesh is an immutable polygon mesh whose edits cost what they touch.
//
// Faces are n-gons, counter-clockwise from outside. A face is a run of corners, each vertex heads a list of its
// corners, and an edge is a pair of vertices. Open, non-manifold and degenerate faces are held as they are. A vertex
// exists while a face uses it.
//
// Make a mesh in bulk with [Build], and change it through a [Draft]. Handles are never reused, so they stay valid
// from one edit to the next.
package mesh

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/geom/known"
)

type (
	// Vert is the handle of a vertex.
	Vert int32
	// Face is the handle of a face.
	Face int32
	// Corner is the handle of one face's use of one vertex. It also stands for the edge that leaves it.
	Corner int32
)

// NoFace is the handle of no face.
const NoFace Face = -1

// MaxFaces is the most faces that a mesh may have.
const MaxFaces = 100_000_000

// Edge is a pair of vertices with A < B. Make one with [EdgeOf].
type Edge struct{ A, B Vert }

// EdgeOf returns the edge between two vertices.
func EdgeOf(a, b Vert) Edge { return Edge{min(a, b), max(a, b)} }

func (e Edge) within(vertLimit int) bool { return e.A >= 0 && e.A < e.B && int(e.B) < vertLimit }

// Compare orders edges by A, then B.
func (e Edge) Compare(other Edge) int {
	if e.A != other.A {
		return int(e.A - other.A)
	}
	return int(e.B - other.B)
}

// Mesh is a snapshot. It never changes, so any number of goroutines may read it.
type Mesh struct {
	// A new field must be added to withLineage too.
	columns
	family  *family
	lineage *batch
	shapes  *known.List
	sums    paged.Tree[faceSum] // a leaf for each page of faces
	counts  vertexCounts
	sphere  float64 // see SphereRadius

	// overlapFree is set once the surface is known not to overlap itself. It is learnt after the mesh is shared, and so
	// is atomic. A draft does not carry it, so an edited mesh starts without.
	overlapFree atomic.Bool
	// overlapFreeAncestor is, until then, the last mesh with that mark from which this one was edited.
	overlapFreeAncestor atomic.Pointer[Mesh]
	// census is its own, an ancestor's, or nil.
	census atomic.Pointer[census]
}

// withLineage returns a copy of m that differs only in where its faces came from.
func (m *Mesh) withLineage(lineage *batch) *Mesh {
	copied := &Mesh{
		columns: m.columns,
		family:  m.family,
		lineage: lineage,
		shapes:  m.shapes,
		sums:    m.sums,
		counts:  m.counts,
		sphere:  m.sphere,
	}
	copied.overlapFreeAncestor.Store(m.overlapFreeAncestor.Load())
	copied.overlapFree.Store(m.overlapFree.Load())
	copied.census.Store(m.census.Load())
	return copied
}

// family is shared by the meshes that descend from one Build, and whose handles therefore agree.
type family struct{ _ byte } // not empty, so that each has an address of its own

// run is the corners of one face, which have consecutive handles.
type run struct {
	first Corner
	size  int32 // zero for a deleted face
}

// link is a corner plus one, so that zero ends a list.
type link int32

func linkTo(c Corner) link    { return link(c + 1) }
func (l link) corner() Corner { return Corner(l - 1) }

// columns is the part that a Mesh and a Draft share: the data, and the methods that read it.
type columns struct {
	positions paged.Column[mgl64.Vec3]
	heads     paged.Column[link] // per vertex, the first of its corners
	runs      paged.Column[run]
	// A corner's vertex and face never change: a face that changes shape gets new corners.
	cornerVerts paged.Column[Vert]
	cornerFaces paged.Column[Face]
	nextAtVert  paged.Column[link]
	// stale is set in a draft whose vertex lists may still hold corners that their faces have let go.
	stale bool

	attributes
}

// SphereRadius is the radius of an unedited sphere, and zero for any other mesh.
func (m *Mesh) SphereRadius() float64 { return m.sphere }
