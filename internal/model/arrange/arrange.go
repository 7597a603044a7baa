// Package arrange cuts the triangles of a closed mesh along all the lines in which they meet, and keeps the pieces that
// bound a solid. Every decision is exact, so it has no tolerance and cannot fail. Only the points of its result are
// rounded, which can make them cross again: package untangle sees to that.
//
//   - point.go has the exact points, as integers, and the predicates on them.
//   - seam.go finds what each pair of triangles has in common.
//   - divide.go triangulates each triangle round those points and segments.
//   - classify.go finds the winding numbers on the two sides of each patch of pieces.
package arrange

import (
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// Rule says whether the places that a surface wraps some number of times are solid. Those that it does not wrap never
// are.
type Rule func(winding int) bool

// The usual rules.
var (
	Positive Rule = func(winding int) bool { return winding > 0 }
	NonZero  Rule = func(winding int) bool { return winding != 0 }
)

// Result is the surface of the solid.
type Result struct {
	// Mesh has the points that it was made from, and then the new ones, each rounded to the nearest floats. It is
	// closed, but may be non-manifold.
	*trimesh.Mesh
	// Changed is false if it has just the triangles that it was made from.
	Changed bool
	// Buried lists the faces that meet another triangle, and of which some part lies on another or does not bound the
	// solid as it is.
	Buried []mesh.Face
}

type arrangement struct {
	space
	mesh     *trimesh.Mesh
	tree     *boxtree.Tree
	progress func() error

	points []*point            // first those of the mesh
	byNear map[vec][]int32     // the indices of the points on seams, by their floats
	seams  map[int32][]segment // on each triangle that meets another; a point is a segment with two equal ends

	pieces   trimesh.Mesh // by the indices of points
	parents  []int32      // the triangle that each piece is of
	seamEdge map[trimesh.Edge]bool
}

// Solid takes a mesh that is closed, or at least has as many triangles running each way along every line. It must be
// welded. progress may be called from any goroutine.
func Solid(t *trimesh.Mesh, rule Rule, progress func() error) (Result, error) {
	// A triangle with its corners in line parts nothing. Its neighbours are joined again where they touch.
	whole := t.Clone()
	whole.Keep(func(i int32) bool { return trimesh.ProjectionOf(whole.Corners(i)).Turn != 0 })
	a := newArrangement(whole, progress)

	contacts, err := whole.Contacts(a.tree, nil, progress)
	if err != nil {
		return Result{}, err
	}
	if err := a.findSeams(contacts); err != nil {
		return Result{}, err
	}
	if err := a.divideTriangles(); err != nil {
		return Result{}, err
	}
	actions, err := a.classify(rule)
	if err != nil {
		return Result{}, err
	}

	result := a.result(actions)
	result.Changed = result.Changed || len(whole.Triangles) != len(t.Triangles)
	return result, nil
}

func newArrangement(t *trimesh.Mesh, progress func() error) *arrangement {
	a := &arrangement{
		space:    spaceOf(t.Points),
		mesh:     t,
		tree:     t.Tree(0),
		progress: progress,
		points:   make([]*point, len(t.Points)),
		byNear:   map[vec][]int32{},
		seams:    map[int32][]segment{},
		seamEdge: map[trimesh.Edge]bool{},
	}
	vertices := make([]point, len(t.Points))
	for v, p := range t.Points {
		vertices[v].near = p
		vertices[v].vertex = true
		a.points[v] = &vertices[v]
	}
	return a
}

func (a *arrangement) cornersOf(corners trimesh.Triangle) [3]*point {
	return [3]*point{a.points[corners[0]], a.points[corners[1]], a.points[corners[2]]}
}

// each does some work for every index, on all cores, unless the user cancels.
func (a *arrangement) each(count int, work func(i int)) error {
	parallel.Ranges(count, 64, func(lo, hi int) {
		for i := lo; i < hi && a.progress() == nil; i++ {
			work(i)
		}
	})
	return a.progress()
}

func (a *arrangement) result(actions []action) Result {
	r := Result{Mesh: &trimesh.Mesh{Points: a.pieces.Points}}
	r.Changed = len(a.pieces.Triangles) != len(a.mesh.Triangles)
	for i, corners := range a.pieces.Triangles {
		f := a.pieces.Faces[i]
		if actions[i] == flip {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if actions[i] != drop {
			r.Add(corners, f)
		}
		if actions[i] == keep {
			continue
		}
		r.Changed = true
		if a.seams[a.parents[i]] != nil {
			r.Buried = append(r.Buried, f)
		}
	}
	r.Buried = sorted.Set(r.Buried)
	return r
}
