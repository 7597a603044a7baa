package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
)

// These keep a long log quick to draw.
const (
	mostMessages   = 300
	longestMessage = 4000 // bytes
)

// console takes Starlark, and shows every message.
type console struct {
	shown      bool
	wantsFocus bool
	line       string
	block      []string // the lines so far of a statement that ends in a colon
	past       []string
	recalled   int // how far back in past the line is from
	logged     int // the lines that there were when it last scrolled to the end
}

func (c *console) toggle() {
	c.shown = !c.shown
	c.wantsFocus = c.shown
}

func (c *console) draw(u *ui) {
	u.bar("console", u.layout.console, u.pair(10, 6), paper, func() {
		imgui.PushFont(fonts.mono, u.px(fontSize-1))
		defer imgui.PopFont()
		scrolling("log", xy(0, -imgui.FrameHeightWithSpacing()), func() { c.drawLog(u) })
		c.drawLine(u)
	})
}

func (c *console) drawLog(u *ui) {
	log := u.bench.Log
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, u.px(1))
	for _, m := range log[max(0, len(log)-mostMessages):] {
		text := m.Text
		if m.Tone == workbench.Typed {
			text = "> " + text
		}
		showWrapped(*toneColours[m.Tone], text[:min(len(text), longestMessage)], 0)
	}
	for _, line := range c.block {
		showText(*toneColours[workbench.Typed], ". "+line)
	}
	imgui.PopStyleVar()
	if logged := u.bench.Logged + len(c.block); logged != c.logged {
		imgui.SetScrollHereYV(1)
		c.logged = logged
	}
}

func (c *console) drawLine(u *ui) {
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCallbackHistory
	if c.wantsFocus {
		imgui.SetKeyboardFocusHere()
	}
	hint := "Starlark, as in add_cube(2) or measure(). Esc gives the keys back."
	if c.block != nil {
		hint = "The next line, indented. An empty one runs them."
	}
	imgui.SetNextItemWidth(-1)
	entered := imgui.InputTextWithHint("##line", hint, &c.line, flags, c.recall)
	u.controls.name("line")
	if imgui.IsItemActive() || pressed(imgui.KeyEscape) {
		c.wantsFocus = false
	}
	if !entered {
		return
	}
	c.wantsFocus = true // Enter takes the keyboard away
	if text, complete := c.endLine(); complete {
		u.afterTick(func() { u.bench.Commands.Enter(text) })
	}
}

// endLine returns the statement, if the line completes one.
func (c *console) endLine() (text string, complete bool) {
	line := strings.TrimRight(c.line, " ")
	c.line = ""
	c.recalled = 0
	if line != "" {
		c.past = append(c.past, line)
	}
	if line != "" && (c.block != nil || strings.HasSuffix(line, ":")) {
		c.block = append(c.block, line)
		return "", false
	}
	text = strings.TrimSpace(strings.Join(append(c.block, line), "\n"))
	c.block = nil
	return text, text != ""
}

// recall steps through earlier lines with the up and down keys.
func (c *console) recall(data imgui.InputTextCallbackData) int {
	if data.EventFlag() != imgui.InputTextFlagsCallbackHistory {
		return 0
	}
	if data.EventKey() == imgui.KeyUpArrow {
		c.recalled = min(c.recalled+1, len(c.past))
	} else {
		c.recalled = max(c.recalled-1, 0)
	}
	data.DeleteChars(0, data.BufTextLen())
	if c.recalled > 0 {
		data.InsertChars(0, c.past[len(c.past)-c.recalled])
	}
	return 0
}
