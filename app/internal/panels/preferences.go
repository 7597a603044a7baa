package panels

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
)

// preferences edits the window's part of the config.
type preferences struct{}

var scaleChoices = []string{"1", "1.25", "1.5", "2", "3"}

func (preferences) name() string { return "preferences" }

func (p preferences) draw(u *ui) (done bool) {
	settings := u.bench.Config
	inBold(func() { showText(ink, "Preferences") })
	imgui.Spacing()
	prefer := func(key string) func(string) {
		return func(choice string) { u.runBuiltin("set_preference", starlark.String(key), starlark.String(choice)) }
	}
	for _, each := range settings.List() {
		p.drawChoices(u, each.Key, each.Doc, each.Choices, each.Choices[*each.Chosen], prefer(each.Key))
	}
	scale := quantity.Format(settings.Scale)
	p.drawChoices(u, "scale", "The size of the panels, if not the display's.", scaleChoices, scale, prefer("scale"))
	useKeymap := func(name string) { u.runBuiltin("use_keymap", starlark.String(name)) }
	p.drawChoices(u, "keymap", "The keys that your own are laid over.", config.Keymaps, settings.Keymap, useKeymap)
	imgui.Separator()
	showWrapped(dimInk, "These are kept in "+cmp.Or(settings.Place.Path, "no file")+".", u.dialogWidth(440))
	return u.defaultButton("Done")
}

func (preferences) drawChoices(u *ui, key, doc string, choices []string, current string, choose func(string)) {
	const labelWidth = 80
	imgui.PushIDStr(key)
	defer imgui.PopID()
	caption(command.Title(key), u.px(labelWidth))
	for _, choice := range choices {
		if (chip{text: command.Title(choice), on: choice == current, strong: true, colour: ink}).draw(choice) {
			choose(choice)
		}
		u.controls.name(key, choice)
		u.sameLine(2)
	}
	imgui.NewLine()
	imgui.SetCursorPosX(imgui.CursorPosX() + u.px(labelWidth))
	showWrapped(dimInk, doc, u.dialogWidth(440)-u.px(labelWidth))
	imgui.Spacing()
}
