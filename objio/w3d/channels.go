package w3d

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/scorp/scorp/scene"
)

// The chunks of an animation.
const (
	plainHeader, plainChannel, plainBits    = 0x201, 0x202, 0x203
	packedHeader, packedChannel, packedBits = 0x281, 0x282, 0x283
	laterChannel                            = 0x284
)

// The types of channel, after the offsets along x, y and z.
const turnType, shownType = 6, 15

// clip is an animation as it is stored. The times of its tracks are in frames.
type clip struct {
	name, hierarchy string
	frames, rate    int
	channels        map[channel]*scene.Track
}

type channel struct{ pivot, kind int }

func clipOf(header chunk, rate int) clip {
	const usualRate = 30
	return clip{header.name(4, 16), header.name(20, 16), int(header.u32(36)), cmp.Or(rate, usualRate), map[channel]*scene.Track{}}
}

// put keeps a channel, unless it is empty or of a type that the games ignore.
func (c *clip) put(from chunk, ch channel, t *scene.Track) {
	width := map[int]int{0: 1, 1: 1, 2: 1, turnType: 4, shownType: 1}[ch.kind]
	if width == 0 || len(t.Times) == 0 {
		return
	} else if t.Width() != width || !slices.IsSorted(t.Times) {
		from.fail("has keys that are out of order, or of the wrong size")
	}
	c.channels[ch] = t
}

func key(t *scene.Track, frame float64, values ...float64) {
	t.Times, t.Values = append(t.Times, frame), append(t.Values, values...)
}

func readPlainClip(from chunk) clip {
	header, all := from.open(plainHeader)
	c := clipOf(header, int(header.u32(40)))
	for _, stored := range all.with(plainChannel, plainBits) {
		first := stored.u16(0)
		last := stored.u16(2)
		t := new(scene.Track)
		ch := channel{stored.u16(6), shownType}
		outside := []float64{float64(min(1, stored.u8(8)))}
		at := func(i int) []float64 { return []float64{float64(stored.u8(9+i/8) >> (i % 8) & 1)} }
		if width := stored.u16(4); stored.id == plainBits {
			t.Curve = scene.Step
		} else if width == 1 || width == 4 {
			ch = channel{stored.u16(8), stored.u16(6)}
			outside = []float64{0, 0, 0, 1}[:width]
			at = func(i int) []float64 { return stored.floats(12+4*width*i, width) }
		} else {
			continue
		}
		ch.pivot += header.rootless()
		if ch.kind == shownType && stored.id == plainChannel {
			outside = []float64{1}
		}
		key(t, float64(first-1), outside...)
		for frame := first; frame <= last; frame++ {
			key(t, float64(frame), at(frame-first)...)
		}
		key(t, float64(max(first, last+1)), outside...)
		c.put(stored, ch, t)
	}
	return c
}

func readPackedClip(from chunk) clip {
	header, all := from.open(packedHeader)
	c := clipOf(header, header.u16(40))
	flavour := header.u16(42)
	for _, stored := range all.with(packedChannel, packedBits, laterChannel) {
		count := int(stored.u32(0))
		pivot := stored.u16(4)
		width := stored.u8(6)
		kind := stored.u8(7)
		var t *scene.Track
		switch {
		case stored.id == packedBits:
			t = switched(stored, count)
			kind = shownType
		case stored.id == laterChannel:
			pivot = stored.u16(6)
			kind = stored.u8(3)
			t = later(stored)
		case flavour == 0:
			t = timeCoded(stored, count, width)
		case flavour == 1:
			t = adaptive(stored, count, width, 4)
		default:
			header.fail(fmt.Sprintf("has the unknown flavour %d", flavour))
		}
		c.put(stored, channel{pivot, kind}, t)
	}
	return c
}

const flag = 1 << 31

func switched(c chunk, count int) *scene.Track {
	t := &scene.Track{Curve: scene.Step}
	for i := range count {
		word := c.u32(8 + 4*i)
		key(t, float64(word&^flag), float64(word/flag))
	}
	return t
}

func timeCoded(c chunk, count, width int) *scene.Track {
	const instant = 1.0 / 64 // of a frame, in which a jump is made
	t := new(scene.Track)
	for i := range count {
		at := 8 + 4*(1+width)*i
		frame := float64(c.u32(at) &^ flag)
		if c.u32(at)&flag != 0 && i > 0 && frame > t.Times[len(t.Times)-1] {
			key(t, frame-instant, t.Values[len(t.Values)-width:]...)
		}
		key(t, frame, c.floats(at+4, width)...)
	}
	return t
}

func later(c chunk) *scene.Track {
	coding := c.u8(1)
	width := c.u8(2)
	count := c.u16(4)
	t := new(scene.Track)
	if coding > 2 {
		c.fail(fmt.Sprintf("has the unknown coding %d", coding))
	} else if coding > 0 {
		return adaptive(c, count, width, 4*coding)
	}
	for i := range count {
		key(t, float64(c.u16(8+2*i)), c.floats(8+2*(count+count%2)+4*width*i, width)...)
	}
	return t
}

// adaptive sums deltas of 4 or 8 bits, which come in packets of 16.
func adaptive(c chunk, frames, width, bits int) *scene.Track {
	t := new(scene.Track)
	scale := c.floats(8, 1)[0]
	sums := c.floats(12, width)
	for frame := 0; frame < frames && width > 0; frame++ {
		for k := 0; k < width && frame > 0; k++ {
			packet, n := 12+4*width+(1+2*bits)*(width*((frame-1)/16)+k), (frame-1)%16
			delta := float64(int8(c.u8(packet+1+n/2)<<(4-4*(n%2))) >> 4)
			if bits == 8 {
				delta = float64(c.u8(packet+1+n)-128) / 16
			}
			sums[k] += delta * stepSize(c.u8(packet)) * scale
		}
		key(t, float64(frame), sums...)
	}
	return t
}

func stepSize(index int) float64 {
	if index < 16 {
		return math.Pow10(index - 8)
	}
	return 1 - math.Sin(math.Pi/2*float64(index-16)/240)
}
