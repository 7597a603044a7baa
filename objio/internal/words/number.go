package words

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Number returns NaN for anything but a number.
func Number(word []byte) float64 {
	if value, length := Short(word); length == len(word) {
		return value
	}
	if value, err := strconv.ParseFloat(string(word), 64); err == nil && bytes.IndexByte(word, '_') < 0 {
		return value
	}
	return parseOddNumber(string(word))
}

// Exporters that follow the user's locale write a decimal comma, Fortran writes 1D3, and a paste may bring a true
// minus.
var oddSpelling = strings.NewReplacer(",", ".", "D", "e", "d", "e", "\u2212", "-", "_", "?")

func parseOddNumber(word string) float64 {
	value, err := strconv.ParseFloat(oddSpelling.Replace(word), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// Short reads a plain decimal from the start of text, and gives its length, or 0 if there is none that is short.
// Up to 15 digits and a power of ten are both exact, so one division rounds correctly (Clinger, 1990).
func Short(text []byte) (value float64, length int) {
	sign := 1.0
	i := 0
	whole := int64(0)
	decimals := 0
	if len(text) > 0 && text[0] == '-' {
		sign, i = -1, 1
	}
	first := i
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		whole = whole*10 + int64(text[i]-'0')
	}
	digits := i - first
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && text[i]-'0' <= 9; i++ {
			whole = whole*10 + int64(text[i]-'0')
			decimals++
		}
	}
	if digits+decimals == 0 || digits+decimals > 15 || decimals >= len(powersOfTen) {
		return 0, 0
	}
	return sign * float64(whole) / powersOfTen[decimals], i
}

// appendMillionths writes x if six decimals hold it exactly, as they do most of what was read from text.
func appendMillionths(text []byte, x float64) (_ []byte, ok bool) {
	n := int64(math.Abs(x)*1e6 + 0.5)
	if !(math.Abs(x) < 1e9) || float64(n)/1e6 != math.Abs(x) {
		return text, false
	}
	text = append(text, ' ')
	if x < 0 {
		text = append(text, '-')
	}
	text = AppendWhole(text, uint32(n/1e6))
	if fraction := uint32(n % 1e6); fraction > 0 {
		point := len(text)
		text = AppendWhole(text, 1e6+fraction) // the 1 keeps the leading zeros, and makes way for the point
		text[point] = '.'
		for text[len(text)-1] == '0' {
			text = text[:len(text)-1]
		}
	}
	return text, true
}

// AppendWhole is strconv.AppendUint without its copying, which is much of the time of writing a mesh.
func AppendWhole(text []byte, n uint32) []byte {
	size := 1
	for limit := uint64(10); uint64(n) >= limit; limit *= 10 {
		size++
	}
	text = slices.Grow(text, size)[:len(text)+size]
	digits := text[len(text)-size:]
	for i := size - 1; i >= 0; i-- {
		digits[i] = '0' + byte(n%10)
		n /= 10
	}
	return text
}
