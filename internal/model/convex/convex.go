// Package convex stands a few convex solids in for a mesh, to collide as.
package convex

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/hull"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

type (
	vec     = mgl64.Vec3
	polygon = []vec
)

// Box is that round a mesh. A sheet's gets a little thickness.
func Box(m *mesh.Mesh) *mesh.Mesh {
	size := m.Box().Size()
	least := cmp.Or(size.Len()/1000, 1)
	d := shape.Box(vec{max(size[0], least), max(size[1], least), max(size[2], least)})
	for i, p := range d.Positions {
		d.Positions[i] = p.Add(m.Box().Centre())
	}
	box, _ := mesh.Build(d)
	return box
}

// Parts cuts a mesh in two, again and again to some depth, and keeps the cuts that take enough air out of the hulls.
// With a depth of zero it gives the one hull.
func Parts(m *mesh.Mesh, depth int, progress func(float64) error) ([]*mesh.Mesh, error) {
	var faces []polygon
	for f := range m.Faces() {
		faces = append(faces, m.AppendPoints(nil, f))
	}
	whole := piece{faces: faces, cell: m.Box()}
	if depth > 0 {
		whole.body = fit.NewBody(m, mgl64.Ident4())
	}
	whole.wrap(nil)
	if whole.hull == nil {
		return []*mesh.Mesh{Box(m)}, nil
	}
	const leastGain = 0.015 // of the whole hull, for each further part
	pieces, _ := whole.divide(depth, leastGain*whole.volume, progress)
	var parts []*mesh.Mesh
	for _, p := range pieces {
		parts = append(parts, simplified(p.hull))
	}
	return parts, progress(1)
}

type piece struct {
	body   *fit.Body
	cell   mesh.Box   // that the cuts have left of the whole
	faces  []polygon  // in the cell
	hull   *mesh.Mesh // nil if they are flat
	volume float64
}

func (p *piece) wrap(corners []vec) {
	if wrapped, err := hull.Of(append(slices.Concat(p.faces...), corners...)); err == nil {
		p.hull = wrapped
		p.volume = wrapped.Volume(mgl64.Ident4())
	}
}

// half is the part on one side of a cut, -1 or 1.
func (p piece) half(c cut, side float64) piece {
	h := piece{body: p.body, cell: p.cell, faces: c.keep(p.faces, side)}
	if side < 0 {
		h.cell.Max[c.axis] = c.at
	} else {
		h.cell.Min[c.axis] = c.at
	}
	h.wrap(h.buriedCorners())
	return h
}

// buriedCorners lists those of the cell that are inside the solid, where no face shows that it reaches them.
func (p piece) buriedCorners() (corners []vec) {
	for i := range 8 {
		corner := p.cell.Corner(i)
		justInside := corner.Add(p.cell.Centre().Sub(corner).Mul(1e-4))
		if p.body.Contains(justInside) {
			corners = append(corners, corner)
		}
	}
	return corners
}

// divide looks all the way down before it judges a cut, since the first through a ring gains nothing.
func (p piece) divide(depth int, price float64, progress func(float64) error) (best []piece, cost float64) {
	best = []piece{p}
	cost = p.volume + price
	if depth == 0 || p.volume < 2*price || progress(0.5) != nil {
		return best, cost
	}
	halves, found := p.bestCut(price / 10)
	if !found {
		return best, cost
	}
	lower, lowerCost := halves[0].divide(depth-1, price, progress)
	upper, upperCost := halves[1].divide(depth-1, price, progress)
	if lowerCost+upperCost < cost {
		return append(lower, upper...), lowerCost + upperCost
	}
	return best, cost
}

// cut is a plane square to an axis.
type cut struct {
	axis int
	at   float64
}

// bestCut takes the earlier of two that are within a margin.
func (p piece) bestCut(margin float64) (best [2]piece, found bool) {
	cuts := p.cuts()
	tried := make([][2]piece, len(cuts))
	parallel.Ranges(len(cuts), 1, func(i, _ int) {
		tried[i] = [2]piece{p.half(cuts[i], -1), p.half(cuts[i], 1)}
	})
	least := math.Inf(1)
	for _, halves := range tried {
		volume := halves[0].volume + halves[1].volume
		if halves[0].hull != nil && halves[1].hull != nil && volume < least-margin {
			best = halves
			least = volume
		}
	}
	return best, !math.IsInf(least, 1)
}

// cuts lists, for each axis from the longest, the middle, the planes of the largest faces, and the quarters.
func (p piece) cuts() (cuts []cut) {
	const mostPlanes = 3
	box := p.hull.Box()
	size := box.Size()
	axes := []int{0, 1, 2}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(size[b], size[a]) })
	for _, k := range axes {
		areas := map[float64]float64{}
		for _, face := range p.faces {
			area := geom.VectorArea(face)
			if at := face[0][k]; math.Abs(area[k]) > 0.9999*area.Len() && at > box.Min[k] && at < box.Max[k] {
				areas[at] += area.Len()
			}
		}
		largestFirst := func(a, b float64) int { return cmp.Or(cmp.Compare(areas[b], areas[a]), cmp.Compare(a, b)) }
		planes := slices.SortedFunc(maps.Keys(areas), largestFirst)
		middle := box.Centre()[k]
		quarters := []float64{middle - size[k]/4, middle + size[k]/4}
		for _, at := range slices.Concat([]float64{middle}, planes[:min(len(planes), mostPlanes)], quarters) {
			cuts = append(cuts, cut{k, at})
		}
	}
	return cuts
}

// keep gives what lies on one side, -1 or 1. A face that only touches the plane has no part on its other side.
func (c cut) keep(faces []polygon, side float64) (kept []polygon) {
	height := func(p vec) float64 { return side * (p[c.axis] - c.at) }
	for _, face := range faces {
		if !slices.ContainsFunc(face, func(p vec) bool { return height(p) > 0 }) {
			continue
		}
		if !slices.ContainsFunc(face, func(p vec) bool { return height(p) < 0 }) {
			kept = append(kept, face)
			continue
		}
		var clipped polygon
		for i, p := range face {
			q := face[(i+1)%len(face)]
			if height(p) >= 0 {
				clipped = append(clipped, p)
			}
			if height(p)*height(q) < 0 {
				clipped = append(clipped, p.Add(q.Sub(p).Mul(height(p)/(height(p)-height(q)))))
			}
		}
		kept = append(kept, clipped)
	}
	return kept
}

// simplified keeps the vertices that are farthest in each of some directions, since engines limit their number.
func simplified(m *mesh.Mesh) *mesh.Mesh {
	const mostVerts = 96
	if m.Counts().Verts <= mostVerts {
		return m
	}
	size := m.Box().Size()
	var points []vec
	for i := range mostVerts {
		y := 1 - 2*float64(i)/(mostVerts-1)
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		toward := vec{math.Sqrt(1-y*y) * cos / size[0], y / size[1], math.Sqrt(1-y*y) * sin / size[2]}
		byReach := func(a, b mesh.Vert) int { return cmp.Compare(m.Position(a).Dot(toward), m.Position(b).Dot(toward)) }
		points = append(points, m.Position(slices.MaxFunc(slices.Collect(m.Verts()), byReach)))
	}
	if simple, err := hull.Of(points); err == nil {
		return simple
	}
	return m
}
