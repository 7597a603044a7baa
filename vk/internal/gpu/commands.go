package gpu

// #include "shim.h"
import "C"

import (
	"image"
	"time"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// use is one way in which the device touches memory.
type use struct {
	stage  vk.PipelineStageFlagBits
	access vk.AccessFlagBits
	layout vk.ImageLayout
}

var (
	unused     = use{vk.PipelineStageTransferBit, 0, vk.ImageLayoutUndefined}
	copiedFrom = use{vk.PipelineStageTransferBit, vk.AccessTransferReadBit, vk.ImageLayoutTransferSrcOptimal}
	copiedTo   = use{vk.PipelineStageTransferBit, vk.AccessTransferWriteBit, vk.ImageLayoutTransferDstOptimal}
	sampled    = use{vk.PipelineStageFragmentShaderBit, vk.AccessShaderReadBit, vk.ImageLayoutShaderReadOnlyOptimal}
	presented  = use{vk.PipelineStageBottomOfPipeBit, 0, vk.ImageLayoutPresentSrc}
	drawnFrom  = use{
		stage:  vk.PipelineStageVertexInputBit,
		access: vk.AccessVertexAttributeReadBit | vk.AccessIndexReadBit,
	}
	readByHost = use{stage: vk.PipelineStageHostBit, access: vk.AccessHostReadBit}
	colouredIn = use{
		stage:  vk.PipelineStageColorAttachmentOutputBit,
		access: vk.AccessColorAttachmentReadBit | vk.AccessColorAttachmentWriteBit,
		layout: vk.ImageLayoutColorAttachmentOptimal,
	}
	depthTested = use{
		stage:  vk.PipelineStageEarlyFragmentTestsBit | vk.PipelineStageLateFragmentTestsBit,
		access: vk.AccessDepthStencilAttachmentReadBit | vk.AccessDepthStencilAttachmentWriteBit,
		layout: vk.ImageLayoutDepthStencilAttachmentOptimal,
	}
)

func attachedAs(f Format) use {
	if f.isDepth() {
		return depthTested
	}
	return colouredIn
}

func (u use) c() C.gpuUse {
	return C.gpuUse{C.uint32_t(u.stage), C.uint32_t(u.access), C.uint32_t(u.layout)}
}

func rect(r image.Rectangle) C.gpuRect {
	return C.gpuRect{C.int32_t(r.Min.X), C.int32_t(r.Min.Y), C.uint32_t(r.Dx()), C.uint32_t(r.Dy())}
}

func (img *Image) whole() C.gpuRect { return rect(image.Rectangle{Max: img.Size}) }

// Commands is a command buffer, with the fence that says when it is done. Recording allocates nothing. Record only
// while the device has no error.
type Commands struct {
	device   *Device
	pool     vk.CommandPool
	handle   vk.CommandBuffer
	fence    vk.Fence
	clock    vk.QueryPool
	inFlight bool
	drawQueue
	layout *Layout
}

// NewCommands makes a command buffer that draws with a layout.
func (l *Layout) NewCommands() *Commands {
	d := l.device
	c := &Commands{device: d, layout: l}
	c.pool = create(d, "make a command pool", &vk.CommandPoolCreateInfo{
		SType:            vk.StructureTypeCommandPoolCreateInfo,
		QueueFamilyIndex: d.family,
	}, vk.CreateCommandPool)
	info := &vk.CommandBufferAllocateInfo{
		SType:              vk.StructureTypeCommandBufferAllocateInfo,
		CommandPool:        c.pool,
		CommandBufferCount: 1,
	}
	c.handle = createBy(d, "make a command buffer", info, func(out *vk.CommandBuffer) vk.Result {
		return vk.AllocateCommandBuffers(d.device, info, unsafe.Slice(out, 1))
	})
	c.fence = d.newFence()
	if d.tickLength > 0 {
		c.clock = create(d, "make a clock", &vk.QueryPoolCreateInfo{
			SType:      vk.StructureTypeQueryPoolCreateInfo,
			QueryType:  vk.QueryTypeTimestamp,
			QueryCount: 2,
		}, vk.CreateQueryPool)
	}
	return c
}

func (d *Device) newFence() vk.Fence {
	return create(d, "make a fence", &vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}, vk.CreateFence)
}

func (d *Device) newSemaphore() vk.Semaphore {
	info := &vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}
	return create(d, "make a semaphore", info, vk.CreateSemaphore)
}

// Free waits for c and frees it.
func (c *Commands) Free() {
	c.Wait()
	c.device.FreeBuffer(c.lists)
	device := c.device.device
	vk.DestroyQueryPool(device, c.clock, nil)
	vk.DestroyFence(device, c.fence, nil)
	vk.DestroyCommandPool(device, c.pool, nil)
}

// Wait returns once the device has run what was last submitted, with the time that took, or zero if it is unknown.
func (c *Commands) Wait() time.Duration {
	d := c.device
	if !c.inFlight {
		return 0
	}
	c.inFlight = false
	finished := d.check("finish a frame", vk.Result(C.gpuWait(raw(d.device), raw(c.fence))))
	if !finished || c.clock == nil {
		return 0
	}
	return time.Duration(float64(C.gpuElapsed(raw(d.device), raw(c.clock))) * d.tickLength)
}

// Begin waits for c, and starts it afresh.
func (c *Commands) Begin() error {
	d := c.device
	c.Wait()
	c.listed = 0
	if d.Err() != nil {
		return d.Err()
	}
	if !d.check("reuse a fence", vk.Result(C.gpuResetFence(raw(d.device), raw(c.fence)))) {
		return d.Err()
	}
	if !d.check("reuse commands", vk.ResetCommandPool(d.device, c.pool, 0)) {
		return d.Err()
	}
	if !d.check("record commands", vk.Result(C.gpuBegin(raw(c.handle)))) {
		return d.Err()
	}
	if c.clock != nil {
		vk.CmdResetQueryPool(c.handle, c.clock, 0, 2)
		vk.CmdWriteTimestamp(c.handle, vk.PipelineStageTopOfPipeBit, c.clock, 0)
	}
	return d.Err()
}

// Submit hands c to the device.
func (c *Commands) Submit() { c.submit(nil) }

func (c *Commands) submit(signal vk.Semaphore) {
	d := c.device
	if c.clock != nil {
		vk.CmdWriteTimestamp(c.handle, vk.PipelineStageBottomOfPipeBit, c.clock, 1)
	}
	c.inFlight = false
	if d.Err() != nil || !d.check("record commands", vk.EndCommandBuffer(c.handle)) {
		return
	}
	result := C.gpuSubmit(raw(d.queue), raw(c.handle), raw(signal), raw(c.fence))
	c.inFlight = d.check("take a frame", vk.Result(result))
}

// prepare makes img ready for its next use.
func (c *Commands) prepare(img *Image, next use) {
	onlyReads := next == sampled || next == copiedFrom
	if img.last != next || !onlyReads {
		C.gpuImageBarrier(raw(c.handle), raw(img.handle), C.uint32_t(img.format.aspect()), img.last.c(), next.c())
		img.last = next
	}
}

// PrepareToSample lets shaders read img. Call it outside a pass.
func (c *Commands) PrepareToSample(img *Image) { c.prepare(img, sampled) }

// BeginPass starts drawing to t. Unless the pass keeps what is there, it clears to a linear colour and the far depth.
func (c *Commands) BeginPass(t *Target, colour [4]float32) {
	for _, img := range t.images {
		c.prepare(img, attachedAs(img.format))
	}
	const farDepth = 0
	c.area = t.Result().Size
	background := *(*C.gpuColour)(unsafe.Pointer(&colour))
	C.gpuBeginPass(raw(c.handle), raw(t.pass.handle), raw(t.framebuffer), t.Result().whole(), background, farDepth)
}

// EndPass ends the pass.
func (c *Commands) EndPass() { vk.CmdEndRenderPass(c.flushDraws()) }

// Use binds a pipeline.
func (c *Commands) Use(p Pipeline) {
	vk.CmdBindPipeline(c.flushDraws(), vk.PipelineBindPointGraphics, p.handle)
	c.repeats = 1
}

// LineWidth sets the width for the line pipeline in use.
func (c *Commands) LineWidth(pixels float32) {
	vk.CmdSetLineWidth(c.flushDraws(), max(1, min(pixels, c.device.MaxLineWidth)))
	if c.device.MaxLineWidth == 1 {
		c.repeats = int(pixels + 0.49)
	}
}

// Scissor limits drawing to an area.
func (c *Commands) Scissor(area image.Rectangle) { C.gpuScissor(raw(c.flushDraws()), rect(area)) }

// Bind binds a set. offset is where an object's uniforms are, for a frame set.
func (c *Commands) Bind(s Set, offset int) {
	var offsets C.uint32_t
	if s.slot == frameSlot {
		offsets = 1
	}
	C.gpuBindSet(raw(c.flushDraws()), raw(c.layout.handle), C.uint32_t(s.slot), raw(s.handle),
		offsets, C.uint32_t(offset))
}

// BindTexture binds a texture set as the first or second of a draw, or a set of maps as the third.
func (c *Commands) BindTexture(s Set, place int) {
	C.gpuBindSet(raw(c.flushDraws()), raw(c.layout.handle), C.uint32_t(textureSlot+place), raw(s.handle), 0, 0)
}

// Push sets the push constants.
func (c *Commands) Push(constants Constants) {
	C.gpuPush(raw(c.flushDraws()), raw(c.layout.handle), *(*C.gpuConstants)(unsafe.Pointer(&constants)))
}

// BindGeometry binds vertices and indices, at two offsets in one buffer. indexSize is 2 or 4.
func (c *Commands) BindGeometry(b *Buffer, vertices, indices, indexSize int) {
	indexType := vk.IndexTypeUint32
	if indexSize == 2 {
		indexType = vk.IndexTypeUint16
	}
	C.gpuBindGeometry(raw(c.flushDraws()), raw(b.handle), C.uint64_t(vertices), C.uint64_t(indices),
		C.uint32_t(indexType))
}

// BindIndices takes those of four bytes from the start of another buffer than the vertices'.
func (c *Commands) BindIndices(b *Buffer) {
	vk.CmdBindIndexBuffer(c.flushDraws(), b.handle, 0, vk.IndexTypeUint32)
}

// Draw draws vertices in order.
func (c *Commands) Draw(first, count int) {
	c.flushDraws()
	c.repeat(func() { vk.CmdDraw(c.handle, uint32(count), 1, uint32(first), 0) })
}

// BindInstances binds the attributes of instances.
func (c *Commands) BindInstances(b *Buffer, offset int) {
	C.gpuBindInstances(raw(c.flushDraws()), raw(b.handle), C.uint64_t(offset))
}

// CopyBuffer copies bytes.
func (c *Commands) CopyBuffer(from *Buffer, fromOffset int, to *Buffer, toOffset, size int) {
	C.gpuCopyBuffer(raw(c.handle), raw(from.handle), C.uint64_t(fromOffset),
		raw(to.handle), C.uint64_t(toOffset), C.uint64_t(size))
}

// PrepareToDraw lets later draws read the geometry copied so far.
func (c *Commands) PrepareToDraw() { C.gpuMemoryBarrier(raw(c.handle), copiedTo.c(), drawnFrom.c()) }

// Clear fills an image.
func (c *Commands) Clear(img *Image, colour [4]float32) {
	c.prepare(img, copiedTo)
	C.gpuClearImage(raw(c.handle), raw(img.handle), *(*C.gpuColour)(unsafe.Pointer(&colour)))
}

// CopyImage copies, bit for bit, as much of from as fits into to at a point.
func (c *Commands) CopyImage(from, to *Image, at image.Point) {
	c.prepare(from, copiedFrom)
	c.prepare(to, copiedTo)
	area := image.Rectangle{at, at.Add(from.Size)}.Intersect(image.Rectangle{Max: to.Size})
	C.gpuCopyImage(raw(c.handle), raw(from.handle), raw(to.handle), rect(area))
}

// Upload fills a part of one level of an image of four bytes a pixel, from its rows at an offset in a buffer.
func (c *Commands) Upload(from *Buffer, offset int, to *Image, level int, area image.Rectangle) {
	c.prepare(to, copiedTo)
	C.gpuUploadImage(raw(c.handle), raw(from.handle), raw(to.handle), rect(area), C.uint32_t(level), C.uint64_t(offset))
}

// Download copies an image to a buffer, for the host to read after Wait.
func (c *Commands) Download(from *Image, to *Buffer) {
	c.prepare(from, copiedFrom)
	C.gpuDownloadImage(raw(c.handle), raw(from.handle), raw(to.handle), from.whole())
	C.gpuMemoryBarrier(raw(c.handle), copiedTo.c(), readByHost.c())
}
