package workbench

import (
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
)

// flying steers the camera with the pointer and the keys.
type flying struct {
	mode // that it passes over. A game goes on meanwhile, and its bodies can be picked up.
	w    *Workbench
}

func (f *flying) enter() {
	f.w.View.Behind = false
	f.w.View.Camera.Orthographic = false
	f.w.Input.releaseAll()
	f.w.screen.GrabPointer(true)
}

func (f *flying) leave() {
	f.w.View.Behind = false
	f.w.Input.releaseAll()
	f.w.screen.GrabPointer(false)
}

func (f *flying) cancel() { f.w.Modes.stopFlying() }

func (*flying) keyTable() string                        { return "fly" }
func (*flying) capturesInput() bool                     { return true }
func (*flying) startDrag(input.Button, input.Mods) bool { return false }
func (*flying) hovers() bool                            { return false }

func (f *flying) hint() string {
	keys := f.w.Input.keysOf
	return strings.Join([]string{
		"Mouse: look",
		keys("fly_forward", "fly_left", "fly_back", "fly_right") + ": fly",
		keys("fly_up", "fly_down") + ": up, down",
		keys("look_behind") + ": look behind",
		"Wheel: speed",
		"Esc: stop",
	}, "\t")
}

// sketch leaves out the gizmo.
func (f *flying) sketch() tool.Sketch {
	if p := f.w.Modes.playing(); p != nil {
		return p.sketch()
	}
	return tool.Sketch{}
}
