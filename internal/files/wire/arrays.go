package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
)

// Layout turns the elements of an array into words, and back.
type Layout[T any] struct {
	Words  int
	Pack   func(v T, words []uint32)
	Unpack func(words []uint32) T
}

// Ints is the layout of a handle.
func Ints[T ~int32]() Layout[T] {
	return Layout[T]{
		Words:  1,
		Pack:   func(v T, words []uint32) { words[0] = uint32(v) },
		Unpack: func(words []uint32) T { return T(words[0]) },
	}
}

// Pairs is the layout of two numbers, such as the ends of an edge.
func Pairs[T any, N ~int32](split func(T) (N, N), join func(a, b N) T) Layout[T] {
	return Layout[T]{
		Words: 2,
		Pack: func(v T, words []uint32) {
			a, b := split(v)
			words[0] = uint32(a)
			words[1] = uint32(b)
		},
		Unpack: func(words []uint32) T { return join(N(words[0]), N(words[1])) },
	}
}

// PackSingles gives each number a word.
func PackSingles(xs []float32, words []uint32) {
	for i, x := range xs {
		words[i] = math.Float32bits(finite(x))
	}
}

// UnpackSingles is the inverse of PackSingles.
func UnpackSingles(xs []float32, words []uint32) {
	for i := range xs {
		xs[i] = needFinite(math.Float32frombits(words[i]))
	}
}

// PackDoubles gives each number two words.
func PackDoubles(xs []float64, words []uint32) {
	for i, x := range xs {
		bits := math.Float64bits(finite(x))
		words[2*i] = uint32(bits)
		words[2*i+1] = uint32(bits >> 32)
	}
}

// UnpackDoubles is the inverse of PackDoubles.
func UnpackDoubles(xs []float64, words []uint32) {
	for i := range xs {
		xs[i] = needFinite(math.Float64frombits(uint64(words[2*i]) | uint64(words[2*i+1])<<32))
	}
}

const longestSpan = 4096

// spans writes elements in ascending order. Within a span each word is stored as its difference from the one in the
// element before, and like bytes go together, which is what lets them compress.
type spans struct {
	width      int
	out        []byte
	words      []uint32 // of the open span
	start, end int      // where that starts; where the one before it ended
}

func (s *spans) add(index int, element []uint32) {
	if len(s.words) != (index-s.start)*s.width || index-s.start == longestSpan {
		s.close()
		s.start = index
	}
	s.words = append(s.words, element...)
}

func (s *spans) close() []byte {
	n := len(s.words) / s.width
	if n == 0 {
		return s.out
	}
	s.out = binary.AppendUvarint(s.out, uint64(s.start-s.end))
	s.out = binary.AppendUvarint(s.out, uint64(n))
	for word := range s.width {
		s.out = append(s.out, make([]byte, 4*n)...)
		planes := s.out[len(s.out)-4*n:]
		before := uint32(0)
		for i := range n {
			delta := s.words[i*s.width+word] - before
			planes[i] = byte(delta)
			planes[n+i] = byte(delta >> 8)
			planes[2*n+i] = byte(delta >> 16)
			planes[3*n+i] = byte(delta >> 24)
			before += delta
		}
	}
	s.end = s.start + n
	s.words = s.words[:0]
	return s.out
}

// Spans takes a field that PutArray or PutChanges wrote. values is reused from one call to the next.
func (l Layout[T]) Spans(f *Fields, tag Tag, visit func(at int, values []T)) {
	var words []uint32
	var values []T
	data := cursor(f.Bytes(tag))
	for at := 0; len(data) > 0; at += len(values) {
		gap := data.number()
		count := data.number()
		bounded := gap < math.MaxInt32 && count > 0 && count <= longestSpan
		Need(bounded && uint64(at)+gap+count < math.MaxInt32, "an array is out of range")
		n := int(count)
		stored := data.take(count * 4 * uint64(l.Words))
		words = slices.Grow(words[:0], n*l.Words)[:n*l.Words]
		values = values[:0]
		for word := range l.Words {
			planes := stored[4*n*word:]
			sum := uint32(0)
			for i := range n {
				low := uint32(planes[i]) | uint32(planes[n+i])<<8
				high := uint32(planes[2*n+i])<<16 | uint32(planes[3*n+i])<<24
				sum += low | high
				words[i*l.Words+word] = sum
			}
		}
		for i := range n {
			values = append(values, l.Unpack(words[i*l.Words:]))
		}
		at += int(gap)
		visit(at, values)
	}
}

// PutArray adds a field that holds a slice.
func (l Layout[T]) PutArray(r *Record, tag Tag, values []T) {
	s := spans{width: l.Words}
	words := make([]uint32, l.Words)
	for i, v := range values {
		l.Pack(v, words)
		s.add(i, words)
	}
	r.Bytes(tag, s.close())
}

// Array takes a field that PutArray wrote.
func (l Layout[T]) Array(f *Fields, tag Tag) (all []T) {
	l.Spans(f, tag, func(at int, values []T) {
		Need(at == len(all), "an array has a gap")
		all = append(all, values...)
	})
	return all
}

// PutChanges adds the elements in which c differs from base, which is no longer than it, and those beyond base.
func PutChanges[T comparable](r *Record, tag Tag, l Layout[T], c, base *paged.Column[T]) {
	s := spans{width: l.Words}
	now := make([]uint32, l.Words)
	was := make([]uint32, l.Words)
	c.ChangedPages(base, func(p int) {
		for i, v := range c.Page(p) {
			index := p*paged.PageSize + i
			l.Pack(v, now)
			if index < base.Len() {
				l.Pack(base.At(index), was)
				if slices.Equal(now, was) {
					continue
				}
			}
			s.add(index, now)
		}
	})
	r.Bytes(tag, s.close())
}

// Gapless is the limit of a column that sets its own length, and so must store all that it adds.
const Gapless = -1

// ApplyChanges takes a field that PutChanges wrote into c, which is a copy of base and may grow up to limit.
func ApplyChanges[T comparable](f *Fields, tag Tag, l Layout[T], c, base *paged.Column[T], limit int) {
	l.Spans(f, tag, func(at int, values []T) {
		Need(limit == Gapless && at <= c.Len() || at+len(values) <= limit, "an array is out of range")
		c.Write(base, at, values)
	})
}
