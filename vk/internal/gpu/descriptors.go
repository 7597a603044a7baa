package gpu

import (
	"slices"

	vk "github.com/vulkan-go/vulkan"
)

// MostTextures is how many a renderer may have sets for.
const MostTextures = 4000

// MostMapSets is how many a renderer may have.
const MostMapSets = 4000

// MapCount is how many images a set of maps has.
const MapCount = 5

const maxSets = MostTextures + MostMapSets + 96

const bothStages = vk.ShaderStageFlags(vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit)

// Constants is the push constants of a draw: six vec4.
type Constants [24]float32

// Layout is the one pipeline layout that every shader shares.
//
//	set 0: the frame's uniforms; an object's uniforms, at a dynamic offset; the shadow map; the bones
//	sets 1 and 2: a texture each
//	set 3: a material's maps, after uniforms that say how they lie
type Layout struct {
	device         *Device
	handle         vk.PipelineLayout
	sets           [3]vk.DescriptorSetLayout
	samplers       map[Sampling]vk.Sampler
	pipelines      map[vk.Pipeline]bool // those that are yet to be freed
	pool           vk.DescriptorPool
	smooth, shadow vk.Sampler
}

// The kinds of sets.
const (
	frameSlot = iota
	textureSlot
	mapsSlot
)

// Sampling is how an image is read. Each wrap is 0 to repeat, 1 to clamp or 2 to mirror.
type Sampling struct {
	Wrap    [2]int
	Nearest bool
}

var addressModes = [...]vk.SamplerAddressMode{
	vk.SamplerAddressModeRepeat, vk.SamplerAddressModeClampToEdge, vk.SamplerAddressModeMirroredRepeat,
}

// setTypes lists the bindings of each kind of set.
var setTypes = [3][]vk.DescriptorType{
	frameSlot: {
		vk.DescriptorTypeUniformBuffer,
		vk.DescriptorTypeUniformBufferDynamic,
		vk.DescriptorTypeCombinedImageSampler,
		vk.DescriptorTypeStorageBuffer,
	},
	textureSlot: {vk.DescriptorTypeCombinedImageSampler},
	mapsSlot: append([]vk.DescriptorType{vk.DescriptorTypeUniformBuffer},
		slices.Repeat([]vk.DescriptorType{vk.DescriptorTypeCombinedImageSampler}, MapCount)...),
}

// NewLayout makes the layout, and a pool for its sets.
func (d *Device) NewLayout() *Layout {
	l := &Layout{device: d, samplers: map[Sampling]vk.Sampler{}, pipelines: map[vk.Pipeline]bool{}}
	d.onClose(func() {
		for handle := range l.pipelines {
			vk.DestroyPipeline(d.device, handle, nil)
		}
	})
	l.smooth = l.sampler(Sampling{Wrap: [2]int{1, 1}})
	l.shadow = l.sampler(Sampling{Wrap: [2]int{1, 1}, Nearest: true})

	for slot, types := range setTypes {
		var bindings []vk.DescriptorSetLayoutBinding
		for i, t := range types {
			bindings = append(bindings, vk.DescriptorSetLayoutBinding{
				Binding:         uint32(i),
				DescriptorType:  t,
				DescriptorCount: 1,
				StageFlags:      bothStages,
			})
		}
		l.sets[slot] = create(d, "make a set layout", &vk.DescriptorSetLayoutCreateInfo{
			SType:        vk.StructureTypeDescriptorSetLayoutCreateInfo,
			BindingCount: uint32(len(bindings)),
			PBindings:    bindings,
		}, vk.CreateDescriptorSetLayout)
		d.onClose(func() { vk.DestroyDescriptorSetLayout(d.device, l.sets[slot], nil) })
	}

	sets := []vk.DescriptorSetLayout{l.sets[frameSlot], l.sets[textureSlot], l.sets[textureSlot], l.sets[mapsSlot]}
	l.handle = create(d, "make a pipeline layout", &vk.PipelineLayoutCreateInfo{
		SType:                  vk.StructureTypePipelineLayoutCreateInfo,
		SetLayoutCount:         uint32(len(sets)),
		PSetLayouts:            sets,
		PushConstantRangeCount: 1,
		PPushConstantRanges:    []vk.PushConstantRange{{StageFlags: bothStages, Size: 4 * uint32(len(Constants{}))}},
	}, vk.CreatePipelineLayout)

	var sizes []vk.DescriptorPoolSize
	for _, t := range setTypes[frameSlot] {
		sizes = append(sizes, vk.DescriptorPoolSize{Type: t, DescriptorCount: MapCount * maxSets})
	}
	l.pool = create(d, "make a descriptor pool", &vk.DescriptorPoolCreateInfo{
		SType:         vk.StructureTypeDescriptorPoolCreateInfo,
		Flags:         vk.DescriptorPoolCreateFlags(vk.DescriptorPoolCreateFreeDescriptorSetBit),
		MaxSets:       maxSets,
		PoolSizeCount: uint32(len(sizes)),
		PPoolSizes:    sizes,
	}, vk.CreateDescriptorPool)
	d.onClose(func() {
		vk.DestroyDescriptorPool(d.device, l.pool, nil)
		vk.DestroyPipelineLayout(d.device, l.handle, nil)
	})
	return l
}

func (l *Layout) sampler(how Sampling) vk.Sampler {
	if known, isMade := l.samplers[how]; isMade {
		return known
	}
	d := l.device
	filter := vk.FilterLinear
	if how.Nearest {
		filter = vk.FilterNearest
	}
	sampler := create(d, "make a sampler", &vk.SamplerCreateInfo{
		SType:        vk.StructureTypeSamplerCreateInfo,
		MagFilter:    filter,
		MinFilter:    filter,
		AddressModeU: addressModes[how.Wrap[0]],
		AddressModeV: addressModes[how.Wrap[1]],
		MipmapMode:   vk.SamplerMipmapMode(filter),
		MaxLod:       vk.LodClampNone,
	}, vk.CreateSampler)
	d.onClose(func() { vk.DestroySampler(d.device, sampler, nil) })
	l.samplers[how] = sampler
	return sampler
}

// Set is a descriptor set. It is written whole when it is made, since lavapipe crashes on an unwritten descriptor.
type Set struct {
	handle vk.DescriptorSet
	slot   uint32
}

// NewFrameSet binds the start of a buffer as the frame's uniforms, and the same buffer for those of the objects and
// the bones.
func (l *Layout) NewFrameSet(uniforms *Buffer, frameSize, objectSize int, shadowMap *Image) Set {
	part := func(size int) vk.WriteDescriptorSet {
		return vk.WriteDescriptorSet{
			PBufferInfo: []vk.DescriptorBufferInfo{{Buffer: uniforms.handle, Range: vk.DeviceSize(size)}},
		}
	}
	const longestRange = 128 << 20 // that every device allows
	bones := part(min(len(uniforms.Bytes), longestRange))
	return l.newSet(frameSlot, part(frameSize), part(objectSize), sampling(shadowMap, l.shadow), bones)
}

// NewTextureSet binds an image.
func (l *Layout) NewTextureSet(img *Image) Set { return l.newSet(textureSlot, sampling(img, l.smooth)) }

// NewDepthSet binds an image of depths, which not every device can filter.
func (l *Layout) NewDepthSet(img *Image) Set { return l.newSet(textureSlot, sampling(img, l.shadow)) }

// NewPanoramaSet binds an image that repeats across.
func (l *Layout) NewPanoramaSet(img *Image) Set {
	return l.newSet(textureSlot, sampling(img, l.sampler(Sampling{Wrap: [2]int{0, 1}})))
}

// NewMapSet binds the whole of a buffer, and some images.
func (l *Layout) NewMapSet(uniforms *Buffer, images [MapCount]*Image, how [MapCount]Sampling) Set {
	writes := []vk.WriteDescriptorSet{{
		PBufferInfo: []vk.DescriptorBufferInfo{{Buffer: uniforms.handle, Range: vk.DeviceSize(len(uniforms.Bytes))}},
	}}
	for i, img := range images {
		writes = append(writes, sampling(img, l.sampler(how[i])))
	}
	return l.newSet(mapsSlot, writes...)
}

func sampling(img *Image, sampler vk.Sampler) vk.WriteDescriptorSet {
	return vk.WriteDescriptorSet{
		PImageInfo: []vk.DescriptorImageInfo{{Sampler: sampler, ImageView: img.view, ImageLayout: sampled.layout}},
	}
}

func (l *Layout) newSet(slot uint32, writes ...vk.WriteDescriptorSet) Set {
	d := l.device
	info := &vk.DescriptorSetAllocateInfo{
		SType:              vk.StructureTypeDescriptorSetAllocateInfo,
		DescriptorPool:     l.pool,
		DescriptorSetCount: 1,
		PSetLayouts:        []vk.DescriptorSetLayout{l.sets[slot]},
	}
	handle := createBy(d, "make a descriptor set", info, func(out *vk.DescriptorSet) vk.Result {
		return vk.AllocateDescriptorSets(d.device, info, out)
	})
	if d.Err() != nil {
		return Set{}
	}
	for i := range writes {
		w := &writes[i]
		w.SType = vk.StructureTypeWriteDescriptorSet
		w.DstSet = handle
		w.DstBinding = uint32(i)
		w.DescriptorCount = 1
		w.DescriptorType = setTypes[slot][i]
	}
	defer holdGC()()
	vk.UpdateDescriptorSets(d.device, uint32(len(writes)), writes, 0, nil)
	return Set{handle, slot}
}

// FreeSet frees s, which may be zero, and which no work in flight may use.
func (l *Layout) FreeSet(s Set) {
	if s.handle != nil {
		vk.FreeDescriptorSets(l.device.device, l.pool, 1, new(s.handle))
	}
}
