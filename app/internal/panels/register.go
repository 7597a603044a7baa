package panels

import (
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// Register adds the commands that show panels.
func (p *Panels) Register(r *command.Registry, w *workbench.Workbench) {
	u := &p.ui
	u.bench = w
	u.fields.ui = u
	p.history.adjust = &p.adjust
	w.Dialogs = dialogs{u}
	p.docks.register(w, r)
	action := func(c command.Command, run func()) { workbench.Declare(w, r, c, workbench.Plain(run)) }
	toggle := func(c command.Command, shown *bool) {
		viewport.Switch(r, w, c, func(*viewport.Viewport) *bool { return shown })
	}
	action(command.Command{
		Name:  "palette",
		Label: "Search commands",
		Doc:   "Search all commands by name, and run one.",
		Icon:  "search",
		Group: "Help",
	}, func() { u.open(new(palette)) })
	action(command.Command{
		Name:    "show_keys",
		Doc:     "List the keys in force.",
		Icon:    "keyboard",
		Aliases: []string{"shortcuts"},
		Group:   "Help",
	}, func() { u.open(new(keyList)) })
	action(command.Command{
		Name:     "context_menu",
		Doc:      "Open the menu for the selection.",
		Unlisted: true,
	}, func() {
		w.Picker.PickForMenu()
		p.contextMenu.requested = menu.forSelection
	})
	action(command.Command{
		Name:     "add_menu",
		Doc:      "Open the menu of things to add, at the pointer.",
		Unlisted: true,
	}, func() { p.contextMenu.requested = menu.forAdding })
	action(command.Command{
		Name:    "preferences",
		Label:   "Preferences…",
		Doc:     "Choose the theme, the keys, the size of the panels and more.",
		Group:   "Edit",
		Icon:    "settings",
		Aliases: []string{"settings", "options", "theme", "light", "dark", "trackpad"},
		Last:    true,
	}, func() { u.open(preferences{}) })
	action(command.Command{
		Name:    "plugins",
		Label:   "Plugins…",
		Doc:     "Add, start or remove a pack of plugins.",
		Group:   "Edit",
		Icon:    "puzzle",
		Aliases: []string{"packs", "add-ons", "extensions", "install"},
		Last:    true,
	}, func() { u.open(packList{}) })
	toggle(command.Command{
		Name:  "start_page",
		Doc:   "Offer a new part or prop, recent files and the examples.",
		Group: "Help",
		Icon:  "sparkles",
	}, &w.StartPage)
	workbench.Declare(w, r, command.Command{
		Name:    "use_workspace",
		Doc:     "Show the tools for one job: modelling, preparing a print, texturing, or trying how things move.",
		Checked: func(name string) bool { return w.Workspace == command.WorkspaceNamed(name) },
	}, p.useWorkspace)
	action(command.Command{
		Name:    "console",
		Doc:     "Show or hide the Starlark console.",
		Icon:    "terminal",
		Group:   "Tools",
		Checked: func(string) bool { return p.console.shown },
	}, p.console.toggle)
	toggle(command.Command{
		Name:       "show_checks",
		Label:      "Print checks",
		Doc:        "List what would spoil a 3D print.",
		Icon:       "circle-check",
		Workspaces: command.Print,
		Pinned:     true,
		Group:      "Solid",
	}, &w.Checks.Shown)
	toggle(command.Command{
		Name:       "show_materials",
		Label:      "Materials",
		Doc:        "Assign and edit materials.",
		Icon:       "palette",
		Workspaces: command.Texture,
		Pinned:     true,
		Group:      "Surface",
	}, &p.materials.shown)
	toggle(command.Command{
		Name:  "show_uvs",
		Label: "UV view",
		Doc:   "Show where the selected objects lie on their texture.",
		Icon:  "map",
		Group: "Surface",
	}, &p.uvs.shown)
	toggle(command.Command{
		Name:       "show_panels",
		Doc:        "Show the menus and panels round the viewport.",
		Group:      "View",
		DuringTool: true,
	}, &p.Shown)
}

type workspaceParams struct {
	Name string `arg:"required" choices:"model,print,texture,play" help:"which"`
}

func (p *Panels) useWorkspace(params workspaceParams) error {
	w := p.ui.bench
	w.UseWorkspace(command.WorkspaceNamed(params.Name))
	p.materials.shown = w.Workspace == command.Texture
	p.uvs.shown = w.Workspace == command.Texture
	return nil
}
