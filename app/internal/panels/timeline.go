package panels

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/scene"
)

// timeline is the player's bar, under the view of a scene that has clips.
type timeline struct{}

var clipSpeeds = []float64{4, 2, 1, 0.5, 0.25, 0.1, -1}

func (t timeline) draw(u *ui) {
	const (
		settingsWidth = 240 // points, for what is right of the scrubber
		leastScrubber = 80
	)
	area := u.layout.timeline
	clip, err := u.bench.View.Clip()
	if err != nil || area.Empty() {
		return
	}
	u.strip("timeline", area, u.px(chipHeight), paper, func() {
		u.dropDown("choose_clip", fitted(clip.Name, u.px(130)))
		u.sameLine(10)
		t.drawTransport(u)
		u.sameLine(10)
		if roomLeft() <= u.px(settingsWidth+leastScrubber) {
			newScrubber(u, clip, roomLeft()).draw(u)
			return
		}
		newScrubber(u, clip, roomLeft()-u.px(settingsWidth)).draw(u)
		t.drawSettings(u, clip)
	})
}

func (t timeline) drawTransport(u *ui) {
	v := u.bench.View
	play := u.bench.Builtin("play_clip")
	icon := "play"
	if v.Player.Playing {
		icon = "pause"
	}
	t.button(u, "play", chip{icon: icon, on: v.Player.Playing}, play)
	t.button(u, "stop", chip{icon: "square", on: v.Moment().Clip == ""}, u.bench.Builtin("stop_clip"))
	t.button(u, "back", chip{icon: "step-back"}, u.bench.Builtin("step_frames"), starlark.MakeInt(-1))
	t.button(u, "forward", chip{icon: "step-forward"}, u.bench.Builtin("step_frames"), starlark.MakeInt(1))
}

func (timeline) button(u *ui, name string, button chip, c *command.Command, args ...starlark.Value) {
	if button.draw(name) {
		u.run(c, args)
	}
	u.controls.name(name)
	u.tipFor(c, "")
	u.sameLine(2)
}

func (t timeline) drawSettings(u *ui, clip scene.Clip) {
	v := u.bench.View
	place := "Rest pose"
	if v.Moment().Clip != "" {
		place = fmt.Sprintf("%.0f / %d", v.ClipFrame(clip), rig.LastFrame(clip))
	}
	u.sameLine(10)
	imgui.AlignTextToFramePadding()
	showText(ink, place)
	imgui.SameLineV(float32(u.layout.timeline.Dx())-u.px(140), 0)
	u.builtinButton("loop_clip", "Loop")
	u.sameLine(6)
	t.drawSpeeds(u)
}

func (timeline) drawSpeeds(u *ui) {
	current := u.bench.View.Player.Speed
	button := chip{text: fmt.Sprintf("%.3g×", current), opens: true, height: 25}
	u.menuChip("speed", button, u.bench.Builtin("clip_speed").Doc, func(menu) {
		for _, speed := range clipSpeeds {
			if imgui.MenuItemBoolV(fmt.Sprintf("%g×", speed), "", speed == current, true) {
				u.runBuiltin("clip_speed", starlark.Float(speed))
			}
		}
	})
}

// scrubber is a ruler of a clip's frames, along which the pose is dragged.
type scrubber struct {
	clip            scene.Clip
	lastFrame       int
	corner, size    imgui.Vec2
	margin, spacing float32 // before the first frame, and between two
}

func newScrubber(u *ui, clip scene.Clip, length float32) scrubber {
	s := scrubber{
		clip:      clip,
		lastFrame: rig.LastFrame(clip),
		corner:    imgui.CursorScreenPos(),
		size:      xy(max(length, u.px(20)), imgui.FrameHeight()),
		margin:    u.px(6),
	}
	s.spacing = (s.size.X - 2*s.margin) / float32(max(1, s.lastFrame))
	return s
}

func (s scrubber) draw(u *ui) {
	v := u.bench.View
	imgui.InvisibleButton("scrubber", s.size)
	u.controls.name("scrubber")
	u.explain("Drag: go to a frame")
	if imgui.IsItemActive() {
		frame := s.frameAt(imgui.MousePos().X)
		moment := rig.Moment{Clip: s.clip.Name, Seconds: min(frame/s.clip.Rate, s.clip.Seconds)}
		if moment != v.Moment() {
			u.runBuiltin("go_to_frame", starlark.Float(frame))
		}
	}
	list := imgui.WindowDrawList()
	list.AddRectFilledV(s.corner, s.corner.Add(s.size), packed(well), u.px(3), 0)
	s.drawMarks(list, u.px(5))
	if v.Moment().Clip != "" {
		x := s.margin + float32(v.ClipFrame(s.clip))*s.spacing
		from := s.corner.Add(xy(x-u.px(2), 0))
		to := s.corner.Add(xy(x+u.px(2), s.size.Y))
		list.AddRectFilledV(from, to, packed(view.Accent), u.px(2), 0)
	}
}

func (s scrubber) frameAt(x float32) float64 {
	frame := math.Round(float64((x - s.corner.X - s.margin) / s.spacing))
	return mgl64.Clamp(frame, 0, float64(s.lastFrame))
}

// drawMarks marks every frame, or every fifth, or every 25th, so that they are leastGap apart. Every fifth is taller.
func (s scrubber) drawMarks(list *imgui.DrawList, leastGap float32) {
	every := 1
	for float32(every)*s.spacing < leastGap {
		every *= 5
	}
	for frame := 0; frame <= s.lastFrame; frame += every {
		x := s.margin + float32(frame)*s.spacing
		top := s.size.Y * 0.8
		if frame%(5*every) == 0 {
			top = s.size.Y * 0.6
		}
		list.AddLine(s.corner.Add(xy(x, s.size.Y)), s.corner.Add(xy(x, top)), packed(dimInk))
	}
}
