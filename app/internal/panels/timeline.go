package panels

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// timeline is the player's bar, under the view of a scene that has clips.
func (p *Panels) timeline() {
	v, area := p.bench.View, p.layout.timeline
	clip, err := v.Clip()
	if err != nil || area.Empty() {
		return
	}
	bar("timeline", area, xy(p.px(10), (float32(area.Dy())-imgui.FrameHeight())/2), paper, func() {
		p.dropDown(p.bench.Find("choose_clip"), label(fitted(clip.Name, p.px(130))))
		imgui.SameLineV(0, p.px(10))
		p.transport("play_clip", nil, v.Player.Playing, func(list *imgui.DrawList, at pen) { drawPlay(list, at, v.Player.Playing) })
		p.transport("stop_clip", nil, v.Moment().Clip == "", func(list *imgui.DrawList, at pen) {
			list.AddRectFilled(at.at(-0.4, -0.4), at.at(0.4, 0.4), packed(ink))
		})
		for _, by := range []int{-1, 1} {
			p.transport("step_frames", starlark.Tuple{starlark.MakeInt(by)}, false, func(list *imgui.DrawList, at pen) { drawStep(list, at, float32(by)) })
		}
		imgui.SameLineV(0, p.px(10))
		const rightPart = 240 // points
		roomy := imgui.ContentRegionAvail().X > p.px(rightPart+80)
		p.scrubber(clip, imgui.ContentRegionAvail().X-p.px(rightPart)*float32(oneIf(roomy)))
		if !roomy {
			return
		}
		place := "Rest pose"
		if v.Moment().Clip != "" {
			place = fmt.Sprintf("%.0f / %d", v.ClipFrame(clip), rig.LastFrame(clip))
		}
		imgui.SameLineV(0, p.px(10))
		say(ink, place)
		imgui.SameLineV(float32(area.Dx())-p.px(140), 0)
		p.switchButton("loop_clip", "Loop")
		imgui.SameLineV(0, p.px(6))
		p.speeds()
	})
}

// transport is a square button with a picture.
func (p *Panels) transport(name string, args starlark.Tuple, on bool, draw func(*imgui.DrawList, pen)) {
	c := p.bench.Find(name)
	size := imgui.FrameHeight()
	corner := imgui.CursorScreenPos()
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, size/2)
	if toggleButton("##"+name+args.String(), on) {
		p.do(func() { p.bench.Call(c, args) })
	}
	imgui.PopStyleVar()
	if args == nil {
		p.explainCommand(c, "")
	} else {
		p.explain("Pause a frame earlier or later.")
	}
	draw(imgui.WindowDrawList(), pen{corner.Add(xy(size/2, size/2)), size / 2, 1.3 * p.scale})
	imgui.SameLineV(0, p.px(2))
}

func drawPlay(list *imgui.DrawList, p pen, playing bool) {
	if playing {
		list.AddRectFilled(p.at(-0.4, -0.45), p.at(-0.1, 0.45), packed(ink))
		list.AddRectFilled(p.at(0.1, -0.45), p.at(0.4, 0.45), packed(ink))
	} else {
		list.AddTriangleFilled(p.at(-0.35, -0.5), p.at(0.5, 0), p.at(-0.35, 0.5), packed(ink))
	}
}

func drawStep(list *imgui.DrawList, p pen, way float32) {
	list.AddTriangleFilled(p.at(-0.4*way, -0.4*way), p.at(0.2*way, 0), p.at(-0.4*way, 0.4*way), packed(ink))
	list.AddLineV(p.at(0.32*way, -0.42), p.at(0.32*way, 0.38), packed(ink), 1.5*p.width)
}

func (p *Panels) scrubber(clip scene.Clip, length float32) {
	v := p.bench.View
	corner := imgui.CursorScreenPos()
	height := imgui.FrameHeight()
	list := imgui.WindowDrawList()
	length = max(length, p.px(20))
	last := rig.LastFrame(clip)
	margin := p.px(6)
	spacing := (length - 2*margin) / float32(max(1, last))
	imgui.InvisibleButton("scrubber", xy(length, height))
	p.explain("Drag: go to a frame")
	if frame := mgl64.Clamp(math.Round(float64((imgui.MousePos().X-corner.X-margin)/spacing)), 0, float64(last)); imgui.IsItemActive() {
		if at := (rig.Moment{Clip: clip.Name, Seconds: min(frame/clip.Rate, clip.Seconds)}); at != v.Moment() {
			p.do(func() { p.bench.Named("go_to_frame", starlark.Float(frame)) })
		}
	}
	list.AddRectFilledV(corner, corner.Add(xy(length, height)), packed(darkPaper), p.px(3), 0)
	every := 1
	for float32(every)*spacing < p.px(5) {
		every *= 5
	}
	for frame := 0; frame <= last; frame += every {
		x := margin + float32(frame)*spacing
		tall := float32(1 + oneIf(frame%(5*every) == 0))
		list.AddLine(corner.Add(xy(x, height)), corner.Add(xy(x, height*(1-0.2*tall))), packed(dimInk))
	}
	if x := margin + float32(v.ClipFrame(clip))*spacing; v.Moment().Clip != "" {
		list.AddRectFilledV(corner.Add(xy(x-p.px(2), 0)), corner.Add(xy(x+p.px(2), height)), packed(view.Accent), p.px(2), 0)
	}
}

func (p *Panels) speeds() {
	now := p.bench.View.Player.Speed
	imgui.SetNextItemWidth(-1)
	if !imgui.BeginCombo("##speed", fmt.Sprintf("%.3g×", now)) {
		p.explainCommand(p.bench.Find("clip_speed"), "")
		return
	}
	for _, speed := range []float64{4, 2, 1, 0.5, 0.25, 0.1, -1} {
		if imgui.MenuItemBoolV(fmt.Sprintf("%g×", speed), "", speed == now, true) {
			p.do(func() { p.bench.Named("clip_speed", starlark.Float(speed)) })
		}
	}
	imgui.EndCombo()
}
