package panels

import (
	"cmp"
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/command"
)

// chip is a flat button with an icon, text or both.
type chip struct {
	icon, text string
	on         bool
	strong     bool    // it is blue when it is on
	opens      bool    // a menu, and has an arrow to say so
	height     float32 // in points; zero for the usual
	colour     color.NRGBA
}

// chipHeight is in points.
const chipHeight = 26

func (c chip) size() imgui.Vec2 {
	height := inPoints(cmp.Or(c.height, chipHeight))
	if c.text == "" && !c.opens {
		return xy(height, height)
	}
	size := xy(inPoints(20)+width(c.text), height)
	switch {
	case c.icon != "" && c.text != "":
		size.X += inPoints(iconSize + 7)
	case c.icon != "":
		size.X += inPoints(iconSize)
	}
	if c.opens {
		size.X += inPoints(14)
	}
	return size
}

// draw reports a click.
func (c chip) draw(id string) bool {
	at := imgui.CursorScreenPos()
	size := c.size()
	clicked := imgui.InvisibleButton(id, size)
	ground := transparent
	colour := cmp.Or(c.colour, dimInk)
	switch {
	case c.on && c.strong:
		ground, colour = primary, white
	case c.on:
		ground, colour = litWell, ink
	case imgui.IsItemHovered():
		ground = well
		colour = cmp.Or(c.colour, ink)
	}
	list := imgui.WindowDrawList()
	list.AddRectFilledV(at, at.Add(size), packed(ground), inPoints(6), 0)
	if c.text == "" && !c.opens {
		drawIcon(list, c.icon, at.Add(size.Mul(0.5)), inPoints(max(iconSize, c.height*0.6)), colour)
		return clicked
	}
	x := inPoints(10)
	if c.icon != "" {
		drawIcon(list, c.icon, at.Add(xy(x+inPoints(iconSize)/2, size.Y/2)), inPoints(iconSize), colour)
		x += inPoints(iconSize + 7)
	}
	list.AddTextVec2(at.Add(xy(x, float32(int((size.Y-imgui.TextLineHeight())/2)))), packed(colour), c.text)
	if c.opens {
		drawIcon(list, "chevron-down", at.Add(xy(size.X-inPoints(13), size.Y/2)), inPoints(13), colour)
	}
	return clicked
}

// iconOf is a command's, or that of one of its variants. A user's operation that declares none has a puzzle piece.
func iconOf(c *command.Command, variant string) string {
	icon := cmp.Or(c.VariantIcons[variant], c.Icon)
	if icon == "" && !c.IsBuiltin() {
		return "puzzle"
	}
	return icon
}

func isChecked(c *command.Command, variant string) bool {
	return c.Checked != nil && c.Checked(variant)
}

// commandChip does what a command's menu entry does.
func (u *ui) commandChip(c *command.Command, variant string, button chip) {
	button.icon = cmp.Or(button.icon, iconOf(c, variant))
	if button.icon == "" && button.text == "" {
		button.icon = "circle-dot"
	}
	button.on = button.on || isChecked(c, variant)
	if button.draw(u.bench.Config.Registry.ScriptName(c) + "/" + variant) {
		u.choose(c, variant)
	}
	u.nameCommand(c, variant)
	u.tipFor(c, variant)
}

// menuChip opens a menu.
func (u *ui) menuChip(name string, button chip, help string, entries func(menu)) {
	if button.draw(name) {
		imgui.OpenPopupStr(name)
	}
	u.controls.name(name)
	u.tip("", "", help)
	below := xy(imgui.ItemRectMin().X, imgui.ItemRectMax().Y+u.px(6))
	if !imgui.IsPopupOpenStr(name) {
		return
	}
	if below.Y < float32(u.layout.window.Dy())/2 {
		imgui.SetNextWindowPos(below)
	}
	u.popup(name, entries)
}

// popup draws a menu if it is open.
func (u *ui) popup(name string, entries func(menu)) {
	u.pushMenuStyle()
	if imgui.BeginPopupV(name, imgui.WindowFlagsNoMove) {
		entries(menu{u})
		imgui.EndPopup()
	}
	u.popMenuStyle()
}

// itemMenu is the menu that a right click on the latest widget opens.
func (u *ui) itemMenu(entries func(menu)) {
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	u.popup("menu", entries)
}

func (u *ui) pushMenuStyle() {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.pair(14, 9))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(12, 10))
	imgui.PushStyleColorVec4(imgui.ColHeaderHovered, vec4(chosen))
}

func (u *ui) popMenuStyle() {
	imgui.PopStyleVarV(2)
	imgui.PopStyleColor()
}

// rowButton is an icon at the end of the latest row, or some places in from that. It reports a click.
func (u *ui) rowButton(owner, name, icon string, place int, colour color.NRGBA, help string) bool {
	imgui.SameLine()
	imgui.SetCursorScreenPos(xy(rightEdge()-float32(place+1)*rowHeight(), imgui.CursorScreenPos().Y))
	clicked := chip{icon: icon, height: 25, colour: colour}.draw(name)
	u.controls.name(owner, name)
	u.tip("", "", help)
	return clicked
}

// rightEdge is where the content of the current panel ends, in pixels of the window.
func rightEdge() float32 { return imgui.CursorScreenPos().X + roomLeft() }

func (u *ui) tipFor(c *command.Command, variant string) {
	if !imgui.IsItemHovered() {
		return
	}
	title := c.Title()
	if variant != "" {
		title = command.Title(variant)
	}
	sentence, _, _ := strings.Cut(c.Doc, ". ")
	u.tip(title, u.bench.Input.KeyFor(c, variant), strings.TrimSuffix(sentence, ".")+".")
}

// tip explains the latest widget, once the pointer has rested on it. The title and the key may be empty.
func (u *ui) tip(title, key, sentence string) {
	if !imgui.IsItemHoveredV(imgui.HoveredFlagsDelayShort) || imgui.IsItemActive() {
		return
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(10, 8))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, u.pair(8, 4))
	defer imgui.PopStyleVarV(2)
	if !imgui.BeginTooltip() {
		return
	}
	defer imgui.EndTooltip()
	colour := ink
	if title != "" {
		inBold(func() { showText(ink, title) })
		colour = dimInk
	}
	if key != "" {
		imgui.SameLine()
		showKey(key)
	}
	showWrapped(colour, sentence, u.px(280))
	u.controls.within("tip", func() { u.controls.name(title, key) })
}

// showKey draws the name of a key or a gesture as a key cap.
func showKey(key string) {
	padding := xy(inPoints(5), inPoints(1))
	at := imgui.CursorScreenPos()
	size := xy(width(key)+2*padding.X, imgui.TextLineHeight())
	list := imgui.WindowDrawList()
	list.AddRectFilledV(at.Sub(xy(0, padding.Y)), at.Add(size).Add(xy(0, padding.Y)), packed(well), inPoints(4), 0)
	list.AddTextVec2(at.Add(xy(padding.X, 0)), packed(ink), key)
	imgui.Dummy(size)
}
