package panels

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// mostUVEdges keeps the view quick, and within what one list of ImGui's can draw.
const mostUVEdges = 30_000

var uvEdgeColour = color.NRGBA{215, 220, 230, 150}

// uvPanel shows where the selected objects' faces lie on their texture.
type uvPanel struct {
	shown bool
	scene *scene.Scene
	edges []uvEdge // the selected ones last, so that they are on top
	box   mesh.Box
}

type uvEdge struct {
	from, to mesh.UV
	selected bool
}

func (p *uvPanel) load(s *scene.Scene) {
	p.scene = s
	p.edges = p.edges[:0]
	p.box = mesh.Box{Max: mgl64.Vec3{1, 1, 0}}
	for _, part := range s.Selection().Parts() {
		if m := s.Object(part.Object).Mesh; m.HasUVs() {
			p.addEdges(m, part.Faces)
		}
	}
	slices.SortStableFunc(p.edges, func(a, b uvEdge) int { return falseFirst(a.selected, b.selected) })
}

func (p *uvPanel) addEdges(m *mesh.Mesh, selected []mesh.Face) {
	for f := range m.Faces() {
		if len(p.edges) >= mostUVEdges {
			return
		}
		for c := range m.Corners(f) {
			from := m.CornerData(c).UV
			p.box.Add(mgl64.Vec3{float64(from[0]), float64(from[1]), 0})
			p.edges = append(p.edges, uvEdge{from, m.CornerData(m.Next(c)).UV, sorted.Has(selected, f)})
		}
	}
}

func (p *uvPanel) draw(u *ui) {
	if s := u.bench.View.Scene(); s != p.scene {
		p.load(s)
	}
	// Room for a scroll bar is always left. A map that shrank for one would make it needless, and it would flicker.
	style := imgui.CurrentStyle()
	width := imgui.WindowWidth() - 2*imgui.CursorPosX() - style.ScrollbarSize()
	p.drawMap(min(width, float32(u.layout.view.Dy())*0.28))
	u.builtinButton("show_checker", "Checker on the model")
	if len(p.edges) == 0 {
		showWrapped(dimInk, "Select an object that has UVs. Unwrap gives it some.", 0)
	} else if len(p.edges) >= mostUVEdges {
		showText(dimInk, "Only the first faces are shown.")
	}
}

func (p *uvPanel) drawMap(side float32) {
	corner := imgui.CursorScreenPos()
	scale := side / float32(max(p.box.Size()[0], p.box.Size()[1]))
	pixel := func(uv mesh.UV) imgui.Vec2 {
		across := (uv[0] - float32(p.box.Min[0])) * scale
		up := (uv[1] - float32(p.box.Min[1])) * scale
		return corner.Add(xy(across, side-up))
	}
	list := imgui.WindowDrawList()
	drawChecker(list, pixel)
	for _, e := range p.edges {
		colour := uvEdgeColour
		if e.selected {
			colour = view.Accent
		}
		list.AddLine(pixel(e.from), pixel(e.to), packed(colour))
	}
	imgui.Dummy(xy(side, side))
}

// drawChecker fills the unit square of UV space.
func drawChecker(list *imgui.DrawList, pixel func(mesh.UV) imgui.Vec2) {
	const (
		squares = 16
		step    = 1.0 / squares
	)
	for row := range squares {
		for column := range squares {
			colour := color.NRGBA{46, 46, 54, 255}
			if (row+column)%2 == 1 {
				colour = color.NRGBA{68, 68, 76, 255}
			}
			u := float32(column) * step
			v := float32(row) * step
			list.AddRectFilled(pixel(mesh.UV{u, v + step}), pixel(mesh.UV{u + step, v}), packed(colour))
		}
	}
}
