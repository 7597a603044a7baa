package gpu

import (
	"image"

	vk "github.com/vulkan-go/vulkan"
)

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
			Format:         d.format(format),
			Samples:        vk.SampleCountFlagBits(samples),
			LoadOp:         load,
			StoreOp:        vk.AttachmentStoreOpDontCare,
			StencilLoadOp:  vk.AttachmentLoadOpDontCare,
			StencilStoreOp: vk.AttachmentStoreOpDontCare,
			InitialLayout:  attachedAs(format).layout,
			FinalLayout:    attachedAs(format).layout,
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
		subpass.ColorAttachmentCount = 1
		subpass.PColorAttachments = []vk.AttachmentReference{attach(k.Colour, k.Samples, load, k.Samples == 1)}
	}
	if k.Depth != NoFormat {
		subpass.PDepthStencilAttachment = new(attach(k.Depth, k.Samples, load, k.Colour == NoFormat))
	}
	if k.Samples > 1 {
		subpass.PResolveAttachments = []vk.AttachmentReference{attach(k.Colour, 1, vk.AttachmentLoadOpDontCare, true)}
	}
	p := &Pass{k, create(d, "make a render pass", &vk.RenderPassCreateInfo{
		SType:           vk.StructureTypeRenderPassCreateInfo,
		AttachmentCount: uint32(len(attachments)),
		PAttachments:    attachments,
		SubpassCount:    1,
		PSubpasses:      []vk.SubpassDescription{subpass},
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

// Result is the image that holds the outcome: the colour if there is any, resolved.
func (t *Target) Result() *Image {
	if t.pass.Samples > 1 {
		return t.images[len(t.images)-1]
	}
	return t.images[0]
}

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
		SType:           vk.StructureTypeFramebufferCreateInfo,
		RenderPass:      p.handle,
		AttachmentCount: uint32(len(views)),
		PAttachments:    views,
		Width:           uint32(size.X),
		Height:          uint32(size.Y),
		Layers:          1,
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
