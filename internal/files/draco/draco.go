// Package draco reads the meshes of glTF's KHR_draco_mesh_compression. The decoder is in the package native, so that
// only a program which imports that needs the library.
package draco

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Mesh is what a stream holds.
type Mesh struct {
	Indices    []uint32
	Attributes map[int]Attribute // by their IDs in the stream
}

// Attribute has some numbers for each point.
type Attribute struct {
	Values  []float64
	Width   int
	IsWhole bool // they were stored as integers
}

// Decode is nil unless the package native is imported. Check Claim first.
var Decode func(data []byte, ids []int) (Mesh, error)

// ErrDamaged is that of a stream which cannot be read.
var ErrDamaged = errors.New("it is cut short or damaged")

// Claim is how many faces and points a stream says that it has, which is what decoding it would allocate for.
func Claim(data []byte) (elements int, err error) {
	const headerSize, meshKind, sequential, hasMetadata = 11, 1, 0, 0x8000
	if len(data) < headerSize || !bytes.HasPrefix(data, []byte("DRACO")) || data[5] != 2 || data[7] != meshKind {
		return 0, errors.New("it is not a mesh of Draco's version 2")
	}
	isOld := data[6] < 2
	h := header{rest: data[headerSize:]}
	if binary.LittleEndian.Uint16(data[9:])&hasMetadata != 0 {
		for n := h.number(); n > 0 && !h.short; n-- {
			h.number() // the attribute that it is of
			h.skipMetadata(0)
		}
		h.skipMetadata(0)
	}
	count := h.number
	if data[8] == sequential && isOld {
		count = func() int { return int(binary.LittleEndian.Uint32(append(bytes.Clone(h.take(4)), 0, 0, 0, 0))) }
	}
	if data[8] != sequential {
		h.take(1) // the kind of traversal
		if isOld {
			elements = count()
		}
	}
	elements += count() + count()
	if h.short {
		return 0, ErrDamaged
	}
	return elements, nil
}

type header struct {
	rest  []byte
	short bool
}

func (h *header) take(n int) []byte {
	h.short = h.short || n > len(h.rest)
	taken := h.rest[:min(n, len(h.rest))]
	h.rest = h.rest[len(taken):]
	return taken
}

func (h *header) number() int {
	v, size := binary.Uvarint(h.rest)
	h.short = h.short || size <= 0 || v > 1<<32
	h.take(max(0, size))
	return int(min(v, 1<<32))
}

func (h *header) skipName() {
	for _, size := range h.take(1) {
		h.take(int(size))
	}
}

func (h *header) skipMetadata(depth int) {
	const deepest = 32
	h.short = h.short || depth > deepest
	for n := h.number(); n > 0 && !h.short; n-- {
		h.skipName()
		h.take(h.number())
	}
	for n := h.number(); n > 0 && !h.short; n-- {
		h.skipName()
		h.skipMetadata(depth + 1)
	}
}
