package vk

import "github.com/scorp/scorp/vk/internal/gpu"

// Options says which device to open, and what window it draws to.
type Options = gpu.Options

var (
	// ErrLost is the cause of a failure that a new renderer may not have.
	ErrLost = gpu.ErrLost
	// ErrNoVulkan says that there is no driver, and how to install one.
	ErrNoVulkan = gpu.ErrNoVulkan
)
