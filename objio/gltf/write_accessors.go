package gltf

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/qmuntal/gltf"
)

func (w *writer) view(data []byte, target gltf.Target) *int {
	view := &gltf.BufferView{ByteOffset: len(w.data), ByteLength: len(data), Target: target}
	w.BufferViews = append(w.BufferViews, view)
	w.data = padded(append(w.data, data...), 0)
	return new(len(w.BufferViews) - 1)
}

// storable is a type that an accessor is written in.
type storable interface {
	float32 | uint32 | uint16 | uint8
}

var componentTypes = map[reflect.Kind]gltf.ComponentType{
	reflect.Float32: gltf.ComponentFloat,
	reflect.Uint32:  gltf.ComponentUint,
	reflect.Uint16:  gltf.ComponentUshort,
	reflect.Uint8:   gltf.ComponentUbyte,
}

// accessor adds one for some numbers.
func accessor[T storable](w *writer, values []T, kind gltf.AccessorType, target gltf.Target) int {
	data, _ := binary.Append(nil, little, values)
	w.Accessors = append(w.Accessors, &gltf.Accessor{
		BufferView:    w.view(data, target),
		Count:         len(values) / kind.Components(),
		Type:          kind,
		ComponentType: componentTypes[reflect.TypeFor[T]().Kind()],
	})
	return len(w.Accessors) - 1
}

// bounded is accessor for positions and times, which must give their least and greatest.
func (w *writer) bounded(values []float32, kind gltf.AccessorType, target gltf.Target) int {
	n := accessor(w, values, kind, target)
	width := kind.Components()
	a := w.Accessors[n]
	a.Min = slices.Repeat([]float64{math.Inf(1)}, width)
	a.Max = slices.Repeat([]float64{math.Inf(-1)}, width)
	for i, x := range values {
		k := i % width
		a.Min[k] = min(a.Min[k], float64(x))
		a.Max[k] = max(a.Max[k], float64(x))
	}
	return n
}
