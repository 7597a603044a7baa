package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
)

// console takes Starlark, and shows every message.
type console struct {
	open, focus bool
	line        string
	block       []string // the lines so far of a statement that ends in a colon
	past        []string
	recalled    int // how far back in past the line is from
	logged      int
}

func (p *Panels) consolePanel() {
	c, w := &p.console, p.bench
	bar("console", p.layout.console, p.pair(10, 6), darkPaper, func() {
		imgui.PushFont(p.mono, p.px(fontSize-1))
		defer imgui.PopFont()
		child("log", -imgui.FrameHeightWithSpacing(), func() {
			imgui.PushStyleVarY(imgui.StyleVarItemSpacing, p.px(1))
			for _, m := range w.Log[max(0, len(w.Log)-300):] {
				if m.Tone == workbench.Typed {
					m.Text = "> " + m.Text
				}
				sayWrapped(toneColours[m.Tone], m.Text[:min(len(m.Text), 4000)], 0)
			}
			for _, line := range c.block {
				say(toneColours[workbench.Typed], ". "+line)
			}
			imgui.PopStyleVar()
			if logged := w.Logged + len(c.block); logged != c.logged {
				imgui.SetScrollHereYV(1)
				c.logged = logged
			}
		})
		if c.focus {
			imgui.SetKeyboardFocusHere()
		}
		hint := "Starlark, as in add_cube(2) or measure(). Esc gives the keys back."
		if c.block != nil {
			hint = "The next line, indented. An empty one runs them."
		}
		imgui.SetNextItemWidth(-1)
		entered := imgui.InputTextWithHint("##line", hint, &c.line, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsCallbackHistory, c.recall)
		c.focus = entered || c.focus && !imgui.IsItemActive() && !pressed(imgui.KeyEscape)
		if entered {
			if text, complete := c.take(); complete {
				p.do(func() { w.Enter(text) })
			}
		}
	})
}

// take ends a line, and returns the statement if that is now complete.
func (c *console) take() (text string, complete bool) {
	line := strings.TrimRight(c.line, " ")
	c.line, c.recalled = "", 0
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
