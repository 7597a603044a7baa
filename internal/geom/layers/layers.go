// Package layers holds what a corner carries besides its first UV, its normal and its first colour: further sets of
// those, and whatever else a file gave it.
package layers

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Kind says how a layer's values follow a transform.
type Kind uint8

const (
	Plain       Kind = iota
	Tangent          // a direction in the surface, and a handedness
	NormalShift      // what a morph target adds to the normal
)

// Layer is one to four numbers.
type Layer struct {
	Name   string // of at most LongestName bytes
	Kind   Kind
	Width  int
	Values [4]float32
}

// LongestName is in bytes.
const LongestName = math.MaxUint8

// Set is those of one corner. It is immutable and comparable, and the zero value has none.
type Set struct{ packed string }

// In packed, each is a byte for the length of its name, one for its kind, one for its width, the name and the values.
const headSize = 3

// Of sorts some layers by their names, which must differ.
func Of(layers []Layer) Set {
	slices.SortFunc(layers, func(a, b Layer) int { return strings.Compare(a.Name, b.Name) })
	var packed []byte
	for _, l := range layers {
		packed = append(packed, byte(len(l.Name)), byte(l.Kind), byte(l.Width))
		packed = append(packed, l.Name...)
		for _, x := range l.Values[:l.Width] {
			packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(x))
		}
	}
	return Set{string(packed)}
}

// Packed is what Unpack takes.
func (s Set) Packed() string { return s.packed }

// Unpack reports false for text that Packed cannot have given.
func Unpack(packed string) (Set, bool) {
	for rest := packed; rest != ""; rest = rest[sizeOfFirst(rest):] {
		if len(rest) < headSize || Kind(rest[1]) > NormalShift || rest[2] < 1 || rest[2] > 4 {
			return Set{}, false
		}
		if len(rest) < sizeOfFirst(rest) {
			return Set{}, false
		}
	}
	return Set{packed}, true
}

func sizeOfFirst(packed string) int { return headSize + int(packed[0]) + 4*int(packed[2]) }

// All yields them in the order of their names.
func (s Set) All(yield func(Layer) bool) {
	for rest := s.packed; rest != ""; rest = rest[sizeOfFirst(rest):] {
		values := rest[headSize+int(rest[0]):]
		l := Layer{Name: rest[headSize:][:rest[0]], Kind: Kind(rest[1]), Width: int(rest[2])}
		for k := range l.Width {
			l.Values[k] = math.Float32frombits(binary.LittleEndian.Uint32([]byte(values[4*k:][:4])))
		}
		if !yield(l) {
			return
		}
	}
}

// Get finds the layer with a name.
func (s Set) Get(name string) (Layer, bool) {
	for l := range s.All {
		if l.Name == name {
			return l, true
		}
	}
	return Layer{}, false
}

// WithoutDirections leaves out what only makes sense beside the normal that it came with.
func (s Set) WithoutDirections() Set {
	return Of(slices.DeleteFunc(slices.Collect(s.All), func(l Layer) bool { return l.Kind != Plain }))
}

// Lerp goes the fraction t of the way from a to b. A layer that one of them lacks counts as zero there.
func Lerp(a, b Set, t float32) Set {
	if a == b {
		return a
	}
	var sums []Layer
	add := func(s Set, share float32) {
		for l := range s.All {
			at := slices.IndexFunc(sums, func(other Layer) bool { return other.Name == l.Name })
			if at < 0 {
				at = len(sums)
				sums = append(sums, Layer{Name: l.Name, Kind: l.Kind, Width: l.Width})
			}
			for k, x := range l.Values {
				sums[at].Values[k] += share * x
			}
		}
	}
	add(a, 1-t)
	add(b, t)
	return Of(sums)
}

// Mapped returns the layers of a corner that has been through a transform.
func (s Set) Mapped(transform *mgl64.Mat4) Set {
	if s.packed == "" || transform.Mat3() == mgl64.Ident3() {
		return s
	}
	det := geom.Det(transform)
	forNormals := geom.AreaMap(transform).Mul(1 / math.Cbrt(det*det))
	all := slices.Collect(s.All)
	for i := range all {
		values := all[i].Values[:]
		direction := geom.Doubles([3]float32(values))
		switch all[i].Kind {
		case Tangent:
			direction = geom.Unit(transform.Mat3().Mul3x1(direction))
			values[3] *= float32(math.Copysign(1, det))
		case NormalShift:
			direction = forNormals.Mul3x1(direction)
		}
		*(*[3]float32)(values) = geom.Singles(direction)
	}
	return Of(all)
}
