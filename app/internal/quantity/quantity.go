// Package quantity reads and shows the numbers that people type.
package quantity

import (
	"math"
	"strconv"
)

// Format shows up to six digits, without the noise that rounding leaves.
func Format(x float64) string {
	size := math.Abs(x)
	if size < 1e-12 {
		return "0"
	}
	if size >= 1e6 && size < 1e12 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

// Round rounds to a multiple of a step, and gives the double nearest to that decimal number.
func Round(x, step float64) float64 {
	if step < 1 {
		return math.Round(x/step) / math.Round(1/step)
	}
	return math.Round(x/step) * step
}

// PowerOfTen is the largest one that is at most x.
func PowerOfTen(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x)))) }
