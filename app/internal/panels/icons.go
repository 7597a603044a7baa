package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// pen draws in a square whose sides run from -1 to 1.
type pen struct {
	middle      imgui.Vec2
	half, width float32
}

func (p pen) at(x, y float32) imgui.Vec2 { return p.middle.Add(xy(x, y).Mul(p.half)) }

// icon is a small button on the current line. It reports a click.
func (p *Panels) icon(id string, x float32, help string, draw func(*imgui.DrawList, pen)) bool {
	size := imgui.TextLineHeight()
	imgui.SameLine()
	imgui.SetCursorPosX(x)
	corner := imgui.CursorScreenPos()
	clicked := imgui.InvisibleButton(id, xy(size, size))
	p.explain(help)
	draw(imgui.WindowDrawList(), pen{corner.Add(xy(size/2, size/2)), size / 2, 1.3 * p.scale})
	return clicked
}

// stateInk makes the unusual state of a switch stand out.
func stateInk(unusual bool) uint32 {
	if unusual {
		return packed(warning)
	}
	return packed(dimInk)
}

func drawFold(list *imgui.DrawList, p pen, folded bool) {
	if folded {
		list.AddTriangleFilled(p.at(-0.4, -0.5), p.at(0.4, 0), p.at(-0.4, 0.5), packed(dimInk))
	} else {
		list.AddTriangleFilled(p.at(-0.5, -0.4), p.at(0.5, -0.4), p.at(0, 0.4), packed(dimInk))
	}
}

func drawEye(list *imgui.DrawList, p pen, hidden bool) {
	var lids []imgui.Vec2
	for i := range 16 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		lids = append(lids, p.at(0.9*float32(cos), 0.55*float32(sin*math.Sqrt(math.Abs(sin)))))
	}
	path(list, lids).PathStrokeV(stateInk(hidden), imgui.DrawFlagsClosed, p.width)
	if hidden {
		list.AddLineV(p.at(-0.8, 0.7), p.at(0.7, -0.8), stateInk(hidden), p.width)
	} else {
		list.AddCircleFilled(p.middle, 0.28*p.half, stateInk(hidden))
	}
}

func drawLock(list *imgui.DrawList, p pen, locked bool) {
	shackle := []imgui.Vec2{p.at(-0.33, 0), p.at(-0.33, -0.5), p.at(-0.15, -0.75), p.at(0.15, -0.75), p.at(0.33, -0.5), p.at(0.33, 0)}
	if locked {
		list.AddRectFilledV(p.at(-0.6, -0.05), p.at(0.6, 0.8), stateInk(locked), p.width, 0)
	} else {
		shackle = shackle[:5]
		list.AddRectV(p.at(-0.6, -0.05), p.at(0.6, 0.8), stateInk(locked), p.width, 0, p.width)
	}
	path(list, shackle).PathStrokeV(stateInk(locked), 0, p.width)
}

func drawPencil(list *imgui.DrawList, p pen, inUse bool) {
	list.AddLineV(p.at(-0.25, 0.25), p.at(0.5, -0.5), stateInk(inUse), 2.6*p.width)
	list.AddTriangleFilled(p.at(-0.62, 0.72), p.at(-0.46, 0.2), p.at(-0.1, 0.56), stateInk(inUse))
}
