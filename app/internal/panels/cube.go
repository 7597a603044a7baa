package panels

import (
	"maps"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// cubeSize is the side of the square that the view cube turns in, in points.
const cubeSize = 104

// viewCube shows which sides of the model are in view. A click on one looks from there, and a drag orbits.
type viewCube struct {
	corner, middle imgui.Vec2
	sides          []cubeSide
}

// cubeSide is a face of the cube that can be seen, or an arrow beside the cube for one that is seen edge on.
type cubeSide struct {
	name    string
	outline []imgui.Vec2
	middle  imgui.Vec2
	facing  float64 // the cosine of its angle to the eye
}

// leastNamed is the facing under which a side is too narrow for its name.
const leastNamed = 0.38

func newViewCube(u *ui) viewCube {
	size := u.px(cubeSize)
	c := viewCube{corner: topRight.in(u.layout.view, u.px(6)).Sub(xy(size, 0))}
	c.middle = c.corner.Add(xy(size/2, size/2))
	rotation := u.bench.View.View().Rotation
	project := func(p mgl64.Vec3) imgui.Vec2 {
		seen := rotation.Mul3x1(p)
		return c.middle.Add(xy(float32(seen[0]), -float32(seen[1])).Mul(0.28 * size))
	}
	for _, name := range slices.Sorted(maps.Keys(viewport.Sides)) {
		angles := viewport.Sides[name]
		right, up, normal := view.Camera{Yaw: angles[0], Pitch: angles[1]}.Axes()
		side := cubeSide{name: name, middle: project(normal), facing: rotation.Mul3x1(normal)[2]}
		switch {
		case side.facing > 1e-6:
			for _, corner := range [][2]float64{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}} {
				side.outline = append(side.outline, project(normal.Add(right.Mul(corner[0])).Add(up.Mul(corner[1]))))
			}
		case side.facing > -1e-6:
			out := side.middle.Sub(c.middle)
			across := xy(-out.Y, out.X).Mul(0.3)
			base := c.middle.Add(out.Mul(1.25))
			side.outline = []imgui.Vec2{base.Sub(across), c.middle.Add(out.Mul(1.62)), base.Add(across)}
		default:
			continue
		}
		c.sides = append(c.sides, side)
	}
	return c
}

// contains takes an outline that runs clockwise on the screen.
func (s cubeSide) contains(at imgui.Vec2) bool {
	for i, from := range s.outline {
		along := s.outline[(i+1)%len(s.outline)].Sub(from)
		if to := at.Sub(from); along.X*to.Y < along.Y*to.X {
			return false
		}
	}
	return true
}

func (c viewCube) draw(u *ui) {
	size := u.pair(cubeSize, cubeSize)
	u.bar("cube", rectangle(c.corner, c.corner.Add(size)), xy(0, 0), transparent, func() {
		u.coverView()
		clicked := imgui.InvisibleButton("sides", size)
		travel := imgui.CurrentIO().MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft]
		isDrag := travel > u.px(4)*u.px(4)
		if by := imgui.CurrentIO().MouseDelta().Mul(1 / u.scale); imgui.IsItemActive() && isDrag && by != xy(0, 0) {
			u.runBuiltin("orbit", starlark.Float(by.X), starlark.Float(by.Y))
		}
		for _, side := range c.sides {
			hovered := imgui.IsItemHovered() && side.contains(imgui.MousePos())
			side.draw(u, hovered)
			if hovered {
				u.explanation = "Click: look from the " + side.name + "\tDrag: orbit"
			}
			if hovered && clicked && !isDrag {
				u.choose(u.bench.Builtin("look_from"), side.name)
			}
		}
	})
}

func (s cubeSide) draw(u *ui, hovered bool) {
	list := imgui.WindowDrawList()
	ground := litWell
	if u.theme == config.LightTheme {
		ground = card
	}
	if hovered {
		ground = filled
	}
	path(list, s.outline).PathFillConvex(packed(tool.Faded(ground, uint8(170+80*max(0, s.facing)))))
	path(list, s.outline).PathStrokeV(packed(tool.Faded(dimInk, 170)), imgui.DrawFlagsClosed, u.px(1))
	if u.controls.file != "" {
		u.controls.add("cube/"+s.name, rectangle(s.middle, s.middle.Add(xy(1, 1))))
	}
	if s.facing < leastNamed {
		return
	}
	imgui.PushFont(fonts.regular, u.px(13))
	title := command.Title(s.name)
	list.AddTextVec2(s.middle.Sub(imgui.CalcTextSize(title).Mul(0.5)), packed(ink), title)
	imgui.PopFont()
}
