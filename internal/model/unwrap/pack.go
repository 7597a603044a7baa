package unwrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// rotate returns p in the frame whose x axis is a unit direction.
func rotate(p, xAxis planar.Point) planar.Point {
	return planar.Point{p.Dot(xAxis), planar.Cross(xAxis, p)}
}

// boxAlong bounds the UVs in the frame whose x axis is a unit direction.
func (c *chart) boxAlong(xAxis planar.Point) mesh.Box {
	box := mesh.EmptyBox()
	for _, uv := range c.uvs {
		box.Add(rotate(uv, xAxis).Vec3(0))
	}
	return box
}

// alignToAxes turns a chart to fit the least box, lying down, with its corner at the origin, and returns the box's
// size. It tries the directions of the sides of some of its triangles.
func (c *chart) alignToAxes() planar.Point {
	const (
		samples = 30
		tie     = 1e-6
	)
	best := planar.Point{1, 0}
	leastArea := math.Inf(1)
	stride := 1 + len(c.triangles)/samples
	for i := 0; i < len(c.triangles); i += stride {
		t := c.triangles[i]
		for k := range t {
			direction := c.uvs[t[(k+1)%3]].Sub(c.uvs[t[k]]).Normalize()
			size := c.boxAlong(direction).Size()
			if area := size.X() * size.Y(); area < leastArea*(1-tie) {
				best = direction
				leastArea = area
			}
		}
	}
	if size := c.boxAlong(best).Size(); size.Y() > size.X()*(1+tie) {
		best = planar.Point{-best.Y(), best.X()}
	}
	box := c.boxAlong(best)
	for i, uv := range c.uvs {
		c.uvs[i] = rotate(uv, best).Sub(box.Min.Vec2())
	}
	return box.Size().Vec2()
}

// pack puts charts into the unit square, all scaled alike, and returns them or their pieces. Shelves suit boxes and
// great numbers, and outlines the rest.
func pack(charts []*chart, margin float64) []*chart {
	const mostFitted, tries = 400, 8
	shelve(charts, margin)
	covered := 0.0
	for _, c := range charts {
		covered += c.mappedArea()
	}
	if len(charts) > mostFitted || !(covered > 0) {
		return charts
	}
	var best []placement
	fits := 1.0
	tooLarge := math.Sqrt(1 / covered)
	for range tries {
		scale := (fits + tooLarge) / 2
		if places := newAtlas(margin).fit(charts, scale, 0); places != nil {
			best = places
			fits = scale
		} else {
			tooLarge = scale
		}
	}

	// Smaller pieces fill the gaps between large ones, which is worth some seams if it gains enough.
	const mostHalvings, leastGain = 16, 1.03
	for _, cover := range []float64{0.68, 0.66, 0.63, 0.6} {
		scale := math.Sqrt(cover / covered)
		if scale < leastGain*fits || !slices.ContainsFunc(charts, func(c *chart) bool { return c.mayBeHalved }) {
			break
		}
		if places := newAtlas(margin).fit(charts, scale, mostHalvings); places != nil {
			return apply(places)
		}
	}
	if best == nil {
		return charts
	}
	return apply(best)
}

// packBeside takes charts that have their own size, and the islands that are on the texture already, of which the
// pinned never move. It returns all that have moved.
func packBeside(charts, others, pinned []*chart, margin float64) []*chart {
	taken := newAtlas(margin)
	for _, c := range slices.Concat(others, pinned) {
		taken.occupyWhereItIs(c)
	}
	if scale := density(slices.Concat(others, pinned)); scale > 0 {
		for _, c := range charts {
			c.scale(scale)
			c.alignToAxes()
		}
		if places := taken.fit(charts, 1, 0); places != nil {
			return apply(places)
		}
	}
	if pinned != nil {
		return packAround(slices.Concat(charts, others), pinned, margin)
	}
	return pack(slices.Concat(charts, others), margin)
}

// shelve puts the charts' boxes on shelves, tallest first, in about the least square that holds them, and scales that
// to the unit square.
func shelve(charts []*chart, margin float64) {
	const (
		leastAspect = 1e-6 // so that a chart with no height still asks for some room
		leastSide   = 1e-100
		maxGaps     = 0.2 // of the side, or the gaps alone would fill the square
		growth      = 1.01
	)
	s := shelves{
		sizes:   make([]planar.Point, len(charts)),
		order:   make([]int, len(charts)),
		corners: make([]planar.Point, len(charts)),
	}
	area := 0.0
	for i, c := range charts {
		size := c.alignToAxes()
		s.sizes[i] = size
		s.order[i] = i
		area += size.X()*size.Y() + leastAspect*size.LenSqr()
	}
	slices.SortStableFunc(s.order, func(i, j int) int { return cmp.Compare(s.sizes[j].Y(), s.sizes[i].Y()) })

	margin = min(margin, maxGaps/math.Sqrt(float64(len(charts))))
	side := max(math.Sqrt(area), leastSide)
	for !s.place(side, margin*side) && side < math.MaxFloat32 {
		side *= growth
	}
	for i, c := range charts {
		for k, uv := range c.uvs {
			c.uvs[k] = uv.Add(s.corners[i]).Mul(1 / side)
		}
	}
}

// shelves lays boxes out in rows.
type shelves struct {
	sizes   []planar.Point
	order   []int
	corners []planar.Point // where each box was last placed
}

// place puts the boxes into a square, with a gap round each, and reports whether they fit.
func (s *shelves) place(side, gap float64) bool {
	x := gap
	y := gap
	nextShelf := gap
	for _, i := range s.order {
		width := s.sizes[i].X()
		height := s.sizes[i].Y()
		if x+width+gap > side {
			x = gap
			y = nextShelf
		}
		s.corners[i] = planar.Point{x, y}
		nextShelf = max(nextShelf, y+height+gap)
		x += width + gap
		if x > side {
			return false
		}
	}
	return nextShelf <= side
}
