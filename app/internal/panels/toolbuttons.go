package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

// toolButtons is the bar of the tool in hand.
type toolButtons struct{}

func (toolButtons) draw(u *ui) {
	buttons := u.bench.Modes.Buttons()
	if len(buttons) == 0 {
		return
	}
	right := float32(u.layout.view.Dx()) - u.px(4*viewMargin)
	u.floatingRow("tool", bottomMiddle.in(u.layout.view, u.px(viewMargin)), bottomMiddle, func() {
		used := float32(0)
		gap := float32(2)
		for i, b := range buttons {
			if b.Name == "" {
				gap = 14
				if b.On {
					used = right
				}
				continue
			}
			group := buttons[i:]
			if end := slices.IndexFunc(group, func(b tool.Button) bool { return b.Name == "" }); end >= 0 {
				group = group[:end]
			}
			if gap > 2 && used+widthOfButtons(u, group) > right {
				used = 0
			} else if i > 0 {
				u.sameLine(gap)
			}
			if chipOf(b).draw(b.Name) {
				u.afterTick(func() { u.bench.Modes.Choose(b.Name) })
			}
			used += imgui.ItemRectSize().X + u.px(gap)
			gap = 2
			u.controls.name(b.Name)
			u.tip(command.Title(b.Name), "", b.Help)
		}
	})
}

func chipOf(b tool.Button) chip {
	c := chip{icon: b.Icon, on: b.On, strong: true, colour: ink}
	if b.Icon == "" {
		c.text = command.Title(b.Name)
	}
	return c
}

func widthOfButtons(u *ui, buttons []tool.Button) (sum float32) {
	for _, b := range buttons {
		sum += chipOf(b).size().X + u.px(2)
	}
	return sum
}
