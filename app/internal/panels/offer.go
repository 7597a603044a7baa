package panels

import "github.com/AllenDang/cimgui-go/imgui"

// drawOffer shows the remedy that is offered for a part that has just been read, if any.
func drawOffer(u *ui) {
	offer := u.bench.Offers.Current()
	if offer == nil {
		return
	}
	area := notices{}.freeArea(u)
	u.floating("offer", topMiddle.in(area, u.px(12)), topMiddle, func() {
		showIcon("circle-alert", warning)
		showWrapped(ink, fitted(offer.Text, u.px(longestNotice)), min(u.px(440), float32(area.Dx())-u.px(60)))
		for i, choice := range offer.Choices {
			if i > 0 {
				imgui.SameLine()
			}
			if toggleButton(choice.Title, i == 0) {
				u.afterTick(choice.Take)
			}
			u.controls.name(choice.Name)
		}
		u.taken.top = float32(windowRect().Max.Y - u.layout.view.Min.Y)
	})
}
