package mesh

import "github.com/scorp/scorp/internal/files/wire"

type storedShift struct {
	vert Vert
	Shift
}

var shiftLayout = wire.Layout[storedShift]{
	Words: 5,
	Pack: func(s storedShift, w []uint32) {
		w[0] = uint32(s.vert)
		w[1] = uint32(s.Target)
		wire.PackSingles(s.By[:], w[2:])
	},
	Unpack: func(w []uint32) storedShift {
		s := storedShift{Vert(w[0]), Shift{Target: uint16(w[1])}}
		wire.UnpackSingles(s.By[:], w[2:])
		return s
	},
}

// writeShifts gives all those of each vertex whose weights changed. One that has lost them gets a shift of nothing.
func writeShifts(r *wire.Record, m, base *Mesh) {
	var stored []storedShift
	m.weights.Changed(&base.weights, func(v int) {
		now := m.weights.At(v).Shifts
		for s := range now.All {
			stored = append(stored, storedShift{Vert(v), s})
		}
		if now == (Shifts{}) && base.weights.At(v).Shifts != now {
			stored = append(stored, storedShift{vert: Vert(v)})
		}
	})
	shiftLayout.PutArray(r, tagShifts, stored)
}

func readShifts(f *wire.Fields, d *Draft) {
	var own []Shift
	stored := shiftLayout.Array(f, tagShifts)
	for i, s := range stored {
		own = append(own, s.Shift)
		lastOfVertex := i+1 == len(stored) || stored[i+1].vert != s.vert
		if lastOfVertex {
			wire.Need(s.vert >= 0 && int(s.vert) < d.VertLimit(), "a morph target moves no vertex")
			w := d.Weights(s.vert)
			w.Shifts = ShiftsOf(own...)
			own = own[:0]
			d.SetWeights(s.vert, w)
		}
	}
}
