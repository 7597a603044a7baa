package panels

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// topMenu is one of the menu bar's. It lists the commands of some groups, and has a submenu for each of some more.
type topMenu struct {
	title            string
	groups, submenus []string
	takesOtherGroups bool // those that plugins bring
}

var topMenus = []topMenu{
	{title: "File", groups: []string{"File"}},
	{title: "Edit", groups: []string{"Edit"}},
	{title: "Select", groups: []string{"Select"}},
	{title: "Create", groups: []string{"Add"}},
	{
		title: "Modify", groups: []string{"Part"},
		submenus: []string{"Shape", "Solid", "Object", "Place", "Mesh", "Sculpt", "Surface", "Print"},
	},
	{title: "Tools", groups: []string{"Tools"}, submenus: []string{"Animate", "Play"}, takesOtherGroups: true},
	{title: "View", groups: []string{"View"}, submenus: []string{"Display"}},
	{title: "Help", groups: []string{"Help"}, submenus: []string{"Examples"}},
}

// submenusIn adds the groups that no menu names.
func (t topMenu) submenusIn(r *command.Registry) []string {
	if !t.takesOtherGroups {
		return t.submenus
	}
	var added []string
	for _, c := range r.All() {
		names := func(m topMenu) bool {
			return slices.Contains(m.groups, c.Group) || slices.Contains(m.submenus, c.Group)
		}
		if !c.Unlisted && !slices.ContainsFunc(topMenus, names) {
			added = append(added, c.Group)
		}
	}
	slices.Sort(added)
	return slices.Concat(t.submenus, slices.Compact(added))
}

// menuGroups lists the groups that have anything to show, in the order of the menus.
func menuGroups(r *command.Registry) (groups []string) {
	for _, t := range topMenus {
		groups = slices.Concat(groups, t.groups, t.submenusIn(r))
	}
	return slices.DeleteFunc(groups, func(group string) bool { return commandsIn(r, group) == nil })
}

// commandsIn lists those of a group that menus show, in order of name.
func commandsIn(r *command.Registry, group string) (commands []*command.Command) {
	for _, c := range r.All() {
		if !c.Unlisted && c.Group == group {
			commands = append(commands, c)
		}
	}
	return commands
}

// menuSection is a part of a menu, between two rules.
type menuSection int

const (
	leadingSection menuSection = iota
	choicesSection
	repeatingSection
	editsSection
	selectionEditsSection
	actionsSection
	switchesSection
)

func sectionOf(c *command.Command) menuSection {
	switch {
	case c.First:
		return leadingSection
	case c.MenuVariants() != nil:
		return choicesSection
	case c.Repeats && c.Kind == command.Host:
		return repeatingSection
	case c.Kind != command.Host && c.Needs == 0:
		return editsSection
	case c.Kind != command.Host:
		return selectionEditsSection
	case c.Checked == nil:
		return actionsSection
	}
	return switchesSection
}

// menu draws the entries of whichever menu is open.
type menu struct{ ui *ui }

// iconRoom stands for the icon of an entry, which is drawn over it.
const iconRoom = "   "

// drawEntryIcon takes where the entry began. It is called after the entry, whose highlight would cover it.
func drawEntryIcon(list *imgui.DrawList, name string, at imgui.Vec2) {
	drawIcon(list, name, at.Add(xy(inPoints(iconSize)/2, imgui.TextLineHeight()/2)), inPoints(iconSize), dimInk)
}

// nest is a submenu. name is called while it is the latest widget.
func (m menu) nest(icon, title string, enabled bool, name, entries func()) {
	defer drawEntryIcon(imgui.WindowDrawList(), icon, imgui.CursorScreenPos())
	if imgui.InternalBeginMenuExV(label(title), iconRoom, enabled) {
		entries()
		imgui.EndMenu()
	}
	name()
}

// submenu is the menu of a group.
func (m menu) submenu(group string) {
	m.nest("", group, true, func() { m.ui.controls.name(group) }, func() { m.group(group) })
}

func (m menu) group(group string) {
	commands := commandsIn(m.ui.bench.Config.Registry, group)
	if len(commands) == 1 && commands[0].MenuVariants() != nil {
		m.variants(commands[0])
		return
	}
	slices.SortStableFunc(commands, func(a, b *command.Command) int {
		return cmp.Or(cmp.Compare(sectionOf(a), sectionOf(b)), falseFirst(a.Last, b.Last))
	})
	for i, c := range commands {
		if i > 0 && sectionOf(c) != sectionOf(commands[i-1]) {
			imgui.Separator()
		}
		m.entry(c)
		if c == m.ui.bench.Builtin("open") {
			m.recentFiles(c)
		}
	}
}

// entry is an item, or a submenu of the command's variants.
func (m menu) entry(c *command.Command) {
	variants := c.MenuVariants()
	switch {
	case variants == nil && opensDialog(c):
		m.item(c, "", c.Title()+"…")
	case variants == nil:
		m.item(c, "", c.Title())
	default:
		name := func() {
			m.ui.nameCommand(c, "")
			m.ui.explain(c.Doc)
		}
		m.nest(iconOf(c, ""), c.Title(), len(variants) > 0, name, func() { m.variants(c) })
	}
}

func opensDialog(c *command.Command) bool {
	return workbench.NeedsArguments(c) && !workbench.DragsFromMenu(c) && !tool.Sketchable(c) && !tool.Aimable(c)
}

func (m menu) variants(c *command.Command) {
	for _, variant := range c.MenuVariants() {
		title := variant // a name of the user's stays as it is
		if c.Variants == nil {
			title = command.Title(variant)
		}
		m.item(c, variant, label(title))
	}
}

func (m menu) item(c *command.Command, variant, title string) {
	const gapBeforeKey = "    "
	u := m.ui
	icon := iconOf(c, "")
	if variant != "" {
		icon = c.VariantIcons[variant]
	}
	defer drawEntryIcon(imgui.WindowDrawList(), icon, imgui.CursorScreenPos())
	key := u.bench.Input.KeyFor(c, variant)
	if imgui.InternalMenuItemExV(title+gapBeforeKey, iconRoom, key, isChecked(c, variant), true) {
		u.choose(c, variant)
	}
	m.ui.nameCommand(c, variant)
	u.explain(c.Doc)
}

// action is an item that is no command's. It reports a click.
func (m menu) action(name, title string, enabled bool) bool {
	clicked := imgui.MenuItemBoolV(title, "", false, enabled)
	m.ui.controls.name("menu", name)
	return clicked
}

func (m menu) recentFiles(open *command.Command) {
	u := m.ui
	recent := u.bench.Files.Recent
	m.nest("clock", "Open recent", len(recent) > 0, func() { u.controls.name("recent") }, func() {
		for i, path := range recent {
			imgui.PushIDInt(int32(i))
			if imgui.MenuItemBool(label(fitted(filepath.Base(path), u.px(320)))) {
				u.run(open, starlark.Tuple{starlark.String(path)})
			}
			u.controls.name("recent", strconv.Itoa(i))
			u.explain(path)
			imgui.PopID()
		}
	})
}

func (m menu) top(t topMenu) {
	for _, group := range t.groups {
		m.group(group)
	}
	submenus := t.submenusIn(m.ui.bench.Config.Registry)
	if len(submenus) > 0 {
		imgui.Separator()
	}
	for _, group := range submenus {
		m.submenu(group)
	}
}

// mostContextRows is the length of the right-click menu.
const mostContextRows = 12

// contextMenu opens at the pointer.
type contextMenu struct{ requested, entries func(menu) }

func (c *contextMenu) draw(u *ui) {
	if c.requested != nil {
		imgui.OpenPopupStr("context")
		c.entries = c.requested
		c.requested = nil
	}
	u.popup("context", func(m menu) { u.controls.within("context", func() { c.entries(m) }) })
}

// forSelection offers the likeliest things to do with the selection, or with none to add, and the search for the rest.
func (m menu) forSelection() {
	suggestions := m.ui.bench.Suggestions()
	for _, c := range suggestions[:min(len(suggestions), mostContextRows-1)] {
		m.entry(c)
	}
	if len(suggestions) > 0 {
		imgui.Separator()
	}
	m.entry(m.ui.bench.Builtin("palette"))
}

func (m menu) forAdding() { m.group("Add") }
