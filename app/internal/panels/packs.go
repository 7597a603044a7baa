package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
)

// packList shows the packs of plugins that are installed.
type packList struct{}

func (packList) name() string { return "plugins" }

func (l packList) draw(u *ui) (done bool) {
	settings := u.bench.Config
	room := u.dialogWidth(480)
	inBold(func() { showText(ink, "Plugins") })
	imgui.Spacing()
	if len(settings.Packs) == 0 {
		showWrapped(dimInk, "No pack is installed. A pack is a folder or a zip of scripts, with a pack.toml.", room)
	}
	for _, pack := range settings.Packs {
		l.drawPack(u, pack, room)
	}
	imgui.Separator()
	showWrapped(dimInk, "A plugin can read and write your files, so add only those that you trust. They are kept in "+
		settings.Place.Packs()+".", room)
	for _, each := range []struct{ command, title string }{{"add_pack", "Add…"}, {"new_pack", "New…"}} {
		if u.button(each.command, each.title) {
			u.afterTick(func() { u.bench.Dialogs.Ask(u.bench.Builtin(each.command)) })
		}
		imgui.SameLine()
	}
	return u.defaultButton("Done")
}

func (packList) drawPack(u *ui, pack config.Pack, room float32) {
	imgui.PushIDStr(pack.Folder)
	defer imgui.PopID()
	start := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	showIcon("puzzle", ink)
	inBold(func() { showText(ink, pack.Name) })
	imgui.SameLine()
	showText(dimInk, fitted(strings.TrimSpace(pack.Version+"  "+pack.Author), room/2))
	imgui.SameLine()
	imgui.SetCursorPosX(max(imgui.CursorPosX(), start+room-u.px(90)))
	if (chip{icon: "trash-2", text: "Remove"}).draw("remove") {
		u.runBuiltin("remove_pack", starlark.String(pack.Name))
	}
	u.controls.name("remove", pack.Name)
	if pack.Doc != "" {
		showWrapped(ink, pack.Doc, room)
	}
	showWrapped(dimInk, strings.Join(pack.Offers, ", "), room)
	if pack.Fault != nil {
		showWrapped(bad, pack.Fault.Error(), room)
	}
	imgui.Spacing()
}
