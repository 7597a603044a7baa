package gpu

// #include "shim.h"
import "C"

import (
	"image"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

const (
	shortestList = 16        // of draws that is worth handing over in a buffer
	longestList  = 1<<16 - 1 // that every device takes
	listRoom     = 1 << 17   // draws in a frame; any more are recorded singly
)

// Draw is a draw by indices that count from FirstVertex. It mirrors VkDrawIndexedIndirectCommand, and gpuDraw in
// shim.h.
type Draw struct{ Count, Instances, First, FirstVertex, FirstInstance int32 }

const drawSize = int(unsafe.Sizeof(Draw{}))

// drawQueue holds back draws until some state changes, since a run of them costs hardly more to record than one.
type drawQueue struct {
	queued []Draw
	lists  *Buffer // made when it is first needed
	listed int     // draws
	// On a device with no wide lines, each draw is repeated in as many rows and columns as the width asks for.
	repeats int
	area    image.Point // of the pass
}

// repeat calls draw once, or else with the viewport shifted to each of those.
func (c *Commands) repeat(draw func()) {
	if c.repeats < 2 {
		draw()
		return
	}
	shift := func(x, y float32) {
		C.gpuViewport(raw(c.handle), C.float(x), C.float(y), rect(image.Rectangle{Max: c.area}))
	}
	for i := range c.repeats {
		offset := float32(i) - float32(c.repeats-1)/2
		shift(offset, 0)
		draw()
		if offset != 0 {
			shift(0, offset)
			draw()
		}
	}
	shift(0, 0)
}

// DrawIndexed queues a draw.
func (c *Commands) DrawIndexed(d Draw) { c.queued = append(c.queued, d) }

// flushDraws records the draws that are queued, and returns the handle for what follows them in a pass.
func (c *Commands) flushDraws() vk.CommandBuffer {
	n := len(c.queued)
	asList := c.device.drawsLists && n >= shortestList && n <= longestList && c.listed+n <= listRoom
	if asList && c.lists == nil {
		c.lists = c.device.NewBuffer(listRoom*drawSize, ForUpload)
	}
	if asList && c.device.Err() == nil {
		offset := c.listed * drawSize
		copy(c.lists.Bytes[offset:], unsafe.Slice((*byte)(unsafe.Pointer(&c.queued[0])), n*drawSize))
		c.repeat(func() {
			vk.CmdDrawIndexedIndirect(c.handle, c.lists.handle, vk.DeviceSize(offset), uint32(n), uint32(drawSize))
		})
		c.listed += n
	} else if n > 0 {
		c.repeat(func() { C.gpuDrawAll(raw(c.handle), (*C.gpuDraw)(unsafe.Pointer(&c.queued[0])), C.size_t(n)) })
	}
	c.queued = c.queued[:0]
	return c.handle
}
