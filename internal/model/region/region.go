// Package region finds connected sets of elements. Each search costs what it finds, and each result is sorted.
package region

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
)

// Flood returns the faces that can be reached from seeds over edges that mayCross accepts.
func Flood(m *mesh.Mesh, seeds []mesh.Face, mayCross func(from, to mesh.Face) bool) []mesh.Face {
	// A paged column costs only the pages that are written. It shares none with the empty base.
	var seen, base paged.Column[bool]
	for _, f := range seeds {
		seen.Set(&base, int(f), true)
	}
	found := slices.Clone(seeds)
	for i := 0; i < len(found); i++ {
		for c := range m.Corners(found[i]) {
			for along := range m.CornersAlong(m.EdgeAt(c)) {
				if f := m.FaceOf(along); !seen.At(int(f)) && mayCross(found[i], f) {
					seen.Set(&base, int(f), true)
					found = append(found, f)
				}
			}
		}
	}
	return sorted.Set(found)
}

// Linked returns every face of the shells that seeds are part of.
func Linked(m *mesh.Mesh, seeds []mesh.Face) []mesh.Face {
	return Flood(m, seeds, func(_, _ mesh.Face) bool { return true })
}

// Shells sorts all faces into those that edges hold together. It scans the mesh.
func Shells(m *mesh.Mesh) (shells [][]mesh.Face) {
	seen := make([]bool, m.FaceLimit())
	for f := range m.Faces() {
		if seen[f] {
			continue
		}
		shell := []mesh.Face{f}
		seen[f] = true
		for i := 0; i < len(shell); i++ {
			for c := range m.Corners(shell[i]) {
				for along := range m.CornersAlong(m.EdgeAt(c)) {
					if g := m.FaceOf(along); !seen[g] {
						seen[g] = true
						shell = append(shell, g)
					}
				}
			}
		}
		shells = append(shells, sorted.Set(shell))
	}
	return shells
}

// Coplanar returns what a person sees as one flat face: seed, and every connected polygon in its plane. It allows for
// coordinates that a file has rounded to six digits. It gives up after finding limit faces.
func Coplanar(m *mesh.Mesh, seed mesh.Face, limit int) []mesh.Face {
	const (
		rounding       = 1e-6 // as a fraction of the mesh's size
		slope          = 1e-4 // by which rounding may have tilted the seed
		parallelCosine = 0.99
	)
	normal := m.Normal(seed)
	origin := m.Position(m.VertOf(m.FirstCorner(seed)))
	tolerance := rounding * m.Box().Size().Len()
	inPlane := func(f mesh.Face) bool {
		for c := range m.Corners(f) {
			offset := m.Position(m.VertOf(c)).Sub(origin)
			if math.Abs(offset.Dot(normal)) > tolerance+slope*offset.Len() {
				return false
			}
		}
		return true
	}
	facesSameWay := func(f mesh.Face) bool {
		own := m.Normal(f)
		if own.Len() == 0 { // a face with no area goes with its neighbours
			return normal.Len() > 0
		}
		return own.Dot(normal) > parallelCosine
	}
	found := 1
	return Flood(m, []mesh.Face{seed}, func(_, f mesh.Face) bool {
		if found >= limit || !inPlane(f) || !facesSameWay(f) {
			return false
		}
		found++
		return true
	})
}

// Sheets returns every face of the shells that have an open edge. It scans the mesh if there are any.
func Sheets(m *mesh.Mesh) []mesh.Face {
	if m.Counts().BoundaryEdges == 0 {
		return nil
	}
	var seeds []mesh.Face
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			if FacesAlong(m, m.EdgeAt(c)) == 1 {
				seeds = append(seeds, f)
				break
			}
		}
	}
	return Linked(m, seeds)
}

// FacesAlong counts the uses of an edge.
func FacesAlong(m *mesh.Mesh, e mesh.Edge) (n int) {
	for range m.CornersAlong(e) {
		n++
	}
	return n
}

// Measure takes a shell, and is in the mesh's own space. The volume of a cavity is negative.
func Measure(m *mesh.Mesh, shell []mesh.Face) (volume, area float64) {
	origin := m.Position(m.VertOf(m.FirstCorner(shell[0])))
	for _, f := range shell {
		volume += m.Position(m.VertOf(m.FirstCorner(f))).Sub(origin).Dot(m.VectorArea(f)) / 3
		area += m.VectorArea(f).Len()
	}
	return volume, area
}
