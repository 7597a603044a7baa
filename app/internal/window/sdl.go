package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"unsafe"

	"github.com/ncruces/zenity"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/panels"
	"github.com/scorp/scorp/vk"
)

// SDL wants the thread that the program started on.
func init() { runtime.LockOSThread() }

var errNoDisplay = errors.New("there is no display to open a window on; scorp render and scorp run work without one")

// surface is an SDL window, as Vulkan sees it.
type surface struct {
	*sdl.Window
	// scale is how much larger than usual to draw, where the system's own points do not already see to that.
	scale   float64
	cursors map[panels.Cursor]*sdl.Cursor
	field   image.Rectangle // round the caret of the text field that has the keyboard; empty for none
}

// startSDL fails if there is no display or no Vulkan.
func startSDL() error {
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	sdl.SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
	sdl.SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	sdl.SetHint("SDL_IME_SHOW_UI", "1") // the system's list of candidates
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return fmt.Errorf("%w (%v)", errNoDisplay, err)
	}
	if driver, _ := sdl.GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy" {
		sdl.Quit()
		return errNoDisplay
	}
	if err := sdl.VulkanLoadLibrary(""); err != nil {
		sdl.Quit()
		return fmt.Errorf("%w (%v)", vk.ErrNoVulkan, err)
	}
	return nil
}

// openSurface opens a window of a size, or if that is zero of the usual size at the display's scale. A scale of zero is
// worked out from the display.
func openSurface(size, usual, least image.Point, scale float64) (surface, error) {
	if err := startSDL(); err != nil {
		return surface{}, err
	}
	const (
		centred = sdl.WINDOWPOS_CENTERED
		flags   = sdl.WINDOW_VULKAN | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI | sdl.WINDOW_HIDDEN
	)
	window, err := sdl.CreateWindow("scorp", centred, centred, int32(usual.X), int32(usual.Y), flags)
	if err != nil {
		sdl.Quit()
		return surface{}, fmt.Errorf("the window could not be opened: %w", err)
	}
	scale = cmp.Or(scale, displayScale(window))
	scaled := func(length int) int { return int(float64(length) * scale) }
	if size == (image.Point{}) {
		size = image.Pt(scaled(usual.X), scaled(usual.Y))
		if room, err := sdl.GetDisplayUsableBounds(0); err == nil {
			size = image.Pt(min(size.X, int(room.W)), min(size.Y, int(room.H)))
		}
	}
	window.SetSize(int32(size.X), int32(size.Y))
	window.SetMinimumSize(int32(min(size.X, scaled(least.X))), int32(min(size.Y, scaled(least.Y))))
	window.SetPosition(centred, centred)
	window.Show()
	stopTextInput()
	cursors := map[panels.Cursor]*sdl.Cursor{
		panels.Arrow:    sdl.CreateSystemCursor(sdl.SYSTEM_CURSOR_ARROW),
		panels.Beam:     sdl.CreateSystemCursor(sdl.SYSTEM_CURSOR_IBEAM),
		panels.Upright:  sdl.CreateSystemCursor(sdl.SYSTEM_CURSOR_SIZENS),
		panels.Sideways: sdl.CreateSystemCursor(sdl.SYSTEM_CURSOR_SIZEWE),
	}
	return surface{Window: window, scale: scale, cursors: cursors}, nil
}

// displayScale serves X11, where a point is always a pixel. Monitors often misreport their size, so it goes by the
// desktop's own setting, and then by the number of pixels.
func displayScale(window *sdl.Window) float64 {
	if driver, _ := sdl.GetCurrentVideoDriver(); driver != "x11" {
		return 1
	}
	for _, name := range []string{"GDK_SCALE", "QT_SCALE_FACTOR"} {
		if scale, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil && scale >= 1 && scale <= 4 {
			return scale
		}
	}
	const dpiAtScaleOne = 96
	if dpi := desktopDPI(window); dpi > 0 {
		return min(max(dpi/dpiAtScaleOne, 0.75), 4)
	}
	display, _ := window.GetDisplayIndex()
	bounds, _ := sdl.GetDisplayBounds(display)
	const linesAtScaleOne = 1080
	exact := float64(min(bounds.W, bounds.H)) / linesAtScaleOne
	return max(1, math.Floor(2*exact)/2) // in steps of a half
}

func (s surface) setCursor(shape panels.Cursor) {
	if cursor := s.cursors[shape]; cursor != nil && cursor != sdl.GetCursor() {
		sdl.SetCursor(cursor)
	}
}

// stopTextInput keeps the keys from the input method, and still has them type.
func stopTextInput() {
	switch driver, _ := sdl.GetCurrentVideoDriver(); driver {
	case "x11":
		sdl.StopTextInput()
		sdl.EventState(sdl.SYSWMEVENT, sdl.ENABLE)
	case "windows", "wayland":
		sdl.StopTextInput()
		sdl.EventState(sdl.TEXTINPUT, sdl.ENABLE)
	}
}

// setTextField gives the input method the keys while there is a caret, and tells it where that is, in pixels.
func (s *surface) setTextField(caret image.Rectangle) {
	switch {
	case caret == s.field:
		return
	case caret.Empty():
		stopTextInput()
	case s.field.Empty():
		sdl.StartTextInput()
	}
	s.field = caret
	_, pointSize := s.measure()
	points := func(pixels int) int32 { return int32(float64(pixels) / pointSize) }
	sdl.SetTextInputRect(&sdl.Rect{X: points(caret.Min.X), Y: points(caret.Min.Y), W: 1, H: points(caret.Dy())})
}

// ShowError tells of one in a box, for a user who has no terminal to read it in.
func ShowError(err error) {
	const title = "scorp cannot go on"
	if zenity.IsAvailable() { // SDL's own box needs X11's old fonts, which a desktop may lack
		zenity.Error(err.Error(), zenity.Title(title))
	} else {
		sdl.ShowSimpleMessageBox(sdl.MESSAGEBOX_ERROR, title, wrapped(err.Error()), nil)
	}
}

// wrapped breaks long lines, which SDL's box would make wider than the screen.
func wrapped(text string) string {
	return regexp.MustCompile(`(.{60,}?) `).ReplaceAllString(text, "$1\n")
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
