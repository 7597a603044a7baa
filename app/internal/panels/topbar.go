package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

// topBar has the menus, the workspaces and the search.
type topBar struct{}

func (t topBar) draw(u *ui) {
	area := u.layout.menu
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (float32(area.Dy())-imgui.FontSize())/2)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !open {
		return
	}
	u.controls.within("menu", func() {
		t.drawMenus(u)
		t.drawButtons(u)
	})
	u.drawRule(image.Pt(0, area.Max.Y-int(u.px(1))), area.Max)
	imgui.EndMainMenuBar()
}

func (topBar) drawMenus(u *ui) {
	u.pushMenuStyle()
	defer u.popMenuStyle()
	imgui.SetCursorPosX(u.px(8))
	for _, each := range topMenus {
		if imgui.BeginMenu(each.title) {
			menu{u}.top(each)
			imgui.EndMenu()
		}
		u.controls.name(each.title)
	}
}

// drawButtons leaves out what a narrow window has no room for. The menus have that too.
func (t topBar) drawButtons(u *ui) {
	w := u.bench
	windowWidth := float32(u.layout.menu.Dx())
	top := (float32(u.layout.menu.Dy()) - u.px(chipHeight)) / 2
	x := imgui.CursorScreenPos().X + u.px(4)
	place := func(c *command.Command, variant string, button chip) {
		imgui.SetCursorScreenPos(xy(x, top))
		u.commandChip(c, variant, button)
		x += button.size().X + u.px(2)
	}
	place(w.Builtin("undo"), "", chip{})
	place(w.Builtin("redo"), "", chip{})

	workspaces := command.Everywhere.Names()
	var all float32
	for _, name := range workspaces {
		all += chip{text: command.Title(name)}.size().X + u.px(2)
	}
	x = max(x+u.px(16), float32(int((windowWidth-all)/2)))
	if x+all > windowWidth {
		return
	}
	rim := u.pair(2, 2)
	end := xy(x+all-u.px(2), top+u.px(chipHeight))
	imgui.WindowDrawList().AddRectFilledV(xy(x, top).Sub(rim), end.Add(rim), packed(tool.Faded(well, 150)), u.px(8), 0)
	for _, name := range workspaces {
		place(w.Builtin("use_workspace"), name, chip{text: command.Title(name)})
	}
	searchWidth := min(u.px(286), windowWidth-x-u.px(28))
	if searchWidth > u.px(180) {
		imgui.SetCursorScreenPos(xy(windowWidth-searchWidth-u.px(12), top))
		t.drawSearch(u, xy(searchWidth, u.px(chipHeight)))
	}
}

func (topBar) drawSearch(u *ui, size imgui.Vec2) {
	search := u.bench.Builtin("palette")
	at := imgui.CursorScreenPos()
	if imgui.InvisibleButton("search", size) {
		u.choose(search, "")
	}
	u.controls.name("search")
	u.explain(search.Doc)
	list := imgui.WindowDrawList()
	list.AddRectFilledV(at, at.Add(size), packed(well), u.px(6), 0)
	drawIcon(list, "search", at.Add(xy(u.px(16), size.Y/2)), u.px(15), dimInk)
	top := (size.Y - imgui.TextLineHeight()) / 2
	key := u.bench.Input.KeyFor(search, "")
	list.AddTextVec2(at.Add(xy(u.px(32), top)), packed(dimInk), search.Title())
	list.AddTextVec2(at.Add(xy(size.X-width(key)-u.px(10), top)), packed(ink), key)
}
