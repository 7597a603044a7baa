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
	"github.com/scorp/scorp/scene"
)

// The menus that scorp has, in order. The groups that plugins bring go between the two lists.
var (
	firstMenus = []string{
		"File", "Edit", "Add", "Select", "Object", "Place", "Part", "Shape", "Mesh", "Solid", "Surface",
		"Animate", "Play",
		"Tools", "View", "Display", "Examples",
	}
	lastMenus = []string{"Help"}
)

// menuSpacing is the gap between entries, in points.
const menuSpacing = 12

// menuGroups lists the groups that have anything to show, in the order of the menu bar.
func menuGroups(r *command.Registry) []string {
	used := map[string]bool{}
	for _, c := range r.All() {
		if !c.Unlisted {
			used[c.Group] = true
		}
	}
	var added []string
	for group := range used {
		if !slices.Contains(firstMenus, group) && !slices.Contains(lastMenus, group) {
			added = append(added, group)
		}
	}
	slices.Sort(added)
	all := slices.Concat(firstMenus, added, lastMenus)
	return slices.DeleteFunc(all, func(group string) bool { return !used[group] })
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
	choicesSection menuSection = iota
	repeatingSection
	editsSection
	selectionEditsSection
	actionsSection
	switchesSection
)

func sectionOf(c *command.Command) menuSection {
	switch {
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

// submenu is the menu of a group.
func (m menu) submenu(group string) {
	if imgui.BeginMenu(label(group)) {
		m.group(group)
		imgui.EndMenu()
	}
	m.ui.controls.name(group)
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
	case imgui.BeginMenuV(c.Title(), len(variants) > 0):
		m.variants(c)
		imgui.EndMenu()
	default:
		m.ui.nameCommand(c, "")
		m.ui.explain(c.Doc)
	}
}

func opensDialog(c *command.Command) bool {
	return workbench.NeedsArguments(c) && !workbench.DragsFromMenu(c) && !tool.Sketchable(c)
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
	problem := c.Needs.Check(u.bench.Scene())
	checked := c.Checked != nil && c.Checked(variant)
	if imgui.MenuItemBoolV(title+gapBeforeKey, u.bench.Input.KeyFor(c, variant), checked, problem == nil) {
		u.choose(c, variant)
	}
	m.ui.nameCommand(c, variant)
	if problem != nil {
		u.explain(command.Sentence(problem.Error()) + ".\t" + c.Doc)
	} else {
		u.explain(c.Doc)
	}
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
	if !imgui.BeginMenuV("Open recent", len(recent) > 0) {
		u.controls.name("recent")
		return
	}
	for i, path := range recent {
		imgui.PushIDInt(int32(i))
		if imgui.MenuItemBool(label(fitted(filepath.Base(path), u.px(320)))) {
			u.run(open, starlark.Tuple{starlark.String(path)})
		}
		u.controls.name("recent", strconv.Itoa(i))
		u.explain(path)
		imgui.PopID()
	}
	imgui.EndMenu()
}

// menuBar has a menu for each group.
type menuBar struct{}

func (menuBar) draw(u *ui) {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (float32(u.layout.menu.Dy())-imgui.FontSize())/2)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, u.px(menuSpacing))
	u.controls.within("menu", func() {
		for _, group := range menuGroups(u.bench.Config.Registry) {
			menu{u}.submenu(group)
		}
	})
	imgui.PopStyleVar()
	imgui.EndMainMenuBar()
}

// contextMenu offers what can be done with the selection, or with none what can be added.
type contextMenu struct{ requested bool }

// The groups that the context menu has as submenus.
var (
	submenusWithSelection = []string{"Mesh", "Select", "Object", "Add", "View"}
	submenusWithNone      = []string{"Select", "View"}
)

func (c *contextMenu) draw(u *ui) {
	if c.requested {
		imgui.OpenPopupStr("context")
		c.requested = false
	}
	if !imgui.BeginPopupV("context", imgui.WindowFlagsNoMove) {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, u.px(menuSpacing))
	u.controls.within("context", func() { c.drawEntries(u) })
	imgui.PopStyleVar()
	imgui.EndPopup()
}

func (c *contextMenu) drawEntries(u *ui) {
	s := u.bench.Scene()
	registry := u.bench.Config.Registry
	showText(dimInk, fitted(selectionTitle(s), u.px(260)))
	submenus := submenusWithSelection
	if s.Selection().Empty() {
		submenus = submenusWithNone
		c.drawSection(u, commandsIn(registry, "Add"))
	} else {
		cannotUseSelection := func(c *command.Command) bool { return c.Needs == 0 || c.Needs.Check(s) != nil }
		for _, group := range slices.Backward(menuGroups(registry)) {
			if !slices.Contains(submenus, group) {
				c.drawSection(u, slices.DeleteFunc(commandsIn(registry, group), cannotUseSelection))
			}
		}
	}
	imgui.Separator()
	for _, group := range submenus {
		menu{u}.submenu(group)
	}
}

func (*contextMenu) drawSection(u *ui, commands []*command.Command) {
	if len(commands) > 0 {
		imgui.Separator()
	}
	for _, c := range commands {
		menu{u}.entry(c)
	}
}

func selectionTitle(s *scene.Scene) string {
	selection := s.Selection()
	switch {
	case selection.Empty():
		return "Nothing selected"
	case selection.Mode() != scene.ObjectMode:
		return selection.Mode().Count(selection.Elements())
	case selection.Len() > 1:
		return scene.ObjectMode.Count(selection.Len())
	}
	return s.Object(selection.Parts()[0].Object).Name
}
