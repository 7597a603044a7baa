// Package native gives the package draco its decoder, from libdraco. Import it for that effect.
package native

// #cgo CXXFLAGS: -std=c++17 -O2
// #cgo LDFLAGS: -ldraco
// #include "shim.h"
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/scorp/scorp/internal/files/draco"
)

func init() { draco.Decode = decode }

func decode(data []byte, ids []int) (draco.Mesh, error) {
	var faces, points C.uint32_t
	decoded := C.dracoDecode(unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data)), &faces, &points)
	if decoded == nil {
		return draco.Mesh{}, draco.ErrDamaged
	}
	defer C.dracoFree(decoded)
	m := draco.Mesh{Indices: make([]uint32, 3*int(faces)), Attributes: map[int]draco.Attribute{}}
	C.dracoIndices(decoded, (*C.uint32_t)(unsafe.SliceData(m.Indices)))
	if faces > 0 && slices.Max(m.Indices) >= uint32(points) {
		return draco.Mesh{}, draco.ErrDamaged
	}
	for _, id := range ids {
		var isWhole C.bool
		width := int(C.dracoWidth(decoded, C.uint32_t(id), &isWhole))
		if width < 1 || width > 4 {
			return draco.Mesh{}, fmt.Errorf("it has no attribute %d", id)
		}
		values := make([]float64, width*int(points))
		if !C.dracoValues(decoded, C.uint32_t(id), (*C.double)(unsafe.SliceData(values))) {
			return draco.Mesh{}, draco.ErrDamaged
		}
		m.Attributes[id] = draco.Attribute{Values: values, Width: width, IsWhole: bool(isWhole)}
	}
	return m, nil
}
