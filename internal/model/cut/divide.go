// Package cut adds edges to a mesh: between vertices, across rings of quads, along a path or in a plane.
package cut

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type (
	vec  = mgl64.Vec3
	pair = [2]mesh.Vert
)

// divide returns the pieces into which some cuts part an old face. Every cut must lead on at both ends.
func divide(e *edit.Editor, f mesh.Face, cuts []pair) [][]mesh.Vert {
	outline := edit.Verts(e.Outline(f))
	if len(cuts) == 1 { // this needs no plane, so it serves a warped face too
		i, j := slices.Index(outline, cuts[0][0]), slices.Index(outline, cuts[0][1])
		i, j = min(i, j), max(i, j)
		return [][]mesh.Vert{slices.Concat(outline[:i+1], outline[j:]), outline[i : j+1]}
	}
	edges := planar.Sides(outline)
	plane := e.Plane(f)
	for _, c := range cuts {
		edges = append(edges, c, pair{c[1], c[0]})
	}
	return planar.Faces(edges, func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) })
}

// inside keeps the cuts between corners of an old face that run within it.
func inside(e *edit.Editor, f mesh.Face, cuts []pair) []pair {
	plane := e.Plane(f)
	outline := edit.Verts(e.Outline(f))
	margin := e.Margin()
	flat := plane.FlattenAll(e.Points(outline))
	return slices.DeleteFunc(cuts, func(c pair) bool {
		a, b := plane.Flatten(e.At(c[0])), plane.Flatten(e.At(c[1]))
		for i, p := range flat {
			next := (i + 1) % len(flat)
			if slices.Contains(c[:], outline[i]) {
				continue
			}
			_, _, cross := planar.Crossing(a, b, p, flat[next])
			if _, distance := planar.Along(p, a, b); distance <= margin || cross && !slices.Contains(c[:], outline[next]) {
				return true
			}
		}
		return e.HasEdge(mesh.EdgeOf(c[0], c[1])) || planar.Depth(a.Add(b).Mul(0.5), flat) <= margin
	})
}

// Connect cuts each face between those of some vertices that follow each other round it, and returns the new edges.
func Connect(e *edit.Editor, verts []mesh.Vert) (made []mesh.Edge) {
	var faces []mesh.Face
	for _, v := range verts {
		for c := range e.Old.CornersAt(v) {
			faces = append(faces, e.Old.FaceOf(c))
		}
	}
	e.SetRole("piece")
	for _, f := range sorted.Set(faces) {
		chosen := slices.DeleteFunc(e.Old.AppendVerts(nil, f), func(v mesh.Vert) bool { return !sorted.Has(verts, v) })
		cuts := planar.Sides(chosen)
		if len(chosen) < 3 {
			cuts = cuts[:len(chosen)-1]
		}
		cuts = inside(e, f, cuts)
		if len(cuts) > 0 {
			e.Replace(f, e.Dress(f, divide(e, f, cuts)))
			made = append(made, edgesOf(cuts)...)
		}
	}
	return made
}

func edgesOf(cuts []pair) []mesh.Edge {
	edges := make([]mesh.Edge, len(cuts))
	for i, c := range cuts {
		edges[i] = mesh.EdgeOf(c[0], c[1])
	}
	return edges
}
