//go:build linux || freebsd

package window

// #cgo pkg-config: sdl2 x11 xkbcommon
// #include <SDL_syswm.h>
// #include <X11/XKBlib.h>
// #include <X11/Xatom.h>
// #include <X11/keysym.h>
// #include <xkbcommon/xkbcommon.h>
// static XKeyEvent *keyEventOf(void *message) { return &((struct SDL_SysWMmsg *)message)->msg.x11.event.xkey; }
import "C"

import (
	"regexp"
	"strconv"
	"unicode"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
)

// nativeKeyOf works out what a key types. Under X11, SDL tells that only while an input method may take the keys.
func nativeKeyOf(e *sdl.SysWMEvent) (key nativeKey, isPress bool) {
	if e.Msg.Subsystem != sdl.SYSWM_X11 {
		return key, false
	}
	press := C.keyEventOf(unsafe.Pointer(e.Msg))
	if press._type != C.KeyPress {
		return key, false
	}
	var symbol C.KeySym
	var used C.uint
	C.XkbLookupKeySym(press.display, C.KeyCode(press.keycode), press.state, &used, &symbol)
	key.isAltGr = symbol == C.XK_ISO_Level3_Shift || symbol == C.XK_Mode_switch
	typed := rune(C.xkb_keysym_to_utf32(C.xkb_keysym_t(symbol)))
	if unicode.IsGraphic(typed) && press.state&(C.ControlMask|C.Mod1Mask|C.Mod4Mask) == 0 {
		key.text = string(typed)
	}
	return key, true
}

var dpiResource = regexp.MustCompile(`(?m)^Xft\.dpi:\s*([\d.]+)`)

// desktopDPI reads Xft.dpi as it is now, or gives zero.
func desktopDPI(window *sdl.Window) float64 {
	const longest = 1 << 20 // words
	info, err := window.GetWMInfo()
	if err != nil || info.Subsystem != sdl.SYSWM_X11 {
		return 0
	}
	display := (*C.Display)(info.GetX11Info().Display)
	var kind C.Atom
	var format C.int
	var length, rest C.ulong
	var text *C.uchar
	C.XGetWindowProperty(display, C.XRootWindow(display, 0), C.XA_RESOURCE_MANAGER, 0, longest, C.False, C.XA_STRING,
		&kind, &format, &length, &rest, &text)
	if text == nil {
		return 0
	}
	defer C.XFree(unsafe.Pointer(text))
	found := dpiResource.FindSubmatch(unsafe.Slice((*byte)(text), length))
	if found == nil {
		return 0
	}
	dpi, _ := strconv.ParseFloat(string(found[1]), 64)
	return dpi
}
