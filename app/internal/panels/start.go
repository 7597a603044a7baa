package panels

import (
	"path/filepath"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// startPage offers a new part or prop, recent files and the examples. It lies low over the starter scene, which stays
// in reach, and goes as soon as anything is done.
type startPage struct{}

// Sizes in points.
const (
	startColumn = 150
	startCard   = 250
	startRows   = 5
)

func (p startPage) draw(u *ui) {
	w := u.bench
	const needed = startCard + 2*startColumn + 100
	hasLists := float32(u.layout.view.Dx()) >= u.px(needed)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(16, 14))
	defer imgui.PopStyleVar()
	u.floating("start", bottomMiddle.in(u.layout.view, u.px(viewMargin)), bottomMiddle, func() {
		p.column(u, "Start something", startCard, func() {
			p.drawCard(u, w.Builtin("new_part"), "A part to print", "In millimetres")
			p.drawCard(u, w.Builtin("new_prop"), "A game prop", "In metres")
		})
		if !hasLists {
			return
		}
		u.sameLine(20)
		p.column(u, "Recent", startColumn, func() { p.drawRecent(u) })
		u.sameLine(12)
		p.column(u, "Examples", startColumn, func() { p.drawExamples(u) })
		u.sameLine(0)
		if (chip{icon: "x", height: 20}).draw("close") {
			u.runBuiltin("start_page", starlark.False)
		}
		u.controls.name("close")
	})
}

func (startPage) column(u *ui, title string, width float32, content func()) {
	imgui.BeginGroup()
	imgui.SetCursorPosX(imgui.CursorPosX() + u.px(7))
	inBold(func() { showText(ink, title) })
	scrolling(title, xy(u.px(width), startRows*rowHeight()), content)
	imgui.EndGroup()
}

func (startPage) drawCard(u *ui, c *command.Command, title, note string) {
	at := imgui.CursorScreenPos()
	size := xy(roomLeft(), (startRows*rowHeight()-u.px(6))/2)
	if imgui.InvisibleButton(c.Name, size) {
		u.choose(c, "")
	}
	u.controls.name(c.Name)
	u.explain(c.Doc)
	ground := well
	if imgui.IsItemHovered() {
		ground = chosen
	}
	list := imgui.WindowDrawList()
	list.AddRectFilledV(at, at.Add(size), packed(ground), u.px(7), 0)
	drawIcon(list, c.Icon, at.Add(xy(u.px(30), size.Y/2)), u.px(28), linkInk)
	inBold(func() { list.AddTextVec2(at.Add(xy(u.px(60), size.Y/2-u.px(17))), packed(ink), title) })
	list.AddTextVec2(at.Add(xy(u.px(60), size.Y/2+u.px(2))), packed(dimInk), note)
}

func (startPage) drawRecent(u *ui) {
	open := u.bench.Builtin("open")
	recent := u.bench.Files.Recent
	recent = recent[:min(len(recent), startRows-1)]
	rows(len(recent)+1, func(i int) {
		if i == len(recent) {
			if (row{icon: open.Icon, text: "Open…"}).draw() {
				u.choose(open, "")
			}
			u.controls.name("open")
			return
		}
		if (row{icon: "file", text: filepath.Base(recent[i])}).draw() {
			u.run(open, starlark.Tuple{starlark.String(recent[i])})
		}
		u.controls.name("recent", strconv.Itoa(i))
		u.explain(recent[i])
	})
}

func (startPage) drawExamples(u *ui) {
	open := u.bench.Builtin("open_example")
	if open == nil {
		return
	}
	names := open.MenuVariants()
	rows(len(names), func(i int) {
		if (row{icon: "box", text: command.Title(names[i])}).draw() {
			u.choose(open, names[i])
		}
		u.controls.name("example", names[i])
	})
}
