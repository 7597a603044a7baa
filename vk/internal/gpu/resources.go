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
	const usage = vk.BufferUsageVertexBufferBit | vk.BufferUsageIndexBufferBit | vk.BufferUsageUniformBufferBit | vk.BufferUsageStorageBufferBit |
		vk.BufferUsageIndirectBufferBit | vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit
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
		Depth: vk.FormatD32Sfloat, ShadowDepth: vk.FormatD16Unorm,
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
	levels int
	handle vk.Image
	view   vk.ImageView
	memory allocation
	last   use
}

// NewImage makes an image to draw to. With one sample it can also be sampled and copied.
func (d *Device) NewImage(size image.Point, format Format, samples int) *Image {
	return d.newImage(size, format, samples, 1)
}

// NewTexture makes an RGBA image with mipmaps.
func (d *Device) NewTexture(size image.Point, levels int) *Image {
	return d.newImage(size, RGBA, 1, levels)
}

func (d *Device) newImage(size image.Point, format Format, samples, levels int) *Image {
	usage := vk.ImageUsageColorAttachmentBit
	if format.isDepth() {
		usage = vk.ImageUsageDepthStencilAttachmentBit
	}
	if samples == 1 {
		usage |= vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit
	}
	img := &Image{Size: size, format: format, levels: levels, last: unused}
	img.handle = create(d, "make an image", &vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, ImageType: vk.ImageType2d, Format: d.format(format),
		Extent: vk.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), Depth: 1}, MipLevels: uint32(levels), ArrayLayers: 1,
		Samples: vk.SampleCountFlagBits(samples), Usage: vk.ImageUsageFlags(usage),
	}, vk.CreateImage)
	if d.Err() != nil {
		return img
	}
	var needs vk.MemoryRequirements
	vk.GetImageMemoryRequirements(d.device, img.handle, &needs)
	img.memory = d.memory.take(d, &needs, OnDevice, true)
	if img.memory.block != nil {
		d.check("bind an image", vk.BindImageMemory(d.device, img.handle, img.memory.memory, vk.DeviceSize(img.memory.offset)))
	}
	img.view = create(d, "make an image view", &vk.ImageViewCreateInfo{
		SType: vk.StructureTypeImageViewCreateInfo, Image: img.handle, ViewType: vk.ImageViewType2d, Format: d.format(format),
		SubresourceRange: vk.ImageSubresourceRange{AspectMask: format.aspect(), LevelCount: uint32(levels), LayerCount: 1},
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

// PassKind is the attachments of a render pass. With several samples, the colour is resolved into a last one.
type PassKind struct {
	Colour, Depth Format
	Samples       int
	Keep          bool // draw over what is there, and do not clear it
}

// Pass is a render pass.
type Pass struct {
	PassKind
	handle vk.RenderPass
}

// NewPass makes a pass that changes no layout, so that all synchronization is in explicit barriers.
func (d *Device) NewPass(k PassKind) *Pass {
	var attachments []vk.AttachmentDescription
	attach := func(format Format, samples int, load vk.AttachmentLoadOp, stored bool) vk.AttachmentReference {
		a := vk.AttachmentDescription{
			Format: d.format(format), Samples: vk.SampleCountFlagBits(samples), LoadOp: load, StoreOp: vk.AttachmentStoreOpDontCare,
			StencilLoadOp: vk.AttachmentLoadOpDontCare, StencilStoreOp: vk.AttachmentStoreOpDontCare,
			InitialLayout: attachedAs(format).layout, FinalLayout: attachedAs(format).layout,
		}
		if stored {
			a.StoreOp = vk.AttachmentStoreOpStore
		}
		attachments = append(attachments, a)
		return vk.AttachmentReference{Attachment: uint32(len(attachments) - 1), Layout: a.InitialLayout}
	}
	load := vk.AttachmentLoadOpClear
	subpass := vk.SubpassDescription{PipelineBindPoint: vk.PipelineBindPointGraphics}
	if k.Keep {
		load = vk.AttachmentLoadOpLoad
	}
	if k.Colour != NoFormat {
		subpass.ColorAttachmentCount, subpass.PColorAttachments = 1, []vk.AttachmentReference{attach(k.Colour, k.Samples, load, k.Samples == 1)}
	}
	if k.Depth != NoFormat {
		subpass.PDepthStencilAttachment = new(attach(k.Depth, k.Samples, load, k.Colour == NoFormat))
	}
	if k.Samples > 1 {
		subpass.PResolveAttachments = []vk.AttachmentReference{attach(k.Colour, 1, vk.AttachmentLoadOpDontCare, true)}
	}
	p := &Pass{k, create(d, "make a render pass", &vk.RenderPassCreateInfo{
		SType: vk.StructureTypeRenderPassCreateInfo, AttachmentCount: uint32(len(attachments)), PAttachments: attachments,
		SubpassCount: 1, PSubpasses: []vk.SubpassDescription{subpass},
	}, vk.CreateRenderPass)}
	d.onClose(func() { vk.DestroyRenderPass(d.device, p.handle, nil) })
	return p
}

// Target is the images that a pass draws to.
type Target struct {
	pass        *Pass
	images      []*Image
	framebuffer vk.Framebuffer
}

// Result is the image that holds the outcome.
func (t *Target) Result() *Image { return t.images[len(t.images)-1] }

// NewTarget makes the images for a pass.
func (d *Device) NewTarget(p *Pass, size image.Point) *Target {
	t := &Target{pass: p}
	for _, format := range []Format{p.Colour, p.Depth} {
		if format != NoFormat {
			t.images = append(t.images, d.NewImage(size, format, p.Samples))
		}
	}
	if p.Samples > 1 {
		t.images = append(t.images, d.NewImage(size, p.Colour, 1))
	}
	var views []vk.ImageView
	for _, img := range t.images {
		views = append(views, img.view)
	}
	t.framebuffer = create(d, "make a framebuffer", &vk.FramebufferCreateInfo{
		SType: vk.StructureTypeFramebufferCreateInfo, RenderPass: p.handle, AttachmentCount: uint32(len(views)), PAttachments: views,
		Width: uint32(size.X), Height: uint32(size.Y), Layers: 1,
	}, vk.CreateFramebuffer)
	return t
}

// FreeTarget frees t, which may be nil, and which no work in flight may use.
func (d *Device) FreeTarget(t *Target) {
	if t != nil {
		vk.DestroyFramebuffer(d.device, t.framebuffer, nil)
		for _, img := range t.images {
			d.FreeImage(img)
		}
	}
}
