package gpu

import "slices"

// Spans hands out parts of a range, first fit, and merges them when they come back.
type Spans struct {
	size int
	free []span // in order, and never touching
}

type span struct{ start, end int }

// NewSpans starts with all of size free.
func NewSpans(size int) Spans { return Spans{size, []span{{0, size}}} }

// Take finds room that starts at a multiple of alignment.
func (s *Spans) Take(size, alignment int) (offset int, ok bool) {
	for i, free := range s.free {
		offset = Align(free.start, alignment)
		if offset+size > free.end {
			continue
		}
		before := span{free.start, offset}
		after := span{offset + size, free.end}
		left := slices.DeleteFunc([]span{before, after}, func(s span) bool { return s.start == s.end })
		s.free = slices.Replace(s.free, i, i+1, left...)
		return offset, true
	}
	return 0, false
}

// Give returns what Take gave.
func (s *Spans) Give(offset, size int) {
	freed := span{offset, offset + size}
	from, _ := slices.BinarySearchFunc(s.free, offset, func(s span, offset int) int { return s.start - offset })
	to := from
	if from > 0 && s.free[from-1].end == freed.start {
		from--
		freed.start = s.free[from].start
	}
	if to < len(s.free) && s.free[to].start == freed.end {
		freed.end = s.free[to].end
		to++
	}
	s.free = slices.Replace(s.free, from, to, freed)
}

// Unused reports whether nothing is taken.
func (s *Spans) Unused() bool { return len(s.free) == 1 && s.free[0] == span{0, s.size} }

// Align rounds n up to a multiple of alignment.
func Align(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }
