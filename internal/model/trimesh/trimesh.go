// Package trimesh holds a mesh as flat arrays of triangles, for the algorithms that decide exactly. It makes those from
// a mesh, finds where they meet, and puts what has become of them back.
package trimesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Triangle holds three indices of points, counter-clockwise from outside.
type Triangle = [3]int32

// Edge runs from its first point to its second.
type Edge [2]int32

// Reversed runs the other way.
func (e Edge) Reversed() Edge { return Edge{e[1], e[0]} }

// Undirected is the same for an edge and its reverse.
func (e Edge) Undirected() Edge { return Edge{min(e[0], e[1]), max(e[0], e[1])} }

// Side is the edge that leaves a corner of a triangle.
func Side(t Triangle, corner int) Edge { return Edge{t[corner], t[(corner+1)%3]} }

// Mesh is triangles that share their points. Some points may be unused.
type Mesh struct {
	Points    []vec
	Triangles []Triangle
	Faces     []mesh.Face // that each triangle is a part of
}

// Add appends a triangle.
func (t *Mesh) Add(corners Triangle, f mesh.Face) {
	t.Triangles = append(t.Triangles, corners)
	t.Faces = append(t.Faces, f)
}

// AddPoint appends a point, and returns its index.
func (t *Mesh) AddPoint(p vec) int32 {
	t.Points = append(t.Points, p)
	return int32(len(t.Points) - 1)
}

// Clone returns a mesh that can change apart from t.
func (t *Mesh) Clone() *Mesh {
	return &Mesh{slices.Clone(t.Points), slices.Clone(t.Triangles), slices.Clone(t.Faces)}
}

// Corners gives the places of a triangle's points.
func (t *Mesh) Corners(i int32) [3]*vec {
	corners := &t.Triangles[i]
	return [3]*vec{&t.Points[corners[0]], &t.Points[corners[1]], &t.Points[corners[2]]}
}

// Keep drops the triangles that fail a test.
func (t *Mesh) Keep(passes func(i int32) bool) {
	kept := 0
	for i := range int32(len(t.Triangles)) {
		if passes(i) {
			t.Triangles[kept] = t.Triangles[i]
			t.Faces[kept] = t.Faces[i]
			kept++
		}
	}
	t.Triangles = t.Triangles[:kept]
	t.Faces = t.Faces[:kept]
}

// Used says of each point whether a triangle has it.
func (t *Mesh) Used() []bool {
	used := make([]bool, len(t.Points))
	for _, corners := range t.Triangles {
		for _, v := range corners {
			used[v] = true
		}
	}
	return used
}

// Weld makes one of the points that are in the same place, and drops the triangles that then have a point twice. The
// triangles of a closed mesh still wrap the same solid.
func (t *Mesh) Weld() {
	first := make(map[vec]int32, len(t.Points))
	welded := make([]int32, len(t.Points))
	for v, used := range t.Used() {
		if !used {
			continue
		}
		at, known := first[t.Points[v]]
		if !known {
			at = int32(v)
			first[t.Points[v]] = at
		}
		welded[v] = at
	}
	for i, corners := range t.Triangles {
		t.Triangles[i] = Triangle{welded[corners[0]], welded[corners[1]], welded[corners[2]]}
	}
	t.Keep(func(i int32) bool {
		corners := t.Triangles[i]
		return corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]
	})
}

// BoxOf is the box round a triangle.
func (t *Mesh) BoxOf(i int32) mesh.Box {
	corners := t.Corners(i)
	box := mesh.Box{Min: *corners[0], Max: *corners[0]}
	for _, p := range corners[1:] {
		for k, x := range p {
			if x < box.Min[k] {
				box.Min[k] = x
			} else if x > box.Max[k] {
				box.Max[k] = x
			}
		}
	}
	return box
}

// Box is the box round all the triangles.
func (t *Mesh) Box() mesh.Box {
	box := mesh.EmptyBox()
	for v, used := range t.Used() {
		if used {
			box.Add(t.Points[v])
		}
	}
	return box
}

// Tree holds the triangles, each with a margin.
func (t *Mesh) Tree(margin float64) *boxtree.Tree {
	boxes := make([]mesh.Box, len(t.Triangles))
	parallel.Ranges(len(boxes), 8192, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			boxes[i] = boxtree.Grown(t.BoxOf(int32(i)), margin)
		}
	})
	return boxtree.New(boxes)
}

// Volume is what a closed mesh wraps.
func (t *Mesh) Volume() float64 {
	origin := t.Box().Centre()
	sum := 0.0
	for i := range int32(len(t.Triangles)) {
		corners := t.Corners(i)
		sum += corners[0].Sub(origin).Dot(corners[1].Sub(origin).Cross(corners[2].Sub(origin)))
	}
	return sum / 6
}

// Incidence lists the triangles at each point.
type Incidence struct{ starts, triangles []int32 }

// Incidence is good until the triangles change.
func (t *Mesh) Incidence() Incidence {
	in := Incidence{make([]int32, len(t.Points)+2), make([]int32, 3*len(t.Triangles))}
	for _, corners := range t.Triangles {
		for _, v := range corners {
			in.starts[v+2]++
		}
	}
	for v := 2; v < len(in.starts); v++ {
		in.starts[v] += in.starts[v-1]
	}
	// Filling a point's run moves its start on to where that of the next point belongs.
	for i, corners := range t.Triangles {
		for _, v := range corners {
			in.triangles[in.starts[v+1]] = int32(i)
			in.starts[v+1]++
		}
	}
	return in
}

// At gives the triangles at a point, in order.
func (in Incidence) At(v int32) []int32 { return in.triangles[in.starts[v]:in.starts[v+1]] }
