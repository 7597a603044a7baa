package mesh

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Shift is how far one morph target moves a vertex.
type Shift struct {
	Target uint16
	By     [3]float32
}

// Shifts is those of one vertex. It is immutable and comparable, and the zero value has none.
type Shifts struct{ packed string }

// shiftSize is the bytes of one in packed: a uint16 and three float32s.
const shiftSize = 14

// ShiftsOf adds up the shifts of each target, and drops those that come to nothing or are not finite.
func ShiftsOf(shifts ...Shift) Shifts {
	shifts = slices.Clone(shifts)
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(a.Target, b.Target) })
	var packed []byte
	var sum mgl32.Vec3
	for i, s := range shifts {
		sum = sum.Add(s.By)
		if i+1 < len(shifts) && shifts[i+1].Target == s.Target {
			continue
		}
		if sum != (mgl32.Vec3{}) && geom.Finite(geom.Doubles(sum)) {
			packed = binary.LittleEndian.AppendUint16(packed, s.Target)
			for _, x := range sum {
				packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(x+0)) // -0 becomes 0
			}
		}
		sum = mgl32.Vec3{}
	}
	return Shifts{string(packed)}
}

// All yields them in the order of their targets.
func (s Shifts) All(yield func(Shift) bool) {
	for rest := s.packed; rest != ""; rest = rest[shiftSize:] {
		entry := []byte(rest[:shiftSize])
		shift := Shift{Target: binary.LittleEndian.Uint16(entry)}
		for k := range shift.By {
			shift.By[k] = math.Float32frombits(binary.LittleEndian.Uint32(entry[2+4*k:]))
		}
		if !yield(shift) {
			return
		}
	}
}

// Mapped returns the shifts after a linear map.
func (s Shifts) Mapped(linear mgl64.Mat3) Shifts {
	if s.packed == "" || linear == mgl64.Ident3() {
		return s
	}
	all := slices.Collect(s.All)
	for i := range all {
		all[i].By = geom.Singles(linear.Mul3x1(geom.Doubles(all[i].By)))
	}
	return ShiftsOf(all...)
}
