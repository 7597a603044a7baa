package panels

import (
	"image"
	"maps"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
)

// toolStrip has the pointer's tools, and the commands that are pinned in the workspace.
type toolStrip struct{}

// Sizes in points.
const (
	toolSize = 32
	toolGap  = 9 // between groups
)

// pinnedIn lists a workspace's commands by the menu that they are in.
func pinnedIn(r *command.Registry, workspace command.Workspace) (groups [][]*command.Command) {
	bestFit := func(c *command.Command) int { return slices.Max(append(slices.Collect(maps.Values(c.Fits)), 0)) }
	for _, t := range topMenus {
		var pinned []*command.Command
		for _, group := range slices.Concat(t.groups, t.submenusIn(r)) {
			own := sorted.Where(commandsIn(r, group), func(c *command.Command) bool {
				return c.Pinned && c.BelongsIn(workspace)
			})
			slices.SortStableFunc(own, func(a, b *command.Command) int { return bestFit(b) - bestFit(a) })
			pinned = append(pinned, own...)
		}
		if pinned != nil {
			groups = append(groups, pinned)
		}
	}
	return groups
}

func (t toolStrip) draw(u *ui) {
	area := u.layout.strip
	u.bar("tools", area, u.pair((stripWidth-toolSize)/2, 6), paper, func() {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
		defer imgui.PopStyleVar()
		u.drawRule(image.Pt(area.Max.X-int(u.px(1)), area.Min.Y), area.Max)
		useTool := u.bench.Builtin("use_tool")
		for _, variant := range useTool.MenuVariants() {
			u.commandChip(useTool, variant, chip{height: toolSize, strong: true, colour: ink})
		}
		t.drawPinned(u, pinnedIn(u.bench.Config.Registry, u.bench.Workspace))
	})
}

// drawPinned puts those that there is no room for in a menu.
func (toolStrip) drawPinned(u *ui, groups [][]*command.Command) {
	rest := slices.Concat(groups...)
	for _, group := range groups {
		at := imgui.CursorScreenPos().Add(u.pair(3, toolGap/2))
		imgui.WindowDrawList().AddRectFilled(at, at.Add(u.pair(toolSize-6, 1)), packed(rule))
		imgui.Dummy(u.pair(1, toolGap))
		for _, c := range group {
			room := float32(u.layout.strip.Max.Y) - imgui.CursorScreenPos().Y
			if len(rest) > 1 && room < u.px(2*toolSize+toolGap) {
				u.menuChip("more", chip{icon: "ellipsis", height: toolSize}, "More tools.", func(m menu) {
					for _, c := range rest {
						m.entry(c)
					}
				})
				return
			}
			u.commandChip(c, "", chip{height: toolSize, colour: ink})
			rest = rest[1:]
		}
	}
}
