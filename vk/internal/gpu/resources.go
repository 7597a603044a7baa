package gpu

import (
	"image"

	vk "github.com/vulkan-go/vulkan"
)

// Buffer holds geometry, uniforms, or bytes on their way.
type Buffer struct {
	Bytes  []byte // its memory, unless that is OnDevice
	handle vk.Buffer
	memory allocation
}

// NewBuffer makes a buffer for any of those uses.
func (d *Device) NewBuffer(size int, place Place) *Buffer {
	const usage = vk.BufferUsageVertexBufferBit | vk.BufferUsageIndexBufferBit | vk.BufferUsageIndirectBufferBit |
		vk.BufferUsageUniformBufferBit | vk.BufferUsageStorageBufferBit |
		vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit
	b := &Buffer{handle: create(d, "make a buffer", &vk.BufferCreateInfo{
		SType: vk.StructureTypeBufferCreateInfo, Size: vk.DeviceSize(size), Usage: vk.BufferUsageFlags(usage),
	}, vk.CreateBuffer)}
	if d.Err() != nil {
		return b
	}
	var needs vk.MemoryRequirements
	vk.GetBufferMemoryRequirements(d.device, b.handle, &needs)
	b.memory = d.memory.take(d, &needs, place, false)
	if b.memory.block == nil {
		return b
	}
	d.check("bind a buffer", vk.BindBufferMemory(d.device, b.handle, b.memory.memory, vk.DeviceSize(b.memory.offset)))
	if place != OnDevice {
		b.Bytes = b.memory.bytes[b.memory.offset:][:size:size]
	}
	return b
}

// FreeBuffer frees b, which may be nil, and which no work in flight may use.
func (d *Device) FreeBuffer(b *Buffer) {
	if b != nil {
		vk.DestroyBuffer(d.device, b.handle, nil)
		d.memory.give(d, b.memory)
	}
}

// Format is how an image stores a pixel.
type Format int

const (
	NoFormat Format = iota
	SRGB            // shaders see linear colour; the channels are ordered as Device.BGRA says
	Raw             // the same bytes, which shaders see as they are
	RGBA            // like Raw, but always in this order
	Light           // nine bits each of red, green and blue, and an exponent; it can only be sampled
	Depth
	ShadowDepth
)

func (f Format) isDepth() bool { return f == Depth || f == ShadowDepth }

func (f Format) aspect() vk.ImageAspectFlags {
	if f.isDepth() {
		return vk.ImageAspectFlags(vk.ImageAspectDepthBit)
	}
	return vk.ImageAspectFlags(vk.ImageAspectColorBit)
}

func (d *Device) format(f Format) vk.Format {
	formats := [...]vk.Format{
		SRGB: vk.FormatR8g8b8a8Srgb, Raw: vk.FormatR8g8b8a8Unorm, RGBA: vk.FormatR8g8b8a8Unorm,
		Depth: d.depthFormat, ShadowDepth: vk.FormatD16Unorm, Light: vk.FormatE5b9g9r9UfloatPack32,
	}
	if d.BGRA {
		formats[SRGB], formats[Raw] = vk.FormatB8g8r8a8Srgb, vk.FormatB8g8r8a8Unorm
	}
	return formats[f]
}

// Image is a picture on the device. It remembers its latest use, from which Commands works out the barriers.
type Image struct {
	Size   image.Point
	format Format
	handle vk.Image
	view   vk.ImageView
	memory allocation
	last   use
}

// NewImage makes an image to draw to. With one sample it can also be sampled and copied.
func (d *Device) NewImage(size image.Point, format Format, samples int) *Image {
	return d.newImage(size, format, samples, 1)
}

// NewTexture makes an image with mipmaps.
func (d *Device) NewTexture(size image.Point, format Format, levels int) *Image {
	return d.newImage(size, format, 1, levels)
}

func (d *Device) newImage(size image.Point, format Format, samples, levels int) *Image {
	usage := vk.ImageUsageColorAttachmentBit
	if format.isDepth() {
		usage = vk.ImageUsageDepthStencilAttachmentBit
	}
	if format == Light {
		usage = 0
	}
	if samples == 1 {
		usage |= vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit
	}
	img := &Image{Size: size, format: format, last: unused}
	img.handle = create(d, "make an image", &vk.ImageCreateInfo{
		SType:       vk.StructureTypeImageCreateInfo,
		ImageType:   vk.ImageType2d,
		Format:      d.format(format),
		Extent:      vk.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), Depth: 1},
		MipLevels:   uint32(levels),
		ArrayLayers: 1,
		Samples:     vk.SampleCountFlagBits(samples),
		Usage:       vk.ImageUsageFlags(usage),
	}, vk.CreateImage)
	if d.Err() != nil {
		return img
	}
	var needs vk.MemoryRequirements
	vk.GetImageMemoryRequirements(d.device, img.handle, &needs)
	img.memory = d.memory.take(d, &needs, OnDevice, true)
	if img.memory.block != nil {
		result := vk.BindImageMemory(d.device, img.handle, img.memory.memory, vk.DeviceSize(img.memory.offset))
		d.check("bind an image", result)
	}
	img.view = create(d, "make an image view", &vk.ImageViewCreateInfo{
		SType:    vk.StructureTypeImageViewCreateInfo,
		Image:    img.handle,
		ViewType: vk.ImageViewType2d,
		Format:   d.format(format),
		SubresourceRange: vk.ImageSubresourceRange{
			AspectMask: format.aspect(),
			LevelCount: uint32(levels),
			LayerCount: 1,
		},
	}, vk.CreateImageView)
	return img
}

// FreeImage frees img, which may be nil, and which no work in flight may use.
func (d *Device) FreeImage(img *Image) {
	if img != nil {
		vk.DestroyImageView(d.device, img.view, nil)
		vk.DestroyImage(d.device, img.handle, nil)
		d.memory.give(d, img.memory)
	}
}
