package arrange

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/cdt"
	"github.com/scorp/scorp/internal/geom/exact"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

// division is what a triangle is cut into.
type division struct {
	pieces []trimesh.Triangle
	seams  []trimesh.Edge // of those pieces
}

// divideTriangles fills in the pieces.
func (a *arrangement) divideTriangles() error {
	met := slices.Sorted(maps.Keys(a.seams))
	for _, i := range met {
		slices.SortFunc(a.seams[i], func(s, t segment) int { return slices.Compare(s[:], t[:]) })
		a.seams[i] = slices.Compact(a.seams[i])
	}

	// Where two seams cross, three triangles meet, and all three must have the same point.
	crossings := make([][]*point, len(met))
	if err := a.each(len(met), func(k int) { crossings[k] = a.crossingsOn(met[k]) }); err != nil {
		return err
	}
	for k, i := range met {
		for _, p := range crossings[k] {
			v := a.indexOf(p)
			a.seams[i] = append(a.seams[i], segment{v, v})
		}
	}

	divisions := make([]division, len(met))
	if err := a.each(len(met), func(k int) { divisions[k] = a.divide(met[k]) }); err != nil {
		return err
	}

	for _, p := range a.points {
		a.pieces.AddPoint(p.near)
	}
	for i := range int32(len(a.mesh.Triangles)) {
		d := division{pieces: a.mesh.Triangles[i : i+1]}
		if k, isMet := slices.BinarySearch(met, i); isMet {
			d = divisions[k]
		}
		for _, piece := range d.pieces {
			a.pieces.Add(piece, a.mesh.Faces[i])
			a.parents = append(a.parents, i)
		}
		for _, e := range d.seams {
			a.seamEdge[e.Undirected()] = true
		}
	}
	return nil
}

func (a *arrangement) crossingsOn(triangle int32) []*point {
	seams := a.seams[triangle]
	if len(seams) < 2 {
		return nil
	}
	// Rounding keeps order, so boxes round the floats touch if the segments do.
	boxes := make([]mesh.Box, len(seams))
	for i, s := range seams {
		boxes[i] = mesh.EmptyBox()
		boxes[i].Add(a.points[s[0]].near)
		boxes[i].Add(a.points[s[1]].near)
	}
	tree := boxtree.New(boxes)
	axis := int(a.mesh.Place(triangle).Axis)
	var crossings []*point
	for i, s := range seams {
		if a.progress() != nil {
			return nil
		}
		tree.Near(boxes[i], func(j int32) {
			if int(j) <= i {
				return
			}
			t := seams[j]
			if p := a.crossing(axis, a.points[s[0]], a.points[s[1]], a.points[t[0]], a.points[t[1]]); p != nil {
				crossings = append(crossings, p)
			}
		})
	}
	return crossings
}

// divide triangulates a triangle round its seams.
func (a *arrangement) divide(triangle int32) division {
	placed := a.mesh.Place(triangle)
	axis, turn := int(placed.Axis), int(placed.Turn)
	seams := a.seams[triangle]

	// The triangulation numbers the corners first.
	indices := slices.Clone(placed.Indices[:])
	local := map[int32]int32{indices[0]: 0, indices[1]: 1, indices[2]: 2}
	for _, s := range seams {
		for _, v := range s {
			if _, known := local[v]; !known {
				local[v] = int32(len(indices))
				indices = append(indices, v)
			}
		}
	}
	places := make([]mgl64.Vec2, len(indices))
	for k, v := range indices {
		places[k] = exact.Project(&a.points[v].near, axis)
		places[k][0] *= float64(turn)
	}
	orient := func(p, q, r int32) int {
		return turn * a.turn(axis, a.points[indices[p]], a.points[indices[q]], a.points[indices[r]])
	}

	triangulation := cdt.New(places, orient, [][3]int32{{0, 1, 2}})
	for k := int32(3); int(k) < len(indices); k++ {
		triangulation.Insert(k)
	}
	for _, s := range seams {
		triangulation.Constrain(local[s[0]], local[s[1]])
	}

	var d division
	for _, corners := range triangulation.Triangles() {
		piece := trimesh.Triangle{indices[corners[0]], indices[corners[1]], indices[corners[2]]}
		d.pieces = append(d.pieces, piece)
		for k := range corners {
			if triangulation.IsFixed(corners[k], corners[(k+1)%3]) {
				d.seams = append(d.seams, trimesh.Side(piece, k))
			}
		}
	}
	return d
}
