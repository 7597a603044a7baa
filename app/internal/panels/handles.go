package panels

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// This file has what is edited on the model itself: a value in a tag, and the knob of a plane.

// tag is a field that floats by a point of the view, with a line to that.
func (u *ui) tag(name string, at mgl64.Vec2, prefix, suffix string, field func(width float32)) {
	pane := u.pane()
	from := xy(float32(at[0]), float32(at[1])).Add(point(pane.Min))
	elbow := from.Add(u.pair(-56, -52))
	end := elbow.Sub(u.pair(16, 0))
	free := pane.Inset(int(u.px(viewMargin)))
	free.Min = free.Min.Add(image.Pt(int(u.px(130)), int(u.taken.top+u.px(24))))
	free.Max.Y -= int(u.px(60))
	if !image.Pt(int(end.X), int(end.Y)).In(free) || u.covers(end.Sub(u.pair(130, -18))) {
		return // the panels have the value too
	}
	path(imgui.BackgroundDrawList(), []imgui.Vec2{from, elbow, end}).PathStrokeV(packed(view.Accent), 0, u.px(1))
	imgui.PushStyleColorVec4(imgui.ColBorder, vec4(view.Accent))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(7, 3))
	u.floating(name, end, anchor{X: 1, Y: 0.5}, func() {
		imgui.AlignTextToFramePadding()
		if prefix != "" {
			showText(ink, prefix)
			u.sameLine(4)
		}
		field(u.px(58))
		if suffix != "" {
			u.sameLine(4)
			showText(dimInk, suffix)
		}
	})
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}

// covers reports whether something that has been drawn floats over a point.
func (u *ui) covers(at imgui.Vec2) bool {
	return slices.ContainsFunc(u.covered, image.Pt(int(at.X), int(at.Y)).In)
}

// diameterTag edits the size of the selected holes or bosses.
type diameterTag struct {
	placement
	at mgl64.Vec2 // which stays while the value is dragged
}

// draw reports whether there is one.
func (t *diameterTag) draw(u *ui) bool {
	chosen := u.bench.Tools.Sizer()
	at, shown := chosen.Tip(u.bench.Tools.Env())
	if !shown || chosen.Diameter == 0 {
		return false
	}
	if !u.fields.isDragging() {
		t.at = at
	}
	u.tag("tag", t.at, "Ø", string(u.bench.Scene().Unit()), func(width float32) { t.drawDiameter(u, chosen, width) })
	return true
}

// planeKnob slides a plane along its normal.
type planeKnob struct {
	start tool.PlaneHandle // as it was when the drag began
	from  mgl64.Vec2
	held  bool
}

// draw shows a plane, and changes its point while the knob is dragged.
func (k *planeKnob) draw(u *ui, name string, h *tool.PlaneHandle) (result edit) {
	env := u.bench.Tools.Env()
	pane := u.pane()
	knob, shown := h.Knob(env)
	at := xy(float32(knob[0]), float32(knob[1])).Add(point(pane.Min))
	if !k.held && (!shown || !image.Pt(int(at.X), int(at.Y)).In(pane)) {
		return untouched
	}
	reach := u.pair(18, 18)
	lit := false
	u.bar(name, rectangle(at.Sub(reach), at.Add(reach)), xy(0, 0), transparent, func() {
		u.coverView()
		imgui.InvisibleButton("knob", reach.Mul(2))
		u.explain("Drag: slide the plane")
		lit = imgui.IsItemHovered() || imgui.IsItemActive()
		inPane := imgui.MousePos().Sub(point(pane.Min))
		pointer := mgl64.Vec2{float64(inPane.X), float64(inPane.Y)}
		switch {
		case imgui.IsItemActivated():
			*k = planeKnob{start: *h, from: pointer, held: true}
		case k.held && imgui.IsItemActive():
			if slid := k.start.Slid(env, k.from, pointer); slid != h.Point {
				h.Point = slid
				result = changing
			}
		case k.held:
			k.held = false
			result = changed
		}
	})
	var sketch tool.Sketch
	h.Sketch(env, &sketch, lit)
	drawSketch(u, sketch)
	return result
}

// sectionPanel has the knob of the section, and its buttons.
type sectionPanel struct{ knob planeKnob }

func (p *sectionPanel) draw(u *ui) {
	w := u.bench
	handle := tool.PlaneHandle{Plane: w.View.Section.Plane, Box: w.View.Box()}
	if !w.Modes.UsingTool() && p.knob.draw(u, "section_knob", &handle) == changing {
		u.runBuiltin("place_section", command.Value(handle.Point), command.Value(handle.Normal))
	}
	at := topLeft.in(u.layout.view, u.px(viewMargin)).Add(xy(0, u.taken.top-u.px(4)))
	u.floatingRow("section", at, topLeft, func() {
		u.commandChip(w.Builtin("place_section"), "", chip{text: "Place section"})
		u.sameLine(2)
		u.commandChip(w.Builtin("flip_section"), "", chip{text: "Flip"})
		u.sameLine(2)
		if (chip{icon: "x"}).draw("close") {
			u.runBuiltin("section", starlark.False)
		}
		u.controls.name("close")
		u.tip("", "", "End the section.")
		u.taken.top += imgui.WindowHeight() + u.px(8)
	})
}
