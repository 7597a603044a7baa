package wire

import (
	"encoding/binary"
	"math"
	"slices"
)

// Tag names a field of a record, for ever.
type Tag uint64

// Record is being written. A field that is zero or empty is left out.
type Record struct {
	encoder *Encoder
	bytes   []byte
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// Bytes adds a field.
func (r *Record) Bytes(tag Tag, data []byte) {
	if len(data) > 0 {
		r.bytes = appendSized(binary.AppendUvarint(r.bytes, uint64(tag)), data)
	}
}

// Text adds a field.
func (r *Record) Text(tag Tag, text string) { r.Bytes(tag, []byte(text)) }

// Int adds a number that is not negative.
func (r *Record) Int(tag Tag, n int) {
	if n > 0 {
		r.Bytes(tag, binary.AppendUvarint(nil, uint64(n)))
	}
}

// Bool adds a field.
func (r *Record) Bool(tag Tag, on bool) {
	if on {
		r.Int(tag, 1)
	}
}

// Floats adds some numbers. One that is not finite, which no reader takes, is written as zero.
func (r *Record) Floats(tag Tag, xs ...float64) {
	var data []byte
	for _, x := range xs {
		data = little.AppendUint64(data, math.Float64bits(finite(x)))
	}
	if slices.ContainsFunc(data, func(b byte) bool { return b != 0 }) {
		r.Bytes(tag, data)
	}
}

// isFinite relies on x-x being NaN for a NaN and for an infinity.
func isFinite[F float32 | float64](x F) bool { return x-x == 0 }

func finite[F float32 | float64](x F) F {
	if !isFinite(x) {
		return 0
	}
	return x
}

// List adds a record within r for each of some items.
func List[T any](r *Record, tag Tag, items []T, write func(*Record, T)) {
	var data []byte
	inner := Record{encoder: r.encoder}
	for _, item := range items {
		inner.bytes = inner.bytes[:0]
		write(&inner, item)
		data = appendSized(data, inner.bytes)
	}
	r.Bytes(tag, data)
}

// cursor is the bytes that are still to be read.
type cursor []byte

func (c *cursor) number() uint64 {
	n, size := binary.Uvarint(*c)
	Need(size > 0, "a number is cut short")
	*c = (*c)[size:]
	return n
}

func (c *cursor) take(n uint64) cursor {
	Need(n <= uint64(len(*c)), "a field is longer than its record")
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) sized() cursor { return c.take(c.number()) }

// Fields is a record being read. Each can be taken once, and reads as zero if it is absent. All must be taken, so that
// nothing in a file is ever dropped in silence.
type Fields struct {
	decoder *Decoder
	unread  []field
}

type field struct {
	tag  Tag
	data cursor
}

func (d *Decoder) within(record cursor, read func(*Fields)) {
	const mostFields = 256
	f := &Fields{decoder: d}
	for len(record) > 0 && len(f.unread) < mostFields {
		f.unread = append(f.unread, field{Tag(record.number()), record.sized()})
	}
	read(f)
	Need(len(record) == 0 && len(f.unread) == 0, "a record has a field that does not belong there")
}

// Version is that of the file, for a reader that must make up for what an earlier one lacks.
func (f *Fields) Version() int { return f.decoder.blocks.version }

// Bytes takes a field. Copy it to keep it.
func (f *Fields) Bytes(tag Tag) []byte {
	for i, found := range f.unread {
		if found.tag == tag {
			f.unread = slices.Delete(f.unread, i, i+1)
			return found.data
		}
	}
	return nil
}

// Text takes a field.
func (f *Fields) Text(tag Tag) string { return string(f.Bytes(tag)) }

// Int takes a number from 0 to most.
func (f *Fields) Int(tag Tag, most int) int {
	data := cursor(f.Bytes(tag))
	if len(data) == 0 {
		return 0
	}
	n := data.number()
	Need(len(data) == 0 && n <= uint64(most), "a number is out of range")
	return int(n)
}

// Bool takes a field.
func (f *Fields) Bool(tag Tag) bool { return f.Int(tag, 1) == 1 }

// Floats takes n finite numbers.
func (f *Fields) Floats(tag Tag, n int) []float64 {
	data := f.Bytes(tag)
	xs := make([]float64, n)
	Need(len(data) == 0 || len(data) == 8*n, "a field has the wrong count of numbers")
	for i := range len(data) / 8 {
		xs[i] = needFinite(math.Float64frombits(little.Uint64(data[8*i:])))
	}
	return xs
}

// Float takes one finite number.
func (f *Fields) Float(tag Tag) float64 { return f.Floats(tag, 1)[0] }

func needFinite[F float32 | float64](x F) F {
	Need(isFinite(x), "a number is not finite")
	return x
}

// Each takes the records that List wrote.
func (f *Fields) Each(tag Tag, read func(*Fields)) {
	for data := cursor(f.Bytes(tag)); len(data) > 0; {
		f.decoder.within(data.sized(), read)
	}
}
