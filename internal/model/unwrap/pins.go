package unwrap

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/uvs"
)

// pinnedNodes gives the places of those that are held.
func (c *chart) pinnedNodes(pins uvs.Pins) map[int32]complex128 {
	places := map[int32]complex128{}
	for s := range c.sides {
		if pins.Hold(c.editor.Old, s.corner) {
			places[s.from] = complexOf(uvs.At(c.editor.Old, s.corner))
		}
	}
	return places
}

func complexOf(p planar.Point) complex128 { return complex(p[0], p[1]) }

// flattenBetween lays an island flat again, with some nodes where they are. It turns and scales the flat island to come
// nearest to them, and spreads what is left over so as to keep its angles. If it will not lie flat, it stays.
func (c *chart) flattenBetween(pinned map[int32]complex128, poll func() error) {
	old := c.uvs
	if len(pinned) == len(c.points) || !c.flatten(stretchBetweenSeams, poll) {
		c.uvs = old
		return
	}
	targets := maps.Clone(pinned)
	if len(pinned) == 1 { // which gives no size or direction
		for node, uv := range old {
			targets[int32(node)] = complexOf(uv)
		}
	}
	nodes := slices.Sorted(maps.Keys(targets))
	var from, to complex128
	for _, node := range nodes {
		from += complexOf(c.uvs[node]) / complex(float64(len(nodes)), 0)
		to += targets[node] / complex(float64(len(nodes)), 0)
	}
	var product, squares complex128
	for _, node := range nodes {
		offset := complexOf(c.uvs[node]) - from
		product += cmplx.Conj(offset) * (targets[node] - to)
		squares += cmplx.Conj(offset) * offset
	}
	placed := func(node int32) complex128 { return to + (complexOf(c.uvs[node])-from)*product/squares }

	misses := map[int32]complex128{}
	for node, place := range pinned {
		misses[node] = place - placed(node)
	}
	shifts := slices.Repeat(slices.Collect(maps.Values(misses))[:1], len(c.points))
	var err error
	if len(pinned) > 1 {
		shifts, _, err = c.conformalThrough(c.shapes(), misses, poll)
	}
	if err != nil || squares == 0 {
		c.uvs = old
		return
	}
	for node, shift := range shifts {
		z, isPinned := pinned[int32(node)]
		if !isPinned {
			z = placed(int32(node)) + shift
		}
		c.uvs[node] = planar.Point{real(z), imag(z)}
	}
}

// packAround fits charts, whose sizes agree with theirs, between islands that stay. It shrinks them as far as it must.
func packAround(charts, fixed []*chart, margin float64) []*chart {
	const shrinking, tries = 0.9, 40
	for _, c := range charts {
		c.alignToAxes()
	}
	scale := 1.0
	for range tries {
		taken := newAtlas(margin)
		for _, c := range fixed {
			taken.occupyWhereItIs(c)
		}
		if places := taken.fit(charts, scale, 0); places != nil {
			return apply(places)
		}
		scale *= shrinking
	}
	return pack(charts, margin) // the texture is full
}

// density is the share of the texture's side that a unit of length takes, or zero.
func density(charts []*chart) float64 {
	var mapped, surface float64
	for _, c := range charts {
		mapped += c.mappedArea()
		surface += c.surfaceArea()
	}
	if !(surface > 0) {
		return 0
	}
	return math.Sqrt(mapped / surface)
}

// partPinned parts the islands that have a pin from the rest.
func partPinned(charts []*chart, pins uvs.Pins) (pinned, loose []*chart) {
	for _, c := range charts {
		if len(pins) > 0 && len(c.pinnedNodes(pins)) > 0 {
			pinned = append(pinned, c)
		} else {
			loose = append(loose, c)
		}
	}
	return pinned, loose
}
