package panels

import (
	"cmp"
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

// drawOverlay draws what the mode in force sketches over the view, and the statistics if they are asked for.
func drawOverlay(u *ui, statistics string) {
	area := u.layout.view
	list := imgui.BackgroundDrawList()
	drawSketch(u, u.bench.Modes.Sketch())
	if u.bench.View.Quad.On {
		drawPanes(u, list)
	}
	if u.bench.View.Stats {
		drawTag(u, list, topLeft.in(area, u.px(18)).Add(xy(0, u.taken.top)), white, statistics)
	}
}

// pane is the view that tools work in: the only one, or the active one of four.
func (u *ui) pane() image.Rectangle {
	return u.bench.View.Panes(u.layout.view)[u.bench.View.Quad.Active]
}

func drawSketch(u *ui, sketch tool.Sketch) {
	area := u.pane()
	list := imgui.BackgroundDrawList()
	list.PushClipRect(point(area.Min), point(area.Max))
	for _, shape := range sketch.Shapes {
		drawShape(u, list, shape)
		if shape.Text != "" && u.controls.file != "" {
			u.controls.add("label/"+shape.Text, area)
		}
		if shape.Centred && u.controls.file != "" {
			at := image.Pt(int(shape.Points[0][0]), int(shape.Points[0][1])).Add(area.Min)
			u.controls.add("tag/"+shape.Text, image.Rectangle{at, at}.Inset(-4))
		}
	}
	list.PopClipRect()
}

// drawPanes divides the four views, and names each.
func drawPanes(u *ui, list *imgui.DrawList) {
	v := u.bench.View
	panes := v.Panes(u.layout.view)
	first := panes[0]
	last := panes[len(panes)-1]
	upright := image.Rect(first.Max.X, first.Min.Y, last.Min.X, last.Max.Y)
	level := image.Rect(first.Min.X, first.Max.Y, last.Max.X, last.Min.Y)
	list.AddRectFilled(point(upright.Min), point(upright.Max), packed(litWell))
	list.AddRectFilled(point(level.Min), point(level.Max), packed(litWell))
	middle := point(panes[0].Max)
	for i, area := range panes {
		title := command.Title(cmp.Or(viewport.SideOf(v.ViewOf(i).Camera), "free"))
		at := middle.Add(u.pair(10, 8))
		if area.Min.X == panes[0].Min.X {
			at.X = middle.X - u.px(10) - width(title)
		}
		if area.Min.Y == panes[0].Min.Y {
			at.Y = middle.Y - u.px(8) - imgui.TextLineHeight()
		}
		colour := dimInk
		if i == v.Quad.Active {
			colour = ink
		}
		list.AddTextVec2(at, packed(colour), title)
	}
}

func drawShape(u *ui, list *imgui.DrawList, s tool.Shape) {
	area := u.pane()
	points := make([]imgui.Vec2, len(s.Points))
	for i, at := range s.Points {
		points[i] = xy(float32(at[0]), float32(at[1])).Add(point(area.Min))
	}
	switch {
	case s.Centred:
		drawTag(u, list, points[0].Sub(imgui.CalcTextSize(s.Text).Mul(0.5)), s.Colour, s.Text)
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
