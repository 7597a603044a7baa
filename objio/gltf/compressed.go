package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/draco"
	"github.com/scorp/scorp/internal/files/meshopt"
	"github.com/scorp/scorp/objio/internal/unwind"
)

const dracoMeshes = "KHR_draco_mesh_compression"

var meshoptNames = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// claim takes from the budget before anything is decoded.
func (f *file) claim(view, count, numbersEach int) {
	if count < 0 || count > f.budget/max(1, numbersEach) {
		unwind.Fail(fmt.Sprintf("buffer view %d claims %d elements, which the size of the file cannot account for",
			view, count))
	}
	f.budget -= count * numbersEach
}

func failIfUndecoded(view int, err error) {
	if err != nil {
		unwind.Fail(fmt.Sprintf("buffer view %d cannot be decoded: %v", view, err))
	}
}

// unpackedView reports false for one that is not compressed by meshopt.
func (f *file) unpackedView(i int) (data []byte, isPacked bool) {
	if data, isKnown := f.views[i]; isKnown {
		return data, true
	}
	var packed struct {
		Buffer, ByteOffset, ByteLength, ByteStride, Count int
		Mode, Filter                                      string
	}
	for _, name := range meshoptNames {
		decodeExtension(f.BufferViews[i].Extensions, name, &packed)
	}
	decode := meshopt.Modes[packed.Mode]
	if decode == nil {
		return nil, false
	}
	f.claim(i, packed.Count, max(1, packed.ByteStride/4))
	data, err := decode(f.span(i, packed.Buffer, packed.ByteOffset, packed.ByteLength), packed.Count, packed.ByteStride)
	failIfUndecoded(i, cmp.Or(err, meshopt.Filter(packed.Filter, data, packed.ByteStride)))
	f.views[i] = data
	return data, true
}

// unpackPrimitive gives the accessors of one that is compressed by Draco their numbers.
func (f *file) unpackPrimitive(p *gltf.Primitive) {
	var packed struct {
		BufferView int
		Attributes map[string]int
	}
	decodeExtension(p.Extensions, dracoMeshes, &packed)
	position := p.Attributes[gltf.POSITION]
	hasFallback := at(f.Accessors, position, "accessor").BufferView != nil
	if packed.Attributes == nil || hasFallback {
		return
	}
	if draco.Decode == nil {
		unwind.Fail("it needs Draco, and this program was built without that")
	}
	data, _ := f.view(packed.BufferView)
	elements, err := draco.Claim(data)
	failIfUndecoded(packed.BufferView, err)
	f.claim(packed.BufferView, elements, 3)
	m, err := draco.Decode(data, slices.Collect(maps.Values(packed.Attributes)))
	failIfUndecoded(packed.BufferView, err)

	for name, id := range packed.Attributes {
		if i, isUsed := p.Attributes[name]; isUsed {
			f.decoded[i] = valuesFor(at(f.Accessors, i, "accessor"), m.Attributes[id])
		}
	}
	if p.Indices == nil {
		p.Indices = new(len(f.Accessors))
		f.Accessors = append(f.Accessors, &gltf.Accessor{Type: gltf.AccessorScalar})
	}
	indices := make([]float64, len(m.Indices))
	for k, index := range m.Indices {
		indices[k] = float64(index)
	}
	f.decoded[*p.Indices] = indices
	p.Mode = gltf.PrimitiveTriangles
}

func valuesFor(a *gltf.Accessor, from draco.Attribute) []float64 {
	if from.Width != a.Type.Components() {
		unwind.Fail("a compressed attribute is not of the type of its accessor")
	}
	_, largest := component(make([]byte, 4), a.ComponentType)
	if a.Normalized && from.IsWhole {
		for k, x := range from.Values {
			from.Values[k] = max(-1, x/largest)
		}
	}
	return from.Values
}
