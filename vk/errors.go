package vk

import "github.com/scorp/scorp/vk/internal/gpu"

var (
	// ErrLost is the cause of a failure that a new renderer may not have.
	ErrLost = gpu.ErrLost
	// ErrOutOfMemory is that of one which a renderer with less detail may not have.
	ErrOutOfMemory = gpu.ErrOutOfMemory
	// ErrNoVulkan says that there is no driver, and how to install one.
	ErrNoVulkan = gpu.ErrNoVulkan
)
