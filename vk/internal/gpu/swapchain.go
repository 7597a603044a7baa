package gpu

// #include "shim.h"
import "C"

import (
	"errors"
	"image"
	"slices"

	vk "github.com/vulkan-go/vulkan"
)

// windowFormats are those that a picture can be copied to, best first.
var windowFormats = []struct {
	format vk.Format
	bgra   bool
}{
	{vk.FormatB8g8r8a8Unorm, true},
	{vk.FormatB8g8r8a8Srgb, true},
	{vk.FormatR8g8b8a8Unorm, false},
	{vk.FormatR8g8b8a8Srgb, false},
}

func (d *Device) chooseWindowFormat() error {
	offered := list(func(n *uint32, into []vk.SurfaceFormat) {
		vk.GetPhysicalDeviceSurfaceFormats(d.physical, d.surface, n, into)
	})
	for _, wanted := range windowFormats {
		for _, f := range offered {
			if f.Format == wanted.format && f.ColorSpace == vk.ColorSpaceSrgbNonlinear {
				d.windowFormat = wanted.format
				d.BGRA = wanted.bgra
				return nil
			}
		}
	}
	return errors.New("the window offers no 8-bit sRGB format")
}

// Swapchain shows images in the device's window.
type Swapchain struct {
	device      *Device
	unthrottled bool
	handle      vk.Swapchain
	asked       image.Point // the size that it was made for; zero if it must be made again
	retried     image.Point // the size at which it was last made again
	images      []Image
	drawn       []vk.Semaphore // by image, since presenting holds one until that image comes back
}

// NewSwapchain returns a swapchain that is made on first use. An unthrottled one does not wait for the display.
func (d *Device) NewSwapchain(unthrottled bool) *Swapchain {
	return &Swapchain{device: d, unthrottled: unthrottled}
}

// Show ends c with a copy of picture to the window, submits it, and presents. It reports false if the window did not
// get the picture or has changed, so that another frame is needed; c is submitted all the same.
func (s *Swapchain) Show(c *Commands, picture *Image) (shown bool) {
	d := s.device
	if s.asked != picture.Size {
		s.remake(picture.Size)
	}
	acquired := C.gpuAcquired{result: C.int(vk.ErrorOutOfDate)}
	if s.asked == picture.Size && d.Err() == nil {
		acquired = C.gpuAcquire(raw(d.device), raw(s.handle), raw(c.acquired))
	}
	result := vk.Result(acquired.result)
	if result == vk.Success || result == vk.Suboptimal {
		target := &s.images[acquired.image]
		target.last = unused
		c.CopyImage(picture, target, image.Point{})
		c.prepare(target, presented)
		drawn := s.drawn[acquired.image]
		c.submit(c.acquired, drawn)
		if c.inFlight {
			result = vk.Result(C.gpuPresent(raw(d.queue), raw(s.handle), acquired.image, raw(drawn)))
		}
	} else {
		c.Submit()
	}
	// Some compositors call every frame suboptimal, so that is worth only one more try at each size.
	if result == vk.ErrorOutOfDate || result == vk.Suboptimal && s.retried != picture.Size {
		s.asked = image.Point{}
		s.retried = picture.Size
		return false
	}
	return d.check("show a frame", result) && result != vk.Timeout
}

func (s *Swapchain) remake(size image.Point) {
	d := s.device
	d.Idle()
	var limits vk.SurfaceCapabilities
	if !d.check("measure the window", vk.GetPhysicalDeviceSurfaceCapabilities(d.physical, d.surface, &limits)) {
		return
	}
	limits.Deref()
	limits.MinImageExtent.Deref()
	limits.MaxImageExtent.Deref()
	limits.Free()
	if limits.SupportedUsageFlags&vk.ImageUsageFlags(vk.ImageUsageTransferDstBit) == 0 {
		d.fail(errors.New("the graphics device cannot copy a picture to the window"))
		return
	}
	extent := vk.Extent2D{
		Width:  min(max(uint32(size.X), limits.MinImageExtent.Width), limits.MaxImageExtent.Width),
		Height: min(max(uint32(size.Y), limits.MinImageExtent.Height), limits.MaxImageExtent.Height),
	}
	if extent.Width == 0 || extent.Height == 0 {
		return // minimised
	}
	count := limits.MinImageCount + 1
	if limits.MaxImageCount > 0 {
		count = min(count, limits.MaxImageCount)
	}
	alpha := limits.SupportedCompositeAlpha & -limits.SupportedCompositeAlpha // the lowest bit, which opaque is
	fresh := create(d, "make the window's images", &vk.SwapchainCreateInfo{
		SType:            vk.StructureTypeSwapchainCreateInfo,
		Surface:          d.surface,
		OldSwapchain:     s.handle,
		MinImageCount:    count,
		ImageFormat:      d.windowFormat,
		ImageColorSpace:  vk.ColorSpaceSrgbNonlinear,
		ImageExtent:      extent,
		ImageArrayLayers: 1,
		ImageUsage:       vk.ImageUsageFlags(vk.ImageUsageTransferDstBit),
		PreTransform:     limits.CurrentTransform,
		PresentMode:      s.presentMode(),
		Clipped:          vk.True,
		CompositeAlpha:   vk.CompositeAlphaFlagBits(alpha),
	}, vk.CreateSwapchain)
	s.Free()
	s.handle, s.asked = fresh, size
	if d.Err() != nil {
		return
	}
	handles := list(func(n *uint32, into []vk.Image) { vk.GetSwapchainImages(d.device, fresh, n, into) })
	for _, handle := range handles {
		s.images = append(s.images, Image{
			Size:   image.Pt(int(extent.Width), int(extent.Height)),
			format: Raw,
			handle: handle,
		})
		s.drawn = append(s.drawn, d.newSemaphore())
	}
}

func (s *Swapchain) presentMode() vk.PresentMode {
	d := s.device
	offered := list(func(n *uint32, into []vk.PresentMode) {
		vk.GetPhysicalDeviceSurfacePresentModes(d.physical, d.surface, n, into)
	})
	for _, mode := range []vk.PresentMode{vk.PresentModeImmediate, vk.PresentModeMailbox} {
		if s.unthrottled && slices.Contains(offered, mode) {
			return mode
		}
	}
	return vk.PresentModeFifo
}

// Free frees the window's images. The device must be idle.
func (s *Swapchain) Free() {
	for _, semaphore := range s.drawn {
		vk.DestroySemaphore(s.device.device, semaphore, nil)
	}
	vk.DestroySwapchain(s.device.device, s.handle, nil)
	s.handle = nil
	s.images = nil
	s.drawn = nil
	s.asked = image.Point{}
}
