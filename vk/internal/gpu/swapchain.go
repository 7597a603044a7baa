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
	freed       vk.Fence       // signalled when the window has let go of an image
	next        C.gpuAcquired  // the image for the next frame, if isHeld
	isHeld      bool
	failures    int // to make it, in a row
}

// mostFailures in a row count as a lost device. A few are usual while a window is resized fast.
const mostFailures = 100

// trySwapchain reports a device that cannot make one.
func (d *Device) trySwapchain() error {
	const tries = 3
	s := d.NewSwapchain(false)
	defer s.Free()
	for range tries {
		s.remake(image.Pt(64, 64))
		if s.failures == 0 {
			return d.Err()
		}
	}
	return errors.New("it cannot show pictures in the window")
}

// Await waits until the window has an image free for the next frame.
func (s *Swapchain) Await() {
	d := s.device
	if s.isHeld || s.asked == (image.Point{}) || d.Err() != nil {
		return
	}
	s.next = C.gpuAcquire(raw(d.device), raw(s.handle), raw(s.freed))
	result := vk.Result(s.next.result)
	s.isHeld = result != vk.Timeout && result != vk.NotReady
	if result == vk.Success || result == vk.Suboptimal {
		d.check("wait for the window", vk.Result(C.gpuWait(raw(d.device), raw(s.freed))))
		d.check("reuse a fence", vk.Result(C.gpuResetFence(raw(d.device), raw(s.freed))))
	}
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
		s.Await()
		acquired = s.next
		s.isHeld = false
	}
	result := vk.Result(acquired.result)
	if result == vk.Success || result == vk.Suboptimal {
		target := &s.images[acquired.image]
		target.last = unused
		c.CopyImage(picture, target, image.Point{})
		c.prepare(target, presented)
		drawn := s.drawn[acquired.image]
		c.submit(drawn)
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
	if !s.succeeds(vk.GetPhysicalDeviceSurfaceCapabilities(d.physical, d.surface, &limits)) {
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
	mode := s.presentMode()
	count := max(2, limits.MinImageCount) // each more would let the picture trail the pointer by another frame
	if mode != vk.PresentModeFifo {
		count++
	}
	if limits.MaxImageCount > 0 {
		count = min(count, limits.MaxImageCount)
	}
	alpha := limits.SupportedCompositeAlpha & -limits.SupportedCompositeAlpha // the lowest bit, which opaque is
	info := &vk.SwapchainCreateInfo{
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
		PresentMode:      mode,
		Clipped:          vk.True,
		CompositeAlpha:   vk.CompositeAlphaFlagBits(alpha),
	}
	defer info.Free()
	fresh := new(vk.Swapchain)
	result := vk.CreateSwapchain(d.device, info, nil, fresh)
	s.Free() // the old one is retired even by a failure
	if !s.succeeds(result) {
		return
	}
	s.handle, s.asked = *fresh, size
	s.failures = 0
	s.freed = d.newFence()
	handles := list(func(n *uint32, into []vk.Image) { vk.GetSwapchainImages(d.device, s.handle, n, into) })
	for _, handle := range handles {
		s.images = append(s.images, Image{
			Size:   image.Pt(int(extent.Width), int(extent.Height)),
			format: Raw,
			handle: handle,
		})
		s.drawn = append(s.drawn, d.newSemaphore())
	}
}

// succeeds counts a failure to make the swapchain, which the next frame tries again.
func (s *Swapchain) succeeds(result vk.Result) bool {
	if result >= 0 {
		return true
	}
	s.failures++
	if s.failures > mostFailures && result == vk.ErrorOutOfDeviceMemory {
		s.device.fail(ErrOutOfMemory)
	} else if s.failures > mostFailures || result == vk.ErrorDeviceLost || result == vk.ErrorSurfaceLost {
		s.device.fail(ErrLost)
	}
	return false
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
	vk.DestroyFence(s.device.device, s.freed, nil)
	s.freed = nil
	s.isHeld = false
	s.handle = nil
	s.images = nil
	s.drawn = nil
	s.asked = image.Point{}
}
