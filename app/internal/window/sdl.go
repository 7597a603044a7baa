package window

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/internal/gpu"
)

// SDL wants the thread that the program started on.
func init() { runtime.LockOSThread() }

var errNoDisplay = errors.New("there is no display to open a window on; scorp render and scorp run work without one")

// surface is an SDL window, as Vulkan sees it.
type surface struct{ *sdl.Window }

func openSurface(size image.Point) (surface, error) {
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	sdl.SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
	sdl.SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return surface{}, fmt.Errorf("%w (%v)", errNoDisplay, err)
	}
	if driver, _ := sdl.GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy" {
		sdl.Quit()
		return surface{}, errNoDisplay
	}
	if err := sdl.VulkanLoadLibrary(""); err != nil {
		sdl.Quit()
		return surface{}, fmt.Errorf("%w (%v)", gpu.ErrNoVulkan, err)
	}
	const flags = sdl.WINDOW_VULKAN | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI
	window, err := sdl.CreateWindow("scorp", sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, int32(size.X), int32(size.Y), flags)
	if err != nil {
		sdl.Quit()
		return surface{}, fmt.Errorf("the window could not be opened: %w", err)
	}
	return surface{window}, nil
}

func (s surface) close() {
	s.Destroy()
	sdl.Quit()
}

func (s surface) Extensions() []string { return s.VulkanGetInstanceExtensions() }

func (s surface) Surface(instance *byte) (unsafe.Pointer, error) {
	return s.VulkanCreateSurface(instance)
}

// measure returns the size in pixels, and how many of them make one of the points that the pointer moves by.
func (s surface) measure() (pixels image.Point, pointSize float64) {
	width, height := s.VulkanGetDrawableSize()
	points, _ := s.GetSize()
	return image.Pt(int(width), int(height)), float64(width) / float64(max(1, points))
}

func (s surface) hidden() bool { return s.GetFlags()&(sdl.WINDOW_MINIMIZED|sdl.WINDOW_HIDDEN) != 0 }
