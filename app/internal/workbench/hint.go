package workbench

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// Hint says what the mouse does now, in parts divided by tabs. It follows the bindings in force.
func (w *Workbench) Hint() string {
	if w.tool != nil {
		return w.tool.Hint()
	} else if w.Game != nil && !w.flying {
		return w.playHint()
	}
	var parts []string
	say := func(name, what string) {
		for _, b := range w.Keys().Calling(w.Find(name)) {
			if b.Chord.OnPointer() != w.flying {
				parts = append(parts, plainGestures.Replace(b.Chord.Label())+": "+what)
				return
			}
		}
	}
	if w.flying {
		return "Mouse: look\t" + w.keysOf("fly_forward", "fly_left", "fly_back", "fly_right") + ": fly\t" + w.keysOf("fly_up", "fly_down") +
			": up, down\t" + w.keysOf("look_behind") + ": look behind\tWheel: speed\tEsc: stop"
	}
	if grip, ok := w.grip(w.pointer); ok && w.View.Pointer != nil {
		return "Drag: " + w.Gizmo.Command() + grip.String() + "\tCtrl+Drag: snap"
	}
	if s := w.View.Scene(); s.Has(w.hover.bone) {
		parts = append(parts, "Bone: "+s.Object(w.hover.bone).Name)
	}
	if spot := w.hover.spot; spot != nil {
		s := w.hover.scene
		what := s.Object(spot.Object).Name
		if mode := s.Selection().Mode(); mode != scene.ObjectMode {
			what = "this " + mode.String() + " of " + what
		}
		say("pick", "select "+what)
		if w.PushPull {
			parts = append(parts, "Drag: push or pull")
		} else {
			say("drag_face", "push or pull")
		}
	}
	if w.hover.spot == nil || !w.PushPull {
		say("orbit", "orbit")
	}
	if w.hover.spot == nil {
		say("pan", "pan")
		say("zoom", "zoom")
		say("box_select", "box select")
	}
	say("context_menu", "menu")
	return strings.Join(parts, "\t")
}

func (w *Workbench) keysOf(names ...string) string {
	var labels []string
	for _, name := range names {
		labels = append(labels, w.KeyFor(w.Find(name), ""))
	}
	return strings.Join(labels, " ")
}

// KeyFor names the key that runs a command as it is, and the one that drags it or asks for its arguments.
func (w *Workbench) KeyFor(c *command.Command, variant string) string {
	first := func(b *input.Binding) string {
		if len(b.Script.Args) == 0 {
			return ""
		}
		return command.As[string](b.Script.Args[0])
	}
	var exact, indirect string
	for _, b := range slices.Backward(w.Keys()) {
		switch called := b.Script.Command; {
		case b.Chord.OnPointer():
		case called == c && first(b) == variant && (variant != "" || b.Script.Args == nil || b.Held || sameArgs(b.Script.Args, c.Defaults())):
			exact = b.Chord.Label()
		case first(b) == c.Name && called.Params[0].Unit == "command":
			indirect = b.Chord.Label()
		}
	}
	if DragsFromMenu(c) && exact != "" && indirect != "" {
		return exact + ", " + indirect
	}
	return cmp.Or(exact, indirect)
}

func sameArgs(a, b command.Args) bool {
	return starlark.Tuple(a).String() == starlark.Tuple(b).String()
}

var plainGestures = strings.NewReplacer("Left click", "Click", "Left drag", "Drag", "Wheel up", "Wheel", "+Left ", "+")
