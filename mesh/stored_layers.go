package mesh

import (
	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/internal/geom/layers"
)

// tagLayerSet is the one field of each entry of tagLayerSets.
const tagLayerSet wire.Tag = 1

// layerUse gives a corner one of a list of sets.
type layerUse struct{ corner, set int32 }

var layerUseLayout = wire.Pairs(
	func(u layerUse) (int32, int32) { return u.corner, u.set },
	func(corner, set int32) layerUse { return layerUse{corner, set} },
)

// writeLayers lists each different set once, since the corners at a vertex mostly have the same.
func writeLayers(r *wire.Record, m, base *Mesh) {
	var sets []layers.Set
	var uses []layerUse
	numbers := map[layers.Set]int32{}
	m.more.Changed(&base.more, func(c int) {
		set := layers.Set(m.more.At(c))
		if _, listed := numbers[set]; !listed {
			numbers[set] = int32(len(sets))
			sets = append(sets, set)
		}
		uses = append(uses, layerUse{int32(c), numbers[set]})
	})
	wire.List(r, tagLayerSets, sets, func(r *wire.Record, s layers.Set) { r.Text(tagLayerSet, s.Packed()) })
	layerUseLayout.PutArray(r, tagLayers, uses)
}

func readLayers(f *wire.Fields, d *Draft) {
	var sets []layers.Set
	f.Each(tagLayerSets, func(f *wire.Fields) {
		set, ok := layers.Unpack(f.Text(tagLayerSet))
		wire.Need(ok, "a corner's layers are cut short")
		sets = append(sets, set)
	})
	for _, u := range layerUseLayout.Array(f, tagLayers) {
		exists := u.corner >= 0 && int(u.corner) < d.CornerLimit() && u.set >= 0 && int(u.set) < len(sets)
		wire.Need(exists, "a layer is at no corner")
		d.more.Put(&d.base.more, int(u.corner), Layers(sets[u.set]))
	}
}
