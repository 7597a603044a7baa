package view

import "unsafe"

// These are the arguments of packages vk and shaders. Each is a struct with a field of an internal type, which another
// module cannot write out, so that those packages promise nothing.

// DeviceOptions says which graphics device to open, and what window it draws to.
type DeviceOptions struct {
	Name   string // part of the device's name; empty for the best
	Window Window // nil to draw offscreen only
	// OnValidation turns validation on, synchronization validation included, and gets its messages.
	OnValidation func(message string)
	CacheFolder  string // for compiled pipelines; empty for none
	Economy      Economy
}

// Economy is how much detail is given up to save the device's memory.
type Economy int

// Each gives up what the one before does, and more.
const (
	FullDetail     Economy = iota
	FewerPixels            // no MSAA or occlusion, and smaller textures
	FewerTriangles         // large meshes only in their simplified form, and still smaller textures
)

// LargestTexture is the longest side that one keeps. At full detail that is as fine as a viewport has use for.
func (e Economy) LargestTexture() int { return 4096 >> (2 * e) }

// Window is what Vulkan needs of a windowing library.
type Window interface {
	Extensions() []string
	// Surface makes a VkSurfaceKHR, and returns a pointer to it.
	Surface(instance *byte) (unsafe.Pointer, error)
}

// Shader names a compiled shader.
type Shader struct {
	Source  string // its file, such as "mesh.vert"
	Variant ShaderVariant
}

// ShaderVariant is the kind of vertices that a shader was compiled for. One that includes place.glsl has all three.
type ShaderVariant int

// The variants.
const (
	PlainShader ShaderVariant = iota
	SkinnedShader
	InstancedShader
)
