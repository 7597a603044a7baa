package panels

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// menuOrder places the menus that scorp has. A group that a plugin brings goes before the last.
var menuOrder = []string{"File", "Edit", "Add", "Select", "Object", "Place", "Shape", "Mesh", "Solid", "Surface", "Animate", "Play", "Tools", "View", "Display", "Examples", "Help"}

func (p *Panels) listed(keep func(*command.Command) bool) []*command.Command {
	return slices.DeleteFunc(slices.Clone(p.bench.Config.Registry.All()), func(c *command.Command) bool { return c.Unlisted || !keep(c) })
}

func (p *Panels) groups() []string {
	var groups []string
	for _, c := range p.listed(func(*command.Command) bool { return true }) {
		groups = append(groups, c.Group)
	}
	place := func(group string) int {
		if at := slices.Index(menuOrder, group); at >= 0 {
			return 2 * at
		}
		return 2*len(menuOrder) - 3
	}
	slices.SortFunc(groups, func(a, b string) int { return cmp.Or(place(a)-place(b), cmp.Compare(a, b)) })
	return slices.Compact(groups)
}

func (p *Panels) menuBar() {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (float32(p.layout.menu.Dy())-imgui.FontSize())/2)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, p.px(12))
	for _, group := range p.groups() {
		if imgui.BeginMenu(label(group)) {
			p.groupEntries(group)
			imgui.EndMenu()
		}
	}
	imgui.PopStyleVar()
	imgui.EndMainMenuBar()
}

// groupEntries lists a group's commands by rank, with a rule between ranks.
func (p *Panels) groupEntries(group string) {
	commands := p.listed(func(c *command.Command) bool { return c.Group == group })
	if len(commands) == 1 && commands[0].MenuVariants() != nil {
		p.variantItems(commands[0])
		return
	}
	slices.SortStableFunc(commands, func(a, b *command.Command) int { return 2*(rank(a)-rank(b)) + oneIf(a.Last) - oneIf(b.Last) })
	for i, c := range commands {
		if i > 0 && rank(c) != rank(commands[i-1]) {
			imgui.Separator()
		}
		p.entry(c)
		if c == p.bench.Find("open") {
			p.recentFiles(c)
		}
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// rank sorts a menu by what its commands are like: choices of mode, then actions by what they need, then switches.
func rank(c *command.Command) int {
	switch {
	case c.MenuVariants() != nil:
		return 0
	case c.Repeats && c.Kind == command.Host:
		return 1
	case c.Kind != command.Host && c.Needs == 0:
		return 2
	case c.Kind != command.Host:
		return 3
	case c.Checked == nil:
		return 4
	}
	return 5
}

func (p *Panels) entry(c *command.Command) {
	variants := c.MenuVariants()
	if variants == nil {
		title := c.Title()
		if workbench.Lacks(c) && !workbench.DragsFromMenu(c) && !tool.Sketchable(c) {
			title += "…"
		}
		p.item(c, title, "")
	} else if imgui.BeginMenuV(c.Title(), len(variants) > 0) {
		p.variantItems(c)
		imgui.EndMenu()
	} else {
		p.explain(c.Doc)
	}
}

func (p *Panels) variantItems(c *command.Command) {
	for _, variant := range c.MenuVariants() {
		title := variant // a name of the user's stays as it is
		if c.Variants == nil {
			title = command.Title(variant)
		}
		p.item(c, label(title), variant)
	}
}

func (p *Panels) item(c *command.Command, title, variant string) {
	problem := c.Needs.Check(p.bench.Scene())
	if imgui.MenuItemBoolV(title+"    ", p.bench.KeyFor(c, variant), c.Checked != nil && c.Checked(variant), problem == nil) {
		p.do(func() { p.bench.Choose(c, variant) })
	}
	p.explain(c.Doc)
	if problem != nil {
		p.explain(command.Sentence(problem.Error()) + ".\t" + c.Doc)
	}
}

func (p *Panels) recentFiles(opener *command.Command) {
	if !imgui.BeginMenuV("Open recent", len(p.bench.Recent) > 0) {
		return
	}
	for i, path := range p.bench.Recent {
		imgui.PushIDInt(int32(i))
		if imgui.MenuItemBool(label(fitted(filepath.Base(path), p.px(320)))) {
			p.do(func() { p.bench.Call(opener, starlark.Tuple{starlark.String(path)}) })
		}
		p.explain(path)
		imgui.PopID()
	}
	imgui.EndMenu()
}

// contextMenu offers what can be done with the selection, or with none what can be added.
func (p *Panels) contextMenu() {
	if p.openMenu {
		imgui.OpenPopupStr("context")
	}
	p.openMenu = false
	if !imgui.BeginPopupV("context", imgui.WindowFlagsNoMove) {
		return
	}
	defer imgui.EndPopup()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, p.px(12))
	defer imgui.PopStyleVar()
	s := p.bench.Scene()
	say(dimInk, fitted(describeSelection(s), p.px(260)))
	fits := func(c *command.Command) bool { return c.Needs != 0 && c.Needs.Check(s) == nil }
	submenus := []string{"Mesh", "Select", "Object", "Add", "View"}
	if s.Selection().Empty() {
		fits = func(c *command.Command) bool { return c.Group == "Add" }
		submenus = []string{"Select", "View"}
	}
	for _, group := range slices.Backward(p.groups()) {
		for i, c := range p.listed(func(c *command.Command) bool { return c.Group == group && fits(c) && !slices.Contains(submenus, group) }) {
			if i == 0 {
				imgui.Separator()
			}
			p.entry(c)
		}
	}
	imgui.Separator()
	for _, group := range submenus {
		if imgui.BeginMenu(group) {
			p.groupEntries(group)
			imgui.EndMenu()
		}
	}
}

func describeSelection(s *scene.Scene) string {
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
