package gltf

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/objio/internal/unwind"
)

// inline returns the bytes of a data URI.
func inline(uri string) (data []byte, ok bool) {
	if !strings.HasPrefix(uri, "data:") {
		return nil, false
	}
	_, encoded, _ := strings.Cut(uri, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		unwind.Fail("a data URI is not base64")
	}
	return data, true
}

// nameIn undoes the escapes of a URI, unless the name with them is that of a file.
func (f *file) nameIn(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil && f.source.Find(uri) == "" {
		return plain
	}
	return uri
}

func (f *file) buffer(i int) []byte {
	b := at(f.Buffers, i, "buffer")
	if data, ok := f.buffers[i]; ok {
		return data
	}
	data, ok := inline(b.URI)
	if b.URI == "" {
		data = f.chunk
	} else if !ok {
		data = f.readSideBuffer(b.URI)
	}
	if len(data) < b.ByteLength {
		unwind.Fail(fmt.Sprintf("buffer %d is cut short: it has %d bytes of %d", i, len(data), b.ByteLength))
	}
	f.buffers[i] = data
	return data
}

// readSideBuffer takes only a file that was plainly made as a buffer, since any bytes decode as one.
func (f *file) readSideBuffer(uri string) []byte {
	path := f.source.Find(f.nameIn(uri))
	if !slices.Contains([]string{".bin", ".glbin", ".glbuf"}, strings.ToLower(filepath.Ext(path))) {
		unwind.Fail(fmt.Sprintf("its buffer %q is missing, or is not a .bin file; URLs are never fetched", uri))
	}
	data, err := os.ReadFile(path)
	unwind.With(safefile.Explain(path, err))
	f.budget += numbersPerByte * len(data)
	return data
}

func (f *file) view(i int) (data []byte, stride int) {
	const widestStride = 252
	v := at(f.BufferViews, i, "buffer view")
	if v.ByteStride < 0 || v.ByteStride > widestStride {
		unwind.Fail(fmt.Sprintf("buffer view %d has a stride of %d", i, v.ByteStride))
	}
	if data, isPacked := f.unpackedView(i); isPacked {
		return data, v.ByteStride
	}
	return f.span(i, v.Buffer, v.ByteOffset, v.ByteLength), v.ByteStride
}

// span is the bytes of a buffer that a view takes.
func (f *file) span(view, buffer, offset, length int) []byte {
	data := f.buffer(buffer)
	if min(offset, length) < 0 || offset > len(data) || length > len(data)-offset {
		unwind.Fail(fmt.Sprintf("buffer view %d lies outside its buffer", view))
	}
	return data[offset:][:length]
}

// numbers returns the elements of an accessor, one after another, and how many numbers each has.
func (f *file) numbers(i int, widths ...int) (values []float64, width int) {
	a := at(f.Accessors, i, "accessor")
	width = a.Type.Components()
	if !slices.Contains(widths, width) {
		unwind.Fail(fmt.Sprintf("accessor %d is of the wrong type", i))
	}
	if values, isDecoded := f.decoded[i]; isDecoded {
		f.spend(len(values))
		return values, width
	}
	if a.Count < 0 || a.Count > f.budget/width {
		unwind.Fail(fmt.Sprintf("accessor %d has a count of %d, which the size of the file cannot account for",
			i, a.Count))
	}
	f.budget -= a.Count * width
	if a.BufferView != nil {
		values = f.decode(*a.BufferView, a.ByteOffset, a.Count, width, a.ComponentType, a.Normalized)
	} else {
		values = make([]float64, a.Count*width)
	}
	if s := a.Sparse; s != nil {
		patches := f.decode(s.Values.BufferView, s.Values.ByteOffset, s.Count, width, a.ComponentType, a.Normalized)
		indices := f.decode(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, false)
		for k, index := range indices {
			copy(values[within(index, a.Count, "a sparse index")*width:], patches[k*width:][:width])
		}
	}
	return values, width
}

// spend takes from the budget for work that a few bytes can ask for again and again.
func (f *file) spend(numbers int) {
	f.budget -= numbers
	if f.budget < 0 {
		unwind.Fail("it uses its skins, morph targets, materials or instances more often than its size can account for")
	}
}

func within(index float64, count int, what string) int {
	if !(index >= 0 && index < float64(count)) {
		unwind.Fail(fmt.Sprintf("%s is %g, and there are only %d", what, index, count))
	}
	return int(index)
}

func (f *file) decode(view, offset, count, width int, kind gltf.ComponentType, normalised bool) []float64 {
	data, stride := f.view(view)
	size := kind.ByteSize()
	stride = cmp.Or(stride, size*width)
	room := len(data) - offset
	bounded := offset >= 0 && room >= 0 && count >= 0 && count <= len(data) // so that the next line cannot overflow
	if !bounded || count > 0 && (count-1)*stride+size*width > room {
		unwind.Fail(fmt.Sprintf("an accessor lies outside buffer view %d", view))
	}
	values := make([]float64, 0, count*width)
	for element := range count {
		for k := range width {
			x, largest := component(data[offset+element*stride+k*size:], kind)
			if normalised {
				x = max(-1, x/largest)
			}
			values = append(values, x)
		}
	}
	return values
}

// component reads a number, and gives the one of its type that is normalised to 1.
func component(b []byte, kind gltf.ComponentType) (x, largest float64) {
	switch kind {
	case gltf.ComponentByte:
		return float64(int8(b[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		return float64(b[0]), math.MaxUint8
	case gltf.ComponentShort:
		return float64(int16(little.Uint16(b))), math.MaxInt16
	case gltf.ComponentUshort:
		return float64(little.Uint16(b)), math.MaxUint16
	case gltf.ComponentUint:
		return float64(little.Uint32(b)), 1
	}
	return float64(math.Float32frombits(little.Uint32(b))) + 0, 1 // adding zero turns -0 into 0
}
