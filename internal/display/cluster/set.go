// Package cluster groups faces that lie close together. The clusters are the leaves of the picking BVH, and the units
// in which geometry is uploaded and culled. Everything here is immutable, and an update shares what it leaves alone.
package cluster

import (
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

const (
	// size is the number of faces in a fresh cluster. Edits may fill one to capacity before it splits.
	size     = 256
	capacity = 384
)

// bounds is a box whose zero value is empty, as a tree needs.
type bounds struct {
	Box  mesh.Box
	full bool
}

func boundsOf(box mesh.Box) bounds { return bounds{box, !box.Empty()} }

func (a bounds) join(b bounds) bounds {
	if !a.full {
		return b
	}
	if b.full {
		a.Box = a.Box.Join(b.Box)
	}
	return a
}

func (a *bounds) cost(bound func(*mesh.Box) float64) float64 {
	if !a.full {
		return math.Inf(1)
	}
	return bound(&a.Box)
}

// Leaf is one cluster.
type Leaf struct {
	bounds
	Faces []mesh.Face // sorted
	Span  float64     // the farthest that any of them reaches from its first corner
}

// Join makes an inner node of the tree, which has only a box.
func (a Leaf) Join(b Leaf) Leaf { return Leaf{bounds: a.join(b.bounds)} }

// Set is the clusters of one mesh, numbered from zero.
type Set struct {
	Mesh *mesh.Mesh
	// tree is the BVH. Build numbers the clusters so that each node of it is a cell of a k-d tree.
	tree   paged.Tree[Leaf]
	owners paged.Column[int32] // per face, its cluster plus one
	build  uint64              // tells one Build from another
}

var builds atomic.Uint64

// Continues reports whether s and old descend from one Build, so that their clusters correspond.
func (s *Set) Continues(old *Set) bool { return s.build == old.build }

// Build clusters a mesh from scratch.
func Build(m *mesh.Mesh) *Set {
	faces := slices.AppendSeq(make([]mesh.Face, 0, m.Counts().Faces), m.Faces())
	groups := partition(m, faces)
	leaves := make([]paged.Leaf[Leaf], len(groups))
	owners := make([]int32, m.FaceLimit())
	parallel.Ranges(len(groups), 32, func(lo, hi int) {
		for id := lo; id < hi; id++ {
			leaves[id] = leafOf(m, id, groups[id])
			for _, f := range groups[id] {
				owners[f] = int32(id + 1)
			}
		}
	})
	return &Set{Mesh: m, build: builds.Add(1), tree: paged.Tree[Leaf]{}.With(leaves), owners: paged.Adopt(owners)}
}

func leafOf(m *mesh.Mesh, id int, faces []mesh.Face) paged.Leaf[Leaf] {
	slices.Sort(faces)
	box := mesh.EmptyBox()
	squared := 0.0
	points := make([]mgl64.Vec3, 0, 8)
	for _, f := range faces {
		points = m.AppendPoints(points[:0], f)
		first := &points[0]
		for i := range points {
			p := &points[i]
			for k, x := range p {
				if x < box.Min[k] {
					box.Min[k] = x
				}
				if x > box.Max[k] {
					box.Max[k] = x
				}
			}
			x, y, z := p[0]-first[0], p[1]-first[1], p[2]-first[2]
			if x*x+y*y+z*z > squared {
				squared = x*x + y*y + z*z
			}
		}
	}
	return paged.Leaf[Leaf]{Index: id, Value: Leaf{boundsOf(box), faces, math.Sqrt(squared)}}
}

// Refit returns the clusters of m, rebuilding only those that differ from s, which may be nil.
func (s *Set) Refit(m *mesh.Mesh) *Set {
	if s == nil {
		return Build(m)
	}
	if s.Mesh == m {
		return s
	}
	changed, related := m.ChangedFaces(s.Mesh)
	if !related || len(changed) > size+m.Counts().Faces/2 {
		return Build(m)
	}
	next := &Set{Mesh: m, owners: s.owners, build: s.build}
	touched := next.reassign(s, changed)
	next.tree = s.tree.With(next.rebuildLeaves(s, touched))
	return next
}

// noCluster is the owner of a face that is in none.
const noCluster = -1

// reassign drops the changed faces that are gone, and gives each new one to the cluster of a neighbour. It returns the
// faces of each cluster that has changed, and under noCluster the new faces that have no such neighbour.
func (s *Set) reassign(old *Set, changed []mesh.Face) map[int][]mesh.Face {
	gone := func(f mesh.Face) bool { return !s.Mesh.HasFace(f) }
	touched := map[int][]mesh.Face{}
	for _, f := range changed {
		id := old.Owner(f)
		isNew := id == noCluster && !gone(f)
		if isNew {
			id = s.neighbourOf(f)
		}
		if _, seen := touched[id]; !seen && id != noCluster {
			touched[id] = slices.DeleteFunc(slices.Clone(old.Faces(id)), gone)
		}
		if gone(f) {
			s.owners.Put(&old.owners, int(f), 0)
		} else if isNew {
			touched[id] = append(touched[id], f)
			s.owners.Put(&old.owners, int(f), int32(id+1))
		}
	}
	return touched
}

// rebuildLeaves makes the leaves of the touched clusters, in order. The faces that overflow a cluster, or that have
// none, go to new clusters at the end.
func (s *Set) rebuildLeaves(old *Set, touched map[int][]mesh.Face) []paged.Leaf[Leaf] {
	var leaves, added []paged.Leaf[Leaf]
	for _, id := range slices.Sorted(maps.Keys(touched)) {
		groups := [][]mesh.Face{touched[id]}
		if id == noCluster || len(touched[id]) > capacity {
			groups = partition(s.Mesh, touched[id])
		}
		if id != noCluster {
			leaves = append(leaves, leafOf(s.Mesh, id, groups[0]))
			groups = groups[1:]
		}
		for _, faces := range groups {
			newID := old.Len() + len(added)
			added = append(added, leafOf(s.Mesh, newID, faces))
			for _, f := range faces {
				s.owners.Set(&old.owners, int(f), int32(newID+1))
			}
		}
	}
	return append(leaves, added...)
}

// neighbourOf returns the cluster of a face that touches f, or noCluster.
func (s *Set) neighbourOf(f mesh.Face) int {
	const tries = 16 // at each vertex, since one may have any number of faces
	for c := range s.Mesh.Corners(f) {
		tried := 0
		for other := range s.Mesh.CornersAt(s.Mesh.VertOf(c)) {
			if id := s.Owner(s.Mesh.FaceOf(other)); id != noCluster {
				return id
			}
			tried++
			if tried == tries {
				break
			}
		}
	}
	return noCluster
}

// Len is the number of clusters. Some may be empty.
func (s *Set) Len() int { return s.tree.Len() }

// Faces returns the sorted faces of a cluster, for reading only.
func (s *Set) Faces(id int) []mesh.Face {
	if id >= s.Len() {
		return nil
	}
	return s.tree.At(id).Faces
}

// Box holds the faces of a cluster.
func (s *Set) Box(id int) mesh.Box { return s.tree.At(id).Box }

// Owner returns the cluster that holds f, or -1.
func (s *Set) Owner(f mesh.Face) int { return int(s.owners.At(int(f))) - 1 }

// Changed calls visit, in order, for each cluster that s and old do not share. old may be nil.
func (s *Set) Changed(old *Set, visit func(id int)) {
	if old == nil {
		old = new(Set)
	}
	s.tree.Changed(old.tree, visit)
}

// Search visits clusters by branch and bound, as paged.Tree.Search does.
func (s *Set) Search(bound func(*mesh.Box) float64, visit func(id int, c *Leaf) (limit float64)) {
	s.tree.Search(func(c *Leaf) float64 { return c.cost(bound) }, visit)
}
