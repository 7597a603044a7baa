package extrude

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

var (
	identity = mgl64.Ident4()
	top      = []mesh.Face{3} // of the cube
	only     = []mesh.Face{0} // of a polygon
)

func allFaces(m *mesh.Mesh) []mesh.Face { return slices.Collect(m.Faces()) }

func TestInset(t *testing.T) {
	cube := meshtest.Cube()
	grid := meshtest.Build(shape.Grid(2, 2, 2, 2))
	ell := meshtest.Polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)
	clipped := meshtest.Polygon(0, 0, 2, 0, 2, 1.95, 1.95, 2, 0, 2)
	for _, c := range []struct {
		name      string
		m         *mesh.Mesh
		faces     []mesh.Face
		each      bool
		width     float64
		innerArea float64
		borders   int
	}{
		{"one face", cube, top, false, 0.25, 0.25, 4},
		{"across a ridge", cube, []mesh.Face{1, 3}, false, 0.25, 2 * 0.5 * 0.75, 6},
		{"a whole solid goes face by face", cube, allFaces(cube), false, 0.25, 6 * 0.25, 24},
		{"a region", grid, allFaces(grid), false, 0.25, 1.5 * 1.5, 8},
		{"each face of a region", grid, allFaces(grid), true, 0.25, 4 * 0.25, 16},
		{"concave", ell, only, false, 0.25, 1.25, 6},
		{"a short edge collapses", clipped, only, false, 0.5, 1, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := edit.Begin(c.m, identity)
			meshtest.Near(t, "width", Inset(e, c.faces, c.width, c.each), c.width)
			if borders := len(e.Added()); borders != c.borders {
				t.Errorf("%d border faces, want %d", borders, c.borders)
			}
			m := e.Commit()
			meshtest.Check(t, m)
			meshtest.Near(t, "whole area", m.Area(identity), c.m.Area(identity))
			innerArea := 0.0
			for _, f := range c.faces {
				innerArea += m.VectorArea(f).Len()
			}
			meshtest.Near(t, "inner area", innerArea, c.innerArea)
		})
	}
}

func TestAnInsetStopsShortOfTheMiddle(t *testing.T) {
	e := edit.Begin(meshtest.Cube(), identity)
	if width := Inset(e, top, 3, false); width < 0.45 || width >= 0.5 {
		t.Errorf("the width is %v", width)
	}
	meshtest.Solid(t, e.Commit(), 1, 6)
}
