package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// pen draws in a square whose sides run from -1 to 1.
type pen struct {
	list        *imgui.DrawList
	middle      imgui.Vec2
	half, width float32
}

func (p pen) at(x, y float32) imgui.Vec2 { return p.middle.Add(xy(x, y).Mul(p.half)) }

// stateInk makes the unusual state of a switch stand out.
func stateInk(unusual bool) uint32 {
	if unusual {
		return packed(warning)
	}
	return packed(dimInk)
}

func (p pen) foldArrow(folded bool) {
	if folded {
		p.list.AddTriangleFilled(p.at(-0.4, -0.5), p.at(0.4, 0), p.at(-0.4, 0.5), packed(dimInk))
	} else {
		p.list.AddTriangleFilled(p.at(-0.5, -0.4), p.at(0.5, -0.4), p.at(0, 0.4), packed(dimInk))
	}
}

func (p pen) eye(hidden bool) {
	var lids []imgui.Vec2
	for i := range 16 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		lids = append(lids, p.at(0.9*float32(cos), 0.55*float32(sin*math.Sqrt(math.Abs(sin)))))
	}
	colour := stateInk(hidden)
	path(p.list, lids).PathStrokeV(colour, imgui.DrawFlagsClosed, p.width)
	if hidden {
		p.list.AddLineV(p.at(-0.8, 0.7), p.at(0.7, -0.8), colour, p.width)
	} else {
		p.list.AddCircleFilled(p.middle, 0.28*p.half, colour)
	}
}

func (p pen) padlock(locked bool) {
	colour := stateInk(locked)
	shackle := []imgui.Vec2{p.at(-0.33, 0), p.at(-0.33, -0.5), p.at(-0.15, -0.75), p.at(0.15, -0.75), p.at(0.33, -0.5)}
	if locked {
		shackle = append(shackle, p.at(0.33, 0))
		p.list.AddRectFilledV(p.at(-0.6, -0.05), p.at(0.6, 0.8), colour, p.width, 0)
	} else {
		p.list.AddRectV(p.at(-0.6, -0.05), p.at(0.6, 0.8), colour, p.width, 0, p.width)
	}
	path(p.list, shackle).PathStrokeV(colour, 0, p.width)
}

func (p pen) pencil(inUse bool) {
	p.list.AddLineV(p.at(-0.25, 0.25), p.at(0.5, -0.5), stateInk(inUse), 2.6*p.width)
	p.list.AddTriangleFilled(p.at(-0.62, 0.72), p.at(-0.46, 0.2), p.at(-0.1, 0.56), stateInk(inUse))
}

func (p pen) playOrPause(playing bool) {
	if playing {
		p.list.AddRectFilled(p.at(-0.4, -0.45), p.at(-0.1, 0.45), packed(ink))
		p.list.AddRectFilled(p.at(0.1, -0.45), p.at(0.4, 0.45), packed(ink))
	} else {
		p.list.AddTriangleFilled(p.at(-0.35, -0.5), p.at(0.5, 0), p.at(-0.35, 0.5), packed(ink))
	}
}

func (p pen) stop() { p.list.AddRectFilled(p.at(-0.4, -0.4), p.at(0.4, 0.4), packed(ink)) }

// step points right for a way of 1, and left for -1.
func (p pen) step(way float32) {
	p.list.AddTriangleFilled(p.at(-0.4*way, -0.4*way), p.at(0.2*way, 0), p.at(-0.4*way, 0.4*way), packed(ink))
	p.list.AddLineV(p.at(0.32*way, -0.42), p.at(0.32*way, 0.38), packed(ink), 1.5*p.width)
}
