package edit

import (
	"math"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// Rounding is how far a file may have put the vertices of m out, or zero if they show no sign of one.
//
// A computed coordinate fills all the digits of a double, and a typed one has few. One that just fills a single, or
// six to nine decimal digits, was stored so. Edits leave the other vertices as they were, so a few such are enough.
func Rounding(m *mesh.Mesh) float64 {
	values := sampleCoordinates(m)
	reach := 0.0
	for k := range 3 {
		reach = max(reach, -m.Box().Min[k], m.Box().Max[k])
	}
	const inch = 25.4
	step := max(decimalStep(values, reach, 1), decimalStep(values, reach, inch))
	if step > 0 || slices.ContainsFunc(values, fillsASingle) { // text is often printed from singles
		step = max(step, reach*0x1p-23)
	}
	return math.Sqrt(3) * step / 2
}

// sampleCoordinates gives the distinct sizes of some coordinates: of the first vertices, which a mesh came in with, and
// of others spread through it. It leaves out those that any format holds exactly.
func sampleCoordinates(m *mesh.Mesh) (values []float64) {
	const first, mostSpread = 8, 256
	stride := max(16, m.VertLimit()/mostSpread) | 1
	for v := 0; v < m.VertLimit(); {
		for _, x := range m.Position(mesh.Vert(v)) {
			if math.Float64bits(x)<<(12+16) != 0 { // more than sixteen bits of the fraction are in use
				values = append(values, math.Abs(x))
			}
		}
		if v < first {
			v++
		} else {
			v += stride
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// millimetres are those in each unit that a file or a scene can have.
var millimetres = [...]float64{1, 1e-3, 10, 1000, 25.4, 304.8}

// fillsASingle reports a number that, in some unit, takes nearly all the bits of a single and no more.
func fillsASingle(x float64) bool {
	const lastBits = 1<<5 - 1
	for _, sceneUnit := range millimetres {
		for _, fileUnit := range millimetres {
			inFile := x * sceneUnit / fileUnit
			single := float32(inFile)
			if math.Abs(float64(single)-inFile) < 1e-15*inFile && math.Float32bits(single)&lastBits != 0 {
				return true
			}
		}
	}
	return false
}

// decimalStep is the worth, at a distance from the origin, of the last digit of numbers that were printed in some
// unit. It is zero if they were not.
func decimalStep(values []float64, reach, unit float64) float64 {
	const (
		fewestDigits = 6
		fewestLong   = 4 // a box that was typed has three sizes
	)
	var decimals, long, mostDigits int
	finest := math.MaxInt
	for _, x := range values {
		digits, lastPlace, ok := decimalDigits(x / unit)
		if !ok {
			continue
		}
		decimals++
		if digits >= fewestDigits {
			long++
		}
		mostDigits = max(mostDigits, digits)
		finest = min(finest, lastPlace)
	}
	if long < fewestLong || 2*long < decimals {
		return 0
	}
	// A file has a fixed number of decimal places, or else of digits.
	return unit * math.Pow10(max(finest, firstPlace(reach/unit)-mostDigits+1))
}

// decimalDigits counts those of a positive number, and gives the power of ten of the last, if there are at most nine.
func decimalDigits(x float64) (digits, lastPlace int, ok bool) {
	digits = 9
	lastPlace = firstPlace(x) - digits + 1
	scaled := x / math.Pow10(lastPlace)
	whole := math.Round(scaled)
	if !(math.Abs(scaled-whole) < 1e-15*scaled) {
		return 0, 0, false
	}
	for n := int(whole); n%10 == 0; n /= 10 {
		digits--
		lastPlace++
	}
	return digits, lastPlace, true
}

func firstPlace(x float64) int { return int(math.Floor(math.Log10(x))) }
