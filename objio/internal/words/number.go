package words

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Number returns NaN for anything but a number.
func Number(word []byte) float64 {
	// Up to 15 digits over a power of ten are both exact, so one division rounds correctly (Clinger, 1990).
	digits := word
	if word[0] == '-' {
		digits = word[1:]
	}
	if len(digits) <= 15 {
		whole, point, i := int64(0), -1, 0
		for ; i < len(digits); i++ {
			if d := digits[i] - '0'; d <= 9 {
				whole = whole*10 + int64(d)
			} else if digits[i] == '.' && point < 0 {
				point = i
			} else {
				break
			}
		}
		if i == len(digits) && i > 0 && (point < 0 || i > 1) {
			value := float64(whole)
			if point >= 0 {
				value /= powersOfTen[i-1-point]
			}
			if word[0] == '-' {
				return -value
			}
			return value
		}
	}
	if value, err := strconv.ParseFloat(string(word), 64); err == nil && bytes.IndexByte(word, '_') < 0 {
		return value
	}
	return parseOddNumber(string(word))
}

// Exporters that follow the user's locale write a decimal comma, Fortran writes 1D3, and a paste may bring a true minus.
var oddSpelling = strings.NewReplacer(",", ".", "D", "e", "d", "e", "\u2212", "-", "_", "?")

func parseOddNumber(word string) float64 {
	value, err := strconv.ParseFloat(oddSpelling.Replace(word), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}
