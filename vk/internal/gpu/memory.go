package gpu

import (
	"slices"
	"sync"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

const blockSize, sparingBlockSize = 64 << 20, 4 << 20

// Place is where memory lives.
type Place int

const (
	OnDevice Place = iota
	ForUpload
	ForDownload
)

// preferences lists, for each place, the properties to look for, best first.
var preferences = [...][]vk.MemoryPropertyFlagBits{
	OnDevice:    {vk.MemoryPropertyDeviceLocalBit, 0},
	ForUpload:   {hostMemory},
	ForDownload: {hostMemory | vk.MemoryPropertyHostCachedBit, hostMemory},
}

const hostMemory = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit

// plainMemory is all the properties that a type may have. The others, such as AMD's coherent one, need a feature
// enabled.
const plainMemory = vk.MemoryPropertyDeviceLocalBit | hostMemory | vk.MemoryPropertyHostCachedBit

// allocator takes device memory in large blocks, and hands out parts of them.
type allocator struct {
	sync.Mutex
	types  []vk.MemoryPropertyFlagBits
	blocks []*block
}

// kind is what the parts of one block have in common. Buffers and images never share one, so their granularity is
// moot.
type kind struct {
	memoryType     int
	images, mapped bool
}

type block struct {
	kind
	memory vk.DeviceMemory
	spans  Spans
	bytes  []byte // if mapped
}

type allocation struct {
	*block
	offset, size int
}

func (a *allocator) learnTypes(d *Device) {
	var properties vk.PhysicalDeviceMemoryProperties
	vk.GetPhysicalDeviceMemoryProperties(d.physical, &properties)
	properties.Deref()
	a.types = nil
	for _, t := range properties.MemoryTypes[:properties.MemoryTypeCount] {
		t.Deref()
		a.types = append(a.types, vk.MemoryPropertyFlagBits(t.PropertyFlags))
	}
	properties.Free()
}

func (a *allocator) take(d *Device, needs *vk.MemoryRequirements, place Place, image bool) allocation {
	needs.Deref()
	needs.Free()
	a.Lock()
	defer a.Unlock()
	for _, wanted := range preferences[place] {
		for i, flags := range a.types {
			allowed := needs.MemoryTypeBits&(1<<i) != 0 && flags&^plainMemory == 0
			if !allowed || flags&wanted != wanted {
				continue
			}
			// When the card's own memory is full, a later type may still have room.
			k := kind{memoryType: i, images: image, mapped: place != OnDevice}
			if part := a.takeOfKind(d, k, int(needs.Size), int(needs.Alignment)); part.block != nil {
				return part
			}
		}
	}
	d.fail(ErrOutOfMemory)
	return allocation{}
}

// takeOfKind returns the zero allocation if there is no room.
func (a *allocator) takeOfKind(d *Device, k kind, size, alignment int) allocation {
	for _, b := range a.blocks {
		if b.kind == k {
			if offset, ok := b.spans.Take(size, alignment); ok {
				return allocation{b, offset, size}
			}
		}
	}
	room := max(size, blockSize)
	if d.sparing {
		room = max(size, sparingBlockSize)
	}
	b := &block{kind: k, spans: NewSpans(room)}
	info := vk.MemoryAllocateInfo{
		SType:           vk.StructureTypeMemoryAllocateInfo,
		AllocationSize:  vk.DeviceSize(room),
		MemoryTypeIndex: uint32(k.memoryType),
	}
	memory := new(vk.DeviceMemory)
	defer info.Free()
	if vk.AllocateMemory(d.device, &info, nil, memory) != vk.Success {
		return allocation{}
	}
	b.memory = *memory
	a.blocks = append(a.blocks, b)
	if k.mapped {
		start := new(unsafe.Pointer)
		if !d.check("map memory", vk.MapMemory(d.device, b.memory, 0, vk.DeviceSize(room), 0, start)) {
			return allocation{}
		}
		b.bytes = unsafe.Slice((*byte)(*start), room)
	}
	offset, _ := b.spans.Take(size, alignment)
	return allocation{b, offset, size}
}

func (a *allocator) give(d *Device, part allocation) {
	if part.block == nil {
		return
	}
	a.Lock()
	defer a.Unlock()
	part.spans.Give(part.offset, part.size)
	if part.spans.Unused() {
		vk.FreeMemory(d.device, part.memory, nil)
		a.blocks = slices.DeleteFunc(a.blocks, func(b *block) bool { return b == part.block })
	}
}

func (a *allocator) freeAll(d *Device) {
	for _, b := range a.blocks {
		vk.FreeMemory(d.device, b.memory, nil)
	}
	a.blocks = nil
}

// MemoryHeld returns the number of blocks of device memory, and their size in all.
func (d *Device) MemoryHeld() (blocks, bytes int) {
	d.memory.Lock()
	defer d.memory.Unlock()
	for _, b := range d.memory.blocks {
		bytes += b.spans.size
	}
	return len(d.memory.blocks), bytes
}
