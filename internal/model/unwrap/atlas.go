package unwrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
)

const cells = 512 // along the side of an atlas

// atlas fits charts into the unit square by their outlines, each as low as it will go.
type atlas struct {
	reach float64 // of a chart beyond its outline, in cells: half of the margin
	// lastTaken has, for each cell, the last one in its row that is taken and is not beyond it; or -1.
	lastTaken [cells][cells]int16
}

func newAtlas(margin float64) *atlas {
	a := &atlas{reach: margin * cells / 2}
	for y := range a.lastTaken {
		for x := range a.lastTaken[y] {
			a.lastTaken[y][x] = -1
		}
	}
	return a
}

// placement takes a chart's UVs into the unit square.
type placement struct {
	chart  *chart
	xAxis  planar.Point // whose length is the scale
	offset planar.Point
}

func (p placement) of(uv planar.Point) planar.Point { return rotate(uv, p.xAxis).Add(p.offset) }

func apply(places []placement) (charts []*chart) {
	for _, p := range places {
		for i, uv := range p.chart.uvs {
			p.chart.uvs[i] = p.of(uv)
		}
		charts = append(charts, p.chart)
	}
	return charts
}

// run is the cells that a chart takes in a row, from the first to the last.
type run struct{ first, last int }

// runsOf has one for each row from the lowest, as far as the chart reaches.
func (a *atlas) runsOf(p placement) (runs []run) {
	c := p.chart
	for _, s := range c.outline {
		from := p.of(c.uvs[s.from]).Mul(cells)
		to := p.of(c.uvs[s.to]).Mul(cells)
		if from[1] > to[1] {
			from, to = to, from
		}
		xAt := func(y, ifLevel float64) float64 {
			if to[1] == from[1] {
				return ifLevel
			}
			return from[0] + (to[0]-from[0])*min(max((y-from[1])/(to[1]-from[1]), 0), 1)
		}
		for y := max(0, int(from[1]-a.reach)); y <= min(int(to[1]+a.reach), cells); y++ {
			for len(runs) <= y {
				runs = append(runs, run{math.MaxInt32, -1})
			}
			low := xAt(float64(y)-a.reach, from[0])
			high := xAt(float64(y+1)+a.reach, to[0])
			runs[y].first = min(runs[y].first, max(0, int(min(low, high)-a.reach)))
			runs[y].last = max(runs[y].last, int(max(low, high)+a.reach))
		}
	}
	return runs
}

func (a *atlas) occupy(runs []run, x, y int) {
	for k, r := range runs[:min(len(runs), cells-y)] {
		row := &a.lastTaken[y+k]
		for i := x + r.first; i < cells; i++ {
			row[i] = max(row[i], int16(min(i, x+r.last)))
		}
	}
}

func (a *atlas) occupyWhereItIs(c *chart) {
	a.occupy(a.runsOf(placement{chart: c, xAxis: planar.Point{1, 0}}), 0, 0)
}

// lowest finds room for some runs, with their top under a ceiling.
func (a *atlas) lowest(runs []run, ceiling int) (x, y int, found bool) {
	width := 0
	for _, r := range runs {
		width = max(width, r.last+1)
	}
	blocked := 0 // the run that was last in the way is the likeliest to be so again
	for y = 0; y+len(runs) <= ceiling; y++ {
		for x = 0; x+width <= cells; {
			shift := 0
			for k := 0; k < len(runs) && shift <= 0; k++ {
				at := (blocked + k) % len(runs)
				if r := runs[at]; r.last >= r.first {
					shift = int(a.lastTaken[y+at][x+r.last]) + 1 - (x + r.first)
				}
				if shift > 0 {
					blocked = at
				}
			}
			if shift <= 0 {
				return x, y, true
			}
			x += shift
		}
	}
	return 0, 0, false
}

// turnsOf keeps a chart that is nearly a box square to the texture.
func turnsOf(c *chart) int {
	const boxLike = 0.85
	if size := c.boxAlong(planar.Point{1, 0}).Size(); c.mappedArea() > boxLike*size[0]*size[1] {
		return 4
	}
	return 16
}

// fit places charts at a scale, the largest first, and halves up to some that have no room. It returns nil if it fails.
func (a *atlas) fit(charts []*chart, scale float64, halvings int) (places []placement) {
	areas := map[*chart]float64{}
	var queue []*chart
	enqueue := func(more []*chart) {
		for _, c := range more {
			areas[c] = c.mappedArea()
		}
		queue = append(queue, more...)
		slices.SortStableFunc(queue, func(a, b *chart) int { return cmp.Compare(areas[b], areas[a]) })
	}
	enqueue(charts)
	for len(queue) > 0 {
		c := queue[0]
		queue = queue[1:]
		place, found := a.place(c, scale)
		switch {
		case found:
			places = append(places, place)
		case halvings > 0 && c.mayBeHalved && len(c.faces) > fewFaces:
			halvings--
			enqueue(c.halved())
		default:
			return nil
		}
	}
	return places
}

func (a *atlas) place(c *chart, scale float64) (best placement, found bool) {
	var bestRuns []run
	var bestX, bestY int
	ceiling := cells
	turns := turnsOf(c)
	for turn := range turns {
		sin, cos := math.Sincos(2 * math.Pi * float64(turn) / float64(turns))
		p := placement{chart: c, xAxis: planar.Point{cos, sin}.Mul(scale)}
		corner := c.boxAlong(p.xAxis).Min
		p.offset = planar.Point{a.reach/cells - corner[0], a.reach/cells - corner[1]}
		runs := a.runsOf(p)
		if x, y, fits := a.lowest(runs, ceiling); fits {
			p.offset = p.offset.Add(planar.Point{float64(x), float64(y)}.Mul(1.0 / cells))
			best = p
			bestRuns = runs
			bestX = x
			bestY = y
			ceiling = y + len(runs) - 1
		}
	}
	a.occupy(bestRuns, bestX, bestY)
	return best, bestRuns != nil
}
