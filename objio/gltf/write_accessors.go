package gltf

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/qmuntal/gltf"
)

// vectorTypes is by their width.
var vectorTypes = [...]gltf.AccessorType{
	1: gltf.AccessorScalar, 2: gltf.AccessorVec2, 3: gltf.AccessorVec3, 4: gltf.AccessorVec4,
}

// content tells accessors apart. Each is written once, however many meshes have it.
type content struct {
	digest    [sha256.Size]byte
	target    gltf.Target
	kind      gltf.AccessorType
	component gltf.ComponentType
}

func (w *writer) view(data []byte, target gltf.Target) int {
	view := &gltf.BufferView{ByteOffset: len(w.data), ByteLength: len(data), Target: target}
	w.BufferViews = append(w.BufferViews, view)
	w.data = padded(append(w.data, data...), 0)
	return len(w.BufferViews) - 1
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
	key := content{sha256.Sum256(data), target, kind, componentTypes[reflect.TypeFor[T]().Kind()]}
	hasOneUse := target != gltf.TargetNone || kind == gltf.AccessorMat4 // and one accessor may not have two
	if n, isWritten := w.accessors[key]; isWritten && hasOneUse {
		return n
	}
	a := &gltf.Accessor{Count: len(values) / kind.Components(), Type: kind, ComponentType: key.component}
	if target == forShifts {
		w.storeShifts(a, data)
	} else {
		a.BufferView = new(w.view(data, target))
	}
	w.accessors[key] = len(w.Accessors)
	w.Accessors = append(w.Accessors, a)
	return w.accessors[key]
}

// forShifts stands for the target of a view whose vertices may be mostly zero.
const forShifts = gltf.TargetArrayBuffer + 100

// storeShifts leaves out the zeros, if they are most.
func (w *writer) storeShifts(a *gltf.Accessor, data []byte) {
	size := len(data) / a.Count
	zero := make([]byte, size)
	var indices, values []byte
	for i := range a.Count {
		if element := data[i*size:][:size]; i == 0 || !bytes.Equal(element, zero) { // a list may not be empty
			indices = little.AppendUint32(indices, uint32(i))
			values = append(values, element...)
		}
	}
	if 3*len(values) > len(data) {
		a.BufferView = new(w.view(data, gltf.TargetArrayBuffer))
		return
	}
	a.Sparse = &gltf.Sparse{
		Count:   len(values) / size,
		Indices: gltf.SparseIndices{BufferView: w.view(indices, gltf.TargetNone), ComponentType: gltf.ComponentUint},
		Values:  gltf.SparseValues{BufferView: w.view(values, gltf.TargetNone)},
	}
}

// indices takes the narrowest type that holds them.
func (w *writer) indices(all []uint32) int {
	if slices.Max(all) >= math.MaxUint16 {
		return accessor(w, all, gltf.AccessorScalar, gltf.TargetElementArrayBuffer)
	}
	short := make([]uint16, len(all))
	for i, index := range all {
		short[i] = uint16(index)
	}
	return accessor(w, short, gltf.AccessorScalar, gltf.TargetElementArrayBuffer)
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
