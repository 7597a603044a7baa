package vk

import (
	"slices"

	"github.com/scorp/scorp/vk/internal/gpu"
)

const bankSize = 32 << 20

// pool hands out parts of a few large buffers. A part that is given back is reused only after the frames that may
// draw it have finished.
type pool struct {
	device  *gpu.Device
	banks   []*bank
	now     int // the frame being recorded
	retired []retiredPart
}

type bank struct {
	buffer *gpu.Buffer
	spans  gpu.Spans
}

// part starts at a whole number of vertices.
type part struct {
	bank         *bank
	offset, size int
}

type retiredPart struct {
	part
	frame int
}

func (p *pool) take(size, stride int) part {
	size = gpu.Align(size, stride)
	for _, b := range p.banks {
		if offset, ok := b.spans.Take(size, stride); ok {
			return part{b, offset, size}
		}
	}
	room := max(size, bankSize)
	p.banks = append(p.banks, &bank{p.device.NewBuffer(room, gpu.OnDevice), gpu.NewSpans(room)})
	return p.take(size, stride)
}

func (p *pool) give(old part) {
	if old.bank != nil {
		p.retired = append(p.retired, retiredPart{old, p.now})
	}
}

// reclaim frees what was given back up to a frame that has finished.
func (p *pool) reclaim(finished int) {
	n := 0
	for _, old := range p.retired {
		if old.frame > finished {
			break
		}
		n++
		old.bank.spans.Give(old.offset, old.size)
		if old.bank.spans.Unused() && len(p.banks) > 1 {
			p.device.FreeBuffer(old.bank.buffer)
			p.banks = slices.DeleteFunc(p.banks, func(b *bank) bool { return b == old.bank })
		}
	}
	p.retired = slices.Delete(p.retired, 0, n)
}

func (p *pool) freeAll() {
	for _, b := range p.banks {
		p.device.FreeBuffer(b.buffer)
	}
	p.banks, p.retired = nil, nil
}
