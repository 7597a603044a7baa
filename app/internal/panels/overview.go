package panels

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/display/view"
)

// overView draws what lies over the viewport.
func (p *Panels) overView() {
	area := p.layout.view
	list := imgui.BackgroundDrawList()
	list.PushClipRect(point(area.Min), point(area.Max))
	for _, shape := range p.bench.Sketch().Shapes {
		p.drawShape(list, shape)
	}
	if p.bench.View.Stats {
		p.tag(list, point(area.Min).Add(p.pair(12, 12)), ink, p.Statistics)
	}
	list.PopClipRect()
	if p.Shown && !p.materials.shown { // which covers it
		p.compass()
	}
	p.notices()
}

func (p *Panels) drawShape(list *imgui.DrawList, s tool.Shape) {
	area := p.layout.view
	points := make([]imgui.Vec2, len(s.Points))
	for i, at := range s.Points {
		points[i] = xy(float32(at[0]), float32(at[1])).Add(point(area.Min))
	}
	switch {
	case s.Text != "":
		room := point(area.Max).Sub(imgui.CalcTextSize(s.Text)).Sub(p.pair(8, 8))
		p.tag(list, xy(max(min(points[0].X, room.X), float32(area.Min.X)+p.px(8)), max(min(points[0].Y, room.Y), float32(area.Min.Y)+p.px(8))), s.Colour, s.Text)
	case s.Width == 0:
		path(list, points).PathFillConvex(packed(s.Colour))
	case s.Closed:
		path(list, points).PathStrokeV(packed(s.Colour), imgui.DrawFlagsClosed, float32(s.Width)*p.scale)
	default:
		path(list, points).PathStrokeV(packed(s.Colour), 0, float32(s.Width)*p.scale)
	}
}

// tag is text on a dark patch, which can be read over any model.
func (p *Panels) tag(list *imgui.DrawList, at imgui.Vec2, colour color.NRGBA, text string) {
	list.AddRectFilledV(at.Sub(p.pair(6, 3)), at.Add(imgui.CalcTextSize(text)).Add(p.pair(6, 3)), packed(color.NRGBA{15, 17, 21, 215}), p.px(4), 0)
	list.AddTextVec2(at, packed(colour), text)
}

// compass shows which way the axes point. A click on one looks along it.
func (p *Panels) compass() {
	type end struct {
		side        string
		world, seen mgl64.Vec3
	}
	var ends []end
	rotation := p.bench.View.View().Rotation
	for _, side := range slices.Sorted(maps.Keys(viewport.Sides)) {
		world := view.Bearing(viewport.Sides[side][0], viewport.Sides[side][1])
		ends = append(ends, end{side, world, rotation.Mul3x1(world)})
	}
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(a.seen[2], b.seen[2]) })

	size, radius := p.px(92), p.px(10)
	corner := xy(float32(p.layout.view.Max.X)-size-p.px(6), float32(p.layout.view.Min.Y)+p.px(6))
	middle := corner.Add(xy(size/2, size/2))
	list := imgui.BackgroundDrawList()
	place := func(e end) imgui.Vec2 {
		return middle.Add(xy(float32(e.seen[0]), -float32(e.seen[1])).Mul(size/2 - radius - p.px(2)))
	}
	under := ""
	bar("compass", image.Rect(int(corner.X), int(corner.Y), int(corner.X+size), int(corner.Y+size)), xy(0, 0), color.NRGBA{}, func() {
		p.cover()
		clicked := imgui.InvisibleButton("ends", xy(size, size))
		for _, e := range ends {
			if d := imgui.MousePos().Sub(place(e)); imgui.IsItemHovered() && d.X*d.X+d.Y*d.Y <= radius*radius*1.4 {
				under, p.explanation = e.side, "Click: look from the "+e.side
			}
		}
		if clicked && under != "" {
			p.do(func() { p.bench.Choose(p.bench.Find("look_from"), under) })
		}
	})
	for _, e := range ends {
		axis := slices.IndexFunc(e.world[:], func(x float64) bool { return math.Abs(x) > 0.5 })
		colour := view.AxisColour[axis]
		at := place(e)
		if e.world[axis] > 0 {
			list.AddLineV(middle, at, packed(colour), p.px(2))
			list.AddCircleFilled(at, radius, packed(colour))
			letter := "XYZ"[axis : axis+1]
			list.AddTextVec2(at.Sub(imgui.CalcTextSize(letter).Mul(0.5)), packed(darkPaper), letter)
		} else {
			colour.A = 110
			list.AddCircleFilled(at, radius*0.75, packed(colour))
		}
		if e.side == under {
			list.AddCircleV(at, radius+p.px(1), packed(ink), 0, p.px(2))
		}
	}
}
