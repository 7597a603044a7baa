// Package sorted works on sets that are held as sorted slices.
package sorted

import (
	"cmp"
	"math/bits"
	"slices"
)

// Set sorts s in place and drops its repeats.
func Set[T ~int32 | ~int](s []T) []T {
	if len(s) > 1000 {
		if low, high := slices.Min(s), slices.Max(s); int(high)-int(low) < 64*len(s) {
			return denseSet(s, low, high)
		}
	}
	slices.Sort(s)
	return slices.Compact(s)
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
	for len(a)+len(b) > 0 {
		order := len(b) - len(a) // once one has run out, the other goes first
		if len(a) > 0 && len(b) > 0 {
			order = compare(a[0], b[0])
		}
		var item T
		if order <= 0 {
			item, a = a[0], a[1:]
		}
		if order >= 0 {
			item, b = b[0], b[1:]
		}
		if keep(order <= 0, order >= 0) {
			kept = append(kept, item)
		}
	}
	return kept
}

func denseSet[T ~int32 | ~int](s []T, low, high T) []T {
	words := make([]uint64, (int(high)-int(low))/64+1)
	for _, v := range s {
		words[uint(v-low)/64] |= 1 << (uint(v-low) % 64)
	}
	s = s[:0]
	for i, word := range words {
		for ; word != 0; word &= word - 1 {
			s = append(s, low+T(64*i+bits.TrailingZeros64(word)))
		}
	}
	return s
}

// Where returns a copy of s with only the elements that pass a test.
func Where[T any](s []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(s), func(v T) bool { return !passes(v) })
}
