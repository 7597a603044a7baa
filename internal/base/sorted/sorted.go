// Package sorted works on sets that are held as sorted slices.
package sorted

import (
	"cmp"
	"math/bits"
	"slices"
)

// Set sorts s in place and drops its repeats.
func Set[T ~int32 | ~int](s []T) []T {
	const fewestForBitmap = 1000
	if len(s) > fewestForBitmap {
		low := slices.Min(s)
		high := slices.Max(s)
		if int(high)-int(low) < 64*len(s) { // the bitmap has at most a word for each element
			return denseSet(s, low, high)
		}
	}
	slices.Sort(s)
	return slices.Compact(s)
}

// denseSet is Set by way of a bitmap, for values from low to high.
func denseSet[T ~int32 | ~int](s []T, low, high T) []T {
	words := make([]uint64, (int(high)-int(low))/64+1)
	for _, v := range s {
		words[uint(v-low)/64] |= 1 << (uint(v-low) % 64)
	}
	s = s[:0]
	for i, word := range words {
		for word != 0 {
			s = append(s, low+T(64*i+bits.TrailingZeros64(word)))
			word &= word - 1 // clears that bit
		}
	}
	return s
}

// Has reports whether a set holds v.
func Has[T cmp.Ordered](set []T, v T) bool {
	_, found := slices.BinarySearch(set, v)
	return found
}

// Identical reports whether a and b are the very same memory, which takes no walk.
func Identical[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// Merge walks two sets, and returns the items that keep accepts.
func Merge[T any](a, b []T, keep func(inA, inB bool) bool, compare func(a, b T) int) (kept []T) {
	for len(a) > 0 || len(b) > 0 {
		// Find which sets hold the least item that is left.
		inA := len(a) > 0
		inB := len(b) > 0
		if inA && inB {
			order := compare(a[0], b[0])
			inA = order <= 0
			inB = order >= 0
		}
		var item T
		if inA {
			item = a[0]
			a = a[1:]
		}
		if inB {
			item = b[0]
			b = b[1:]
		}
		if keep(inA, inB) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Where returns a copy of s with only the elements that pass a test.
func Where[T any](s []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(s), func(v T) bool { return !passes(v) })
}
