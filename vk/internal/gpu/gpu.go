// Package gpu is a thin layer over vulkan-go that keeps the binding's traps in one place.
//
// A Device remembers its first failure. After that its calls do nothing and return empty objects, so that callers
// check Err once for a whole set-up or frame.
package gpu

// #cgo CFLAGS: -O2
// #cgo linux LDFLAGS: -ldl
// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

const installHint = "install your graphics card's latest driver, or on Linux Mesa's, which also draws in software " +
	"(Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers; " +
	"Fedora: dnf install vulkan-loader mesa-vulkan-drivers; " +
	"Arch: pacman -S vulkan-icd-loader vulkan-swrast)"

// ErrNoVulkan says what to install.
var ErrNoVulkan = errors.New("no Vulkan driver was found: " + installHint)

const validationLayer = "VK_LAYER_KHRONOS_validation"

// The loader hides a driver that is not quite Vulkan, such as MoltenVK, unless it is asked for those. Such a device
// must then have its subset enabled. We use none of the features that a subset may lack.
const (
	portabilityEnumeration = "VK_KHR_portability_enumeration"
	enumeratePortability   = 1 // VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR, which is newer than the binding
	portabilitySubset      = "VK_KHR_portability_subset"
	properties2            = "VK_KHR_get_physical_device_properties2" // which the subset depends on
)

// Window is what Vulkan needs of a windowing library.
type Window interface {
	Extensions() []string
	// Surface makes a VkSurfaceKHR, and returns a pointer to it.
	Surface(instance *byte) (unsafe.Pointer, error)
}

// Options says how to open a device.
type Options struct {
	Name   string // part of the device's name; empty for the best
	Window Window // nil to draw offscreen only
	// Complain turns validation on, synchronization validation included, and gets its messages.
	Complain func(message string)
	// CacheFolder keeps compiled pipelines from one run to the next, unless it is empty.
	CacheFolder string
	// Sparing asks for as little memory as will do: no MSAA, and small blocks.
	Sparing bool
}

var load = sync.OnceValue(func() error {
	entry := C.gpuLoad()
	if entry == nil {
		return ErrNoVulkan
	}
	vk.SetGetInstanceProcAddr(entry)
	return vk.Init()
})

// The binding keeps the first callback that it is ever given, so that one forwards to the latest listener.
var complaints struct {
	sync.Mutex
	listener func(string)
}

func onReport(
	_ vk.DebugReportFlags, _ vk.DebugReportObjectType, _ uint64, _ uint, _ int32,
	layer, message string, _ unsafe.Pointer,
) vk.Bool32 {
	complaints.Lock()
	defer complaints.Unlock()
	if layer != "Loader Message" { // those are about the drivers installed, not about our calls
		complaints.listener(strings.Clone(message))
	}
	return vk.False
}

// holdGC stops the collector until the returned function is called. The binding frees the C copy of a slice of structs
// from a finalizer, which can run in the middle of the call that uses it.
func holdGC() (release func()) {
	gcHeld.Lock()
	percent := debug.SetGCPercent(-1)
	return func() {
		debug.SetGCPercent(percent)
		gcHeld.Unlock()
	}
}

var gcHeld sync.Mutex

// terminated adds the closing NUL that the binding needs.
func terminated(names []string) (out []string) {
	for _, name := range names {
		out = append(out, name+"\x00")
	}
	return out
}

// list runs one of Vulkan's count-then-fill queries.
func list[T any](query func(count *uint32, into []T)) []T {
	defer holdGC()()
	var count uint32
	query(&count, nil)
	if count == 0 {
		return nil
	}
	items := make([]T, count)
	query(&count, items)
	items = items[:count]
	for i := range items {
		if s, ok := any(&items[i]).(interface{ Deref() }); ok {
			s.Deref() // structs read as zero until then
		}
	}
	return items
}

// withOffered adds to some extensions those of the optional ones that are offered.
func withOffered(extensions []string, offered []vk.ExtensionProperties, optional ...string) []string {
	for _, each := range offered {
		name := vk.ToString(each.ExtensionName[:])
		if slices.Contains(optional, name) && !slices.Contains(extensions, name) {
			extensions = append(extensions, name)
		}
	}
	return extensions
}

func (d *Device) createInstance(o Options) error {
	if err := load(); err != nil {
		return err
	}
	var extensions, layers []string
	if o.Window != nil {
		extensions = o.Window.Extensions()
	}
	if o.Complain != nil {
		if !hasValidationLayer() {
			return errors.New("validation needs Vulkan's layers " +
				"(Debian and Ubuntu: apt install vulkan-validationlayers)")
		}
		os.Setenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
		extensions = append(extensions, "VK_EXT_debug_report")
		layers = []string{validationLayer}
	}
	offered := list(func(n *uint32, into []vk.ExtensionProperties) {
		vk.EnumerateInstanceExtensionProperties("", n, into)
	})
	extensions = withOffered(extensions, offered, portabilityEnumeration, properties2)
	info := vk.InstanceCreateInfo{
		SType: vk.StructureTypeInstanceCreateInfo,
		PApplicationInfo: &vk.ApplicationInfo{
			SType:            vk.StructureTypeApplicationInfo,
			PApplicationName: "scorp\x00",
			ApiVersion:       vk.MakeVersion(1, 0, 0),
		},
		EnabledExtensionCount: uint32(len(extensions)), PpEnabledExtensionNames: terminated(extensions),
		EnabledLayerCount: uint32(len(layers)), PpEnabledLayerNames: terminated(layers),
	}
	if slices.Contains(extensions, portabilityEnumeration) {
		info.Flags = enumeratePortability
	}
	defer info.Free()
	instance := new(vk.Instance)
	if result := vk.CreateInstance(&info, nil, instance); result != vk.Success {
		return fmt.Errorf("%w (%v)", ErrNoVulkan, vk.Error(result))
	}
	d.instance = *instance
	d.onClose(func() { vk.DestroyInstance(d.instance, nil) })
	if err := vk.InitInstance(d.instance); err != nil {
		return err
	}
	if o.Complain != nil {
		d.listenToValidation(o.Complain)
	}
	return d.Err()
}

func hasValidationLayer() bool {
	present := list(func(n *uint32, into []vk.LayerProperties) { vk.EnumerateInstanceLayerProperties(n, into) })
	return slices.ContainsFunc(present, func(l vk.LayerProperties) bool {
		return vk.ToString(l.LayerName[:]) == validationLayer
	})
}

func (d *Device) listenToValidation(listener func(string)) {
	complaints.Lock()
	complaints.listener = listener
	complaints.Unlock()
	const reported = vk.DebugReportErrorBit | vk.DebugReportWarningBit | vk.DebugReportPerformanceWarningBit
	info := &vk.DebugReportCallbackCreateInfo{
		SType:       vk.StructureTypeDebugReportCallbackCreateInfo,
		PfnCallback: onReport,
		Flags:       vk.DebugReportFlags(reported),
	}
	callback := createBy(d, "listen to validation", info, func(out *vk.DebugReportCallback) vk.Result {
		return vk.CreateDebugReportCallback(d.instance, info, nil, out)
	})
	d.onClose(func() { vk.DestroyDebugReportCallback(d.instance, callback, nil) })
}

// createInfo is one of the binding's structs, which keeps a C copy of itself.
type createInfo interface{ Free() }

// create calls one of the vkCreate functions, and frees the C copy of its info.
func create[Info createInfo, Handle any](
	d *Device, what string, info Info, call func(vk.Device, Info, *vk.AllocationCallbacks, *Handle) vk.Result,
) Handle {
	return createBy(d, what, info, func(out *Handle) vk.Result { return call(d.device, info, nil, out) })
}

// createBy is create for a function that takes other arguments.
func createBy[Handle any](d *Device, what string, info createInfo, call func(out *Handle) vk.Result) Handle {
	handle := new(Handle) // on its own, since cgo refuses a pointer into a struct that holds Go pointers
	if d.Err() == nil {
		d.check(what, call(handle))
		info.Free()
	}
	return *handle
}

// raw gives the shim a handle. Each is a C pointer on the 64-bit systems that the binding serves.
func raw[Handle comparable](h Handle) C.uintptr_t { return *(*C.uintptr_t)(unsafe.Pointer(&h)) }
