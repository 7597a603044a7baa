package meshopt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// Modes has the decoders, by the names that glTF gives them.
var Modes = map[string]func(data []byte, count, stride int) ([]byte, error){
	"ATTRIBUTES": Attributes, "TRIANGLES": Triangles, "INDICES": Indices,
}

// vectorFilters each take an element of four signed components. full is the largest that one can be.
var vectorFilters = map[string]func(in [4]int, full float64) [4]float64{
	"OCTAHEDRAL": octahedral, "QUATERNION": quaternion, "COLOR": colour,
}

// Filter undoes one on decoded attributes, in place.
func Filter(name string, data []byte, stride int) error {
	switch {
	case name == "" || name == "NONE":
	case name == "EXPONENTIAL" && stride%4 == 0:
		for word := range slices.Chunk(data, 4) {
			v := int32(little.Uint32(word))
			little.PutUint32(word, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
		}
	case vectorFilters[name] != nil && (stride == 4 || stride == 8):
		for element := range slices.Chunk(data, stride) {
			filterVector(element, vectorFilters[name])
		}
	default:
		return fmt.Errorf("there is no filter %q for a stride of %d", name, stride)
	}
	return nil
}

func filterVector(element []byte, filter func([4]int, float64) [4]float64) {
	isWide := len(element) == 8
	full := float64(math.MaxInt8)
	var in [4]int
	for k := range in {
		in[k] = int(int8(element[k]))
		if isWide {
			in[k] = int(int16(little.Uint16(element[2*k:])))
			full = math.MaxInt16
		}
	}
	for k, x := range filter(in, full) {
		if isWide {
			little.PutUint16(element[2*k:], uint16(int(math.Round(x))))
		} else {
			element[k] = byte(int(math.Round(x)))
		}
	}
}

func octahedral(in [4]int, full float64) [4]float64 {
	x := float64(in[0]) / float64(in[2])
	y := float64(in[1]) / float64(in[2])
	z := 1 - math.Abs(x) - math.Abs(y)
	x -= math.Copysign(min(z, 0), x)
	y -= math.Copysign(min(z, 0), y)
	scale := full / math.Sqrt(x*x+y*y+z*z)
	return [4]float64{x * scale, y * scale, z * scale, float64(in[3])}
}

func quaternion(in [4]int, full float64) (out [4]float64) {
	largest := in[3] & 3
	rest := 1.0
	for k := range 3 {
		x := float64(in[k]) / float64(in[3]|3) / math.Sqrt2
		out[(largest+1+k)%4] = x * full
		rest -= x * x
	}
	out[largest] = math.Sqrt(max(0, rest)) * full
	return out
}

func colour(in [4]int, full float64) (out [4]float64) {
	unsigned := 2*int(full) + 1
	luma := in[0] & unsigned
	orange := in[1]
	green := in[2]
	one := 1<<bits.Len(uint(in[3]&unsigned)) - 1
	alpha := in[3] & (one >> 1)
	for k, x := range [4]int{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1} {
		out[k] = float64(x) * float64(unsigned) / float64(one)
	}
	return out
}
