//go:build !linux && !freebsd

package window

import "github.com/veandco/go-sdl2/sdl"

func nativeKeyOf(*sdl.SysWMEvent) (key nativeKey, isPress bool) { return key, false }

func desktopDPI(*sdl.Window) float64 { return 0 }
