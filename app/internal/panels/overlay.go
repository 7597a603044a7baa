package panels

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
)

// drawOverlay draws what the mode in force sketches over the view, and the statistics if they are asked for.
func drawOverlay(u *ui, statistics string) {
	area := u.layout.view
	list := imgui.BackgroundDrawList()
	list.PushClipRect(point(area.Min), point(area.Max))
	for _, shape := range u.bench.Modes.Sketch().Shapes {
		drawShape(u, list, shape)
		if shape.Text != "" && u.controls.file != "" {
			u.controls.add("label/"+shape.Text, area)
		}
	}
	if u.bench.View.Stats {
		drawTag(u, list, topLeft.in(area, u.px(12)), ink, statistics)
	}
	list.PopClipRect()
}

func drawShape(u *ui, list *imgui.DrawList, s tool.Shape) {
	area := u.layout.view
	points := make([]imgui.Vec2, len(s.Points))
	for i, at := range s.Points {
		points[i] = xy(float32(at[0]), float32(at[1])).Add(point(area.Min))
	}
	switch {
	case s.Text != "":
		least := point(area.Min).Add(u.pair(8, 8))
		most := point(area.Max).Sub(imgui.CalcTextSize(s.Text)).Sub(u.pair(8, 8))
		inView := xy(max(min(points[0].X, most.X), least.X), max(min(points[0].Y, most.Y), least.Y))
		drawTag(u, list, inView, s.Colour, s.Text)
	case s.Width == 0:
		path(list, points).PathFillConvex(packed(s.Colour))
	case s.Closed:
		path(list, points).PathStrokeV(packed(s.Colour), imgui.DrawFlagsClosed, float32(s.Width)*u.scale)
	default:
		path(list, points).PathStrokeV(packed(s.Colour), 0, float32(s.Width)*u.scale)
	}
}

// drawTag puts text on a dark patch, so that it can be read over any model.
func drawTag(u *ui, list *imgui.DrawList, at imgui.Vec2, colour color.NRGBA, text string) {
	patch := color.NRGBA{15, 17, 21, 215}
	padding := u.pair(6, 3)
	list.AddRectFilledV(at.Sub(padding), at.Add(imgui.CalcTextSize(text)).Add(padding), packed(patch), u.px(4), 0)
	list.AddTextVec2(at, packed(colour), text)
}
