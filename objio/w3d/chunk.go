package w3d

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
)

// chunk is a piece of a file. Reading beyond its end gives up on the file.
type chunk struct {
	id   uint32
	at   int // where its payload starts in the file
	data []byte
}

const chunkHead = 8

// The sizes of the fields that hold names.
const (
	shortName = 16
	longName  = 32 // for one with its container's before it
)

func (c chunk) fail(cause string) {
	unwind.Fail(fmt.Sprintf("chunk 0x%X at byte %d %s", c.id, c.at-chunkHead, cause))
}

// chunks is those of a container, in order.
type chunks []chunk

func (c chunk) inside() (found chunks) {
	for at := 0; at+chunkHead <= len(c.data); {
		next := chunk{id: c.u32(at), at: c.at + at + chunkHead}
		size := int(c.u32(at+4) & math.MaxInt32) // the top bit is a flag
		at += chunkHead
		if size > len(c.data)-at {
			next.fail(fmt.Sprintf("is cut short: it has %d bytes of %d", len(c.data)-at, size))
		}
		next.data = c.data[at:][:size]
		at += size
		found = append(found, next)
	}
	return found
}

// with keeps those that have one of some ids.
func (all chunks) with(ids ...uint32) chunks {
	return slices.DeleteFunc(slices.Clone(all), func(c chunk) bool { return !slices.Contains(ids, c.id) })
}

// first returns a chunk with no data if there is none.
func (all chunks) first(id uint32) chunk {
	if at := slices.IndexFunc(all, func(c chunk) bool { return c.id == id }); at >= 0 {
		return all[at]
	}
	return chunk{id: id}
}

// open returns the header that a container must start with, and all that it holds.
func (c chunk) open(header uint32) (chunk, chunks) {
	all := c.inside()
	if len(all) == 0 || all[0].id != header {
		c.fail(fmt.Sprintf("does not start with its header, 0x%X", header))
	}
	return all[0], all
}

func (c chunk) bytes(at, size int) []byte {
	if size < 0 || at+size > len(c.data) {
		c.fail(fmt.Sprintf("has %d bytes, where %d are needed", len(c.data), at+size))
	}
	return c.data[at:][:size]
}

func (c chunk) u8(at int) int     { return int(c.bytes(at, 1)[0]) }
func (c chunk) u16(at int) int    { return int(binary.LittleEndian.Uint16(c.bytes(at, 2))) }
func (c chunk) u32(at int) uint32 { return binary.LittleEndian.Uint32(c.bytes(at, 4)) }

// loose is a number that may not be finite.
func (c chunk) loose(at int) float64 { return float64(math.Float32frombits(c.u32(at))) + 0 }

func (c chunk) floats(at, count int) []float64 {
	c.bytes(at, 4*count)
	xs := make([]float64, count)
	for i := range xs {
		xs[i] = c.loose(at + 4*i)
		if math.IsNaN(xs[i]) || math.IsInf(xs[i], 0) {
			c.fail("has a number that is not finite")
		}
	}
	return xs
}

func (c chunk) colour(at int) mgl64.Vec3 {
	return mgl64.Vec3{float64(c.u8(at)), float64(c.u8(at + 1)), float64(c.u8(at + 2))}.Mul(1.0 / 255)
}

// name ends at its first zero, if it has one.
func (c chunk) name(at, size int) string {
	text, _, _ := bytes.Cut(c.bytes(at, size), []byte{0})
	return string(words.Text(text))
}

func (c chunk) text() string { return c.name(0, len(c.data)) }

// index reads the nth of a list that may have one entry for all. It is negative if there is none.
func (c chunk) index(n int) int {
	if len(c.data) == 0 {
		return -1
	}
	if len(c.data) == 4 {
		n = 0
	}
	return int(int32(c.u32(4 * n)))
}

// pivotBase is what to add to the numbers of pivots under a header. Before version 3, they count from the first below
// the root.
func (c chunk) pivotBase() int {
	if c.u16(2) < 3 {
		return 1
	}
	return 0
}
