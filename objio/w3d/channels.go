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
	plainHeader   = 0x201
	plainChannel  = 0x202
	plainBits     = 0x203
	packedHeader  = 0x281
	packedChannel = 0x282
	packedBits    = 0x283
	laterChannel  = 0x284
)

// The types of channel.
const (
	xType     = 0
	yType     = 1
	zType     = 2
	turnType  = 6
	shownType = 15
)

// channelWidths gives how many numbers a key has, for the types that the games use.
var channelWidths = map[int]int{xType: 1, yType: 1, zType: 1, turnType: 4, shownType: 1}

// clip is an animation as it is stored. The times of its tracks are in frames.
type clip struct {
	name, hierarchy string
	frames, rate    int
	channels        map[channel]*scene.Track
}

type channel struct{ pivot, kind int }

func clipOf(header chunk, rate int) clip {
	const usualRate = 30
	return clip{
		name:      header.name(4, shortName),
		hierarchy: header.name(20, shortName),
		frames:    int(header.u32(36)),
		rate:      cmp.Or(rate, usualRate),
		channels:  map[channel]*scene.Track{},
	}
}

// put keeps a channel, unless it is empty or of a type that the games ignore.
func (c *clip) put(from chunk, ch channel, t *scene.Track) {
	width := channelWidths[ch.kind]
	if width == 0 || len(t.Times) == 0 {
		return
	}
	if t.Width() != width || !slices.IsSorted(t.Times) {
		from.fail("has keys that are out of order, or of the wrong size")
	}
	c.channels[ch] = t
}

func addKey(t *scene.Track, frame float64, values ...float64) {
	t.Times = append(t.Times, frame)
	t.Values = append(t.Values, values...)
}

func readPlainClip(from chunk) clip {
	header, all := from.open(plainHeader)
	c := clipOf(header, int(header.u32(40)))
	for _, stored := range all.with(plainChannel, plainBits) {
		read := plainNumbers
		if stored.id == plainBits {
			read = plainFlags
		}
		ch, t := read(stored)
		ch.pivot += header.pivotBase()
		c.put(stored, ch, t)
	}
	return c
}

func plainFlags(c chunk) (channel, *scene.Track) {
	outside := []float64{float64(min(1, c.u8(8)))}
	t := plainTrack(c, outside, func(i int) []float64 { return []float64{float64(c.u8(9+i/8) >> (i % 8) & 1)} })
	t.Curve = scene.Step
	return channel{pivot: c.u16(6), kind: shownType}, t
}

func plainNumbers(c chunk) (channel, *scene.Track) {
	width := c.u16(4)
	ch := channel{pivot: c.u16(8), kind: c.u16(6)}
	var outside []float64
	switch {
	case width != 1 && width != 4:
		return ch, new(scene.Track)
	case ch.kind == shownType:
		outside = []float64{1}
	case width == 4:
		outside = []float64{0, 0, 0, 1} // no turn
	default:
		outside = []float64{0}
	}
	return ch, plainTrack(c, outside, func(i int) []float64 { return c.floats(12+4*width*i, width) })
}

// plainTrack has a key for each frame of the run that a channel starts by naming, and the value outside on both sides.
func plainTrack(c chunk, outside []float64, at func(i int) []float64) *scene.Track {
	first := c.u16(0)
	last := c.u16(2)
	t := new(scene.Track)
	addKey(t, float64(first-1), outside...)
	for frame := first; frame <= last; frame++ {
		addKey(t, float64(frame), at(frame-first)...)
	}
	addKey(t, float64(max(first, last+1)), outside...)
	return t
}

func readPackedClip(from chunk) clip {
	header, all := from.open(packedHeader)
	c := clipOf(header, header.u16(40))
	const timeCodedFlavour, adaptiveFlavour = 0, 1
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
		case flavour == timeCodedFlavour:
			t = timeCoded(stored, count, width)
		case flavour == adaptiveFlavour:
			t = adaptive(stored, count, width, 4)
		default:
			header.fail(fmt.Sprintf("has the unknown flavour %d", flavour))
		}
		c.put(stored, channel{pivot, kind}, t)
	}
	return c
}

// topBit of a frame's number is the value of a switch, or says that a key is jumped to.
const topBit = 1 << 31

func switched(c chunk, count int) *scene.Track {
	t := &scene.Track{Curve: scene.Step}
	for i := range count {
		word := c.u32(8 + 4*i)
		addKey(t, float64(word&^topBit), float64(word>>31))
	}
	return t
}

func timeCoded(c chunk, count, width int) *scene.Track {
	const instant = 1.0 / 64 // of a frame, in which a jump is made
	t := new(scene.Track)
	for i := range count {
		at := 8 + 4*(1+width)*i
		frame := float64(c.u32(at) &^ topBit)
		if c.u32(at)&topBit != 0 && i > 0 && frame > t.Times[len(t.Times)-1] {
			addKey(t, frame-instant, t.Values[len(t.Values)-width:]...)
		}
		addKey(t, frame, c.floats(at+4, width)...)
	}
	return t
}

// later reads a channel of the later games, whose coding is 0 for keys, and 1 or 2 for deltas of 4 or 8 bits.
func later(c chunk) *scene.Track {
	coding := c.u8(1)
	width := c.u8(2)
	count := c.u16(4)
	t := new(scene.Track)
	if coding > 2 {
		c.fail(fmt.Sprintf("has the unknown coding %d", coding))
	}
	if coding > 0 {
		return adaptive(c, count, width, 4*coding)
	}
	valuesAt := 8 + 2*(count+count%2) // after the frames, at a multiple of four
	for i := range count {
		addKey(t, float64(c.u16(8+2*i)), c.floats(valuesAt+4*width*i, width)...)
	}
	return t
}

// adaptive sums deltas of 4 or 8 bits, which come in packets of 16.
func adaptive(c chunk, frames, width, bits int) *scene.Track {
	t := new(scene.Track)
	scale := c.floats(8, 1)[0]
	sums := c.floats(12, width)
	if frames == 0 || width == 0 {
		return t
	}
	const perPacket = 16
	packetsAt := 12 + 4*width
	packetSize := 1 + perPacket*bits/8 // it starts with the index of its step size
	addKey(t, 0, sums...)
	for i := range frames - 1 {
		for k := range width {
			packet := packetsAt + packetSize*(width*(i/perPacket)+k)
			sums[k] += deltaAt(c, packet+1, i%perPacket, bits) * stepSize(c.u8(packet)) * scale
		}
		addKey(t, float64(i+1), sums...)
	}
	return t
}

// deltaAt reads the nth of the deltas that start at an offset. Either size runs from -8 to 8.
func deltaAt(c chunk, at, n, bits int) float64 {
	if bits == 8 {
		return float64(c.u8(at+n)-128) / 16
	}
	pair := int8(c.u8(at + n/2))
	if n%2 == 0 { // the low half comes first
		pair <<= 4
	}
	return float64(pair >> 4)
}

func stepSize(index int) float64 {
	if index < 16 {
		return math.Pow10(index - 8)
	}
	return 1 - math.Sin(math.Pi/2*float64(index-16)/240)
}
