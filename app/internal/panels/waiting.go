package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// drawInterruption says why some steps are waiting, and offers the ways on.
func drawInterruption(u *ui, stop *command.Interruption) {
	if stop.Cause == "" {
		showWrapped(warning, fmt.Sprintf("New steps go in after step %d.", stop.Tip.Number), 0)
	} else {
		showWrapped(bad, fmt.Sprintf("Step %d no longer applies: %s.", stop.Rest[0].Number, stop.Cause), 0)
		showWrapped(dimInk, "Pick again and continue, or do without it.", 0)
	}
	if imgui.Button("Continue") {
		u.runBuiltin("resume")
	}
	u.controls.name("continue")
	u.explain("Take the steps that are waiting.")
	if stop.Cause != "" {
		imgui.SameLine()
		if imgui.Button("Switch it off") {
			u.runBuiltin("resume", starlark.True)
		}
		u.controls.name("switch_off")
	}
	imgui.SameLine()
	if imgui.Button("Cancel") {
		u.runBuiltin("cancel_resume")
	}
	u.controls.name("cancel")
	u.explain("Go back to the steps as they were.")
}
