package collider

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/mesh"
)

// facet is a convex polygon, and the plane that it lies in.
type facet struct {
	points []vec
	normal vec
	offset float64
}

func facetOf(points []vec) facet {
	normal := geom.Unit(geom.VectorArea(points))
	return facet{points, normal, normal.Dot(points[0])}
}

func (f facet) flipped() facet { return facet{f.points, f.normal.Mul(-1), -f.offset} }

// carver cuts a solid into convex cells: the solid leaves of a BSP tree of its faces (Thibault and Naylor, 1987).
type carver struct {
	margin float64 // within which a point is on a plane
	reach  float64 // farther than any two points of the solid are apart
	cells  []cell
	volume float64 // of the cells
	most   int     // cells, after which it gives up
}

// cells returns nil unless they add up to the mesh, and are no more than some.
func (s *solid) cells(most int) [][]vec {
	if !s.mesh.Counts().Closed() || s.volume <= 0 {
		return nil
	}
	c := carver{most: most, margin: 1e-5 * s.box.Size().Len(), reach: 2 * s.box.Size().Len()}
	bounds := boxWalls(s.box.Centre(), s.box.Size().Add(vec{1, 1, 1}.Mul(c.reach/100)))
	for _, surface := range s.surfaces() {
		c.carve(surface, bounds)
	}
	if len(c.cells) > most || math.Abs(c.volume-s.volume) > 0.01*s.volume {
		return nil
	}
	var pieces [][]vec
	if len(c.cells) > fewCells {
		pieces = c.coarsened()
	}
	if pieces == nil {
		for _, each := range c.cells {
			pieces = append(pieces, each.points)
		}
	}
	return pieces
}

// surfaces gives the triangles of the solid, in groups to carve one at a time.
func (s *solid) surfaces() [][]facet {
	// Shells that overlap are carved apart, but a cavity must go with the shell round it.
	var groups [][]facet
	hollow := false
	for _, shell := range region.Shells(s.mesh) {
		var facets []facet
		volume := 0.0
		for _, t := range s.trianglesOf(shell) {
			if f := facetOf(t); f.normal != (vec{}) {
				facets = append(facets, f)
				volume += t[0].Dot(t[1].Cross(t[2]))
			}
		}
		groups = append(groups, facets)
		hollow = hollow || volume < 0
	}
	if hollow {
		return [][]facet{slices.Concat(groups...)}
	}
	return groups
}

func boxWalls(centre, size vec) (walls []facet) {
	box, _ := mesh.Build(shape.Box(size))
	for f := range box.Faces() {
		points := box.AppendPoints(nil, f)
		for i := range points {
			points[i] = points[i].Add(centre)
		}
		walls = append(walls, facetOf(points))
	}
	return walls
}

// carve finds the solid in a convex region, given by its walls, through which some facets of the surface run.
func (c *carver) carve(surface, walls []facet) {
	if len(surface) == 0 || len(walls) < 4 || len(c.cells) > c.most {
		return
	}
	at := c.choose(surface)
	plane := surface[at]
	var before, behind []facet
	for i, f := range surface {
		low, high := c.span(f, plane)
		switch {
		case i == at || !low && !high && f.normal.Dot(plane.normal) > 0:
			// The plane accounts for it.
		case !low:
			before = append(before, f)
		case !high:
			behind = append(behind, f)
		default:
			before = append(before, c.clip(f, plane.flipped()))
			behind = append(behind, c.clip(f, plane))
		}
	}
	if before != nil {
		c.carve(before, c.cut(walls, plane.flipped()))
	}
	if behind != nil {
		c.carve(behind, c.cut(walls, plane))
		return
	}
	// No surface is behind the plane, so all of that side is solid. A sliver is dropped.
	made := c.cellOf(c.cut(walls, plane))
	if len(made.points) >= 4 && made.volume > 10*c.margin*c.margin*c.reach {
		c.cells = append(c.cells, made)
		c.volume += made.volume
	}
}

// choose prefers a large facet that cuts few others, and above all one that has everything behind it.
func (c *carver) choose(surface []facet) (best int) {
	const tries = 24
	least := math.Inf(1)
	for i := 0; i < len(surface); i += len(surface)/tries + 1 {
		cost := 1.0 // and one for each facet that it cuts
		area := 0.0 // of the facets in its plane
		divides := false
		for _, f := range surface {
			low, high := c.span(f, surface[i])
			divides = divides || high
			if low && high {
				cost++
			} else if !low && !high {
				area += geom.VectorArea(f.points).Len()
			}
		}
		if !divides {
			return i
		}
		cost /= area
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}

// span reports whether f reaches behind a plane, and before it.
func (c *carver) span(f, plane facet) (low, high bool) {
	for _, p := range f.points {
		height := plane.normal.Dot(p) - plane.offset
		low = low || height < -c.margin
		high = high || height > c.margin
	}
	return low, high
}

// clip keeps what is behind a plane.
func (c *carver) clip(f, plane facet) facet {
	points := f.points
	f.points = nil
	for i, p := range points {
		q := points[(i+1)%len(points)]
		from := plane.normal.Dot(p) - plane.offset
		to := plane.normal.Dot(q) - plane.offset
		if from <= c.margin {
			f.points = append(f.points, p)
		}
		if min(from, to) < -c.margin && max(from, to) > c.margin {
			f.points = append(f.points, p.Add(q.Sub(p).Mul(from/(from-to))))
		}
	}
	return f
}

// cut keeps the part of a convex region that is behind a plane, and closes it there.
func (c *carver) cut(walls []facet, plane facet) (kept []facet) {
	u := geom.Perpendicular(plane.normal).Mul(c.reach)
	v := plane.normal.Cross(u)
	middle := plane.points[0]
	lid := facet{[]vec{middle.Add(u), middle.Add(v), middle.Sub(u), middle.Sub(v)}, plane.normal, plane.offset}
	crosses := false
	for _, wall := range walls {
		low, high := c.span(wall, plane)
		lid = c.clip(lid, wall)
		crosses = crosses || high
		if low {
			kept = append(kept, c.clip(wall, plane))
		}
	}
	if !crosses {
		return walls
	}
	if len(lid.points) >= 3 {
		kept = append(kept, lid)
	}
	return kept
}

// cell is a convex part of the solid.
type cell struct {
	walls  []facet
	points []vec
	volume float64
}

func (c *carver) cellOf(walls []facet) cell {
	made := cell{walls: walls}
	for _, wall := range walls {
		made.volume += geom.VectorArea(wall.points).Len() * (wall.offset - wall.normal.Dot(walls[0].points[0])) / 3
		for _, p := range wall.points {
			if !slices.ContainsFunc(made.points, func(q vec) bool { return q.Sub(p).Len() < 2*c.margin }) {
				made.points = append(made.points, p)
			}
		}
	}
	return made
}
