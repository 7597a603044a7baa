package panels

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// keyList shows the bindings in force.
type keyList struct{ table string }

func (*keyList) name() string { return "keys" }

func (l *keyList) draw(u *ui) (done bool) {
	if l.table == "" {
		l.table = u.bench.Modes.KeyTable()
	}
	imgui.AlignTextToFramePadding()
	showText(ink, "Keys while you")
	for _, table := range input.Modes {
		imgui.SameLine()
		if toggleButton(table, l.table == table) {
			l.table = table
		}
		u.controls.name(table)
	}
	scrolling("keys", xy(u.dialogWidth(860), u.listHeight(40)), func() {
		for _, group := range menuGroups(u.bench.Config.Registry) {
			l.drawGroup(u, group, group)
		}
		l.drawGroup(u, "", "Scripts")
	})
	showText(dimInk, "Change these in config.toml. The manual's page on the config says how.")
	return pressed(imgui.KeyF1)
}

// drawGroup lists the bindings of one menu's commands, or for "" those that run other code.
func (l *keyList) drawGroup(u *ui, group, heading string) {
	headed := false
	for _, b := range u.bench.Config.Keys[l.table] {
		itsGroup, doc := describeBinding(b, u.bench.Config.Registry)
		if itsGroup != group {
			continue
		}
		if !headed {
			imgui.SeparatorText(label(heading))
			headed = true
		}
		room := roomLeft()
		showText(linkInk, fitted(b.Chord.Label(), room*0.19))
		imgui.SameLineV(room*0.2, 0)
		showText(ink, fitted(strings.Join(strings.Fields(b.Text), " "), room*0.29))
		imgui.SameLineV(room*0.5, 0)
		showWrapped(dimInk, doc, 0)
	}
}

// describeBinding goes by the command that a binding drags or chooses, or else by the one that it runs.
func describeBinding(b *input.Binding, r *command.Registry) (group, doc string) {
	c := cmp.Or(workbench.NamedBy(b, r), b.Script.Command)
	if c == nil {
		return "", ""
	}
	return c.Group, c.Doc
}
