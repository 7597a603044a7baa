// Package wire stores a graph of immutable values as a stream of checked, compressed commits. Each value is written
// once, however many commits refer to it. docs/scorp-file.md gives the layout.
package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Version is that of the files that this program writes. It reads this one and every earlier one.
const Version = 2

const (
	magic      = "\x89SCORP\r\n"
	headerSize = len(magic) + 8

	dataBlock = 'D' // a piece of the records
	sealBlock = 'S' // ends a commit

	blockHead    = 9 // its kind, its stored size and its size
	largestBlock = 1 << 20
	// maxInflation bounds how much larger a block is than its stored bytes, and so the memory that a file can claim.
	maxInflation = 256
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	little     = binary.LittleEndian

	errCutShort = errors.New("the file is cut short")

	// Neither can fail with these options.
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(largestBlock),
			zstd.WithEncoderConcurrency(3))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(largestBlock), zstd.WithDecodeAllCapLimit(true))
		return d
	})
)

func damaged(cause string) error { return errors.New("the file is damaged: " + cause) }

// blockWriter chains each checksum to the one before, so that blocks cannot be dropped or swapped.
type blockWriter struct {
	to      io.Writer
	pending []byte
	sum     uint32
	written int64
	err     error
}

func newBlockWriter(to io.Writer) blockWriter {
	header := little.AppendUint32([]byte(magic), Version)
	sum := crc32.Checksum(header, castagnoli)
	return blockWriter{to: to, pending: little.AppendUint32(header, sum), sum: sum}
}

func (w *blockWriter) add(kind byte, raw []byte) {
	if w.err != nil {
		return
	}
	start := len(w.pending)
	out := compressor().EncodeAll(raw, append(w.pending, make([]byte, blockHead)...))
	leastStored := len(raw)/maxInflation + 1
	if padding := leastStored - (len(out) - start - blockHead); padding > 0 {
		out = appendSkippableFrame(out, padding)
	}
	out[start] = kind
	little.PutUint32(out[start+1:], uint32(len(out)-start-blockHead))
	little.PutUint32(out[start+5:], uint32(len(raw)))
	w.sum = crc32.Update(w.sum, castagnoli, out[start:])
	w.pending = little.AppendUint32(out, w.sum)
	if kind == sealBlock || len(w.pending) >= largestBlock {
		_, w.err = w.to.Write(w.pending)
		w.written += int64(len(w.pending))
		w.pending = w.pending[:0]
	}
}

// appendSkippableFrame adds zeros that a zstd decoder passes over.
func appendSkippableFrame(out []byte, size int) []byte {
	const skippableMagic = 0x184d2a50
	out = little.AppendUint32(out, skippableMagic)
	out = little.AppendUint32(out, uint32(size))
	return append(out, make([]byte, size)...)
}

type blockReader struct {
	from    io.Reader
	version int // of the file
	sum     uint32
	stored  bytes.Buffer
}

func (r *blockReader) header() error {
	var header [headerSize]byte
	n, err := io.ReadFull(r.from, header[:])
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		return err
	}
	r.sum = crc32.Checksum(header[:headerSize-crc32.Size], castagnoli)
	version := little.Uint32(header[len(magic):])
	switch {
	case !strings.HasPrefix(magic, string(header[:min(n, len(magic))])):
		return errors.New("this is not a scorp file")
	case err != nil:
		return errCutShort
	case r.sum != little.Uint32(header[headerSize-crc32.Size:]) || version == 0:
		return damaged("its header does not match its checksum")
	case version > Version:
		return fmt.Errorf("it was saved by a newer scorp, in format %d, and this one reads up to format %d; "+
			"update scorp to open it", version, Version)
	}
	r.version = int(version)
	return nil
}

// block is checked, and valid until the next is read.
type block struct {
	kind   byte
	stored []byte
	size   int
}

// next returns io.EOF only between blocks.
func (r *blockReader) next() (block, error) {
	var head [blockHead]byte
	_, err := io.ReadFull(r.from, head[:])
	if err == io.ErrUnexpectedEOF {
		return block{}, errCutShort
	}
	if err != nil {
		return block{}, err
	}
	stored := int64(little.Uint32(head[1:]))
	size := int64(little.Uint32(head[5:]))
	knownKind := head[0] == dataBlock || head[0] == sealBlock
	if !knownKind || size > min(largestBlock, stored*maxInflation) || stored > 2*largestBlock {
		return block{}, damaged("a block has an impossible size or kind")
	}
	r.stored.Reset()
	_, err = io.CopyN(&r.stored, r.from, stored+crc32.Size)
	if err == io.EOF {
		return block{}, errCutShort
	}
	if err != nil {
		return block{}, err
	}
	b := block{head[0], r.stored.Bytes()[:stored], int(size)}
	r.sum = crc32.Update(crc32.Update(r.sum, castagnoli, head[:]), castagnoli, b.stored)
	if r.sum != little.Uint32(r.stored.Bytes()[stored:]) {
		return block{}, damaged("a block does not match its checksum")
	}
	return b, nil
}

func (b block) appendTo(raw []byte) ([]byte, error) {
	end := len(raw) + b.size
	raw = slices.Grow(raw, b.size)
	room := raw[len(raw):len(raw):end]
	unpacked, err := decompressor().DecodeAll(b.stored, room)
	if err != nil || len(unpacked) != b.size {
		return nil, damaged("a block cannot be unpacked")
	}
	return append(raw, unpacked...), nil
}
