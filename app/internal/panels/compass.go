package panels

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/display/view"
)

// compass shows which way the axes point. A click on the end of one looks along it.
type compass struct {
	corner, middle imgui.Vec2
	size, radius   float32      // of the whole, and of an end
	ends           []compassEnd // from the back to the front
}

type compassEnd struct {
	side     string
	axis     int
	positive bool
	at       imgui.Vec2
	depth    float64
}

func newCompass(u *ui) compass {
	c := compass{size: u.px(92), radius: u.px(10)}
	c.corner = topRight.in(u.layout.view, u.px(6)).Sub(xy(c.size, 0))
	c.middle = c.corner.Add(xy(c.size/2, c.size/2))
	reach := c.size/2 - c.radius - u.px(2)
	rotation := u.bench.View.View().Rotation
	for _, side := range slices.Sorted(maps.Keys(viewport.Sides)) {
		world := view.Bearing(viewport.Sides[side][0], viewport.Sides[side][1])
		seen := rotation.Mul3x1(world)
		axis := slices.IndexFunc(world[:], func(x float64) bool { return math.Abs(x) > 0.5 })
		c.ends = append(c.ends, compassEnd{
			side:     side,
			axis:     axis,
			positive: world[axis] > 0,
			at:       c.middle.Add(xy(float32(seen[0]), -float32(seen[1])).Mul(reach)),
			depth:    seen[2],
		})
	}
	slices.SortStableFunc(c.ends, func(a, b compassEnd) int { return cmp.Compare(a.depth, b.depth) })
	return c
}

// sideAt names the foremost end at a point, if there is one.
func (c compass) sideAt(at imgui.Vec2) string {
	for _, end := range slices.Backward(c.ends) {
		if d := at.Sub(end.at); d.X*d.X+d.Y*d.Y <= c.radius*c.radius*1.4 {
			return end.side
		}
	}
	return ""
}

func (c compass) draw(u *ui) {
	hovered := ""
	size := xy(c.size, c.size)
	u.bar("compass", rectangle(c.corner, c.corner.Add(size)), xy(0, 0), transparent, func() {
		u.coverView()
		clicked := imgui.InvisibleButton("ends", size)
		if imgui.IsItemHovered() {
			hovered = c.sideAt(imgui.MousePos())
		}
		if hovered == "" {
			return
		}
		u.explanation = "Click: look from the " + hovered
		if clicked {
			u.choose(u.bench.Builtin("look_from"), hovered)
		}
	})
	for _, end := range c.ends {
		c.drawEnd(u, end, end.side == hovered)
	}
}

func (c compass) drawEnd(u *ui, end compassEnd, hovered bool) {
	list := imgui.BackgroundDrawList()
	colour := view.AxisColour[end.axis]
	if end.positive {
		list.AddLineV(c.middle, end.at, packed(colour), u.px(2))
		list.AddCircleFilled(end.at, c.radius, packed(colour))
		letter := axisLetters[end.axis]
		list.AddTextVec2(end.at.Sub(imgui.CalcTextSize(letter).Mul(0.5)), packed(darkPaper), letter)
	} else {
		colour.A = 110
		list.AddCircleFilled(end.at, c.radius*0.75, packed(colour))
	}
	if hovered {
		list.AddCircleV(end.at, c.radius+u.px(1), packed(ink), 0, u.px(2))
	}
}

var axisLetters = [3]string{"X", "Y", "Z"}
