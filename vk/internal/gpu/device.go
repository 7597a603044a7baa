package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Device is an open graphics device and its one queue.
type Device struct {
	Name         string
	Software     bool    // it draws on the processor
	Samples      int     // for MSAA
	FewSamples   int     // two, if it can take that many; else Samples
	MaxImageSize int     // along each side
	MaxLineWidth float32 // in pixels
	MaxPointSize float32
	sparing      bool
	// BGRA gives the order of channels in the colour formats, which is the window's so that images copy bit for bit.
	BGRA bool

	instance     vk.Instance
	physical     vk.PhysicalDevice
	device       vk.Device
	queue        vk.Queue
	family       uint32
	surface      vk.Surface
	windowFormat vk.Format
	depthFormat  vk.Format
	cache        vk.PipelineCache
	tickLength   float64 // nanoseconds; zero if the queue has no clock
	drawsLists   bool    // it takes many draws from a buffer
	memory       allocator
	closers      []func()
	failure      atomic.Pointer[error]
}

// UniformAlignment suits every device: it is the most that Vulkan lets one ask for.
const UniformAlignment = 256

// Open opens the best device that works: a discrete card before an integrated one, and a software one last.
func Open(o Options) (*Device, error) {
	d := &Device{BGRA: true, sparing: o.Sparing}
	stages := []func(Options) error{d.createInstance, d.createSurface, d.choose}
	for _, stage := range stages {
		if err := stage(o); err != nil {
			d.Close()
			return nil, err
		}
	}
	return d, nil
}

// ErrLost is a failure that a new device may not have.
var ErrLost = errors.New("the graphics device was lost")

// ErrOutOfMemory is one that a device which is asked for less may not have.
var ErrOutOfMemory = errors.New("the graphics device is out of memory")

// Err returns the device's first failure.
func (d *Device) Err() error {
	if err := d.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (d *Device) fail(err error) { d.failure.CompareAndSwap(nil, &err) }

// check records a failure to do what, and reports whether result is a success.
func (d *Device) check(what string, result vk.Result) bool {
	switch {
	case result == vk.ErrorDeviceLost || result == vk.ErrorSurfaceLost:
		d.fail(ErrLost)
	case result == vk.ErrorOutOfDeviceMemory:
		d.fail(ErrOutOfMemory)
	case result < 0:
		d.fail(fmt.Errorf("the graphics device could not %s: %w", what, vk.Error(result)))
	}
	return result >= 0
}

func (d *Device) onClose(closer func()) { d.closers = append(d.closers, closer) }

// Idle waits until the device has done all its work.
func (d *Device) Idle() {
	if d.device != nil {
		d.check("finish its work", vk.DeviceWaitIdle(d.device))
	}
}

// Close frees the device, with its passes, pipelines and layouts. Free buffers, images and the like first.
func (d *Device) Close() { d.closeBackTo(0) }

// closeBackTo leaves only the first of the things that have been opened.
func (d *Device) closeBackTo(count int) {
	d.Idle()
	for _, closer := range slices.Backward(d.closers[count:]) {
		closer()
	}
	d.closers = d.closers[:count]
	d.device = nil
}

func (d *Device) createSurface(o Options) error {
	if o.Window == nil {
		return nil
	}
	surface, err := o.Window.Surface((*byte)(unsafe.Pointer(d.instance)))
	if err != nil {
		return err
	}
	d.surface = *(*vk.Surface)(surface) // vk.SurfaceFromPointer is fatal under -race
	d.onClose(func() { vk.DestroySurface(d.instance, d.surface, nil) })
	return nil
}

type candidate struct {
	physical vk.PhysicalDevice
	name     string
	kind     vk.PhysicalDeviceType
	family   uint32
	clock    bool
}

// ranked lists the candidates whose name holds wanted, best first.
func ranked(candidates []candidate, wanted string) (matching []candidate, err error) {
	order := []vk.PhysicalDeviceType{
		vk.PhysicalDeviceTypeDiscreteGpu, vk.PhysicalDeviceTypeIntegratedGpu, vk.PhysicalDeviceTypeVirtualGpu,
		vk.PhysicalDeviceTypeOther, vk.PhysicalDeviceTypeCpu,
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Compare(slices.Index(order, a.kind), slices.Index(order, b.kind))
	})
	// lavapipe, the name that Mesa's documents use, calls itself llvmpipe.
	part := strings.ReplaceAll(strings.ToLower(wanted), "lavapipe", "llvmpipe")
	var names []string
	for _, c := range candidates {
		if strings.Contains(strings.ToLower(c.name), part) {
			matching = append(matching, c)
		}
		names = append(names, fmt.Sprintf("%q", c.name))
	}
	if matching != nil {
		return matching, nil
	}
	if names == nil {
		return nil, ErrNoVulkan
	}
	return nil, fmt.Errorf("no graphics device is called %q; there is %s", wanted, strings.Join(names, ", "))
}

func propertiesOf(physical vk.PhysicalDevice) (p vk.PhysicalDeviceProperties) {
	vk.GetPhysicalDeviceProperties(physical, &p)
	p.Deref()
	p.Limits.Deref()
	p.Free()
	return p
}

// candidateOf finds a device's first queue family that can draw, and show in the window if there is one.
func (d *Device) candidateOf(physical vk.PhysicalDevice, hasWindow bool) (candidate, bool) {
	properties := propertiesOf(physical)
	families := list(func(n *uint32, into []vk.QueueFamilyProperties) {
		vk.GetPhysicalDeviceQueueFamilyProperties(physical, n, into)
	})
	for i, family := range families {
		presents := vk.Bool32(vk.True)
		if hasWindow {
			vk.GetPhysicalDeviceSurfaceSupport(physical, uint32(i), d.surface, &presents)
		}
		if family.QueueFlags&vk.QueueFlags(vk.QueueGraphicsBit) != 0 && presents == vk.True {
			return candidate{
				physical: physical,
				name:     vk.ToString(properties.DeviceName[:]),
				kind:     properties.DeviceType,
				family:   uint32(i),
				clock:    family.TimestampValidBits > 0,
			}, true
		}
	}
	return candidate{}, false
}

func (d *Device) choose(o Options) error {
	var candidates []candidate
	present := list(func(n *uint32, into []vk.PhysicalDevice) { vk.EnumeratePhysicalDevices(d.instance, n, into) })
	for _, physical := range present {
		if c, ok := d.candidateOf(physical, o.Window != nil); ok {
			candidates = append(candidates, c)
		}
	}
	candidates, err := ranked(candidates, o.Name)
	shared := len(d.closers)
	for _, c := range candidates {
		d.failure.Store(nil)
		failure := d.start(c, o)
		if failure == nil {
			return nil
		}
		err = errors.Join(err, fmt.Errorf("%s: %w", c.name, failure))
		d.closeBackTo(shared)
	}
	return err
}

// start makes a first swapchain too, since on a laptop with two devices one may say that it can present, and then fail.
func (d *Device) start(chosen candidate, o Options) error {
	limits := propertiesOf(chosen.physical).Limits
	d.physical = chosen.physical
	d.Name = chosen.name
	d.Software = chosen.kind == vk.PhysicalDeviceTypeCpu
	d.family = chosen.family
	d.Samples = 4 // which every device has
	d.MaxImageSize = int(min(limits.MaxImageDimension2D, limits.MaxFramebufferWidth, limits.MaxFramebufferHeight))
	d.MaxLineWidth, d.MaxPointSize = limits.LineWidthRange[1], limits.PointSizeRange[1]
	if o.Sparing {
		d.Samples = 1
	}
	d.FewSamples = d.Samples
	counts := limits.FramebufferColorSampleCounts & limits.FramebufferDepthSampleCounts
	if counts&vk.SampleCountFlags(vk.SampleCount2Bit) != 0 {
		d.FewSamples = min(2, d.Samples)
	}
	d.tickLength = 0
	if chosen.clock {
		d.tickLength = float64(limits.TimestampPeriod)
	}
	d.chooseDepthFormat()
	if err := d.createDevice(o); err != nil {
		return err
	}
	d.openPipelineCache(o.CacheFolder)
	if o.Window == nil {
		return d.Err()
	}
	if err := d.chooseWindowFormat(); err != nil {
		return err
	}
	return d.trySwapchain()
}

// chooseDepthFormat takes the finest that can be drawn to and sampled. Every device has the last.
func (d *Device) chooseDepthFormat() {
	const needed = vk.FormatFeatureFlags(vk.FormatFeatureDepthStencilAttachmentBit | vk.FormatFeatureSampledImageBit)
	for _, d.depthFormat = range []vk.Format{vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32, vk.FormatD16Unorm} {
		var properties vk.FormatProperties
		vk.GetPhysicalDeviceFormatProperties(d.physical, d.depthFormat, &properties)
		properties.Deref()
		properties.Free()
		if properties.OptimalTilingFeatures&needed == needed {
			return
		}
	}
}

func (d *Device) createDevice(o Options) error {
	var features vk.PhysicalDeviceFeatures
	vk.GetPhysicalDeviceFeatures(d.physical, &features)
	features.Deref()
	features.Free()
	if features.WideLines == vk.False {
		d.MaxLineWidth = 1
	}
	if features.LargePoints == vk.False {
		d.MaxPointSize = 1
	}
	lists := features.MultiDrawIndirect & features.DrawIndirectFirstInstance
	d.drawsLists = lists == vk.True
	var extensions []string
	if o.Window != nil {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
	offered := list(func(n *uint32, into []vk.ExtensionProperties) {
		vk.EnumerateDeviceExtensionProperties(d.physical, "", n, into)
	})
	extensions = withOffered(extensions, offered, portabilitySubset)
	info := &vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, QueueCreateInfoCount: 1,
		PQueueCreateInfos: []vk.DeviceQueueCreateInfo{{
			SType:            vk.StructureTypeDeviceQueueCreateInfo,
			QueueFamilyIndex: d.family,
			QueueCount:       1,
			PQueuePriorities: []float32{1},
		}},
		EnabledExtensionCount: uint32(len(extensions)), PpEnabledExtensionNames: terminated(extensions),
		PEnabledFeatures: []vk.PhysicalDeviceFeatures{{
			WideLines:                 features.WideLines,
			LargePoints:               features.LargePoints,
			ShaderClipDistance:        features.ShaderClipDistance,
			MultiDrawIndirect:         lists,
			DrawIndirectFirstInstance: lists,
		}},
	}
	d.device = createBy(d, "start", info, func(out *vk.Device) vk.Result {
		return vk.CreateDevice(d.physical, info, nil, out)
	})
	if d.Err() != nil {
		return d.Err()
	}
	d.onClose(func() {
		d.memory.freeAll(d)
		vk.DestroyDevice(d.device, nil)
	})
	queue := new(vk.Queue)
	vk.GetDeviceQueue(d.device, d.family, 0, queue)
	d.queue = *queue
	d.memory.learnTypes(d)
	return nil
}
