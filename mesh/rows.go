package mesh

import "github.com/scorp/scorp/internal/base/paged"

// A page of faces is often a long, bent strip, whose box is mostly empty. So a search also has a box for each row of
// faces in it.
const (
	rowSize     = 32
	rowsPerPage = paged.PageSize / rowSize
)

// rowBox holds a row's faces. It is in steps of a 255th of the box of their page, rounded outward.
type rowBox struct{ low, high [3]uint8 }

const rowSteps = 255

func rowBoxOf(row, page *Box) (r rowBox) {
	for k := range 3 {
		r.high[k] = rowSteps
		perLength := rowSteps / (page.Max[k] - page.Min[k])
		low := (row.Min[k] - page.Min[k]) * perLength
		high := (row.Max[k] - page.Min[k]) * perLength
		// A step more allows for rounding. What is no number, as in a flat page, leaves the whole length.
		if low >= 1 && low <= rowSteps {
			r.low[k] = uint8(low - 1)
		}
		if high >= 0 && high < rowSteps-2 {
			r.high[k] = uint8(high + 2)
		}
	}
	return r
}

func (r *rowBox) within(page *Box) Box {
	box := *page
	for k := range 3 {
		step := (page.Max[k] - page.Min[k]) / rowSteps
		box.Min[k] += step * float64(r.low[k])
		box.Max[k] -= step * float64(rowSteps-r.high[k])
	}
	return box
}
