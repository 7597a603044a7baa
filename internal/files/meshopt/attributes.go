// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
)

var little = binary.LittleEndian

var (
	errLayout  = errors.New("its count or its stride does not suit its mode")
	errHeader  = errors.New("it is of an unknown version")
	errDamaged = errors.New("it is cut short or damaged")
)

// stream gives zeros once it has run out, and remembers that it has.
type stream struct {
	rest  []byte
	short bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.rest) {
		s.short = true
		s.rest = nil
		return make([]byte, n)
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) end() error {
	if s.short || len(s.rest) > 0 {
		return errDamaged
	}
	return nil
}

const groupSize = 16

// The controls of one byte of an element, in one block. Version 0 has only the last.
const (
	narrowDeltas = iota
	wideDeltas
	zeroDeltas
	literalDeltas
	firstVersion
)

// deltaBits gives the size of a delta, by a control and the two bits in the header of its group.
var deltaBits = [...][4]int{narrowDeltas: {0, 1, 2, 4}, wideDeltas: {1, 2, 4, 8}, firstVersion: {0, 2, 4, 8}}

// Attributes decodes some elements of a stride.
func Attributes(data []byte, count, stride int) ([]byte, error) {
	if stride < 4 || stride > 256 || stride%4 != 0 || count < 0 {
		return nil, errLayout
	}
	if len(data) == 0 || data[0]&^1 != 0xa0 {
		return nil, errHeader
	}
	version := int(data[0] & 1)
	channels := stride / 4
	tailSize := stride + version*channels
	bodySize := len(data) - 1 - max(tailSize, 32-8*version)
	blockSize := min((8192/stride)&^(groupSize-1), 256)
	if bodySize < 0 || count/blockSize > bodySize/channels { // each block takes a byte or more for each channel
		return nil, errDamaged
	}
	tail := data[len(data)-tailSize:]
	previous := bytes.Clone(tail[:stride])
	modes := append(bytes.Clone(tail[stride:]), make([]byte, channels)...)

	s := stream{rest: data[1:][:bodySize]}
	out := make([]byte, count*stride)
	for first := 0; first < count && !s.short; first += blockSize {
		elements := min(blockSize, count-first)
		controls := s.take(version * channels)
		for k := range stride {
			control := firstVersion
			if version == 1 {
				control = twoBits(controls, k)
			}
			for i, delta := range s.deltas(control, elements) {
				out[(first+i)*stride+k] = delta
			}
		}
	}
	for at := 0; at < len(out); at += stride {
		element := out[at:][:stride]
		for c := range channels {
			if !addDeltas(element[4*c:][:4], previous[4*c:], modes[c]) {
				return nil, errDamaged
			}
		}
		previous = element
	}
	return out, s.end()
}

func twoBits(packed []byte, i int) int { return int(packed[i/4]>>(2*(i%4))) & 3 }

// deltas gives those of one byte of each element of a block, or none if all are zero.
func (s *stream) deltas(control, elements int) (deltas []byte) {
	switch control {
	case zeroDeltas:
		return nil
	case literalDeltas:
		return s.take(elements)
	}
	groups := (elements + groupSize - 1) / groupSize
	header := s.take((groups + 3) / 4)
	for g := range groups {
		group := s.group(deltaBits[control][twoBits(header, g)])
		deltas = append(deltas, group[:]...)
	}
	return deltas[:elements]
}

// group reads deltas of some bits each. One that has them all set stands for a byte that follows the group.
func (s *stream) group(size int) (deltas [groupSize]byte) {
	packed := s.take(groupSize * size / 8)
	if size == 0 || size == 8 {
		copy(deltas[:], packed)
		return deltas
	}
	sentinel := byte(1)<<size - 1
	for i := range deltas {
		shift := 8 - size - i*size%8
		if size == 1 {
			shift = i % 8
		}
		deltas[i] = packed[i*size/8] >> shift & sentinel
		if deltas[i] == sentinel {
			deltas[i] = s.take(1)[0]
		}
	}
	return deltas
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return -(v & 1) ^ v>>1 }

// addDeltas turns the four bytes of a channel into values. It reports false for a mode that there is not.
func addDeltas(channel, previous []byte, mode byte) bool {
	const byBytes, byPairs, byXOR = 0, 1, 2
	switch {
	case mode == byBytes:
		for k := range channel {
			channel[k] = previous[k] + unzigzag(channel[k])
		}
	case mode == byPairs:
		for k := 0; k < 4; k += 2 {
			little.PutUint16(channel[k:], little.Uint16(previous[k:])+unzigzag(little.Uint16(channel[k:])))
		}
	case mode&15 == byXOR:
		little.PutUint32(channel, little.Uint32(previous)^bits.RotateLeft32(little.Uint32(channel), -int(mode>>4)))
	default:
		return false
	}
	return true
}
