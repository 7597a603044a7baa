package planar

import (
	"iter"
	"math"
)

// grid files segments by the square cells that they pass through. The cells round its rim reach out without end.
type grid struct {
	low           Point
	cellSize      float64
	columns, rows int
	cells         [][]int32
}

// newGrid covers a box with about some number of cells.
func newGrid(low, high Point, cells int) *grid {
	size := high.Sub(low)
	n := float64(max(cells, 1))
	cellSize := max(math.Sqrt(size[0]*size[1]/n), size[0]/n, size[1]/n)
	g := &grid{low: low, cellSize: 1, columns: 1, rows: 1}
	if cellSize > 0 && !math.IsInf(cellSize, 1) {
		g.cellSize = cellSize
		g.columns = max(1, int(size[0]/cellSize))
		g.rows = max(1, int(size[1]/cellSize))
	}
	g.cells = make([][]int32, g.columns*g.rows)
	return g
}

func (g *grid) column(x float64) int { return clampedIndex((x-g.low[0])/g.cellSize, g.columns) }

func (g *grid) row(y float64) int { return clampedIndex((y-g.low[1])/g.cellSize, g.rows) }

func clampedIndex(x float64, count int) int {
	if !(x > 0) {
		return 0
	}
	return int(min(x, float64(count-1)))
}

func (g *grid) add(segment int32, a, b Point) {
	for cell := range g.along(a, b, 0) {
		*cell = append(*cell, segment)
	}
}

// along yields the cells that come within a margin of the segment ab.
func (g *grid) along(a, b Point, margin float64) iter.Seq[*[]int32] {
	if a[1] > b[1] {
		a, b = b, a
	}
	margin += 1e-6 * g.cellSize // for rounding
	xAt := func(y float64) float64 {
		share := min(1, max(0, (y-a[1])/(b[1]-a[1])))
		return a[0] + share*(b[0]-a[0])
	}
	return func(yield func(*[]int32) bool) {
		first := g.row(a[1] - margin)
		last := g.row(b[1] + margin)
		for row := first; row <= last; row++ {
			enter, leave := a[0], b[0]
			if row > first && a[1] < b[1] {
				enter = xAt(g.low[1] + float64(row)*g.cellSize - margin)
			}
			if row < last && a[1] < b[1] {
				leave = xAt(g.low[1] + float64(row+1)*g.cellSize + margin)
			}
			end := g.column(max(enter, leave) + margin)
			for column := g.column(min(enter, leave) - margin); column <= end; column++ {
				if !yield(&g.cells[row*g.columns+column]) {
					return
				}
			}
		}
	}
}

// around yields the segments in the cells that a square touches, some more than once.
func (g *grid) around(centre Point, reach float64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		first := g.column(centre[0] - reach)
		last := g.column(centre[0] + reach)
		for row := g.row(centre[1] - reach); row <= g.row(centre[1]+reach); row++ {
			for _, cell := range g.cells[row*g.columns+first : row*g.columns+last+1] {
				for _, segment := range cell {
					if !yield(segment) {
						return
					}
				}
			}
		}
	}
}

// span is a length beyond which a square about any point of the grid touches all its cells.
func (g *grid) span() float64 { return g.cellSize * float64(g.columns+g.rows) }
