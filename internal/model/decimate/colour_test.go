package decimate_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/decimate"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// paintedGrid is a white sheet of 40 by 40 unit squares, with the vertices in some region in another colour.
func paintedGrid(paint mesh.Colour, inRegion func(x, z float64) bool) *mesh.Mesh {
	d := shape.Grid(40, 40, 40, 40)
	for _, v := range d.Corners {
		colour := mesh.Colour{1, 1, 1, 1}
		if p := d.Positions[v]; inRegion(math.Round(p[0]), math.Round(p[2])) {
			colour = paint
		}
		d.Colours = append(d.Colours, colour)
	}
	return meshtest.Build(d)
}

// areasByPaint sums the triangles by how many of their corners have a colour.
func areasByPaint(m *mesh.Mesh, paint mesh.Colour) (whole, part float64) {
	var polygon mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			painted := 0
			for _, k := range t {
				if m.CornerData(m.FirstCorner(f)+mesh.Corner(k)).Colour == paint {
					painted++
				}
			}
			a, b, c := polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]
			area := b.Sub(a).Cross(c.Sub(a)).Len() / 2
			if painted == 3 {
				whole += area
			} else if painted > 0 {
				part += area
			}
		}
	}
	return whole, part
}

func TestBordersOfVertexColoursStay(t *testing.T) {
	red := mesh.Colour{1, 0, 0, 1}
	square := func(x, z float64) bool { return max(math.Abs(x), math.Abs(z)) <= 5 }
	cases := []struct {
		name     string
		paint    mesh.Colour
		inRegion func(x, z float64) bool
		area     float64
	}{
		{name: "square", paint: red, inRegion: square, area: 100},
		{name: "pale square", paint: mesh.Colour{1, 0.95, 0.9, 1}, inRegion: square, area: 100},
		{name: "stripe", paint: red, inRegion: func(x, _ float64) bool { return x >= 2 && x <= 5 }, area: 120},
		{name: "line", paint: red, inRegion: func(x, z float64) bool { return x == 3 && math.Abs(z) <= 9 }},
	}
	for _, c := range cases {
		for _, triangles := range []int{1600, 320, 64} {
			t.Run(fmt.Sprint(c.name, " in ", triangles), func(t *testing.T) {
				before := paintedGrid(c.paint, c.inRegion)
				m, err := decimate.To(edit.Begin(before, mgl64.Ident4()), triangles, func(float64) error { return nil })
				if err != nil {
					t.Fatal(err)
				}
				_, wantBlend := areasByPaint(before, c.paint)
				area, blend := areasByPaint(m, c.paint)
				if math.Abs(area-c.area) > 1e-6 || math.Abs(blend-wantBlend) > 1e-6 {
					t.Errorf("the paint covers %g and fades over %g, want %g and %g", area, blend, c.area, wantBlend)
				}
				if got := m.Counts().Triangles; got > triangles {
					t.Errorf("%d triangles are left", got)
				}
			})
		}
	}
}
