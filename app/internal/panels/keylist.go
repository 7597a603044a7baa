package panels

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// keyList shows the bindings in force.
type keyList struct{ mode string }

func (l *keyList) draw(p *Panels) bool {
	l.mode = cmp.Or(l.mode, p.bench.Mode())
	imgui.AlignTextToFramePadding()
	say(ink, "Keys while you")
	for _, mode := range input.Modes {
		imgui.SameLine()
		if toggleButton(mode, l.mode == mode) {
			l.mode = mode
		}
	}
	table := p.bench.Config.Keys[l.mode]
	if imgui.BeginChildStrV("keys", xy(p.dialogWidth(860), p.listHeight(40)), 0, 0) {
		for _, group := range append(p.groups(), "") {
			p.keyGroup(group, table)
		}
	}
	imgui.EndChild()
	say(dimInk, "Change these in config.toml. The manual's page on the config says how.")
	return pressed(imgui.KeyF1)
}

// keyGroup lists the bindings of one menu's commands, or for "" those that run other code.
func (p *Panels) keyGroup(group string, table input.Table) {
	headed := false
	for _, b := range table {
		c, doc := b.Script.Command, ""
		if c != nil && len(b.Script.Args) > 0 && c.Params[0].Unit == "command" { // it belongs with the one that it drags or chooses
			c = cmp.Or(p.bench.Find(command.As[string](b.Script.Args[0])), c)
		}
		if c != nil && c.Group != group || c == nil && group != "" {
			continue
		}
		if !headed {
			imgui.SeparatorText(label(cmp.Or(group, "Scripts")))
		}
		headed = true
		if c != nil {
			doc = c.Doc
		}
		room := imgui.ContentRegionAvail().X
		say(view.Accent, fitted(b.Chord.Label(), room*0.19))
		imgui.SameLineV(room*0.2, 0)
		say(ink, fitted(strings.Join(strings.Fields(b.Text), " "), room*0.29))
		imgui.SameLineV(room*0.5, 0)
		sayWrapped(dimInk, doc, 0)
	}
}
