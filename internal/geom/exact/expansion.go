package exact

import "math"

// expansion is a number held as a sum of floats, least first. Their bits do not overlap, and none is zero.
type expansion []float64

// twoSum returns a+b as it is rounded, and what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// twoProduct is likewise for a*b. The conversion keeps the compiler from fusing the product into its next use.
func twoProduct(a, b float64) (product, lost float64) {
	product = float64(a * b)
	return product, math.FMA(a, b, -product)
}

// plus reuses the slice.
func (e expansion) plus(x float64) expansion {
	if x == 0 {
		return e
	}
	result := e[:0]
	for _, part := range e {
		var lost float64
		x, lost = twoSum(x, part)
		if lost != 0 {
			result = append(result, lost)
		}
	}
	if x != 0 {
		result = append(result, x)
	}
	return result
}

func (e expansion) plusProduct(a, b float64) expansion {
	product, lost := twoProduct(a, b)
	return e.plus(lost).plus(product)
}

func (e expansion) sign() int {
	switch {
	case len(e) == 0:
		return 0
	case e[len(e)-1] > 0:
		return 1
	}
	return -1
}
